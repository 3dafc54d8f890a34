// The steps of a match as a list, and who played them.
//
// The setting `players` has a line for each role. It holds the first player's name and then, for
// each change of player, the number of steps made and the new name, all separated by tabs.

import { button } from "../shared/controls.js";
import { fill, h, refill, scrollTo } from "../shared/dom.js";
import { movesMade } from "./match.js";

/**
 * Fill a list with a button for each step.
 * @param {HTMLElement} list
 * @param {import("./match.js").Rules} rules
 * @param {import("./match.js").Position[]} positions
 * @param {{onPick: (steps: number) => void, current: number, seenBy?: number}} options with
 *   `seenBy`, only what that role did and saw
 */
export function listSteps(list, rules, positions, { onPick, current, seenBy }) {
  /**
   * List a step's moves, or one role's move and percepts, as [who, what] pairs.
   * @param {import("./match.js").Position} position
   */
  const told = (position) =>
    seenBy === undefined
      ? movesMade(rules, position).map(({ role, move }) => [role, move.label])
      : [
          [rules.roles[seenBy], position.moves?.[seenBy]],
          ...(position.sees?.[seenBy] ?? []).map((percept) => ["sees", percept]),
        ];
  const items = positions.slice(0, -1).map((position, i) => {
    const parts = told(position).map(([who, what]) =>
      h("span", {}, h("span", { class: "muted" }, `${who} `), h("code", {}, what)),
    );
    const step = button("", () => onPick(i + 1), { class: i + 1 === current && "lit" });
    return h("li", {}, fill(step, h("span", {}, parts)));
  });
  refill(list, items);
  scrollTo(list, list.querySelector(".lit"));
}

const UNKNOWN = "unknown";

/** Parse one role's line. @type {(line?: string) => {from: number, name: string}[]} */
function parsePlayers(line = "") {
  const parts = ["0", ...(line || UNKNOWN).split("\t")];
  return parts.flatMap((name, i) => (i % 2 ? { from: Number(parts[i - 1]), name } : []));
}

/**
 * Add the players of the step after `made` steps to the lines, and return the new lines.
 * @type {(players: string, made: number, names: string[]) => string}
 */
export function withPlayers(players, made, names) {
  const lines = names.map((name, role) => {
    const earlier = parsePlayers(players.split("\n")[role]).filter(({ from }) => from < made);
    const all = earlier.at(-1)?.name === name ? earlier : [...earlier, { from: made, name }];
    return all.flatMap(({ from, name }) => (from ? [from, name] : name)).join("\t");
  });
  return lines.join("\n");
}

/**
 * Find the role that a person played after so many steps, or -1.
 * @type {(players: string, steps: number) => number}
 */
export const personsRole = (players, steps) =>
  players
    .split("\n")
    .findIndex(
      (line) => parsePlayers(line).findLast(({ from }) => from <= steps)?.name === "person",
    );

/**
 * Say who played a role, in a match of so many steps.
 * @type {(players: string, role: number, steps: number) => string}
 */
export const playersText = (players, role, steps) =>
  parsePlayers(players.split("\n")[role])
    .filter(({ from }) => from === 0 || from < steps)
    .map(({ from, name }) => (from ? `${name} from step ${from + 1}` : name))
    .join(", then ");
