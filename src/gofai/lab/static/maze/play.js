// Solving a maze by hand, with hints.

import { button } from "../shared/controls.js";
import { fill, h, refill, s } from "../shared/dom.js";
import { plural } from "../shared/format.js";
import { points } from "../shared/grid.js";
import { shortcuts } from "../shared/keys.js";
import { panel, stats } from "../shared/parts.js";
import { Task } from "../shared/task.js";
import { ring, same } from "./figure.js";

/**
 * @typedef {import("./figure.js").Hop} Hop
 * @typedef {import("./figure.js").Cell} Cell
 * @typedef {{trail: Hop[], here: Cell, options: Hop[], directions: string[],
 *   onward: Hop[] | null}} Attempt
 */

/** @type {Record<string, string>} */
const KEYS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
Object.assign(KEYS, { w: "U", s: "D", a: "L", d: "R", q: "UL", e: "UR", z: "DL", c: "DR" });
/** @type {Record<string, string>} */
const WORDS = { U: "up", D: "down", L: "left", R: "right" };

/** Spell out a direction, as in "up-right". @param {string} direction such as "UR" */
const spoken = (direction) => [...direction].map((letter) => WORDS[letter]).join("-");

export class Play {
  task = new Task(() => this.settings.onChange());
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
    this.undo = button("Undo", () => this.#goTo(this.#path.length - 1));
    this.restart = button("Restart", () => this.#goTo(0));
    this.hint = button("Hint", () => this.#offer("hint"), { class: "primary" });
    this.reveal = button("Show the way", () => this.#offer("solution"));
    const actions = h("div", { class: "row" }, this.hint, this.reveal, this.undo, this.restart);
    /** @param {string} keys */
    const keys = (keys) => keys.split(" ").map((key) => [h("kbd", {}, key), " "]);
    const help = h(
      "p",
      { class: "muted small keys" },
      h("span", {}, keys("← ↑ → ↓"), "jump"),
      h("span", {}, keys("Q E Z C"), "jump diagonally"),
      h("span", {}, keys("H"), "hint"),
      h("span", {}, keys("U"), "undo"),
    );
    this.element = h(
      "div",
      { class: "stack solving" },
      panel("Your move", { class: "fixed" }, this.#status, this.#options, actions, help),
      panel("Your jumps", { class: "grow" }, this.task.element, this.#counters, this.#trail),
      panel("Rules", { class: "fixed" }, this.#rules),
    );
    this.parts = [this.element];
    this.task.drawnIn(this.#status, this.#options, this.#counters, this.#trail);
    /** @type {Record<string, () => void>} */
    const acts = { h: () => this.#offer("hint"), u: () => this.#goTo(this.#path.length - 1) };
    acts.Backspace = acts.u;
    for (const key in KEYS) acts[key] = () => this.#jump(KEYS[key]);
    const inTurn = Object.entries(acts).map(([key, act]) => [
      key,
      () => this.#afterLastAnswer(act),
    ]);
    shortcuts(this.element, Object.fromEntries(inTurn));
  }

  /** All the jumps, with those that have been taken back. */
  get #line() {
    return this.settings.values.path.split(" ").filter(Boolean);
  }

  /** List the jumps that have not been taken back. */
  get #path() {
    return this.#line.slice(0, Math.max(0, this.#line.length - this.settings.values.back));
  }

  suspend() {
    this.task.cancel();
    this.#attempt = null; // Its jumps belong to the last maze.
  }

  /** @param {import("./column.js").Maze} maze */
  load(maze) {
    fill(
      this.#rules,
      maze.board.rules.map((rule) => h("li", {}, rule)),
    );
    /** @param {Cell | null} cell */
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
    this.column.figure.draw(maze);
    this.#loaded = this.#follow(maze);
  }

  /** Fetch where the jumps so far lead, and show it. @param {import("./column.js").Maze} maze */
  async #follow(maze) {
    [this.#attempt, this.#help] = [null, ""];
    const query = { text: this.settings.values.text, path: this.#path };
    const recovery = button("Forget the jumps", () => this.settings.change({ path: "", back: 0 }));
    const attempt = await this.task.run("maze/play", query, { recovery });
    if (attempt) this.#attempt = attempt;
    else if (!this.task.busy) this.column.figure.draw(maze);
    this.undo.disabled = this.restart.disabled = query.path.length === 0;
    this.#show();
  }

  /**
   * Jump in a direction, if that is legal. Redoing an undone jump keeps the later ones.
   * @param {string | undefined} direction
   */
  #jump(direction) {
    if (!direction || !this.#attempt?.directions.includes(direction)) return;
    const made = this.#path.length;
    if (this.#line[made] === direction) this.#goTo(made + 1);
    else this.#take({ path: [...this.#path, direction].join(" "), back: 0 });
  }

  /** Go to the position after `made` jumps. The later ones are kept. @param {number} made */
  #goTo(made) {
    this.#take({ back: this.#line.length - Math.max(0, made) });
  }

  /**
   * Record a change of path in the address, and show the new position.
   * @param {{path?: string, back: number}} changes
   */
  #take(changes) {
    this.settings.record(changes);
    if (this.column.maze) this.#loaded = this.#follow(this.column.maze);
  }

  /** Reveal the next jump, or the whole way to the goal. @param {"hint" | "solution"} help */
  #offer(help) {
    this.#help = help;
    this.#show();
  }

  /** Update the status, the buttons, the counters and the maze. */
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
    const steps = this.#line.map((direction, i) =>
      button(spoken(direction), () => this.#goTo(i + 1), {
        class: i >= trail.length && "ahead",
        title: `Stand after jump ${i + 1}`,
      }),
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

  /**
   * Describe the player's situation: solved, stuck, or what to do next.
   * @param {Attempt} attempt
   * @param {import("./column.js").Maze} maze
   */
  #sentence({ trail, here, options, onward }, { grid, features, board }) {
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
      board.tiles.some((tile) => tile.exit) ? ". Head for an exit, E." : ". Head for G.",
    ];
  }

  /**
   * Draw the trail, the open jumps, any hint, and the jump that is pointed at.
   * @param {Hop} [pointed]
   */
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

  /**
   * Act once every earlier jump has been answered, since keys may come faster than answers.
   * @param {() => void} act
   */
  async #afterLastAnswer(act) {
    for (let awaited; awaited !== this.#loaded; await awaited) awaited = this.#loaded;
    act();
  }
}
