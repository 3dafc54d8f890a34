// The game tree: minimax or alpha-beta, a step at a time, on nested lists or on the loaded game.

import { checkbox, numberField, segmented, select } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { downloadButton } from "../shared/download.js";
import { Drawing } from "../shared/drawing.js";
import { Editor } from "../shared/editor.js";
import { capitalised, plural } from "../shared/format.js";
import { panel } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { Task } from "../shared/task.js";

/** @type {Record<string, string>} */
const TITLES = { alphabeta: "Alpha-beta", minimax: "Minimax", expectiminimax: "Expectiminimax" };

export class Tree {
  #task = new Task(() => this.settings.onChange());
  #drawing = new Drawing("The game tree");
  #words = h("p", { class: "now" });
  #about = h("span", { class: "muted small" });
  /** The request for the tree on show, less the step. @type {object | null} */
  #query = null;

  /** @param {import("./main.js").Page} page */
  constructor({ settings }) {
    this.settings = settings;
    /** @param {Partial<typeof settings.values>} changes */
    const alter = (changes) => settings.change({ ...changes, visit: -1 });
    const sources = { lists: "Nested lists", game: "The game" };
    this.source = segmented("The tree's source", sources, (source) => alter({ source }));
    this.levels = numberField("Depth", { min: 1, max: 9 }, (levels) => alter({ levels }));
    this.evaluation = select("Evaluation", ["goal", "mobility", "focus"], (evaluation) =>
      alter({ evaluation }),
    );
    this.first = checkbox("MIN moves first", (min) => alter({ min }));
    this.cuts = checkbox("Prune", (cuts) => alter({ cuts }));
    this.editor = new Editor("The tree as nested lists", (tree) => alter({ tree }));
    this.playback = new Playback((step) => this.#show(step), {
      speeds: [0.5, 1, 2, 4],
      speed: 1,
      onPause: (step) => settings.note({ visit: step === this.playback.last ? -1 : step }),
    });
    const saving = downloadButton("game-tree", "games/tree/figure", () =>
      this.#query ? { ...this.#query, step: this.playback.position } : null,
    );
    const fields = [this.source, this.levels, this.evaluation, this.first, this.cuts];
    const row = h(
      "div",
      { class: "row" },
      fields.map((field) => field.element),
      this.#task.element,
    );
    this.toolbar = h("div");
    this.element = h(
      "div",
      { class: "stack lesson" },
      panel("Tree from", { class: "fixed headless nested" }, row, this.editor.element),
      panel(
        "Game tree",
        { class: "grow", tools: [this.#about, saving.element] },
        this.#drawing.element,
      ),
      panel("Now", { class: "fixed headless" }, this.#words, this.playback.element),
    );
    this.#task.drawnIn(this.#drawing.element, this.#about, this.#words, this.playback.element);
  }

  suspend() {
    this.playback.pause();
    this.#task.cancel();
    this.#query = null;
  }

  /**
   * Set the controls from the settings, and fetch the tree and its search.
   * @param {import("./match.js").Rules} [rules] are needed only for a tree of the game
   */
  async load(rules) {
    const { source, tree, levels, evaluation, min, cuts, visit } = this.settings.values;
    this.source.set(source);
    this.levels.set(levels);
    this.evaluation.set(evaluation);
    this.first.set(min);
    this.cuts.set(cuts);
    this.editor.set(tree);
    this.levels.element.hidden = this.evaluation.element.hidden = !rules;
    this.first.element.hidden = this.editor.element.hidden = Boolean(rules);
    // The position of a match with secrets would show in its tree, so that one begins at the start.
    const steps = this.settings.isSealed ? [] : this.settings.steps;
    const from = rules ? { text: rules.text, steps, depth: levels, evaluation } : { text: tree };
    this.#query = { ...from, min_first: min, prune: cuts };
    const scene = await this.#ask(visit);
    const last = scene?.narration.length;
    if (scene) this.playback.load(last, visit < 0 ? last : visit);
  }

  /** Fetch the tree as it stands after a step of the search; -1 is the end. @param {number} step */
  #ask(step) {
    const editor = this.editor.element.hidden ? undefined : this.editor;
    return this.#task.run("games/tree", { ...this.#query, step }, { editor, queue: true });
  }

  /** @param {number} step */
  async #show(step) {
    const isLast = step === this.playback.last;
    const scene = this.#query && (await this.#ask(isLast ? -1 : step));
    if (!scene) return;
    this.#drawing.show(scene.picture);
    this.#drawing.reveal(scene.node);
    const told = step ? `${capitalised(scene.narration[step - 1])}. ` : "No node is visited yet.";
    fill(this.#words, told.replace(/^Α/, "α"), isLast && h("b", {}, scene.outcome));
    const leaves = `${plural(scene.read, "leaf", "leaves")} read, ${scene.pruned} pruned`;
    fill(this.#about, `${TITLES[scene.algorithm]}: ${leaves}`);
  }
}
