// Solving a maze by hand, with hints.

import { button } from "../shared/controls.js";
import { fill, h, isLive, isShortcut, s } from "../shared/dom.js";
import { refill } from "../shared/focus.js";
import { plural } from "../shared/format.js";
import { panel, stats } from "../shared/parts.js";
import { Task } from "../shared/task.js";
import { points } from "../shared/tiles.js";
import { same } from "./figure.js";
import { ring } from "./key.js";

/**
 * @typedef {import("./figure.js").Hop} Hop
 * @typedef {{trail: Hop[], here: number[], options: Hop[], directions: string[],
 *   onward: Hop[] | null}} Attempt
 */

/** @type {Record<string, string>} */
const KEYS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
Object.assign(KEYS, { w: "U", s: "D", a: "L", d: "R", q: "UL", e: "UR", z: "DL", c: "DR" });
/** @type {Record<string, string>} */
const WORDS = { U: "up", D: "down", L: "left", R: "right" };

/** @param {string} direction such as "UR" */
const spoken = (direction) => [...direction].map((letter) => WORDS[letter]).join("-");

export class Play {
  task = new Task();
  #status = h("p", { class: "now", role: "status" });
  #options = h("div", { class: "row options", role: "group", "aria-label": "Jumps" });
  #counters = h("div");
  #trail = h("ol", { class: "chips" });
  #rules = h("ul", { class: "sentences" });
  /** @type {Attempt | null} */
  #attempt = null;
  /** @type {"" | "hint" | "solution"} */
  #help = "";
  #loaded = Promise.resolve();

  /** @param {import("./main.js").Page} page */
  constructor({ settings, column }) {
    this.settings = settings;
    this.column = column;
    this.undo = button("Undo", () => this.#goBack(-1));
    this.restart = button("Restart", () => this.#goBack(0));
    this.hint = button("Hint", () => this.#offer("hint"), { class: "primary" });
    this.reveal = button("Show the way", () => this.#offer("solution"));
    const actions = h("div", { class: "row" }, this.hint, this.reveal, this.undo, this.restart);
    /** @param {string} keys */
    const keys = (keys) => keys.split(" ").map((key) => [h("kbd", {}, key), " "]);
    const help = h(
      "p",
      { class: "muted small keys" },
      h("span", {}, keys("← ↑ → ↓"), "jump"),
      h("span", {}, keys("Q E Z C"), "jump aslant"),
      h("span", {}, keys("H"), "hint"),
      h("span", {}, keys("U"), "undo"),
    );
    this.element = h(
      "div",
      { class: "stack" },
      panel("Your move", { class: "fixed" }, this.#status, this.#options, actions, help),
      panel("Your jumps", { class: "grow" }, this.task.element, this.#counters, this.#trail),
      panel("Rules", { class: "fixed" }, this.#rules),
    );
    addEventListener("keydown", (event) => this.#press(event));
  }

  get #path() {
    return this.settings.values.path.split(" ").filter(Boolean);
  }

  suspend() {
    this.task.cancel();
  }

  /** @param {import("./column.js").Maze} maze */
  load(maze) {
    fill(
      this.#rules,
      maze.board.rules.map((rule) => h("li", {}, rule)),
    );
    /** @param {number[] | null} cell */
    const jumpTo = (cell) => this.#attempt?.options.find(({ to }) => cell && same(to, cell));
    this.column.figure.listen({
      onPick: (cell) => this.#jump(jumpTo(cell)?.direction),
      onHover: (cell) => this.#draw(jumpTo(cell)),
    });
    this.column.showKey([
      [ring("here"), "you"],
      [ring("stop"), "visited"],
      [ring("open"), "a jump away"],
    ]);
    this.#loaded = this.#follow(maze);
  }

  /** @param {import("./column.js").Maze} maze */
  async #follow(maze) {
    [this.#attempt, this.#help] = [null, ""];
    const query = { text: this.settings.values.text, path: this.#path };
    const attempt = await this.task.run("maze/play", query);
    if (attempt) this.#attempt = attempt;
    else if (!this.task.busy) this.column.figure.draw(maze);
    this.undo.disabled = this.restart.disabled = query.path.length === 0;
    this.#show();
  }

  /** @param {string | undefined} direction */
  #jump(direction) {
    if (direction && this.#attempt?.directions.includes(direction))
      this.#take([...this.#path, direction]);
  }

  /** Keep so many jumps, or drop so many if negative. @param {number} kept */
  #goBack(kept) {
    this.#take(this.#path.slice(0, kept));
  }

  /** @param {string[]} path */
  #take(path) {
    this.settings.note({ path: path.join(" ") });
    if (this.column.maze) this.#loaded = this.#follow(this.column.maze);
  }

  /** @param {"hint" | "solution"} help */
  #offer(help) {
    this.#help = help;
    this.#show();
  }

  #show() {
    const [attempt, maze] = [this.#attempt, this.column.maze];
    if (!attempt || !maze) return;
    const { trail, options, onward } = attempt;
    this.hint.disabled = this.reveal.disabled = onward?.length === 0;
    fill(this.#status, this.#sentence(attempt, maze));
    const choices = options.map((hop) =>
      button(spoken(hop.direction), () => this.#jump(hop.direction), {
        class: this.#help && hop.direction === onward?.[0]?.direction && "hinted",
        onpointerenter: () => this.#draw(hop),
        onpointerleave: () => this.#draw(),
      }),
    );
    refill(this.#options, choices);
    const steps = trail.map(({ direction }, i) =>
      button(spoken(direction), () => this.#goBack(i + 1), { title: `Go back to jump ${i + 1}` }),
    );
    refill(
      this.#trail,
      steps.map((step) => h("li", {}, step)),
    );
    const counts = stats([
      ["Jumps", trail.length],
      ["Shortest", maze.features.moves, "The fewest jumps from the start to the goal"],
      ["Still needed", this.#help ? (onward?.length ?? null) : "?", "A hint tells"],
    ]);
    fill(this.#counters, counts);
    this.#draw();
  }

  /** @param {Attempt} attempt @param {import("./column.js").Maze} maze */
  #sentence({ trail, here, options, onward }, { grid, features }) {
    const bold = (/** @type {string} */ text) => h("b", {}, text);
    if (onward?.length === 0) {
      const spare = trail.length - (features.moves ?? 0);
      const verdict = spare
        ? `There is a way ${plural(spare, "jump")} shorter.`
        : "None is shorter.";
      return [bold(`Solved in ${plural(trail.length, "jump")}. `), verdict];
    }
    if (features.moves === null)
      return [bold("This maze has no solution. "), "Edit it in Analyse."];
    if (!options.length) return [bold("A dead end: "), "no jump fits. Undo."];
    if (this.#help && !onward) {
      return [bold("You are in a black hole: "), "no way leads from here to the goal. Undo."];
    }
    if (this.#help && onward) {
      const rest = `The goal is ${plural(onward.length, "jump")} away.`;
      return [bold(`Jump ${spoken(onward[0].direction)}. `), rest];
    }
    const length = grid[here[0]][here[1]];
    return [
      `You stand on a ${length}, so `,
      bold(`jump ${plural(length, "cell")}`),
      ". Head for G.",
    ];
  }

  /** @param {Hop} [pointed] */
  #draw(pointed) {
    const { figure, maze } = this.column;
    if (!this.#attempt || !maze) return;
    const { trail, here, options, onward } = this.#attempt;
    const advice = (this.#help && onward?.slice(0, this.#help === "hint" ? 1 : undefined)) || [];
    const under = [
      (pointed?.over ?? []).map((cell) => figure.cover(cell, { class: "tint passed" })),
      options.map(({ to }) => figure.cover(to, { class: "tint open" })),
      trail.map((hop, i) => figure.arc(hop, i < trail.length - 1 ? "earlier" : "taken")),
      advice.map((hop) => figure.arc(hop, "advised")),
      pointed && figure.arc(pointed, "advised"),
    ];
    const over = options.map(({ to, arrow }) => [
      figure.at(to, s("g", { class: "face open" }, s("circle", { r: 31 }))),
      s("polygon", { class: "way", points: points(arrow) }),
    ]);
    const ahead = advice.slice(1).map((hop) => hop.from);
    const stops = trail.map((hop) => hop.from);
    figure.draw(maze, { under, over, stops, ahead, here });
  }

  /** @param {KeyboardEvent} event */
  async #press(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const known = key in KEYS || ["h", "u", "Backspace"].includes(key);
    if (!known || !isShortcut(event) || !isLive(this.element)) return;
    event.preventDefault();
    // Keys may come faster than answers, and each must act on the cell that the last one led to.
    for (let awaited; awaited !== this.#loaded; await awaited) awaited = this.#loaded;
    if (key === "h") this.#offer("hint");
    else if (key in KEYS) this.#jump(KEYS[key]);
    else this.#goBack(-1);
  }
}
