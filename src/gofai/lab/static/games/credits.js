// Who made a role's moves. The set-up has a line for each role: a player's name, and for each change
// of player, the number of steps made before it and the new name. Tabs stand between them.

const UNKNOWN = "unknown";

/** @typedef {{from: number, name: string}} Spell */

/** @type {(line?: string) => Spell[]} */
function spells(line = "") {
  const parts = ["0", ...(line || UNKNOWN).split("\t")];
  return parts.flatMap((name, i) => (i % 2 ? { from: Number(parts[i - 1]), name } : []));
}

/**
 * The lines, once these players have made the step that follows so many.
 * @type {(players: string, made: number, names: string[]) => string}
 */
export function credited(players, made, names) {
  const lines = names.map((name, role) => {
    const earlier = spells(players.split("\n")[role]).filter(({ from }) => from < made);
    const all = earlier.at(-1)?.name === name ? earlier : [...earlier, { from: made, name }];
    return all.flatMap(({ from, name }) => (from ? [from, name] : name)).join("\t");
  });
  return lines.join("\n");
}

/** In words, for a match of so many steps. @type {(players: string, role: number, steps: number) => string} */
export const credit = (players, role, steps) =>
  spells(players.split("\n")[role])
    .filter(({ from }) => from === 0 || from < steps)
    .map(({ from, name }) => (from ? `${name} from step ${from + 1}` : name))
    .join(", then ");
