// The steps of a match, as a list.

import { button } from "../shared/controls.js";
import { fill, h, scrollTo } from "../shared/dom.js";
import { refill } from "../shared/focus.js";
import { chosen } from "./match.js";

/**
 * @param {HTMLElement} list
 * @param {import("./match.js").Rules} rules
 * @param {import("./match.js").Position[]} positions
 * @param {{onPick: (steps: number) => void, current: number, seenBy?: number}} options with
 *   `seenBy`, only what that role did and saw
 */
export function listSteps(list, rules, positions, { onPick, current, seenBy }) {
  /** @param {import("./match.js").Position} position */
  const told = (position) =>
    seenBy === undefined
      ? chosen(rules, position).map(({ role, move }) => [role, move.label])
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
