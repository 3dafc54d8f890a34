// The view of the user's own search function: its order of expansion, played and verified.

import { button } from "../shared/controls.js";
import { fill, h, scrollTo } from "../shared/dom.js";
import { panel } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { Task } from "../shared/task.js";
import { tally } from "./run.js";
import { END } from "./settings.js";
import { NOTHING } from "./worlds/overlay.js";

/**
 * @typedef {import("./run.js").State} State
 * @typedef {{start: State, steps: (State & {children: string[]})[], path: State[],
 *   verdict: {valid: boolean, step: number | null, words: string},
 *   plan: {isRight: boolean, words: string}, estimates: Record<string, number | null>}} Observed
 */

/**
 * Make a line of feedback with a tick or a cross.
 * @type {(isRight: boolean, words: string) => HTMLElement}
 */
const verdict = (isRight, words) =>
  h("p", { class: `verdict-${isRight ? "right" : "wrong"}` }, isRight ? "✓ " : "✗ ", words);

export class Yours {
  task = new Task(() => this.page.settings.onChange());
  #verdicts = h("div", { class: "stack", role: "status" });
  #order = h("div", { class: "row scroll taken" });
  #now = h("p", { class: "now" });
  /** @type {Observed | null} */
  #observed = null;

  /** @param {import("./main.js").Page} page */
  constructor(page) {
    this.page = page;
    /** @type {Playback} */
    this.playback = new Playback(() => this.highlight(), {
      speeds: [1, 2, 5, 15, 60, 300],
      onPause: (step) => page.settings.note({ step: step === this.playback.last ? END : step }),
    });
    this.element = h(
      "div",
      { class: "stack grow" },
      panel("Your search", { class: "fixed" }, this.task.element, this.#verdicts),
      panel("Order of expansion", { class: "grow" }, this.#order),
      panel("Now", { class: "fixed pace headless" }, this.#now, this.playback.element),
    );
    this.task.drawnIn(this.#verdicts, this.#order, this.#now, this.playback.element);
  }

  /**
   * Run the user's search function, and show whether its order and plan are right.
   * @param {import("./main.js").Question} question
   */
  async load(question) {
    const { settings, menu, column } = this.page;
    const { algorithm, step } = settings.values;
    const heuristic = menu.algorithms[algorithm]?.informed ? question.heuristic : "zero";
    column.clear();
    /** @type {Observed | undefined} */
    const observed = await this.task.run("search/yours", { ...question, algorithm, heuristic });
    if (!observed) return;
    this.#observed = observed;
    const { steps, plan, verdict: order } = observed;
    const right = `The order is one that ${menu.algorithms[algorithm].title} may take.`;
    fill(
      this.#verdicts,
      verdict(order.valid, order.valid ? right : order.words),
      verdict(plan.isRight, plan.words),
    );
    const chips = steps.map(({ text }, i) => {
      const isWrong = i + 1 === order.step;
      const label = `${isWrong ? "✗ " : ""}${i + 1}. ${text}`;
      return button(label, () => this.playback.go(i + 1), { class: isWrong && "verdict-wrong" });
    });
    fill(this.#order, chips);
    this.playback.load(steps.length, step === END ? (order.step ?? steps.length) : step);
  }

  /** Stop drawing, while the set-up changes. */
  suspend() {
    this.playback.pause();
    this.task.cancel();
    this.#observed = null;
  }

  /** Draw the states that have been taken so far, and the plan after the last. */
  highlight() {
    if (!this.#observed) return;
    const [{ start, steps, path, estimates }, { position }] = [this.#observed, this.playback];
    const taken = steps.slice(0, position);
    const heat = tally(taken);
    const reached = [start.place, ...taken.flatMap(({ children }) => children)];
    const last = taken.at(-1);
    this.page.column.draw({
      ...NOTHING,
      heat,
      frontier: new Set(reached.filter((place) => !heat.has(place))),
      path: position === steps.length && path.length ? path : [last ?? start],
      estimates: new Map(Object.entries(estimates)),
    });
    this.#order.querySelector(".lit")?.classList.remove("lit");
    const chip = this.#order.children[position - 1] ?? null;
    chip?.classList.add("lit");
    scrollTo(this.#order, chip);
    fill(this.#now, last ? `Step ${position} takes ${last.text}.` : "No state is taken yet.");
  }
}
