// SARSA, learning when to give up a hill descent.

import { Chart } from "../shared/chart.js";
import { fill, h } from "../shared/dom.js";
import { chartButton } from "../shared/download.js";
import { numeral, plural } from "../shared/format.js";
import { legend, panel } from "../shared/parts.js";
import { numberFields, RunAnimation, SEED } from "./animation.js";

/**
 * @typedef {{gos: number, depth: number, go: number | null, restart: number | null,
 *   action: "GO" | "RESTART"}} Stage
 * @typedef {{episode: number, reward: number, mean: number, window: number, stages: Stage[]}} Frame
 */

const ABOUT =
  "The aim is a 5 × 5 maze whose solution takes 18 jumps. GO descends for 250 more iterations " +
  "and costs 1; RESTART draws a fresh maze for nothing. Success earns 1 and ends the episode.";

/** @param {number | null} value */
const rounded = (value) => (value === null ? "?" : value.toFixed(1));

/**
 * Draw a stage's better action, in a stronger colour the more the two Q values differ.
 * @param {Stage} stage
 */
function stageCell({ go, restart, action }) {
  if (go === null && restart === null) return h("td", { class: "muted small" }, "not met yet");
  const lead = Math.min(1, Math.abs((go ?? 0) - (restart ?? 0)) / 4);
  const style = { "--hue": action === "GO" ? "var(--green)" : "var(--purple)", "--lead": lead };
  const values = h("span", { class: "small" }, `${rounded(go)} | ${rounded(restart)}`);
  return h("td", { style }, h("b", {}, action), values);
}

export class Sarsa {
  #policy = h("table", { class: "policy" });
  #chart = new Chart("Reward against episodes");

  /** @param {import("./main.js").Page} page */
  constructor({ settings }) {
    this.settings = settings;
    /** @type {RunAnimation<Frame>} */
    this.animation = new RunAnimation(settings, (frame, number) => this.#draw(frame, number), [
      this.#policy,
      this.#chart.element,
    ]);
    this.fields = numberFields(settings, {
      exploration: ["ε", 0, 1, 0.01],
      episodes: ["Episodes", 1, 100_000],
      seed: SEED,
    });
    this.toolbar = h("div", { class: "row variant" }, this.fields.elements);
    const key = legend([
      ["var(--green)", "go on"],
      ["var(--purple)", "give up"],
      [h("span"), "The figures are Q of GO | Q of RESTART."],
    ]);
    this.left = panel("Policy", {}, h("p", { class: "muted" }, ABOUT), this.#policy, key);
    this.element = h(
      "div",
      { class: "stack" },
      panel(
        "Reward",
        { class: "grow", tools: chartButton("reward", this.#chart) },
        this.#chart.element,
      ),
      this.animation.element,
    );
  }

  suspend() {
    this.animation.suspend();
  }

  load() {
    const { exploration, episodes, seed } = this.settings.values;
    this.fields.show();
    this.animation.load("maze/sarsa", { epsilon: exploration, episodes, seed });
  }

  /**
   * Draw the policy at a frame, and the rewards up to it. `number` is the frame's index.
   * @param {Frame} frame
   * @param {number} number
   */
  #draw({ episode, mean, window, stages }, number) {
    const depths = [...new Set(stages.map((stage) => stage.depth))];
    const gos = [...new Set(stages.map((stage) => stage.gos))];
    const rows = depths.map((depth, i) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, `${i ? "" : "≤ "}${depth} jumps`),
        stages.filter((stage) => stage.depth === depth).map(stageCell),
      ),
    );
    const header = gos.map((count) => h("th", { scope: "col" }, `after ${plural(count, "GO")}`));
    fill(
      this.#policy,
      h("thead", {}, h("tr", {}, h("th", {}, "Solution"), header)),
      h("tbody", {}, rows.reverse()),
    );
    const past = this.animation.frames.slice(0, number + 1);
    this.#chart.draw({
      x: "episodes",
      y: "reward of an episode",
      xRange: this.animation.range(this.settings.values.episodes, (one) => one.episode),
      yRange: [0, ...this.animation.frames.map((one) => one.reward)],
      series: [
        {
          name: "some episodes",
          mark: "dots",
          points: past.map((one) => [one.episode, one.reward, 2]),
        },
        { name: "running mean", points: past.map((one) => [one.episode, one.mean]) },
      ],
    });
    fill(
      this.animation.caption,
      `Episode ${numeral(episode)}. Each step moves Q towards its reward plus the next Q. `,
      h(
        "b",
        {},
        `${window > 1 ? `The mean reward of the last ${numeral(window)} episodes` : "Its reward"} is ${rounded(mean)}.`,
      ),
    );
  }
}
