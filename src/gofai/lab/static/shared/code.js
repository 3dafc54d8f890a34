// The reader's own Python, on an exported site: its editor, its drafts, and leave to run it.
// The address holds the code that was last run. Code that this browser has not run is only shown.

import { Fault, own, workers } from "./api.js";
import { button, select } from "./controls.js";
import { fill, h } from "./dom.js";
import { Editor } from "./editor.js";
import { panel } from "./parts.js";

const MOST_KEPT = 30;
const INDENT = "    ";
const FROM_LINK = "This code came with the link. It runs only if you press Run, so read it first.";
const OWN_DRAFT = "This is your draft. The link's code has not run, and is under Open.";
const NO_DRAFTS = "This browser keeps no drafts. The address holds what you last ran.";
const NOT_HERE = "This link brings code, which only a published lab can run.";
const NOT_RUN = "The page uses the code that was last run. Press Run to use this draft.";

/**
 * @typedef {object} Kept
 * @property {string} draft
 * @property {string} beside the code of the address at which the draft was written
 * @property {string[]} earlier drafts that were replaced
 * @property {string[]} ran
 */

export class CodePanel {
  #notice = h("p", { class: "notice small", role: "status" });
  #printed = h("pre", { class: "printed small", "aria-label": "Printed" });
  /** The code of the address, when it was last looked at. */
  #linked = "";
  /** The draft as this tab last knew it. */
  #mine = "";
  #canStore = true;
  /** How often the same code has been run again. */
  #repeats = 0;

  /**
   * @param {string} page
   * @param {Record<string, string>} examples by their titles
   * @param {(code: string) => void} onRun puts the code in the set-up, and chooses what it defines
   */
  constructor(page, examples, onRun) {
    this.key = `gofai code 1 ${page}`;
    /** @type {Kept} */
    this.kept = { draft: Object.values(examples)[0], beside: "", earlier: [], ran: [] };
    this.#keep(() => {});
    this.examples = examples;
    this.editor = new Editor("Your code", () => {}, this.#open);
    const { input } = this.editor;
    const run = () => {
      this.#keep((kept) => (kept.ran = first(input.value, kept.ran)));
      this.#repeats = this.#linked === input.value ? this.#repeats + 1 : 0;
      this.#linked = input.value;
      this.#draft(input.value);
      this.#offer();
      fill(this.#notice, !this.#canStore && NO_DRAFTS);
      onRun(input.value);
    };
    input.value = this.#mine = this.kept.draft;
    input.readOnly = !workers;
    input.addEventListener("input", () => this.#draft(input.value));
    input.addEventListener("keydown", (event) => typed(event, input, run));
    this.versions = select("Open", [], (text) => {
      this.#show(text);
      this.#draft(text);
      this.#offer();
    });
    const close = button("Close", () => (this.element.hidden = true));
    const tools = [workers && [this.versions.element, button("Run", run, { class: "primary" })]];
    const body = h("div", { class: "beside" }, this.editor.element, this.#printed);
    this.element = panel(
      "Your code",
      { class: "own", tools: [...tools.flat(), close] },
      this.#notice,
      body,
    );
    this.element.hidden = true;
    this.button = button("Your code", () => (this.element.hidden = !this.element.hidden));
    this.button.hidden = !workers;
    this.#offer();
    own.onFault = (remark) => this.editor.blame(new Fault({ ...remark, file: undefined }));
    workers?.output.addEventListener("print", (event) =>
      this.#printed.append(`${/** @type {CustomEvent} */ (event).detail}\n`),
    );
  }

  /** Follow the set-up, before any request. @param {string} code */
  follow(code) {
    const isAllowed = workers !== null && this.kept.ran.includes(code);
    // Answers and modules are kept by their code, so a change to it makes Run start afresh.
    own.code = isAllowed ? code + "\n".repeat(this.#repeats) : "";
    this.editor.blame(null);
    fill(this.#printed);
    if (code === this.#linked) return;
    const isReload = !this.#linked && code === this.kept.beside; // The draft is the newer.
    this.#linked = code;
    fill(this.#notice, code && !isAllowed && (workers ? FROM_LINK : NOT_HERE));
    if (!code) return;
    if (!isReload) this.#show(code);
    else if (this.editor.input.value !== code) fill(this.#notice, isAllowed ? NOT_RUN : OWN_DRAFT);
    this.#offer();
    this.#open();
  }

  #open = () => {
    this.element.hidden = false;
  };

  /** Put a text in the editor. The draft stays on offer. @param {string} text */
  #show(text) {
    this.#keep((kept) => (kept.earlier = first(kept.draft, kept.earlier)));
    this.editor.input.value = text;
  }

  /** Keep a text as the draft. One that another tab wrote stays on offer. @param {string} text */
  #draft(text) {
    this.#keep((kept) => {
      if (kept.draft !== this.#mine) kept.earlier = first(kept.draft, kept.earlier);
      kept.draft = this.#mine = text;
      kept.beside = this.#linked;
    });
  }

  #offer() {
    const examples = Object.entries(this.examples).map(([title, text]) => [text, title]);
    const drafts = this.kept.earlier.filter((text) => !Object.values(this.examples).includes(text));
    const titled = drafts.map((text, i) => [text, `Earlier draft ${i + 1}`]);
    const linked = this.#linked ? [[this.#linked, "The link's code"]] : [];
    this.versions.offer(/** @type {[string, string][]} */ ([...examples, ...linked, ...titled]));
    this.versions.input.prepend(h("option", { selected: true, disabled: true }, "Choose…"));
  }

  /** Change what this browser keeps, which another tab may have changed. @param {(kept: Kept) => unknown} change */
  #keep(change) {
    if (!this.#canStore) return void change(this.kept);
    try {
      Object.assign(this.kept, JSON.parse(localStorage.getItem(this.key) ?? "{}"));
      change(this.kept);
      localStorage.setItem(this.key, JSON.stringify(this.kept));
    } catch {
      this.#canStore = false;
      change(this.kept);
      fill(this.#notice, NO_DRAFTS);
    }
  }
}

/** @type {(text: string, texts: string[]) => string[]} */
const first = (text, texts) => [...new Set([text, ...texts])].slice(0, MOST_KEPT);

/**
 * Enter keeps the indent, Tab and Shift+Tab change it, Escape leaves the box, and Ctrl+Enter runs.
 * @param {KeyboardEvent} event
 * @param {HTMLTextAreaElement} input
 * @param {() => void} run
 */
function typed(event, input, run) {
  if (event.key === "Escape") input.blur();
  if (input.readOnly || !["Enter", "Tab"].includes(event.key)) return;
  event.preventDefault();
  if (event.ctrlKey || event.metaKey) return run();
  const { value, selectionStart: start, selectionEnd: end } = input;
  const line = value.slice(0, start).split("\n").at(-1) ?? "";
  const indent = (line.match(/^ */)?.[0] ?? "") + (line.endsWith(":") ? INDENT : "");
  if (event.key === "Enter") return insert(`\n${indent}`);
  if (start === end && !event.shiftKey) return insert(INDENT);

  const from = start - line.length;
  const to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
  const lines = value.slice(from, to);
  const moved = event.shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (moved === lines) return;
  input.setSelectionRange(from, to);
  insert(moved);
  if (start !== end) input.setSelectionRange(from, from + moved.length);
}

/** Replace the selection. Unlike a change of the value, this can be undone. @param {string} text */
const insert = (text) => void document.execCommand("insertText", false, text);
