// A box for text in one of the library's notations, which shows an error with its line.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";

const PAUSE = 400; // Milliseconds without a key, after which `onChange` is called.
// In a set-up a blank text means the usual one, so an emptied box gives a mark that readers drop.
const EMPTIED = "\ufeff";

export class Editor {
  #numbers = h("div", { class: "line-numbers", "aria-hidden": "true" });

  /**
   * @param {string} label
   * @param {(text: string) => void} onChange is never called with a blank text
   * @param {() => void} [reveal] brings the box into view
   */
  constructor(label, onChange, reveal = () => {}) {
    this.reveal = reveal;
    let timer = 0;
    const tell = () => {
      clearTimeout(timer);
      timer = 0;
      onChange(this.input.value.trim() ? this.input.value : EMPTIED);
    };
    const oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(tell, PAUSE);
      this.#numberLines();
    };
    const asTyped = { spellcheck: "false", autocapitalize: "off", autocorrect: "off", wrap: "off" };
    this.input = h("textarea", { "aria-label": label, ...asTyped, oninput });
    this.input.onscroll = () => this.#followScroll();
    this.input.onblur = () => timer && tell();
    // Back and Forward bring a text of their own, which `set` must be free to show.
    addEventListener("popstate", () => {
      clearTimeout(timer);
      timer = 0;
      this.input.blur();
    });
    // A drag takes no focus, but it too ends the typing.
    const leave = (/** @type {Event} */ { target }) => target === this.input || this.input.blur();
    addEventListener("pointerdown", leave, { capture: true });
    this.message = h("div", { class: "error small", role: "alert" });
    const box = h("div", { class: "numbered-text" }, this.#numbers, this.input);
    this.element = h("div", { class: "editor" }, box, this.message);
  }

  /** Show a text, unless a person is typing in the box. @param {string} text */
  set(text) {
    if (document.activeElement !== this.input) this.replace(text === EMPTIED ? "" : text);
  }

  /** Show a text, whatever the box holds. @param {string} text */
  replace(text) {
    this.input.value = text;
    this.#numberLines();
  }

  #numberLines() {
    const count = this.input.value.split("\n").length;
    this.#numbers.dataset.numbers = Array.from({ length: count }, (_, i) => i + 1).join("\n");
    this.element.style.setProperty("--digits", String(Math.max(2, String(count).length)));
    this.#followScroll();
  }

  /** Scroll the line numbers with the text. */
  #followScroll() {
    this.#numbers.style.setProperty("--scrolled", `${this.input.scrollTop}px`);
  }

  /**
   * Show an error under the box, with its line, or with null remove it.
   * @param {import("./api.js").Fault | null} fault
   */
  showFault(fault) {
    if (fault) this.reveal();
    this.input.ariaInvalid = String(fault !== null);
    const line = fault?.line ?? 0;
    const quoted = this.input.value.split("\n")[line - 1];
    fill(
      this.message,
      fault?.message,
      quoted !== undefined && [
        button("Show", () => this.goTo(line)),
        h("pre", {}, quoted.slice(0, 200)),
      ],
    );
  }

  /** Select a line, counting from 1. @param {number} line */
  goTo(line) {
    this.reveal();
    const lines = this.input.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.input.focus();
    this.input.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    this.input.scrollTop = ((line - 3) / lines.length) * this.input.scrollHeight;
  }
}
