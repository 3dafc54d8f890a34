// The bandit that learns how long a hill descent should be.

import { Chart } from "../shared/chart.js";
import { select } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { chartButton } from "../shared/download.js";
import { numeral, percent, plural } from "../shared/format.js";
import { panel } from "../shared/parts.js";
import { numberFields, RunAnimation, SEED } from "./animation.js";

/** @typedef {{arms: number[], counts: number[], means: number[], pulls: number, best: number}} Frame */

const HUES = ["grey", "purple", "green", "blue", "red", "ink"].map((name) => `var(--${name})`);
const ABOUT =
  "How long should a hill descent be? A pull runs one on a fresh 5 × 5 maze, and earns " +
  "2 to the power of the solution's length, divided by the iterations spent.";

export class Bandit {
  #arms = h("div", { class: "arms", role: "list" });
  #means = new Chart("Each arm's mean reward against pulls");
  #counts = new Chart("Each arm's pulls against all pulls");

  /** @param {import("./main.js").Page} page */
  constructor({ settings }) {
    this.settings = settings;
    /** @type {RunAnimation<Frame>} */
    this.animation = new RunAnimation(settings, (frame, number) => this.#draw(frame, number), [
      this.#arms,
      this.#means.element,
      this.#counts.element,
    ]);
    this.chooser = select("Choose by", { greedy: "ε-greedy", softmax: "Softmax" }, (chooser) =>
      settings.change({ chooser, frame: -1 }),
    );
    this.fields = numberFields(settings, {
      epsilon: ["ε", 0, 1, 0.01],
      tau: ["τ", 0.1, 10_000, 0.1],
      pulls: ["Pulls", 6, 100_000],
      seed: SEED,
    });
    this.toolbar = h("div", { class: "row variant" }, this.chooser.element, this.fields.elements);
    this.left = panel("Arms", {}, h("p", { class: "muted" }, ABOUT), this.#arms);
    this.element = h(
      "div",
      { class: "stack pairs" },
      panel(
        "Mean reward",
        { class: "grow", tools: chartButton("rewards", this.#means) },
        this.#means.element,
      ),
      panel(
        "Pulls",
        { class: "grow", tools: chartButton("pulls", this.#counts) },
        this.#counts.element,
      ),
      this.animation.element,
    );
  }

  suspend() {
    this.animation.suspend();
  }

  load() {
    const { chooser, epsilon, tau, pulls, seed } = this.settings.values;
    this.chooser.set(chooser);
    this.fields.show(["pulls", "seed", chooser === "softmax" ? "tau" : "epsilon"]);
    this.animation.load("maze/bandit", { chooser, epsilon, tau, pulls, seed });
  }

  /**
   * Draw the arms at a frame, and the curves up to it. `number` is the frame's index.
   * @param {Frame} frame
   * @param {number} number
   */
  #draw({ arms, counts, means, pulls, best }, number) {
    const tallest = Math.max(200, ...means);
    const columns = arms.map((arm, i) =>
      h(
        "div",
        { class: arm === best ? "arm best" : "arm", role: "listitem", style: { "--hue": HUES[i] } },
        h(
          "div",
          { class: "well" },
          h("span", { class: "crown" }, arm === best && "best so far"),
          h("b", {}, counts[i] ? means[i].toFixed(1) : "?"),
          h("i", { style: { "--share": means[i] / tallest } }),
        ),
        h("b", {}, numeral(arm)),
        h("span", { class: "muted small" }, "iterations"),
        h("span", { class: "small" }, plural(counts[i], "pull")),
      ),
    );
    fill(this.#arms, columns);
    const past = this.animation.frames.slice(0, number + 1);
    const xRange = this.animation.range(this.settings.values.pulls, (one) => one.pulls);
    const axis = { x: "pulls of all arms", xRange, yRange: [0] };
    /** @param {"means" | "counts"} measure */
    const curves = (measure) =>
      arms.map((arm, i) => ({
        name: measure === "means" ? numeral(arm) : undefined,
        colour: HUES[i],
        mark: /** @type {"dashed" | "line"} */ (arm === best ? "line" : "dashed"),
        points: past.filter((one) => one.counts[i]).map((one) => [one.pulls, one[measure][i]]),
      }));
    this.#means.draw({ ...axis, y: "mean reward", series: curves("means") });
    this.#counts.draw({ ...axis, y: "pulls of the arm", series: curves("counts") });
    const share = percent(counts[arms.indexOf(best)] / pulls);
    fill(
      this.animation.caption,
      pulls <= arms.length
        ? "First, each arm is pulled once."
        : [
            `After ${numeral(pulls)} pulls, `,
            h("b", {}, `descents of ${numeral(best)} iterations pay best.`),
            ` They have had ${share} of the pulls, and are the solid line.`,
          ],
    );
  }
}
