// The Practice view of every page. It sends the student's picks to Python, which judges them.

import { button, iconButton, numberField, select } from "./controls.js";
import { fill, h, scrollTo } from "./dom.js";
import { downloadButton } from "./download.js";
import { build, Drawing } from "./drawing.js";
import { Editor } from "./editor.js";
import { plural } from "./format.js";
import { shortcuts } from "./keys.js";
import { panel } from "./parts.js";
import { keysFrom, save } from "./storage.js";
import { Task } from "./task.js";

/**
 * @typedef {object} Topic
 * @property {string} title
 * @property {{noun: string, text: () => string | Promise<string>}} [own] what may be given in place
 *   of a random question, and a text of that to start from
 *
 * @typedef {object} Scene the answer of "practice/follow"
 * @property {string} text
 * @property {string | null} listing
 * @property {import("./drawing.js").Elements} picture
 * @property {string[]} targets
 * @property {[string, string][]} marks
 * @property {{prompt: string, answer: string}[]} parts up to the present one
 * @property {string | null} kind of the present part, unless the question is solved
 * @property {boolean} isPaired
 * @property {string} advice
 * @property {{pick: string, isRight: boolean, words: string} | null} last
 * @property {number} mistakes
 * @property {import("./drawing.js").Elements | null} key
 */

/** The settings that each page's set-up has for this view. */
export const PRACTICE = {
  topic: "", // The page's first.
  number: 1,
  given: "", // One's own graph, tree or cave.
  picks: "", // As JSON: the index of a part, and what was picked for it. The wrong ones too.
  key: /** @type {boolean} */ (false),
};
const NO_PICKS = { picks: "", key: false };
const KEYS = "Tab or the arrows choose, and Enter picks.";

export class Practice {
  task = new Task(() => this.setup.onChange());
  /** @type {Scene | null} */
  #scene = null;
  /** The question of `#scene`, as JSON. */
  #asked = "";
  /** The first target of a pair, until the second is picked. @type {string | undefined} */
  #held;
  #drawing = new Drawing("The question's picture", (id) => this.#pickTarget(id));
  #listing = h("pre", { class: "given-text scroll" });
  #text = h("p", { class: "muted" });
  #parts = h("ol", { class: "asked" });
  #verdict = h("p", { role: "status" });
  #controls = h("div", { class: "row" });
  #tally = h("span", { class: "muted small" });
  #worked = h("div", { class: "worked" });
  #link = h("input", { readonly: true, "aria-label": "Link", class: "small grow", hidden: true });
  #typed = h("input", { type: "number", step: "any", "aria-label": "Your answer" });

  /**
   * @param {import("./setup.js").Setup<any>} setup
   * @param {Record<string, Topic>} topics
   * @param {object} [view] the setting that opens this view
   */
  constructor(setup, topics, view = { view: "practice" }) {
    this.setup = setup;
    this.topics = topics;
    this.view = view;
    const titles = Object.entries(topics).map(([name, { title }]) => [name, title]);
    this.topic = select("Topic", titles, (topic) =>
      this.#ask({ topic, given: topics[topic].own ? setup.values.given : "" }),
    );
    this.topic.element.hidden = titles.length < 2;
    this.number = numberField("Question", { min: 1, max: 1e9 }, (number) => this.#ask({ number }));
    this.own = button("", () => this.#edit());
    this.next = button("Next question", () => this.#next(), { title: "Next question (N)" });
    const fields = [this.topic.element, this.number.element, this.next, this.own];
    this.toolbar = h("div", { class: "row practising", hidden: true }, fields, this.#tally);

    this.editor = new Editor(
      "Your own problem as text",
      (given) => this.#ask({ given }),
      () => (this.editing.hidden = false),
    );
    const copy = button("Copy link", () => this.#share(), { class: "primary" });
    const close = button("Close", () => (this.editing.hidden = true));
    const foot = h("div", { class: "row" }, copy, this.#link);
    const editing = { class: "fixed given", tools: close };
    this.editing = panel("Your own", editing, this.editor.element, foot);

    this.jumps = numberField("Jumps", { min: 0, max: 15 }, () => {});
    this.keyButton = button("Show the key", () => this.#toggleKey(), { title: "Key (K)" });
    const again = button("Start again", () => this.#ask({}));
    const saving = downloadButton("question", "practice/figure", () => this.#question).element;
    const answer = h(
      "div",
      { class: "stack" },
      this.#text,
      this.#parts,
      this.#controls,
      this.#verdict,
    );
    this.key = panel("Key", { class: "grow" }, this.#worked);
    this.asking = panel(
      "Question",
      { class: "grow asking", tools: [again, this.keyButton] },
      this.task.element,
      answer,
    );
    this.element = h(
      "div",
      { class: "panels practice", hidden: true },
      panel("Picture", { tools: saving }, this.#listing, this.#drawing.element),
      h("div", { class: "stack answering" }, this.editing, this.asking, this.key),
    );
    this.editing.hidden = this.key.hidden = true;
    this.task.drawnIn(this.#listing, this.#drawing.element, answer, this.#worked);
    this.#typed.addEventListener("keydown", ({ key }) => key === "Enter" && this.#submit());
    const digits = [..."0123456789"].map((digit) => [digit, () => this.jumps.set(+digit)]);
    shortcuts(this.element, {
      ...Object.fromEntries(digits),
      d: () => ["set", "table"].includes(this.#scene?.kind ?? "") && this.#pick(""),
      k: () => this.#toggleKey(),
      n: () => this.#next(),
      Escape: () => this.#hold(undefined),
    });
  }

  get #question() {
    const { topic, number, given } = this.setup.values;
    return { topic: topic || Object.keys(this.topics)[0], number, given };
  }

  /** Parse the student's picks so far from the address. @returns {[number, string][]} */
  get #picks() {
    try {
      return [...JSON.parse(this.setup.values.picks || "[]")];
    } catch {
      return []; // A link that was cut short.
    }
  }

  /** Show or hide the view, as the set-up says. Returns whether it is on show. */
  follow() {
    const isOn = Object.entries(this.view).every(([name, is]) => this.setup.values[name] === is);
    this.element.hidden = this.toolbar.hidden = !isOn;
    if (isOn) this.#load();
    else this.task.cancel();
    if (!isOn || !this.setup.values.given) this.editing.hidden = true;
    return isOn;
  }

  /** Have Python judge the picks so far, and draw the question as it now stands. */
  async #load() {
    const [question, { key }] = [this.#question, this.setup.values];
    const own = this.topics[question.topic]?.own;
    this.topic.set(question.topic);
    this.number.set(question.number);
    this.number.element.hidden = Boolean(question.given) && own?.noun !== "cave";
    fill(this.own, `${question.given ? "Edit or share" : "Set your own"} ${own?.noun}`).hidden =
      !own;
    fill(this.keyButton, key ? "Hide the key" : "Show the key");
    this.editor.set(question.given);
    this.#link.hidden = true;
    const editor = question.given ? this.editor : undefined;
    const query = { ...question, steps: this.#picks, key };
    /** @type {Scene | undefined} */
    const scene = await this.task.run("practice/follow", query, { editor, queue: true });
    if (!scene) return;
    const [asked, prefix] = [JSON.stringify(question), `solved 1 ${question.topic} `];
    if (!scene.kind && !question.given) save("localStorage", prefix + question.number, true);
    const solved = keysFrom(prefix).length;
    fill(this.#tally, solved > 0 && `${solved} solved`);
    const isNewPart =
      asked !== this.#asked ||
      scene.parts.length !== this.#scene?.parts.length ||
      scene.kind !== this.#scene.kind;
    [this.#scene, this.#asked] = [scene, asked];
    this.#draw(scene, isNewPart);
  }

  /**
   * Draw the question. On a new part of it, also replace the answer controls.
   * @param {Scene} scene
   * @param {boolean} isNewPart
   */
  #draw(
    { text, listing, picture, targets, marks, parts, kind, advice, last, mistakes, key },
    isNewPart,
  ) {
    const hadFocus = this.element.querySelector(
      ".drawing :focus-visible, .asked + .row :focus-visible",
    );
    this.key.hidden = !key;
    fill(this.#worked, key && build(key));
    fill(this.#text, text);
    fill(this.#listing, listing).hidden = !listing;
    this.#drawing.show(picture, targets, marks);
    this.#drawing.single("is-wrong", last?.isRight ? undefined : last?.pick.split(/=\d+$/)[0]);
    this.#hold(isNewPart ? undefined : this.#held);
    const items = parts.map(({ prompt, answer }, i) => {
      const isPresent = kind !== null && i === parts.length - 1;
      const how = isPresent && advice && h("span", { class: "muted", title: KEYS }, ` ${advice}`);
      return h("li", { "aria-current": isPresent && "step" }, prompt, how, h("b", {}, answer));
    });
    fill(this.#parts, items);
    const solved = `Solved, with ${mistakes ? plural(mistakes, "wrong step") : "no wrong step"}.`;
    fill(this.#verdict, last && (last.isRight ? "✓ " : "✗ "), kind ? last?.words : solved);
    this.#verdict.className = last ? `verdict-${last.isRight ? "right" : "wrong"}` : "";
    if (isNewPart) {
      fill(this.#controls, this.#controlsFor(kind));
      if (hadFocus && targets.length) this.#drawing.focus(targets[0]);
      else if (hadFocus) /** @type {HTMLElement} */ (this.#controls.firstChild).focus();
    }
    scrollTo(/** @type {HTMLElement} */ (this.asking.lastChild), last && this.#verdict);
  }

  /**
   * Make the controls for a kind of answer. With null, offer another question.
   * @param {string | null} kind
   */
  #controlsFor(kind) {
    const done = button("That is all", () => this.#pick(""), { title: "That is all (D)" });
    this.#typed.value = "";
    this.jumps.set(0);
    switch (kind) {
      case "number":
        return [this.#typed, button("Check", () => this.#submit())];
      case "yes or no":
        return ["Yes", "No"].map((word) => button(word, () => this.#pick(word.toLowerCase())));
      case "table":
        return [
          this.jumps.element,
          iconButton("minus", "One jump fewer", () => this.jumps.input.stepDown()),
          iconButton("plus", "One jump more", () => this.jumps.input.stepUp()),
          done,
        ];
      case "set":
        return [done];
      default:
        return kind ? [] : [button("Another question", () => this.#next(), { class: "primary" })];
    }
  }

  /** Send the typed number as the answer. */
  #submit() {
    if (this.#typed.value) this.#pick(this.#typed.value);
    if (document.activeElement === this.#typed) this.#typed.select(); // A second try replaces it.
  }

  /**
   * Handle a click in the picture. An answer that is a pair takes two clicks.
   * @param {string} id
   */
  #pickTarget(id) {
    const held = this.#held;
    if (this.#scene?.kind === "table") return this.#pick(`${id}=${this.jumps.input.value}`);
    if (!this.#scene?.isPaired) return this.#pick(id);
    this.#hold(held === undefined ? id : undefined);
    if (held !== undefined && held !== id) this.#pick(`${held}→${id}`);
  }

  /**
   * Remember and highlight the first target of a pair, or clear it.
   * @param {string | undefined} id
   */
  #hold(id) {
    this.#held = id;
    this.#drawing.single("is-held", id);
  }

  /**
   * Add a pick to those of the set-up, so that none is lost while Python is at work.
   * @param {string} pick
   */
  #pick(pick) {
    if (!this.#scene?.kind || this.#asked !== JSON.stringify(this.#question)) return;
    const picks = [...this.#picks, [this.#scene.parts.length - 1, pick]];
    this.setup.change({ picks: JSON.stringify(picks) });
  }

  /**
   * Begin a question. Undo brings back the last, with its answers.
   * @param {Partial<typeof PRACTICE>} changes
   */
  #ask(changes) {
    this.setup.change({ ...changes, ...NO_PICKS });
  }

  #next() {
    this.#ask({ number: this.setup.values.number + 1, given: "" });
  }

  /** Show or hide the answer key. */
  #toggleKey() {
    this.setup.note({ key: !this.setup.values.key });
    this.setup.onChange();
  }

  /** Open the editor for the user's own problem, with a starting text if there is none. */
  async #edit() {
    const own = this.topics[this.#question.topic].own;
    if (!this.setup.values.given) this.#ask({ given: (await own?.text()) ?? "" });
    this.editing.hidden = false;
    this.editor.input.focus();
  }

  /** Offer a link to the question alone, without the answers or the page's other settings. */
  #share() {
    const address = new URL(this.setup.link({ ...this.view, ...this.#question }), location.href);
    [this.#link.value, this.#link.hidden] = [address.href, false];
    this.#link.select();
    navigator.clipboard?.writeText(address.href).catch(() => {}); // It is selected, to copy by hand.
  }
}
