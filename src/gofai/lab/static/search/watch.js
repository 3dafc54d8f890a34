// The Watch view: one search, a step at a time, in the world, the tree, the code and the frontier.

import { fill, h, patch } from "../shared/dom.js";
import { numeral } from "../shared/format.js";
import { panel } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { Task } from "../shared/task.js";
import { Frontier } from "./frontier.js";
import { details } from "./lists.js";
import { markIcon, key as markKey } from "./marks.js";
import { counters, sentence } from "./narration.js";
import { MARK_AFTER, pathTo, Run } from "./run.js";
import { END } from "./settings.js";
import { Tree } from "./tree/tree.js";

/** The algorithm's lines, with the current and the selected ones marked. */
class Pseudocode {
  element = h("ol", { class: "code" });

  /** @param {import("./selection.js").Selection} selection */
  constructor(selection) {
    this.selection = selection;
  }

  /** @param {import("./run.js").Algorithm["lines"]} lines */
  load(lines) {
    const items = lines.map(({ text, kinds: [kind] }, line) =>
      h(
        "li",
        kind ? this.selection.handlers(() => ({ line })) : {},
        h("span", {}, kind && markIcon(MARK_AFTER[kind])),
        text,
      ),
    );
    fill(this.element, items);
  }

  /**
   * Mark the line being run, and the lines that handled the selected nodes.
   * @param {import("./run.js").Run} run
   * @param {import("./run.js").Moment} moment
   */
  highlight({ nodes }, { step }) {
    const { line } = this.selection.subject;
    const selected = line === undefined ? this.selection.among(nodes, step.time) : [];
    const steps = selected.flatMap((node) => node.steps).filter(({ time }) => time <= step.time);
    const handled = new Set([line, ...steps.map((own) => own.line)]);
    for (const [i, item] of [...this.element.children].entries()) {
      item.classList.toggle("lit", i === step.line);
      item.classList.toggle("selected", handled.has(i));
      item.ariaCurrent = i === step.line ? "step" : null;
    }
  }
}

export class Watch {
  task = new Task(() => this.page.settings.onChange());
  /** @type {Run | null} */
  #run = null;
  /** @type {import("./run.js").Moment | null} */
  #moment = null;
  /** What `#run` was made from. @type {object | undefined} */
  #recording;
  #isPathWhole = false;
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
      onPause: (step) => page.settings.note({ step: step === this.playback.last ? END : step }),
    });
    const saving = page.column.downloader("tree", () => {
      const { position, last } = this.playback;
      const past = this.#run?.steps.slice(0, position + 1) ?? [];
      return position < last ? { step: past.filter(({ kind }) => kind === "expand").length } : {};
    });
    const [key, now] = [markKey(), [this.#now, this.playback.element]];
    this.task.drawnIn(this.#cut, this.tree.element, ...now, this.#counters, this.frontier.element);
    this.element = h(
      "div",
      { class: "panels watch" },
      panel(
        "Search tree",
        { class: "growing", tools: [...this.tree.tools, saving.element] },
        this.task.element,
        this.#cut,
        this.tree.element,
        key,
      ),
      panel("Now", { class: "pace headless" }, now),
      h(
        "div",
        { class: "stack workings" },
        panel("Pseudocode", { class: "fixed", tools: this.#guarantee }, this.code.element),
        panel("Counters", { class: "fixed headless counters" }, this.#counters),
        panel("Frontier", { class: "grow", tools: this.frontier.order }, this.frontier.element),
      ),
    );
  }

  /**
   * Fetch a recording of the search, and pause at the step in the settings.
   * @param {import("./main.js").Question} question
   */
  async load(question) {
    const { settings, menu, selection, column } = this.page;
    const algorithm = menu.algorithms[settings.values.algorithm];
    const heuristic = algorithm?.informed ? question.heuristic : "zero";
    const query = { ...question, heuristic, algorithm: settings.values.algorithm };
    const guarantee = algorithm?.guarantee ?? "";
    this.code.load(algorithm?.lines ?? []);
    fill(this.#guarantee, guarantee === "none" ? "no guarantee" : guarantee).title = guarantee;
    column.clear();
    const recording = await this.task.run("search/run", query);
    if (!recording) return;
    if (recording !== this.#recording) {
      selection.clear();
      this.#begin(new Run(recording, algorithm));
    }
    this.#recording = recording;
    const last = recording.steps.length - 1;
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
    this.code.highlight(run, moment);
    this.frontier.show(moment);
    const isList = place !== undefined || line !== undefined;
    const open = () => {
      this.#isPathWhole = true;
      this.highlight();
    };
    const parts = details(run, moment, selection, this.#isPathWhole ? null : open);
    (isList ? fill : patch)(column.details, parts);
    column.draw({
      heat: moment.heat,
      colour: "blue",
      frontier: new Set(moment.frontier.map((waiting) => waiting.state.place)),
      path: pathTo(selected ? node : moment.step.node).map((on) => on.state),
      selected,
      estimates: run.estimates,
      lit: new Set(place === undefined ? [] : [place]),
    });
  }

  /**
   * Load a new run into the tree and the frontier, and say if it was cut short.
   * @param {Run} run
   */
  #begin(run) {
    [this.#run, this.#isPathWhole] = [run, false];
    this.tree.load(run);
    this.frontier.load(run);
    const cut = `This run is cut at ${numeral(run.nodes.length)} nodes, before its end.`;
    fill(this.#cut, !run.outcome && `${cut} Compare takes it further.`);
  }

  /** Show the search as it stands after step number `time`. @param {number} time */
  #seek(time) {
    const run = this.#run;
    if (!run) return;
    const moment = run.moment(time);
    this.#moment = moment;
    this.tree.seek(moment);
    this.#now.ariaLive = this.playback.playing ? "off" : "polite";
    patch(this.#now, sentence(run, moment, this.page.menu.meanings));
    patch(this.#counters, counters(run, moment));
    this.highlight();
  }
}
