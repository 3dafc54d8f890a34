// Nodes in words: their figures, and the details of the selection.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { numeral, plural } from "../shared/format.js";
import { markIcon } from "./marks.js";
import { pathTo } from "./run.js";
import { clickable } from "./selection.js";

/**
 * @typedef {import("./run.js").Node} Node
 * @typedef {import("./run.js").Run} Run
 * @typedef {import("./run.js").Moment} Moment
 * @typedef {import("./selection.js").Selection} Selection
 */

export const MOST_ROWS = 30;

/** Format a cost, where null means infinity. @param {number | null} value */
export const cost = (value) => (value === null ? "∞" : numeral(value));

/**
 * Say how many rows were left out, if any.
 * @param {number} count how many rows there might have been
 */
export const more = (count) =>
  count > MOST_ROWS && h("p", { class: "muted small" }, `and ${numeral(count - MOST_ROWS)} more`);

/**
 * Format a node's depth and g, or its g, h and f. A rejected child has no h or f.
 * @type {(node: Node, run: Run) => Record<string, string>}
 */
export function figures({ depth, g, h, f, steps }, { algorithm }) {
  if (!algorithm.informed) return { depth: numeral(depth), g: numeral(g) };
  const known = steps[0].kind !== "reject";
  return { g: numeral(g), h: known ? cost(h) : "–", f: known ? cost(f) : "–" };
}

/**
 * Show the path to the selected or the current node, or a list if many nodes are selected.
 * @param {Run} run
 * @param {Moment} moment
 * @param {Selection} selection
 * @param {(() => void) | null} open see `actionChips`
 */
export function details(run, moment, selection, open) {
  const { node, place, line } = selection.subject;
  if (place === undefined && line === undefined) {
    return nodeDetails(node && moment.marks[node.id] ? node : moment.step.node, run, moment, open);
  }
  const nodes = selection.among(run.nodes.slice(0, moment.marks.length), moment.step.time);
  const where =
    place === undefined
      ? "handled by this line"
      : `at ${place}, ${numeral(moment.heat.get(place) ?? 0)} expanded`;
  const items = nodes.slice(0, MOST_ROWS).map((node) =>
    h(
      "li",
      clickable(() => selection.choose({ node })),
      markIcon(moment.marks[node.id]),
      node.state.text,
      h("span", { class: "muted" }, ` g ${numeral(node.g)}`),
    ),
  );
  return [
    h("h3", {}, `${plural(nodes.length, "node")} ${where}`),
    h("ul", { class: "chips" }, items),
    more(nodes.length),
  ];
}

/**
 * List the actions of a path. If there is a way to `open` a long one, its middle is left out.
 * @param {string[]} actions
 * @param {(() => void) | null} open
 */
export function actionChips(actions, open) {
  const isShort = !open || actions.length <= 2 * MOST_ROWS;
  const middle = () => button(`${numeral(actions.length - 2 * MOST_ROWS)} more…`, () => open?.());
  const shown = isShort
    ? actions
    : [...actions.slice(0, MOST_ROWS), middle(), ...actions.slice(-MOST_ROWS)];
  return h(
    "ol",
    { class: "chips", "aria-label": "Path" },
    shown.map((action) => h("li", {}, action)),
  );
}

/**
 * Show a node's state, its numbers and the actions that lead to it.
 * @type {(node: Node, run: Run, moment: Moment, open: (() => void) | null) => HTMLElement[]}
 */
function nodeDetails(node, run, { marks }, open) {
  const actions = pathTo(node)
    .slice(1)
    .map((on) => on.action ?? "");
  const values = Object.entries({ ...figures(node, run), depth: numeral(node.depth) }).filter(
    ([, value]) => value !== "–",
  );
  return [
    h("h3", {}, markIcon(marks[node.id]), node.state.text),
    h(
      "p",
      { class: "muted small" },
      values.map(([name, value]) => `${name} = ${value}`).join(" · "),
    ),
    actionChips(actions, open),
  ];
}
