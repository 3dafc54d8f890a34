// Nodes in words: the frontier in its order, and the details of the selection.

import { fill, h, set } from "../shared/dom.js";
import { figure, plural } from "../shared/format.js";
import { table } from "../shared/parts.js";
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

/** @param {number | null} value */
export const cost = (value) => (value === null ? "∞" : figure(value));

/** @param {number} count how many rows there might have been */
export const more = (count) =>
  count > MOST_ROWS && h("p", { class: "muted small" }, `and ${figure(count - MOST_ROWS)} more`);

/**
 * A node's figures, by name. A rejected child is dropped before anyone asks for its h.
 * @type {(node: Node, run: Run) => Record<string, string>}
 */
export function figures({ depth, g, h, f, steps }, { algorithm }) {
  if (!algorithm.informed) return { depth: figure(depth), g: figure(g) };
  const known = steps[0].kind !== "reject";
  return { g: figure(g), h: known ? cost(h) : "–", f: known ? cost(f) : "–" };
}

/** @type {(nodes: Node[], run: Run, moment: Moment, handlers: (node: Node) => object) => HTMLTableElement} */
function nodeTable(nodes, run, { marks }, handlers) {
  const shown = nodes.slice(0, MOST_ROWS);
  const rows = shown.map((node) => [
    [markIcon(marks[node.id]), node.state.text],
    ...Object.values(figures(node, run)),
  ]);
  const element = table(["State", ...Object.keys(figures(run.nodes[0], run))], rows);
  for (const [i, node] of shown.entries()) set(element.tBodies[0].rows[i], handlers(node));
  return set(element, { class: "rows" });
}

export class Frontier {
  element = h("div", { class: "scroll" });
  order = h("span", { class: "muted small" });

  /** @param {Selection} selection */
  constructor(selection) {
    this.selection = selection;
  }

  /** @param {Run} run @param {Moment} moment */
  show(run, moment) {
    const first = {
      queue: "oldest",
      stack: "newest",
      priority: run.algorithm.informed ? "lowest f" : "lowest g",
    };
    fill(this.order, `${first[run.algorithm.frontier]} first`);
    const rows = nodeTable(moment.frontier, run, moment, (node) =>
      this.selection.handlers({ node }),
    );
    fill(this.element, rows, more(moment.frontier.length));
  }

  /** @param {Moment} moment */
  highlight({ frontier, step }) {
    for (const [i, row] of this.element.querySelectorAll("tbody tr").entries()) {
      row.classList.toggle("selected", this.selection.includes(frontier[i], step.time));
    }
  }
}

/**
 * The path to the selected or the current node, or a list if many nodes are selected.
 * @param {Run} run
 * @param {Moment} moment
 * @param {Selection} selection
 */
export function details(run, moment, selection) {
  const { node, place, line } = selection.subject;
  if (place === undefined && line === undefined) {
    return nodeDetails(node && moment.marks[node.id] ? node : moment.step.node, run, moment);
  }
  const nodes = run.nodes
    .slice(0, moment.marks.length)
    .filter((one) => selection.includes(one, moment.step.time));
  const where =
    place === undefined
      ? "handled by this line"
      : `at ${place}, ${figure(moment.heat.get(place) ?? 0)} expanded`;
  return [
    h("h3", {}, `${plural(nodes.length, "node")} ${where}`),
    nodes.length > 0 &&
      nodeTable(nodes, run, moment, (node) => clickable(() => selection.choose({ node }))),
    more(nodes.length),
  ];
}

/** @type {(node: Node, run: Run, moment: Moment) => HTMLElement[]} */
function nodeDetails(node, run, { marks }) {
  const actions = pathTo(node)
    .slice(1)
    .map((on) => on.action);
  const shown =
    actions.length > 60 ? [...actions.slice(0, 30), "…", ...actions.slice(-30)] : actions;
  const values = Object.entries({ ...figures(node, run), depth: figure(node.depth) }).filter(
    ([, value]) => value !== "–",
  );
  return [
    h("h3", {}, markIcon(marks[node.id]), node.state.text),
    h(
      "p",
      { class: "muted small" },
      values.map(([name, value]) => `${name} = ${value}`).join(" · "),
    ),
    h(
      "ol",
      { class: "plan", "aria-label": "Path" },
      shown.map((action) => h("li", {}, action)),
    ),
  ];
}
