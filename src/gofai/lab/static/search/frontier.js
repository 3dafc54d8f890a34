// The frontier in its order. The rows stay and only their text changes, so that scrubbing is quick.

import { fill, h, set } from "../shared/dom.js";
import { table } from "../shared/parts.js";
import { figures, MOST_ROWS, more } from "./lists.js";
import { markIcon } from "./marks.js";

export class Frontier {
  #more = h("div");
  /** @type {{row: HTMLElement, cells: Text[]}[]} */
  #rows = [];
  /** @type {import("./run.js").Node[]} */
  #shown = [];
  element = h("div", { class: "scroll" });
  order = h("span", { class: "muted small" });

  /** @param {import("./selection.js").Selection} selection */
  constructor(selection) {
    this.selection = selection;
  }

  /** @param {import("./run.js").Run} run */
  load(run) {
    const { frontier, informed } = run.algorithm;
    const first = { queue: "oldest", stack: "newest", priority: `lowest ${informed ? "f" : "g"}` };
    const header = ["State", ...Object.keys(figures(run.nodes[0], run))];
    const texts = Array.from({ length: MOST_ROWS }, () => header.map(() => new Text()));
    const list = table(
      header,
      texts.map(([state, ...rest]) => [[markIcon("frontier"), state], ...rest]),
    );
    this.#rows = texts.map((cells, i) => {
      const handlers = this.selection.handlers(() => ({ node: this.#shown[i] }));
      return { row: set(list.tBodies[0].rows[i], handlers), cells };
    });
    fill(this.order, `${first[frontier]} first`);
    fill(this.element, set(list, { class: "rows" }), this.#more);
  }

  /** @param {import("./run.js").Run} run @param {import("./run.js").Moment} moment */
  show(run, { frontier }) {
    this.#shown = frontier.slice(0, MOST_ROWS);
    for (const [i, { row, cells }] of this.#rows.entries()) {
      const node = this.#shown[i];
      const words = node ? [node.state.text, ...Object.values(figures(node, run))] : [];
      row.hidden = !node;
      for (const [column, cell] of cells.entries()) cell.data = words[column] ?? "";
    }
    fill(this.#more, more(frontier.length));
  }

  /** @param {import("./run.js").Moment} moment */
  highlight({ step }) {
    const selected = this.selection.among(this.#shown, step.time);
    for (const [i, { row }] of this.#rows.entries()) {
      row.classList.toggle("selected", selected.includes(this.#shown[i]));
    }
  }
}
