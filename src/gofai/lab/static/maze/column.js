// The left of the page: the maze, the making of a new one, and printing it.

import { button, checkbox, numberField, select } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { downloadButton } from "../shared/download.js";
import { Editor } from "../shared/editor.js";
import { legend, panel } from "../shared/parts.js";
import { Task } from "../shared/task.js";
import { endsKey, Figure, wrapKey } from "./figure.js";

/**
 * @typedef {import("./figure.js").Cell} Cell
 * @typedef {import("./figure.js").Variant} Variant
 * @typedef {{moves: number | null, shortest_paths: number, black_holes: Cell[],
 *   white_holes: Cell[], clusters: Cell[][], forward_decisions: number, backward_decisions: number,
 *   forced_moves: number, direction_changes: number, is_sound: boolean, energy: number}} Features
 * @typedef {import("./figure.js").Numbers & {board: import("./figure.js").Board, energy: number,
 *   solution: import("./figure.js").Hop[], distances: (number | null)[][], features:
 * Features}} Maze
 */

const TILINGS = { square: "Squares", hex: "Hexagons", triangle: "Triangles" };
const RULES = { queen: "Queen", torus: "Torus", no_u_turn: "No U-turn" };
const SIDES = { min: 2, max: 20 };
const OBSTACLES = { min: 0, max: 200 };

/** Shows the maze, with the controls that design, change and download it. */
export class Column {
  figure = new Figure();
  task = new Task(() => this.settings.onChange());
  /** Designs and edits. */
  editing = new Task();
  /** The text of the maze in the figure, which a local search changes as it goes. */
  shown = "";
  /** @type {Maze | null} */
  maze = null;
  #key = h("div");
  #made = "";
  parts = [this.figure.element, this.#key];

  /** @param {import("./settings.js").Settings} settings */
  constructor(settings) {
    this.settings = settings;
    this.editor = new Editor("The maze as text", (text) => this.setMaze(text));
    this.fields = {
      tiling: select("Tiling", TILINGS, (tiling) => this.#retile(tiling)),
      rows: numberField("Rows", SIDES, (rows) => this.#vary({ rows })),
      columns: numberField("Columns", SIDES, (columns) => this.#vary({ columns })),
      walls: numberField("Walls", OBSTACLES, (walls) => this.#vary({ walls })),
      blocked: numberField("Blocked", OBSTACLES, (blocked) => this.#vary({ blocked })),
    };
    this.rules = Object.entries(RULES).map(([rule, label]) => ({
      rule,
      ...checkbox(label, (on) => this.#vary({ [rule]: on })),
    }));
    const { tiling, ...sizes } = this.fields;
    this.toolbar = h(
      "div",
      { class: "row variant" },
      [tiling, ...this.rules].map((field) => field.element),
    );
    const another = button("New maze", () => this.#make("maze/new", {}, settings.values.seed + 1));
    const fields = Object.values(sizes).map((field) => field.element);
    const generator = h("div", { class: "row generator" }, fields, another);
    const answer = checkbox("with solution", () => {});
    const saving = downloadButton(
      "maze",
      "maze/picture",
      () => ({ text: this.shown, solution: answer.input.checked }),
      () => (answer.input.checked ? "maze-solution" : "maze"),
    );
    const tools = h("div", { class: "row" }, answer.element, saving.element);
    this.left = panel("Maze", { class: "board", tools }, this.figure.element, this.#key, generator);
  }

  /** Cancel loading, and cancel editing unless an edit made the current maze. */
  suspend() {
    this.task.cancel();
    if (this.#made !== this.settings.values.text) this.editing.cancel();
  }

  /**
   * Open the maze of the set-up. Returns nothing if its text is refused or the request is replaced.
   */
  async load() {
    const { text, view } = this.settings.values;
    this.editor.set(text);
    this.shown = text;
    const editor = view === "analyse" ? this.editor : undefined;
    const recovery = button("Edit the text", () => this.settings.change({ view: "analyse" }));
    /** @type {Maze | undefined} */
    const maze = await this.task.run("maze/open", { text }, { editor, recovery });
    if (!maze) return undefined;
    this.maze = maze;
    this.figure.load(maze.board);
    this.#showVariant();
    return maze;
  }

  /** Take another maze, and forget what was done on the last. @param {string | undefined} text */
  setMaze(text, seed = this.settings.values.seed) {
    this.#made = text ?? "";
    if (text !== undefined) this.settings.change({ text, seed, path: "", back: 0, frame: -1 });
    else if (!this.editing.busy) this.#showVariant();
  }

  /**
   * Show the legend: the start, the goal and these entries.
   * @param {[string | Element, string][]} entries
   */
  showKey(entries) {
    const seam = this.maze?.board.variant.torus ? [wrapKey()] : [];
    fill(this.#key, legend([...endsKey(), ...entries, ...seam]));
  }

  /** Set the controls to the maze's tiling, size, obstacles and rules. */
  #showVariant() {
    /** @type {Record<string, any>} */
    const variant = this.maze?.board.variant ?? {};
    for (const [name, field] of Object.entries(this.fields))
      field.input.value = variant[name] ?? "";
    for (const { rule, set } of this.rules) set(variant[rule]);
  }

  /** Return what the controls ask for, which may be ahead of the maze on show. */
  #wanted() {
    const fields = Object.entries(this.fields)
      .filter(([, { input }]) => input.value)
      .map(([name, { input }]) => [name, name === "tiling" ? input.value : Number(input.value)]);
    const rules = this.rules.map(({ rule, input }) => [rule, input.checked]);
    return Object.fromEntries([...fields, ...rules]);
  }

  /**
   * Have Python make a maze from the controls and `changes`, and switch to it.
   * @param {string} operation
   * @param {object} changes
   */
  async #make(operation, changes, seed = this.settings.values.seed) {
    const variant = { ...this.#wanted(), ...changes, seed };
    // Cells that alternate can only join up around a torus in even numbers.
    if (variant.torus && variant.tiling !== "square") variant.rows += variant.rows % 2;
    if (variant.torus && variant.tiling === "triangle") variant.columns += variant.columns % 2;
    this.setMaze(await this.editing.run(operation, variant), seed);
  }

  /**
   * Change the board. Analyse keeps the numbers, and the other views design a new maze.
   * @param {Partial<Variant>} changes
   */
  #vary(changes) {
    const { text, view } = this.settings.values;
    if (view === "analyse") this.#make("maze/rules", { ...changes, text });
    else this.#make("maze/new", changes);
  }

  /**
   * Change the tiling. Triangles are narrow, so the board's shape takes twice the columns.
   * @param {string} tiling
   */
  #retile(tiling) {
    if (this.settings.values.view === "analyse") return this.#vary({});
    const rows = Math.min(SIDES.max, this.#wanted().rows ?? 6);
    this.#vary({
      rows,
      columns: Math.min(SIDES.max, tiling === "triangle" ? 2 * rows : rows),
    });
  }
}
