// One line of work for Python. It shows its progress, its Cancel button, its warnings and its
// errors, and veils the parts of the page that still show the answer to an earlier request.

import { call, Fault, own } from "./api.js";
import { button } from "./controls.js";
import { fill, h, set } from "./dom.js";
import { figure } from "./format.js";
import { post } from "./warnings.js";

/**
 * @typedef {object} Options
 * @property {(pieces: any[]) => void} [onPartial] hears all the pieces of the answer so far
 * @property {import("./editor.js").Editor} [editor] holds the text that faults are placed in
 * @property {HTMLElement | false} [remedy] a button that is offered if the input is refused
 *
 * @typedef {{request: string, pieces: any[], warnings: Fault[], result?: any}} Answer
 */

const PATIENCE = 300; // Milliseconds. Quicker work shows no progress, and so does not flicker.

export class Task {
  /** Put this on the page. It takes no room while there is nothing to say. */
  element = h("div", { class: "task" });
  /** @type {AbortController | null} */
  #running = null;
  /** The last answer of each operation. @type {Map<string, Answer>} */
  #answers = new Map();
  /** @type {HTMLElement[]} */
  #parts = [];

  /** @param {() => void} [again] asks for the same work again: offered after Cancel or a failure */
  constructor(again) {
    this.again = again;
  }

  get busy() {
    return this.#running !== null;
  }

  /** All the pieces of an operation's last answer. @param {string} operation */
  pieces(operation) {
    return this.#answers.get(operation)?.pieces ?? [];
  }

  /** Name the parts of the page that draw this task's results. @param {HTMLElement[]} parts */
  drawnIn(...parts) {
    this.#parts = parts;
  }

  /**
   * Run an operation, in place of any that this task is still running. The result is undefined if
   * it fails, is cancelled or is replaced. The same request again gets the very same result.
   * @param {string} operation
   * @param {object} query
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async run(operation, query, options = {}) {
    const { onPartial, editor } = options;
    const [request, last] = [JSON.stringify([query, own.code]), this.#answers.get(operation)];
    const isKnown = last?.request === request && "result" in last;
    const answer = isKnown ? last : { request, pieces: [], warnings: [] };
    const tell = () =>
      post(
        operation,
        answer.warnings.map((warning) => ({ warning, editor })),
      );
    this.#stop();
    this.#answers.set(operation, answer);
    tell();
    if (!isKnown && !(await this.#fetch(operation, query, answer, tell, options))) return undefined;
    this.#veil(null);
    editor?.blame(null);
    if (isKnown && answer.pieces.length) onPartial?.(answer.pieces);
    return answer.result;
  }

  /** Stop the work, here and in Python, and withdraw all that the task has said. */
  cancel() {
    this.#stop();
    for (const operation of this.#answers.keys()) post(operation, []);
  }

  /** Cancel, for a page that fills the task's parts by itself. */
  dismiss() {
    this.cancel();
    this.#veil(null);
  }

  /** Cancel, for a set-up that has no answer. */
  withhold() {
    this.cancel();
    this.#veil("failed");
  }

  /**
   * Fill in an answer. Gives whether it came whole.
   * @param {string} operation
   * @param {object} query
   * @param {Answer} answer
   * @param {() => void} onWarning
   * @param {Options} options
   */
  async #fetch(operation, query, answer, onWarning, { onPartial, editor, remedy }) {
    const running = new AbortController();
    const { signal } = running;
    this.#running = running;
    this.element.ariaBusy = "true";
    this.#veil("waiting");
    const { row, onProgress } = this.#progressRow();
    const timer = setTimeout(() => signal.aborted || fill(this.element, row), PATIENCE);
    try {
      answer.result = await call(operation, query, {
        signal,
        onProgress,
        onWarning: (warning) => answer.warnings.push(warning) && onWarning(),
        onPartial: (piece) => {
          answer.pieces.push(piece);
          if (onPartial) this.#veil(null);
          onPartial?.(answer.pieces);
        },
      });
      return !signal.aborted;
    } catch (error) {
      if (signal.aborted) return false;
      if (!(error instanceof Fault)) throw error;
      this.#veil("failed");
      if (editor && error.isOfInput) editor.blame(error);
      else {
        const offer = error.isOfInput ? remedy : this.#retry();
        this.element.append(h("div", { class: "error", role: "alert" }, error.message, offer));
      }
      return false;
    } finally {
      clearTimeout(timer);
      row.remove();
      if (this.#running === running) this.#rest();
    }
  }

  /** While work is waited for, the keys still act. @param {"waiting" | "failed" | null} state */
  #veil(state) {
    for (const part of this.#parts) set(part, { "data-stale": state, inert: state === "failed" });
  }

  #stop() {
    this.#running?.abort();
    this.#rest();
    fill(this.element);
  }

  #rest() {
    this.#running = null;
    this.element.ariaBusy = "false";
  }

  #retry() {
    return this.again && button("Try again", this.again);
  }

  #progressRow() {
    const [bar, words] = [h("progress", { "aria-label": "Progress" }), h("span", {}, "Working")];
    const stop = button("Cancel", () => {
      this.#stop();
      // What has arrived of the answer stands.
      if (this.#parts.some((part) => part.dataset.stale)) this.#veil("failed");
      const note = h("span", { class: "muted", role: "status" }, "Cancelled.");
      fill(this.element, h("div", { class: "row" }, note, this.#retry()));
    });
    /** @param {import("./api.js").Progress} progress */
    const onProgress = ({ doing, done, total }) => {
      fill(words, done && !total ? `${doing}: ${figure(done)}` : doing);
      if (total) bar.value = (done ?? 0) / total;
      else bar.removeAttribute("value");
    };
    return { row: h("div", { class: "row" }, bar, stop, words), onProgress };
  }
}
