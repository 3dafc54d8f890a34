// The frontier in its order. Only the rows in view exist, and only their text changes, so that
// scrubbing is quick however long the frontier is.

import { fill, h, set } from "../shared/dom.js";
import { table } from "../shared/parts.js";
import { figures, MOST_ROWS } from "./lists.js";
import { markIcon } from "./marks.js";

export class Frontier {
  #list = h("div", { class: "window" });
  /** @type {{row: HTMLElement, cells: Text[]}[]} */
  #rows = [];
  /** @type {import("./run.js").Run | null} */
  #run = null;
  /** @type {import("./run.js").Node[]} */
  #waiting = [];
  /** @type {Set<import("./run.js").Node>} */
  #selected = new Set();
  #subject = {};
  /** The place in the frontier of the first row. */
  #first = 0;
  element = h("div", { class: "scroll frontier", onscroll: () => this.#scroll() }, this.#list);
  order = h("span", { class: "muted small" });

  /** @param {import("./selection.js").Selection} selection */
  constructor(selection) {
    this.selection = selection;
  }

  /**
   * Make the empty rows, with the columns that the run's algorithm needs.
   * @param {import("./run.js").Run} run
   */
  load(run) {
    const { frontier, informed } = run.algorithm;
    const first = { queue: "oldest", stack: "newest", priority: `lowest ${informed ? "f" : "g"}` };
    const header = ["State", ...Object.keys(figures(run.nodes[0], run))];
    const texts = Array.from({ length: MOST_ROWS }, () => header.map(() => new Text()));
    const list = table(
      header,
      texts.map(([state, ...rest]) => [[markIcon("frontier"), state], ...rest]),
    );
    this.#run = run;
    this.#rows = texts.map((cells, i) => {
      const handlers = this.selection.handlers(() => ({ node: this.#waiting[this.#first + i] }));
      return { row: set(list.tBodies[0].rows[i], handlers), cells };
    });
    fill(this.order, `${first[frontier]} first`);
    fill(this.#list, set(list, { class: "rows" }));
    [this.element.scrollTop, this.#first] = [0, 0];
  }

  /**
   * Show a moment's frontier, and bring a new selection into view.
   * @param {import("./run.js").Moment} moment
   */
  show({ frontier, step }) {
    const { subject } = this.selection;
    const selected = this.selection.among(frontier, step.time);
    [this.#waiting, this.#selected] = [frontier, new Set(selected)];
    this.#draw();
    if (subject !== this.#subject && selected.length) this.#reveal(frontier.indexOf(selected[0]));
    this.#subject = subject;
  }

  get #rowHeight() {
    return this.#rows[0].row.getBoundingClientRect().height || 1;
  }

  /**
   * Scroll to the node at this index of the frontier, unless it is in view.
   * @param {number} place
   */
  #reveal(place) {
    const [{ element }, height] = [this, this.#rowHeight];
    const fromTop = place * height - element.scrollTop;
    if (fromTop > -height && fromTop + height < element.clientHeight) return;
    element.scrollTop = (place - 1) * height;
    this.#scroll();
  }

  /** Find the first row in view after scrolling, and redraw. */
  #scroll() {
    this.#first = Math.floor(this.element.scrollTop / this.#rowHeight);
    this.#draw();
  }

  /** Fill the rows in view, with padding in place of the others. */
  #draw() {
    const [run, waiting] = [this.#run, this.#waiting];
    if (!run) return;
    this.#first = Math.max(0, Math.min(this.#first, waiting.length - MOST_ROWS));
    const after = Math.max(0, waiting.length - this.#first - MOST_ROWS);
    this.#list.style.paddingBlock = [this.#first, after]
      .map((rows) => `calc(${rows} * var(--row))`)
      .join(" ");
    for (const [i, { row, cells }] of this.#rows.entries()) {
      const node = waiting[this.#first + i];
      const words = node ? [node.state.text, ...Object.values(figures(node, run))] : [];
      row.hidden = !node;
      row.classList.toggle("selected", this.#selected.has(node));
      for (const [column, cell] of cells.entries()) cell.data = words[column] ?? "";
    }
  }
}
