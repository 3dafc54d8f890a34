// Walking a game as the lecture does, with the rule behind each fact.

import { button, segmented } from "../shared/controls.js";
import { fill, h, refill, scrollTo } from "../shared/dom.js";
import { numeral } from "../shared/format.js";
import { legend, panel } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { proofButton, proofTree } from "../shared/proof.js";
import { Task } from "../shared/task.js";
import { BoardView } from "./board.js";
import { movesMade, stateButton, stepsOf } from "./match.js";
import { lesson, placeOf, ROUND, stageOf, VOCABULARY } from "./stages.js";

/**
 * @typedef {import("./stages.js").Claim} Claim
 * @typedef {import("../shared/proof.js").Step} Step
 */

/** @type {Record<string, string>} */
const NEWS = { State: "new in this state", Next: "new in this state", Legal: "played next" };

export class Walk {
  #following = new Task(() => this.settings.onChange());
  #listing = new Task(() => this.#show());
  #proving = new Task(() => this.#show());
  #aside = h("p", { class: "notice small" });
  #board = new BoardView("The state", { onPick: (square) => this.#pickSquare(square) });
  #which = h("span", { class: "muted small" });
  #words = h("p", { class: "now" });
  #claims = h("div", { class: "claims scroll grow" });
  #key = h("div");
  #proof = h("div");
  #instead = h("span");
  #savingProof = proofButton();
  #savingState = stateButton(() => ({
    rules: this.#rules,
    steps: stepsOf(this.#positions.slice(0, this.#lesson.steps)),
  }));
  /** @type {import("./match.js").Position[]} */
  #positions = [];
  /** @type {import("./stages.js").Vocabulary | null} */
  #vocabulary = null;
  /** @type {import("./stages.js").Lesson} */
  #lesson = { words: "", groups: [], steps: 0 };
  /** @type {import("./match.js").Rules} */
  #rules = /** @type {any} */ (null);

  /** @param {import("./main.js").Page} page */
  constructor({ settings, source }) {
    this.settings = settings;
    this.source = source;
    this.playback = new Playback(() => this.#show(), {
      speeds: [0.5, 1, 2, 4],
      speed: 1,
      onPause: (stage) => settings.note({ stage, fact: "" }),
    });
    this.stages = segmented("Step of the lecture", [...VOCABULARY, ...ROUND], (name) =>
      this.playback.go(stageOf(name, this.#place.number)),
    );
    this.toolbar = h("div", {}, this.#following.element);
    this.#proving.drawnIn(this.#proof);
    const facts = [this.stages.element, this.#listing.element, this.#claims, this.#key];
    this.element = h(
      "div",
      { class: "stack lesson" },
      this.#aside,
      h(
        "div",
        { class: "panels pair" },
        panel("State", { tools: [this.#which, this.#savingState.element] }, this.#board.element),
        panel("Facts", { class: "headless" }, facts),
      ),
      panel(
        "Why",
        { class: "why", tools: [this.#instead, this.#savingProof.element] },
        this.#proving.element,
        this.#proof,
      ),
      panel("Now", { class: "fixed headless" }, this.#words, this.playback.element),
    );
    this.#following.drawnIn(this.element);
  }

  /** Find the current stage's name, and the number of its state. */
  get #place() {
    return placeOf(this.playback.position);
  }

  suspend() {
    this.playback.pause();
    for (const task of [this.#following, this.#listing, this.#proving]) task.cancel();
  }

  /**
   * Follow the match, and go on from there with each role's first move.
   * @param {import("./match.js").Rules} rules
   */
  async load(rules) {
    if (rules !== this.#rules) this.#vocabulary = null;
    [this.#rules, this.#positions] = [rules, []];
    this.#board.load(rules);
    const { stage } = this.settings.values;
    let shown = false;
    const last = () => stageOf("Goals", this.#positions.length - 1);
    /** @param {import("./match.js").Position[][]} batches */
    const onPartial = (batches) => {
      this.#positions = batches.flat();
      if (shown) return this.playback.extend(last());
      shown = this.#positions.length > 0 && last() >= stage;
      if (shown) this.playback.load(last(), stage);
    };
    const { isSealed, steps, recovery } = this.settings;
    fill(this.#aside, isSealed && "Your match keeps its secrets until it ends. This is another.");
    const query = { text: rules.text, steps: isSealed ? [] : steps, onward: "first" };
    const count = await this.#following.run("games/follow", query, { onPartial, recovery });
    if (count && !shown) this.playback.load(last(), stage);
  }

  /** Draw the current stage, and select the fact to explain. */
  #show() {
    const { name, number } = this.#place;
    if (!this.#positions[number]) return;
    this.stages.set(name);
    this.#lesson = lesson(this.playback.position, this.#rules, this.#positions, this.#vocabulary);
    fill(this.#words, h("b", {}, `${name}. `), this.#lesson.words);
    const claims = this.#lesson.groups.flatMap((group) => group.claims);
    const news = claims.some((claim) => claim.fresh) && NEWS[name];
    /** @type {[string, string][]} */
    const marks = [["var(--orange)", "explained: click any fact"]];
    fill(this.#key, legend(news ? [...marks, ["var(--blue)", news]] : marks));
    const { fact, stage } = this.settings.values;
    const noted = stage === this.playback.position && claims.find(({ atom }) => atom === fact);
    const fresh = claims.filter((claim) => claim.fresh);
    const lack = name === "Legal" && claims.find(({ atom }) => atom.endsWith(" ?x)"));
    this.#select(
      noted || lack || fresh.find((claim) => claim.squares.length) || fresh[0] || claims[0],
    );
    if (name !== "Roles" && VOCABULARY.includes(name) && !this.#vocabulary) this.#listVocabulary();
    else this.#listing.cancel();
  }

  /** Fetch the game's propositions and actions, and redraw. */
  async #listVocabulary() {
    if (this.#listing.busy) return;
    const vocabulary = await this.#listing.run("games/vocabulary", { text: this.#rules.text });
    if (!vocabulary) return;
    this.#vocabulary = vocabulary;
    this.#show();
  }

  /** Pause on a clicked fact, note it in the address, and select it. @param {Claim} claim */
  #choose(claim) {
    this.playback.pause();
    this.settings.note({ stage: this.playback.position, fact: claim.atom });
    this.#select(claim);
  }

  /** Select the next fact about a clicked square. @param {number[]} square */
  #pickSquare(square) {
    const claims = this.#lesson.groups
      .flatMap((group) => group.claims)
      .filter((claim) => this.#board.squaresOf(claim).map(String).includes(String(square)));
    const now = claims.findIndex(({ atom }) => atom === this.settings.values.fact);
    if (claims.length) this.#choose(claims[(now + 1) % claims.length]);
  }

  /**
   * Draw the facts and the board with one fact highlighted, and explain it.
   * @param {Claim | undefined} selected
   */
  #select(selected) {
    /** @param {Claim} claim */
    const chip = (claim) =>
      button(claim.label, () => this.#choose(claim), {
        class: claim.fresh && "fresh",
        "aria-pressed": String(claim === selected),
      });
    const groups = this.#lesson.groups.map(({ title, claims, more }) => [
      h("h3", {}, title),
      h(
        "div",
        { class: "chips" },
        claims.length ? claims.map(chip) : "none",
        !!more && `and ${numeral(more)} more`,
      ),
    ]);
    refill(this.#claims, groups);
    scrollTo(this.#claims, this.#claims.querySelector("[aria-pressed=true]"));

    const { steps } = this.#lesson;
    const [before, here] = [this.#positions[steps - 1], this.#positions[steps]];
    const last = before ? movesMade(this.#rules, before).map(({ move }) => move) : [];
    const legal = this.#place.name === "Legal" ? here.legal.flat() : [];
    const open = legal.flatMap((move) => this.#board.squaresOf(move).slice(0, 1));
    /** @param {import("./match.js").Term[]} grounds */
    const draw = (grounds) =>
      this.#board.draw(here, { before, last, open, lit: selected ? [selected, ...grounds] : [] });
    draw([]);
    fill(this.#which, steps ? `after step ${steps}` : "initial");
    const other = selected?.mover !== undefined && !selected.fresh && here.moves;
    fill(this.#instead, other && button("Play this move instead", () => this.#play(selected)));
    this.#explain(selected, (proof) => {
      const used = new Set(proof.filter((step) => step.holds).map((step) => step.text));
      if (!this.#lesson.moving)
        draw(
          here.facts.filter(({ text, label }) =>
            used.has(this.#rules.epilog ? label : `(true ${text})`),
          ),
        );
    });
  }

  /**
   * Play a move in place of the one made here, and drop the later steps.
   * @param {Claim} claim a legal move
   */
  #play({ text, mover }) {
    const { number } = this.#place;
    const moves = (this.#positions[number].moves ?? []).map((move, i) =>
      i === mover ? text : move,
    );
    const steps = [...stepsOf(this.#positions.slice(0, number)), moves.join(" ")];
    this.settings.change({
      moves: steps.join(";"),
      players: "",
      stage: stageOf("Next", number),
      fact: "",
    });
  }

  /**
   * Fetch and draw the proof of a claim, and highlight its rules.
   * @param {Claim | undefined} claim
   * @param {(proof: Step[]) => void} onProof
   */
  async #explain(claim, onProof) {
    const { name } = this.#place;
    this.#savingProof.offer();
    if (!claim || this.#vocabulary?.declared[name.toLowerCase()] === false) {
      this.#proving.cancelAndClear();
      this.source.light(null);
      return fill(
        this.#proof,
        claim && h("p", { class: "muted" }, "It is listed without a proof."),
      );
    }
    const { steps, moving = false } = this.#lesson;
    const past = stepsOf(this.#positions.slice(0, steps));
    const query = { text: this.#rules.text, steps: past, atom: claim.atom, moving };
    /** @type {Step[] | undefined} */
    const proof = await this.#proving.run("games/why", query);
    if (!proof) return this.#proving.busy || this.source.light(null);
    this.#savingProof.offer(proof);
    const lines = proof.flatMap(({ line }) => line ?? []);
    /** @param {Step} step */
    const onStep = (step) => this.source.light(step.line ?? lines[0] ?? null, lines);
    // The rule itself is lit beside the proof, so its line says enough.
    const brief = proof.map((step) =>
      step.holds && step.line ? { ...step, reason: `line ${step.line}` } : step,
    );
    fill(this.#proof, proofTree(brief, { open: 3, onStep }));
    onStep(proof[0]);
    onProof(proof);
  }
}
