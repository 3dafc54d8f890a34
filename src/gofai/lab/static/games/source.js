// The rules: to read, with some of them lit, or to edit.

import { segmented } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { Editor } from "../shared/editor.js";
import { legend, panel } from "../shared/parts.js";

const COMMENT = /^\s*([;%].*)?$/;
const KEYWORDS = "role|base|input|init|true|does|legal|next|goal|terminal|sees";
// Each finds a comment, a variable or a keyword.
const GDL = RegExp(String.raw`([;%].*)|(\?[^\s()]+)|(?<![\w-])(${KEYWORDS})(?![\w-])`, "gi");
const EPILOG = /(%.*)|\b([A-Z]\w*)|\b(role|base|action|init|control|legal|goal|terminal)\b/g;
const MAX_COLOURED = 3000; // Lines. Longer rules are shown plain, which is much quicker.

/**
 * Highlight the comments, variables and keywords that `token` finds in a line.
 * @param {string} line
 * @param {RegExp} token
 */
function coloured(line, token) {
  const kinds = [null, "comment", "variable", "keyword"];
  return line.split(token).map((piece, i) => {
    const kind = kinds[i % kinds.length];
    return piece && kind ? h("span", { class: kind }, piece) : piece;
  });
}

export class Source {
  #listing = h("ol", { class: "listing scroll", tabindex: 0, "aria-label": "The rules by line" });
  #key = legend([
    ["var(--orange)", "the rule behind the fact"],
    ["var(--blue)", "rules behind its premises"],
  ]);
  /** @type {import("./match.js").Rules | null} */
  #rules = null;
  /** @type {string[]} */
  #lines = [];

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.editor = new Editor("Rules in KIF, infix GDL or Epilog", onEdit, () => {
      this.element.hidden = false;
      this.edit(true);
    });
    this.editor.input.placeholder = "Paste a game's rules here, in KIF, infix GDL or Epilog.";
    this.mode = segmented("Rules mode", ["Read", "Edit"], (mode) => this.edit(mode === "Edit"));
    const tools = this.mode.element;
    this.element = panel(
      "Rules",
      { class: "source", tools },
      this.#listing,
      this.#key,
      this.editor.element,
    );
    this.edit(false);
  }

  /** Switch between the editor and the read-only listing. @param {boolean} editing */
  edit(editing) {
    this.mode.set(editing ? "Edit" : "Read");
    this.editor.element.hidden = !editing;
    this.#listing.hidden = this.#key.hidden = editing;
  }

  /** @param {import("./match.js").Rules} rules */
  load(rules) {
    [this.#rules, this.#lines] = [rules, rules.text.trimEnd().split("\n")];
    const plain = this.#lines.length > MAX_COLOURED || rules.text.length > 100 * MAX_COLOURED;
    const items = document.createDocumentFragment();
    for (const line of this.#lines)
      items.append(h("li", {}, plain ? line : coloured(line, rules.epilog ? EPILOG : GDL)));
    fill(this.#listing, items);
  }

  /**
   * Highlight the rule that begins on a line, and others faintly.
   * @param {number | null} line
   * @param {number[]} [others]
   */
  light(line, others = []) {
    for (const item of this.#listing.querySelectorAll(".lit, .used")) item.className = "";
    for (const item of others.flatMap((other) => this.#rule(other))) item.className = "used";
    const items = line ? this.#rule(line) : [];
    for (const item of items) item.className = "lit";
    if (!items.length) return;
    const [box, first] = [this.#listing, items[0].offsetTop - this.#listing.scrollTop];
    if (first < 0 || first > 0.85 * box.clientHeight) box.scrollTop += first - box.clientHeight / 3;
  }

  /**
   * List the lines of a rule: up to the next rule, less the comments before that.
   * @param {number} start
   */
  #rule(start) {
    let end = (this.#rules?.starts.find((line) => line > start) ?? this.#lines.length + 1) - 1;
    while (end > start && COMMENT.test(this.#lines[end - 1])) end--;
    const numbers = Array.from({ length: end - start + 1 }, (_, i) => start - 1 + i);
    return numbers.flatMap((n) => /** @type {HTMLElement} */ (this.#listing.children[n]) ?? []);
  }
}
