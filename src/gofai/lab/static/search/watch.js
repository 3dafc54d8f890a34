// The Watch view: one search, a step at a time, in the world, the tree, the code and the frontier.

import { fill, h, patch } from "../shared/dom.js";
import { figure } from "../shared/format.js";
import { panel } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { Task } from "../shared/task.js";
import { Frontier } from "./frontier.js";
import { details } from "./lists.js";
import { key } from "./marks.js";
import { counters, sentence } from "./narration.js";
import { Pseudocode } from "./pseudocode.js";
import { pathTo, Run } from "./run.js";
import { END } from "./settings.js";
import { Tree } from "./tree/tree.js";

export class Watch {
  task = new Task(() => this.page.settings.onChange());
  /** @type {Run | null} */
  #run = null;
  /** @type {import("./run.js").Moment | null} */
  #moment = null;
  #key = "";
  #cut = h("p", { class: "notice small", role: "status" });
  #now = h("p", { class: "now" });
  #counters = h("div");
  #guarantee = h("span", { class: "muted small guarantee" });

  /** @param {import("./main.js").Page} page */
  constructor(page) {
    this.page = page;
    this.tree = new Tree(page.selection);
    this.code = new Pseudocode(page.selection);
    this.frontier = new Frontier(page.selection);
    /** @type {Playback} */
    this.playback = new Playback((time) => this.#seek(time), {
      speeds: [1, 2, 5, 15, 60, 300, 3000],
      speed: 5,
      onRest: (step) => page.settings.note({ step: step === this.playback.last ? END : step }),
    });
    this.element = h(
      "div",
      { class: "panels watch" },
      h(
        "div",
        { class: "stack" },
        panel(
          "Search tree",
          { class: "grow", tools: this.tree.tools },
          this.task.element,
          this.#cut,
          this.tree.element,
          key(),
        ),
        panel("Now", { class: "fixed headless" }, this.#now, this.playback.element),
      ),
      h(
        "div",
        { class: "stack" },
        panel("Pseudocode", { class: "fixed", tools: this.#guarantee }, this.code.element),
        panel("Counters", { class: "fixed headless counters" }, this.#counters),
        panel("Frontier", { class: "grow", tools: this.frontier.order }, this.frontier.element),
      ),
    );
  }

  /** @param {import("./main.js").Question} question */
  async load(question) {
    const { settings, menu, selection } = this.page;
    const algorithm = menu.algorithms[settings.values.algorithm];
    const heuristic = algorithm?.informed ? question.heuristic : "zero";
    const query = { ...question, heuristic, algorithm: settings.values.algorithm };
    if (JSON.stringify(query) !== this.#key) {
      [this.#key, this.#run, this.#moment] = ["", null, null];
      const recording = await this.task.run("search/run", query);
      if (this.task.busy) return;
      selection.clear();
      this.#key = recording ? JSON.stringify(query) : "";
      this.#begin(recording ? new Run(recording, algorithm) : null);
    }
    const last = (this.#run?.steps.length ?? 1) - 1;
    this.playback.load(last, settings.values.step === END ? last : settings.values.step);
  }

  /** Stop drawing, while the set-up changes. */
  suspend() {
    this.playback.pause();
    this.task.cancel();
    this.#moment = null;
  }

  /** Draw what depends on the selection. */
  highlight() {
    const [run, moment] = [this.#run, this.#moment];
    if (!run || !moment) return;
    const { selection, column } = this.page;
    const { node, place, line } = selection.subject;
    const selected = node !== undefined && node.id < moment.marks.length;
    this.tree.paint();
    this.code.highlight(moment);
    this.frontier.highlight(moment);
    const isList = place !== undefined || line !== undefined;
    (isList ? fill : patch)(column.details, details(run, moment, selection));
    column.draw({
      heat: moment.heat,
      colour: "blue",
      frontier: new Set(moment.frontier.map((waiting) => waiting.state.place)),
      path: pathTo(selected ? node : moment.step.node).map((on) => on.state),
      selected,
      lit: new Set(place === undefined ? [] : [place]),
    });
  }

  /** @param {Run | null} run */
  #begin(run) {
    this.#run = run;
    this.tree.load(run);
    for (const part of [this.#cut, this.#now, this.#counters, this.frontier.element]) fill(part);
    if (!run) return this.page.column.clear();
    const { guarantee } = run.algorithm;
    this.code.load(run.algorithm);
    this.frontier.load(run);
    fill(this.#guarantee, guarantee === "none" ? "no guarantee" : guarantee).title = guarantee;
    if (run.outcome) return;
    fill(
      this.#cut,
      `This run is cut at ${figure(run.nodes.length)} nodes, before its end. Compare takes it further.`,
    );
  }

  /** @param {number} time */
  #seek(time) {
    const run = this.#run;
    if (!run) return;
    const moment = run.moment(time);
    this.#moment = moment;
    this.tree.seek(moment);
    this.frontier.show(run, moment);
    this.#now.ariaLive = this.playback.playing ? "off" : "polite";
    patch(this.#now, sentence(run, moment, this.page.menu.meanings));
    patch(this.#counters, counters(run, moment));
    this.highlight();
  }
}
