// A local search for a maze on the present board, with its energy curve.

import { own } from "../shared/api.js";
import { Chart } from "../shared/chart.js";
import { button, segmented, select } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { chartButton } from "../shared/download.js";
import { numeral, plural } from "../shared/format.js";
import { panel, stats } from "../shared/parts.js";
import { numberFields, RunAnimation, SEED } from "./animation.js";

/**
 * @typedef {import("./figure.js").Numbers & {route: import("./figure.js").Cell[] | null}} Sketch
 * @typedef {{state: Sketch, energy: number, best: Sketch | null, best_energy: number,
 *   iterations: number, descents: number, temperature: number}} Frame
 */

/** @type {Record<string, {title: string, fields: string[], words: string}>} */
const METHODS = {
  descent: { title: "Hill descent", fields: [], words: "It never keeps a step uphill." },
  restarts: {
    title: "Random restarts",
    fields: ["descents"],
    words: "Each descent begins at a fresh random maze.",
  },
  uphill: {
    title: "Random uphill steps",
    fields: ["probability"],
    words: "A step uphill is kept by chance, however large.",
  },
  annealing: {
    title: "Simulated annealing",
    fields: ["temperature", "decay"],
    words: "As it cools, fewer steps uphill are kept.",
  },
};

const AIMS = { length: "A long solution", design: "A good puzzle" };

export class Search {
  #chart = new Chart("Energy against iterations");
  #counters = h("div");

  /** @param {import("./main.js").Page} page */
  constructor({ settings, column }) {
    this.settings = settings;
    this.column = column;
    /** @type {RunAnimation<Frame>} */
    this.animation = new RunAnimation(settings, (frame, number) => this.#draw(frame, number), [
      this.#counters,
      this.#chart.element,
    ]);
    const methods = Object.entries(METHODS).map(([name, { title }]) => [name, title]);
    this.method = select("Method", methods, (method) => settings.change({ method, frame: -1 }));
    this.objective = select("Aim", AIMS, (objective) => settings.change({ objective, frame: -1 }));
    this.fields = numberFields(settings, {
      iterations: ["Iterations", 10, 5_000_000],
      descents: ["Descents", 1, 100],
      probability: ["Chance", 0, 1, 0.001],
      temperature: ["T", 0, 1_000_000, 0.1],
      decay: ["Decay", 0.00001, 1, 0.00001],
      seed: SEED,
    });
    this.which = segmented(
      "Maze on show",
      { current: "Current maze", best: "Best so far" },
      (shown) => {
        settings.note({ shown });
        const { frames, playback } = this.animation;
        if (frames.length) this.#draw(frames[playback.position], playback.position);
      },
    );
    const keep = button("Play this maze", () => {
      settings.change({ view: "play", text: column.shown, path: "", back: 0, frame: -1 });
    });
    const choices = [this.method.element, this.objective.element];
    const numbers = h("div", { class: "row numbers" }, this.fields.elements);
    const tools = [this.which.element, keep];
    this.element = h(
      "div",
      { class: "stack" },
      panel("Method", { class: "fixed headless" }, h("div", { class: "row" }, choices), numbers),
      panel(
        "Energy",
        { class: "grow", tools: [tools, chartButton("energy", this.#chart)] },
        this.#counters,
        this.#chart.element,
      ),
      this.animation.element,
    );
    this.parts = [this.element];
  }

  suspend() {
    this.animation.suspend();
  }

  /**
   * Set the controls from the settings, and start the search on this maze's board.
   * @param {import("./column.js").Maze} maze
   */
  load(maze) {
    if (!Object.hasOwn(METHODS, this.settings.values.method))
      this.settings.note({ method: "annealing" });
    const { text, objective, method, iterations, seed, shown } = this.settings.values;
    const { descents, probability, temperature, decay } = this.settings.values;
    this.method.set(method);
    this.objective.offer(objective === "own" || own.code ? { ...AIMS, own: "Yours" } : AIMS);
    this.objective.set(objective);
    this.which.set(shown);
    this.fields.show(["iterations", "seed", ...METHODS[method].fields]);
    this.column.figure.listen({});
    this.column.figure.draw(maze);
    this.column.showKey([["var(--orange)", "a shortest solution"]]);
    const numbers = { iterations, descents, probability, temperature, decay, seed };
    this.animation.load("maze/search", { text, objective, method, ...numbers });
  }

  /**
   * Draw a frame's maze, counters and curve. `number` is the frame's index.
   * @param {Frame} frame
   * @param {number} number
   */
  #draw(frame, number) {
    const past = this.animation.frames.slice(0, number + 1);
    const best = past.reduce((best, one) => one.best ?? best, frame.state);
    const { shown, method } = this.settings.values;
    const maze = shown === "best" ? best : frame.state;
    const [{ figure }, stops] = [this.column, maze.route ?? []];
    const under = stops.slice(1).map((to, i) => figure.arc({ from: stops[i], to }, "taken thin"));
    figure.draw(maze, { under, stops });
    this.column.shown = maze.text;
    this.#plot(past);
    /** @type {[string, number][]} */
    const counts = [
      ["Iteration", frame.iterations],
      ["Energy", frame.energy],
      ["Best", frame.best_energy],
    ];
    if (method === "annealing") counts.push(["Temperature", frame.temperature]);
    if (method === "restarts") counts.push(["Descent", frame.descents]);
    fill(this.#counters, stats(counts));
    const verdict = maze.route ? `takes ${plural(stops.length - 1, "jump")}` : "has no solution";
    const subject = shown === "best" ? "The best maze" : "This maze";
    const orEnds =
      this.settings.values.objective === "design" ? ", or moves the start or goal" : "";
    const words = `A step changes one number${orEnds}. ${METHODS[method].words} `;
    fill(this.animation.caption, words, h("b", {}, `${subject} ${verdict}.`));
  }

  /**
   * Plot the current and the best energy, with crosses for values off the scale.
   * @param {Frame[]} past
   */
  #plot(past) {
    // The built-in aims give an unsolvable or unfair maze so much energy that it would
    // flatten the curve.
    const { objective, iterations } = this.settings.values;
    const cells = this.column.maze?.board.tiles.length ?? 0;
    const ceiling = objective === "own" ? Infinity : cells ** 2 / 4;
    /**
     * Tell whether an energy can be plotted. An infinite one arrives as null.
     * @param {number | null} energy
     */
    const fits = (energy) => energy !== null && energy < ceiling;
    const fitting = this.animation.frames
      .flatMap((one) => [one.energy, one.best_energy])
      .filter(fits);
    const top = fitting.length ? Math.max(...fitting) : 0;
    /** @param {(frame: Frame) => number} energy */
    const curve = (energy) =>
      past.filter((one) => fits(energy(one))).map((one) => [one.iterations, energy(one)]);
    const beyond = past.filter(({ energy }) => !fits(energy));
    const fault =
      { length: "no solution", own: "infinite" }[objective] ?? `above ${numeral(ceiling)}`;
    this.#chart.draw({
      x: "iterations",
      y: "energy",
      xRange: this.animation.range(iterations, (one) => one.iterations),
      yRange: [top, ...fitting],
      series: [
        { name: "current", points: curve((one) => one.energy) },
        { name: "best so far", points: curve((one) => one.best_energy), mark: "dashed" },
        {
          name: beyond.length ? `× ${fault}` : undefined,
          colour: "var(--red)",
          mark: "crosses",
          points: beyond.map((one) => [one.iterations, top]),
        },
      ],
    });
  }
}
