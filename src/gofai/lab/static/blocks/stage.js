// Where a plan or an attempt is shown: the large table, with its caption, moves and deadlocks.

import { emblem } from "../shared/cave.js";
import { button } from "../shared/controls.js";
import { fill, h, s } from "../shared/dom.js";
import { clamp } from "../shared/format.js";
import { legend, panel } from "../shared/parts.js";
import { arranged, GROUND, tallest } from "./columns.js";
import { Deadlocks } from "./deadlocks.js";
import { BlockMover } from "./mover.js";
import { Table } from "./table.js";

/** @typedef {import("./columns.js").Stacks} Stacks */
/** @typedef {{stacks: Stacks, placed: string[]}} Scene */

// Columns set aside at the start. A plan that needs more makes the table shrink as it goes.
const [NARROWEST, WIDEST] = [5, 10];

/** @param {string[]} move */
export const moveText = ([what, where]) =>
  `${what} onto ${where === GROUND ? "the ground" : where}`;

export class Stage {
  table = new Table("Now");
  /** The columns at each step of the shortest plan. @type {Stacks[]} */
  layouts = [];
  #room = { width: 0, height: 0 };
  #caption = h("p", { class: "caption", role: "status" });
  #verdict = h("span");
  #sum = h("div", { class: "sum" });
  #list = h("div", { class: "scroll grow" });

  /**
   * @param {Table[]} ends the start and the goal
   * @param {(move: string[]) => void} onMove
   */
  constructor(ends, onMove) {
    this.deadlocks = new Deadlocks(this.table, ends);
    /** @type {(move: string[], columns: Stacks) => void} */
    const moved = (move, columns) => {
      const isIdle = move[1] === GROUND && this.table.columns.some((one) => `${one}` === move[0]);
      this.show(columns);
      if (!isIdle) onMove(move);
    };
    this.mover = new BlockMover(this.table, moved, {
      onCovered: (block, above) =>
        this.say(`${block} is under ${above}.`, "Only a clear block can move."),
    });
    const key = legend([
      [h("b", { class: "sample placed" }, "✓"), "in position"],
      [h("b", { class: "sample twice" }, "×2"), "moves twice"],
      [emblem(s("path", { class: "wait", d: "M-32-5H6v-13L34 0 6 18V5h-38z" })), "waits for"],
      [h("b", { class: "sample over" }), "needed, but covered"],
    ]);
    this.parts = [this.#caption, this.table.element, key];
    this.results = [this.#verdict, this.#sum, this.#list, this.deadlocks.element];
    this.panels = [
      panel("Moves", { class: "moves", tools: this.#verdict }, this.#sum, this.#list),
      panel("Deadlocks", { class: "reasons" }, this.deadlocks.element),
    ];
  }

  /**
   * Lay out every step of a new task, and size the table to fit.
   * @param {Scene[]} scenes those of its shortest plan
   */
  prepare(scenes) {
    this.mover.release();
    this.table.columns = [];
    const widest = Math.max(...scenes.map(({ stacks }) => stacks.length));
    const width = clamp(widest + 1, NARROWEST, WIDEST);
    const margin = Array.from({ length: (width - scenes[0].stacks.length) / 2 }, () => []);
    let columns = [...margin, ...scenes[0].stacks];
    this.layouts = scenes.map(({ stacks }) => {
      columns = arranged(stacks, columns);
      return columns;
    });
    this.#room = { width, height: tallest(this.layouts.flat()) };
  }

  /** Show columns, in the room that the plan needs. @param {Stacks} columns */
  show(columns) {
    this.table.show(columns, this.#room);
  }

  /** Set the caption: `lead` in bold, and then `rest`. @param {string} lead @param {string} rest */
  say(lead, rest) {
    fill(this.#caption, h("b", {}, lead), " ", rest);
  }

  /**
   * Show a verdict, and two figures with their sum.
   * @param {Element} verdict
   * @param {Record<string, number>} terms
   */
  showSum(verdict, terms) {
    const parts = Object.entries(terms).map(([label, value], i) => [
      i > 0 && h("span", { class: "sign" }, i === 1 ? "+" : "="),
      h("span", { "data-term": label }, h("b", {}, value), label),
    ]);
    fill(this.#verdict, verdict);
    fill(this.#sum, parts);
  }

  /**
   * List the moves as buttons that call `onPick` with their step.
   * @param {string[][]} moves
   * @param {(step: number) => Element | false} note what stands beside a move, counting from 1
   * @param {(step: number) => void} onPick
   */
  list(moves, note, onPick) {
    const rows = moves.map((move, i) => {
      const row = button("", () => onPick(i + 1), { class: "entry" });
      const words = [
        h("span", { class: "number" }, i + 1),
        h("span", { class: "grow" }, moveText(move)),
      ];
      return fill(row, words, note(i + 1));
    });
    fill(this.#list, rows);
  }

  /** Highlight a move in the list, and scroll to it. @param {number} step */
  light(step, { dimsLater = false } = {}) {
    const rows = [...this.#list.querySelectorAll("button")];
    for (const [i, row] of rows.entries()) {
      row.classList.toggle("lit", i === step - 1);
      row.classList.toggle("ahead", dimsLater && i >= step);
    }
    this.#list.scrollTop = (rows[step - 1]?.offsetTop ?? 0) - this.#list.clientHeight / 2;
  }
}
