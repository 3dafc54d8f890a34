// The left of the page: the maze, the making of a new one, and printing it.

import { button, checkbox, numberField, select } from "../shared/controls.js";
import { download, fill, h } from "../shared/dom.js";
import { Editor } from "../shared/editor.js";
import { legend, panel } from "../shared/parts.js";
import { Task } from "../shared/task.js";
import { Figure } from "./figure.js";
import { around, ends } from "./key.js";

/**
 * @typedef {import("./figure.js").Cell} Cell
 * @typedef {import("./figure.js").Variant} Variant
 * @typedef {{moves: number | null, shortest_paths: number, black_holes: Cell[],
 *   white_holes: Cell[], clusters: Cell[][], forward_decisions: number, backward_decisions: number,
 *   forced_moves: number, direction_changes: number, is_sound: boolean, energy: number}} Features
 * @typedef {import("./figure.js").Numbers & {board: import("./figure.js").Board, energy: number,
 *   solution: import("./figure.js").Hop[], distances: (number | null)[][], features: Features}} Maze
 */

/** @type {[string, string][]} */
const TILINGS = [
  ["square", "Squares"],
  ["hex", "Hexagons"],
  ["triangle", "Triangles"],
];
const RULES = { queen: "Queen", torus: "Torus", no_u_turn: "No U-turn" };
const SIDES = { min: 2, max: 20 };
const OBSTACLES = { min: 0, max: 200 };

export class Column {
  figure = new Figure();
  task = new Task();
  /** @type {Maze | null} */
  maze = null;
  #key = h("div");
  #source = "";

  /** @param {import("./settings.js").Settings} settings */
  constructor(settings) {
    this.settings = settings;
    this.editor = new Editor("The maze as text", (text) => this.adopt(text));
    this.fields = {
      tiling: select("Tiling", TILINGS, (tiling) => this.#retile(tiling)),
      rows: numberField("Rows", SIDES, (rows) => this.#design({ rows })),
      columns: numberField("Columns", SIDES, (columns) => this.#design({ columns })),
      walls: numberField("Walls", OBSTACLES, (walls) => this.#design({ walls })),
      blocked: numberField("Blocked", OBSTACLES, (blocked) => this.#design({ blocked })),
    };
    this.rules = Object.entries(RULES).map(([rule, label]) => ({
      rule,
      ...checkbox(label, (on) => this.#changeRules({ [rule]: on })),
    }));
    const { tiling, ...sizes } = this.fields;
    this.toolbar = h(
      "div",
      { class: "row variant" },
      [tiling, ...this.rules].map((field) => field.element),
    );
    const another = button("New maze", () => this.#design({}, settings.values.seed + 1));
    const fields = Object.values(sizes).map((field) => field.element);
    const generator = h("div", { class: "row generator" }, fields, another);
    const tools = this.#printing();
    this.left = panel("Maze", { tools }, this.figure.element, this.#key, generator);
  }

  /** Open the maze of the set-up. Null if its text is faulty, or if later work took over. */
  async load() {
    const { text, view } = this.settings.values;
    this.editor.set(text);
    if (this.maze && text === this.#source) this.editor.blame(null);
    else {
      const editor = view === "analyse" ? this.editor : undefined;
      const maze = await this.task.run("maze/open", { text }, { editor });
      if (!maze) return null;
      [this.maze, this.#source] = [maze, text];
      this.figure.load(maze.board);
    }
    this.#showVariant();
    return this.maze;
  }

  /** Take another maze, and forget what was done on the last. @param {string | undefined} text */
  adopt(text, seed = this.settings.values.seed) {
    if (text !== undefined) this.settings.change({ text, seed, path: "", frame: -1 });
    else if (!this.task.busy) this.#showVariant();
  }

  /** @param {[string | Element, string][]} entries */
  showKey(entries) {
    const seam = this.maze?.board.variant.torus ? [around()] : [];
    fill(this.#key, legend([...ends(), ...entries, ...seam]));
  }

  #showVariant() {
    /** @type {Record<string, any>} */
    const variant = this.maze?.board.variant ?? {};
    for (const [name, field] of Object.entries(this.fields))
      field.input.value = variant[name] ?? "";
    for (const { rule, set } of this.rules) set(variant[rule]);
  }

  /** What the controls ask for, which may be ahead of the maze on show. */
  #wanted() {
    const fields = Object.entries(this.fields)
      .filter(([, { input }]) => input.value)
      .map(([name, { input }]) => [name, name === "tiling" ? input.value : Number(input.value)]);
    return { ...Object.fromEntries(fields), ...this.#wantedRules() };
  }

  #wantedRules() {
    return Object.fromEntries(this.rules.map(({ rule, input }) => [rule, input.checked]));
  }

  /** @param {Partial<Variant>} changes */
  async #design(changes, seed = this.settings.values.seed) {
    const variant = { ...this.#wanted(), ...changes, seed };
    // Cells that alternate can only join up around a torus in even numbers.
    if (variant.torus && variant.tiling !== "square") variant.rows += variant.rows % 2;
    if (variant.torus && variant.tiling === "triangle") variant.columns += variant.columns % 2;
    this.adopt(await this.task.run("maze/new", variant), seed);
  }

  /** Triangles are narrow, so it takes more of them to keep the board's shape. @param {string} tiling */
  #retile(tiling) {
    const rows = Math.min(SIDES.max, this.#wanted().rows ?? 6);
    this.#design({
      rows,
      columns: Math.min(SIDES.max, tiling === "triangle" ? 2 * rows : rows),
    });
  }

  /** An analysis keeps its numbers, to show what the rule does to them. @param {Partial<Variant>} changes */
  async #changeRules(changes) {
    const { text, view } = this.settings.values;
    if (view !== "analyse") return this.#design(changes);
    this.adopt(await this.task.run("maze/rules", { text, ...this.#wantedRules() }));
  }

  #printing() {
    const format = select("Print as", ["PDF", "SVG", "PNG"], () => {});
    const answer = checkbox("with solution", () => {});
    const save = async () => {
      const [kind, solution] = [format.input.value.toLowerCase(), answer.input.checked];
      const query = { text: this.settings.values.text, format: kind, solution };
      const encoded = await this.task.run("maze/picture", query);
      if (!encoded) return;
      const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
      download(`maze${solution ? "-solution" : ""}.${kind}`, bytes, "application/octet-stream");
    };
    return h("div", { class: "row" }, format.element, answer.element, button("Download", save));
  }
}
