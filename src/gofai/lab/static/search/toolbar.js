// The choice of problem, algorithm, heuristic and view.

import { own, workers } from "../shared/api.js";
import { numberField, segmented, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";

const KINDS = {
  route: "Cave route",
  mission: "Cave mission",
  graph: "Weighted graph",
  blocks: "BlockWorld",
  maze: "Jumping maze",
};
const VIEWS = {
  watch: "Watch",
  compare: "Compare",
  audit: "Heuristic lab",
  exercises: "Exercises",
  ...(workers && { yours: "Your search" }),
  practice: "Practice",
};
/** @type {Record<string, string>} */
const LABELS = {
  tour: "Manhattan tour",
  turns: "tour + turns",
  triple: "tripled",
  manhattan: "Manhattan",
};

export class Toolbar {
  /**
   * @param {import("./settings.js").Settings} settings
   * @param {Record<string, import("./run.js").Algorithm>} algorithms
   */
  constructor(settings, algorithms) {
    this.settings = settings;
    this.algorithms = algorithms;
    const titles = Object.entries(algorithms).map(([name, { title }]) => [name, title]);
    this.kind = select("Problem", KINDS, (kind) => settings.alter({ kind }));
    this.algorithm = select("Algorithm", titles, (algorithm) => settings.alter({ algorithm }));
    this.heuristic = select("Heuristic", [], (heuristic) => settings.alter({ heuristic }));
    this.depth = numberField("Depth limit", { min: 0, max: 1000 }, (depth) =>
      settings.alter({ depth }),
    );
    this.weight = numberField("W", { min: 1, max: 100, step: 0.1 }, (weight) =>
      settings.alter({ weight }),
    );
    this.view = segmented("View", VIEWS, (view) => settings.change({ view }));
    const fields = [this.kind, this.algorithm, this.heuristic, this.depth, this.weight];
    this.element = h(
      "div",
      { class: "toolbar" },
      fields.map((field) => field.element),
      h("span", { class: "grow" }),
      this.view.element,
    );
  }

  /** Set the controls from the settings, and hide or disable those that do not apply. */
  show() {
    const { kind, algorithm, depth, weight, view } = this.settings.values;
    this.kind.offer(kind === "own" || own.code ? { ...KINDS, own: "Yours" } : KINDS);
    this.kind.set(kind);
    this.algorithm.set(algorithm);
    this.depth.set(depth);
    this.weight.set(weight);
    this.view.set(view);
    this.depth.element.hidden = algorithm !== "dls";
    this.weight.element.hidden = algorithm !== "wastar";
    this.heuristic.input.disabled =
      ["watch", "yours"].includes(view) && !this.algorithms[algorithm]?.informed;
  }

  /**
   * Offer a world's heuristics, and return the one in use: the chosen one if it is there,
   * or the first.
   * A missing heuristic of the user's is not replaced, so that the request reports it.
   * @param {[string, string][]} known
   */
  offer(known) {
    const { heuristic } = this.settings.values;
    const isMissing = heuristic === "own" && !known.some(([name]) => name === heuristic);
    const choices = isMissing ? [...known, [heuristic, "yours (not loaded)"]] : known;
    const [name] = choices.find(([name]) => name === heuristic) ?? choices[0];
    this.heuristic.offer(choices.map(([name, label]) => [name, LABELS[name] ?? label]));
    this.heuristic.set(name);
    return name;
  }
}
