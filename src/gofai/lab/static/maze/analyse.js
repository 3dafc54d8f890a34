// What a maze is like: its distances, holes and clusters, and how an edit changes its evaluation.

import { button, checkbox, segmented } from "../shared/controls.js";
import { fill, h, s } from "../shared/dom.js";
import { capitalised, numeral } from "../shared/format.js";
import { badge, panel, stats } from "../shared/parts.js";
import { canUndo, undo } from "../shared/undo.js";
import { hole, same, sample } from "./figure.js";

/**
 * @typedef {import("./column.js").Maze} Maze
 * @typedef {import("./figure.js").Cell} Cell
 * @typedef {import("../shared/dom.js").Child} Child
 * @typedef {{under: Child[], over: Child[], key: [string | Element, string][], words: string}} Layer
 * @typedef {(maze: Maze, figure: import("./figure.js").Figure) => Layer} Layering
 */

const DIGITS_APART = 1500; // Milliseconds within which two digits make one number.
const HUES = ["purple", "green", "blue", "orange", "red"];
const TOOLS = {
  number: "Click a cell for its next number, or click it and type a number.",
  start: "Click the new start.",
  goal: "Click the new goal.",
  block: "Click a cell to block it or to open it.",
  wall: "Click two neighbours to put a wall between them, or to remove it.",
};

/**
 * Mix a percentage of a colour into the background.
 * @type {(hue: string, percent: number) => string}
 */
const tint = (hue, percent) => `color-mix(in srgb, var(--${hue}) ${percent}%, var(--surface))`;
/** Pair a name with its capitalised label. @param {string} name */
const titled = (name) => [name, capitalised(name)];

/** @type {Record<string, Layering>} */
const LAYERS = {
  distances({ board, distances }, figure) {
    const farthest = Math.max(1, ...distances.flat().map(Number));
    const reached = board.tiles.flatMap(({ cell }) => {
      const moves = distances[cell[0]][cell[1]];
      return moves === null ? [] : [{ cell, moves }];
    });
    return {
      under: reached.map(({ cell, moves }) =>
        figure.cover(cell, { class: "tint", fill: tint("blue", 10 + (45 * moves) / farthest) }),
      ),
      over: reached.map(({ cell, moves }) => figure.note(cell, s("text", {}, moves))),
      key: [
        [tint("blue", 12), "near"],
        [tint("blue", 55), "far"],
        ["var(--sunken)", "out of reach"],
      ],
      words: "The small figures are the fewest jumps from the start, by breadth-first search.",
    };
  },

  holes({ features }, figure) {
    const [black, white] = [features.black_holes, features.white_holes];
    return {
      under: [
        black.map((cell) => figure.cover(cell, { class: "tint", fill: tint("red", 30) })),
        white.map((cell) => figure.cover(cell, { class: "tint", fill: tint("purple", 22) })),
      ],
      over: [
        black.map((cell) => figure.note(cell, hole("black"))),
        white.map((cell) => figure.note(cell, hole("white"))),
      ],
      key: [
        [sample(hole("black", 24)), "black hole"],
        [sample(hole("white", 24)), "white hole"],
      ],
      words:
        "A black hole can be reached, but never leads to the goal. " +
        "A white hole leads to the goal, but cannot be reached.",
    };
  },

  clusters({ features }, figure) {
    const members = features.clusters.flatMap((cells, i) => cells.map((cell) => ({ cell, i })));
    /** @param {number} i */
    const name = (i) => String.fromCharCode(65 + (i % 26)) + (Math.floor(i / 26) || "");
    return {
      under: members.map(({ cell, i }) =>
        figure.cover(cell, { class: "tint", fill: tint(HUES[i % HUES.length], 32) }),
      ),
      over: members.map(({ cell, i }) => figure.note(cell, s("text", {}, name(i)))),
      key: features.clusters
        .slice(0, 8)
        .map((cells, i) => [tint(HUES[i % HUES.length], 45), `${name(i)} (${cells.length})`]),
      words:
        "Cells of one number that jump to and fro among themselves form a cluster, and share a letter.",
    };
  },
};

/** @type {[string, (maze: Maze) => number | null, string][]} */
const MEASURES = [
  ["Shortest", (maze) => maze.features.moves, "The fewest jumps from the start to the goal"],
  ["Solutions", (maze) => maze.features.shortest_paths, "How many are that short"],
  ["Length energy", (maze) => maze.energy, "Minus the jumps, or 1,000,000 with no solution"],
  ["Puzzle energy", (maze) => maze.features.energy, "After Neller and others: lower is better"],
  ["Black holes", (maze) => maze.features.black_holes.length, ""],
  ["White holes", (maze) => maze.features.white_holes.length, ""],
  ["Clusters", (maze) => maze.features.clusters.length, ""],
  ["Turns", (maze) => maze.features.direction_changes, "Jumps that leave the last jump's line"],
  ["Decisions ahead", (maze) => maze.features.forward_decisions, "Choices along the solution"],
  ["Decisions back", (maze) => maze.features.backward_decisions, "Choices, working from the goal"],
  ["Forced", (maze) => maze.features.forced_moves, "Cells of the solution with one jump"],
];

export class Analyse {
  #words = h("p", { class: "now" });
  #verdict = h("span", { role: "status" });
  #measures = h("div", { class: "measures" });
  #advice = h("p", { class: "muted small" }, TOOLS.number);
  #tool = "number";
  /** @type {Cell | null} The first of a wall's two cells. */
  #held = null;
  /** The maze on show, and the one before its last edit. @type {{now?: Maze, before?: Maze}} */
  #mazes = {};
  /** The last number that was set, the text that it gave, and whether Undo has it as a change. */
  #entry = {
    cell: /** @type {Cell} */ ([-1, -1]),
    jump: 0,
    typed: -Infinity,
    text: "",
    isMade: false,
  };
  /** Edits take turns, since each is made on the text that the last one gave. */
  #edits = Promise.resolve();
  #isAmended = false;

  /** @param {import("./main.js").Page} page */
  constructor({ settings, column }) {
    this.settings = settings;
    this.column = column;
    const layers = Object.keys(LAYERS).map(titled);
    this.layer = segmented("Show", layers, (layer) => this.#look({ layer }));
    this.solution = checkbox("Solution", (solution) => this.#look({ solution }));
    const tools = segmented("Tool", Object.keys(TOOLS).map(titled), (tool) => {
      [this.#tool, this.#held] = [tool, null];
      fill(this.#advice, TOOLS[/** @type {keyof typeof TOOLS} */ (tool)]);
      this.#draw();
    });
    this.undo = button("Undo", undo);
    const shown = [this.solution.element, this.layer.element];
    const editing = [tools.element, this.undo];
    this.element = h(
      "div",
      { class: "stack analysis" },
      panel("Show", { class: "fixed", tools: shown }, this.#words),
      panel("Evaluation", { class: "fixed", tools: this.#verdict }, this.#measures),
      panel("Edit", { class: "grow", tools: editing }, this.#advice, column.editor.element),
    );
    this.parts = [this.#verdict, this.#measures];
  }

  /** Update the Undo button. This view has no request to cancel. */
  suspend() {
    this.undo.disabled = !canUndo();
  }

  /**
   * Show a maze's analysis, keeping the maze before the last edit for comparison.
   * @param {Maze} maze
   */
  load(maze) {
    const { now, before } = this.#mazes;
    const isNew = now?.text !== maze.text && !this.#isAmended;
    const isAlike = String(now?.board.extent) === String(maze.board.extent);
    this.#mazes = { now: maze, before: !isAlike ? maze : isNew ? now : before };
    this.#isAmended = false;
    this.#held = null;
    this.column.figure.listen({
      onPick: (cell) => this.#pick(cell),
      onDigit: (cell, digit) => this.#type(cell, digit),
    });
    this.#evaluate(maze, this.#mazes.before);
    this.#draw();
  }

  /**
   * Show the maze's measures and verdict, with the old value of each that changed.
   * @param {Maze} maze
   * @param {Maze} [before]
   */
  #evaluate(maze, before = maze) {
    /** @type {[string, Child, string][]} */
    const entries = MEASURES.map(([label, measure, tip]) => {
      const [now, then] = [measure(maze), measure(before)];
      const was = now !== then && h("small", {}, `was ${numeral(then)}`);
      return [label, [numeral(now), was], tip];
    });
    fill(this.#measures, stats(entries));
    const { moves, is_sound, shortest_paths } = maze.features;
    const fault = shortest_paths > 1 ? "Several shortest solutions" : "A player can get stuck";
    const verdict = is_sound ? badge("A fair puzzle", "good") : badge(fault, "warn");
    fill(this.#verdict, moves === null ? badge("No solution", "bad") : verdict);
  }

  /**
   * Change the layer or the Solution box, and redraw.
   * @param {{layer?: string, solution?: boolean}} changes
   */
  #look(changes) {
    this.settings.note(changes);
    this.#draw();
  }

  #draw() {
    const { figure, maze } = this.column;
    if (!maze) return;
    const { layer, solution } = this.settings.values;
    const name = Object.hasOwn(LAYERS, layer) ? layer : "distances";
    const { under, over, key, words } = LAYERS[name](maze, figure);
    const route = solution ? maze.solution : [];
    under.push(
      this.#held && figure.cover(this.#held, { class: "tint held" }),
      route.map((hop) => figure.arc(hop)),
    );
    figure.draw(maze, { under, over, stops: route.map((hop) => hop.to) });
    this.column.showKey(key);
    this.layer.set(name);
    this.solution.set(solution);
    fill(this.#words, words);
  }

  /** Apply the current tool to a clicked cell. A wall takes two clicks. @param {Cell} cell */
  #pick(cell) {
    if (this.#tool !== "wall") return this.#edit({ tool: this.#tool, cell });
    const other = this.#held;
    this.#held = other ? null : cell;
    this.#draw();
    if (other && !same(other, cell)) this.#edit({ tool: "wall", cell, other });
  }

  /**
   * Set a number by its digits. A second digit extends the first, in the same edit.
   * @param {Cell} cell
   * @param {number} digit
   */
  #type(cell, digit) {
    const typed = performance.now();
    this.#edits = this.#edits.then(async () => {
      const last = this.#entry;
      const amends = same(last.cell, cell) && last.text === this.settings.values.text;
      const isSecond = amends && typed - last.typed < DIGITS_APART && last.jump < 10;
      const jump = isSecond ? 10 * last.jump + digit : digit;
      const text = await this.#edited({ tool: "number", cell, jump });
      if (text === undefined) return;
      const isMade = amends && last.isMade;
      this.#entry = {
        cell,
        jump,
        typed,
        text,
        isMade: isMade || text !== this.settings.values.text,
      };
      if (!isMade) return this.column.setMaze(text);
      this.#isAmended = true;
      this.settings.note({ text });
      this.settings.onChange();
    });
  }

  /**
   * Queue an edit, and then make its result the current maze.
   * @param {{tool: string, cell: Cell, other?: Cell}} change
   */
  #edit(change) {
    this.#edits = this.#edits.then(async () => {
      const text = await this.#edited(change);
      const isMade = change.tool === "number" && text !== this.settings.values.text;
      this.#entry = { cell: change.cell, jump: 0, typed: -Infinity, text: text ?? "", isMade };
      this.column.setMaze(text);
    });
  }

  /**
   * Have Python apply an edit, and return the maze's new text.
   * @param {object} change
   * @returns {Promise<string | undefined>}
   */
  #edited(change) {
    return this.column.editing.run("maze/edit", { text: this.settings.values.text, ...change });
  }
}
