// The editor for the user's own Python, on an exported site.
// The address holds the code that was last run. Code that this browser has not run is only shown.

import { Fault, own, workers } from "./api.js";
import { button, select } from "./controls.js";
import { fill, h } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { panel } from "./parts.js";
import { Task } from "./task.js";

const INDENT = "    ";
const MOST_PRINTED = 1000; // Lines. Older ones are dropped.
const FROM_LINK = "This code came with the link. It runs only if you press Run, so read it first.";
const OWN_DRAFT = "This is your draft. The link's code has not run, and is under Open.";
const NO_DRAFTS = "This browser keeps no drafts. The address holds what you last ran.";
const NOT_HERE = "This link brings code, which only a published lab can run.";
const NOT_RUN = "The page uses the code that was last run. Press Run to use this draft.";
const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export class CodePanel {
  #notice = h("p", { class: "notice small", role: "status" });
  #printed = h("pre", { class: "printed small", "aria-label": "Printed" });
  #loading = new Task();
  /** The code in the address, when it was last looked at. */
  #linked = "";
  /** How often code has been started. */
  #runs = 0;
  #hasFailed = false;

  /**
   * @param {string} page
   * @param {Record<string, string>} examples by their titles
   * @param {import("./setup.js").Setup<any>} setup whose setting `code` holds the code
   * @param {(code: string, names: string[]) => void} onRun puts new code in the set-up, and chooses
   *   what it defines. It is given the top-level names, of which code that failed has none.
   */
  constructor(page, examples, setup, onRun) {
    this.examples = examples;
    this.setup = setup;
    this.onRun = onRun;
    this.drafts = new Drafts(page);
    this.editor = new Editor("Your code", () => {}, this.#open);
    const { input } = this.editor;
    this.editor.replace(this.drafts.latest()?.text ?? Object.values(examples)[0]);
    input.readOnly = !workers;
    input.addEventListener("input", () => this.#saveDraft());
    input.addEventListener("keydown", (event) => handleKey(event, input, this.#run));
    this.versions = select("Open", [], (text) => {
      this.#show(text);
      this.#saveDraft();
    });
    const run = button("Run", this.#run, { class: "primary" });
    const close = button("Close", () => (this.element.hidden = true));
    const tools = [this.#loading.element, workers && [this.versions.element, run], close];
    const body = h("div", { class: "beside" }, this.editor.element, this.#printed);
    this.element = panel("Your code", { class: "own", tools }, this.#notice, body);
    this.element.hidden = true;
    this.button = button("Your code", () => (this.element.hidden = !this.element.hidden));
    this.button.hidden = !workers;
    this.#listVersions();
    addEventListener("storage", () => this.#listVersions());
    own.onFault = (remark) => this.editor.showFault(new Fault({ ...remark, file: undefined }));
    own.onPrint = (line) => {
      this.#printed.append(`${line}\n`);
      if (this.#printed.childNodes.length <= MOST_PRINTED) return;
      this.#printed.firstChild?.remove();
      this.#printed.firstChild?.replaceWith("(Earlier lines are not shown.)\n");
    };
  }

  /** Show the address's code, and run it if the user allowed it. Call this before any request. */
  follow() {
    const { code } = this.setup.values;
    // A fault in loading stands as long as the code does. Any other belongs to the last request.
    if (code !== this.#linked || !this.#hasFailed) this.editor.showFault(null);
    if (code === this.#linked) return;
    const isAllowed = workers !== null && this.drafts.isAllowed(code);
    const isReload = !this.#linked && code === this.drafts.latest()?.link; // The draft is the newer.
    this.#linked = code;
    this.#start(isAllowed ? code : "");
    fill(this.#notice, code && !isAllowed && (workers ? FROM_LINK : NOT_HERE));
    if (!code) return;
    if (!isReload) this.#show(code);
    else if (this.editor.input.value !== code) fill(this.#notice, isAllowed ? NOT_RUN : OWN_DRAFT);
    this.#listVersions();
    this.#open();
  }

  #open = () => {
    this.element.hidden = false;
  };

  #run = async () => {
    const code = this.editor.input.value;
    const isFromLink = code === this.#linked && !own.code;
    this.drafts.allow(code);
    this.editor.showFault(null);
    fill(this.#notice);
    const [before, run] = [own.code, this.#runs + 1];
    const names = await this.#start(code);
    if (run !== this.#runs) return;
    if (!names && this.#loading.wasCancelled) {
      own.code = before;
      return;
    }
    this.#linked = code;
    this.#saveDraft();
    this.#listVersions();
    // A link's other settings are what its sender saw, so they stay.
    if (isFromLink) this.setup.onChange();
    else this.onRun(code, names ?? []);
  };

  /**
   * Run code from its first line, and return the names that it defines.
   * @type {(code: string) => Promise<string[] | undefined>}
   */
  async #start(code) {
    // Answers and modules are cached by their code, so each start appends one more newline.
    this.#runs++;
    own.code = code.trim() && code + "\n".repeat(this.#runs);
    fill(this.#printed);
    this.#loading.cancel();
    const names = own.code ? await this.#loading.run("code/load", {}) : [];
    this.#hasFailed = !names;
    return names;
  }

  /** Put a text in the editor. The draft that it replaces stays under Open. @param {string} text */
  #show(text) {
    this.drafts.close();
    this.editor.replace(text);
    this.#listVersions();
  }

  #saveDraft() {
    if (!this.drafts.write(this.editor.input.value, this.#linked)) fill(this.#notice, NO_DRAFTS);
  }

  /** Fill the Open menu with the examples, the link's code and the drafts. */
  #listVersions() {
    const examples = Object.entries(this.examples).map(([title, text]) => [text, title]);
    const linked = this.#linked ? [[this.#linked, "The link's code"]] : [];
    const drafts = this.drafts
      .list()
      .filter(({ text }) => !Object.values(this.examples).includes(text))
      .map(({ text, time }) => [text, time ? `Draft of ${WHEN.format(time)}` : "An earlier draft"]);
    this.versions.offer([...examples, ...linked, ...drafts]);
    this.versions.input.prepend(h("option", { selected: true, disabled: true }, "Choose…"));
  }
}

/**
 * Handle a key: Enter keeps the indent, Tab and Shift+Tab change it, Escape leaves,
 * Ctrl+Enter runs.
 * @param {KeyboardEvent} event
 * @param {HTMLTextAreaElement} input
 * @param {() => void} run
 */
function handleKey(event, input, run) {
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
