// A series of requests to Python, of which one runs at a time. A task shows its progress, Cancel
// button, warnings and errors, and blurs the parts of the page that still show an earlier answer.

import { call, Fault, own } from "./api.js";
import { button } from "./controls.js";
import { hasCrashed } from "./crash.js";
import { fill, h, set } from "./dom.js";
import { numeral } from "./format.js";
import { postWarnings } from "./warnings.js";

/**
 * @typedef {object} Options
 * @property {(pieces: any[]) => void} [onPartial] receives all the pieces of the answer so far
 * @property {import("./editor.js").Editor} [editor] holds the text that faults are placed in
 * @property {HTMLElement | false} [recovery] a button that is offered if the input is refused
 * @property {boolean} [queue] lets the running request finish first, as during playback, where
 *   each step would otherwise cancel the last and no answer would ever come
 *
 * @typedef {{request: string, pieces: any[], warnings: Fault[], result?: any}} Answer
 */

const PROGRESS_DELAY = 300; // Milliseconds. Quicker work shows no progress, and so does not flicker.

export class Task {
  /** Put this on the page. It takes no room while there is nothing to say. */
  element = h("div", { class: "task" });
  /** @type {AbortController | null} */
  #running = null;
  /** The last answer of each operation. @type {Map<string, Answer>} */
  #answers = new Map();
  /** @type {HTMLElement[]} */
  #parts = [];
  /** Settles when the latest request has ended. @type {Promise<unknown>} */
  #ended = Promise.resolve();
  /** Counts requests and cancellations, so that a queued request knows if it is still wanted. */
  #calls = 0;
  /** Whether the latest request was ended by its Cancel button. */
  wasCancelled = false;

  /** @param {() => void} [again] asks for the same work again: offered after Cancel or a failure */
  constructor(again) {
    this.again = again;
    addEventListener("crash", () => {
      this.#answers.clear(); // Views skip an answer that they have seen, and this one may be half drawn.
      this.#blur("failed");
    });
  }

  get busy() {
    return this.#running !== null;
  }

  /** Return all the pieces of an operation's last answer. @param {string} operation */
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
    const { onPartial, editor, queue } = options;
    const number = ++this.#calls;
    if (queue && this.busy) {
      await this.#ended;
      await new Promise(requestAnimationFrame); // Its answer is painted before the next blur.
      await new Promise(requestAnimationFrame);
      if (number !== this.#calls) return undefined;
    }
    const [request, last] = [JSON.stringify([query, own.code]), this.#answers.get(operation)];
    const isKnown = last?.request === request && "result" in last;
    const answer = isKnown ? last : { request, pieces: [], warnings: [] };
    /** Show this answer's warnings. */
    const tell = () =>
      postWarnings(
        operation,
        answer.warnings.map((warning) => ({ warning, editor })),
      );
    this.#stop();
    this.wasCancelled = false;
    this.#answers.set(operation, answer);
    tell();
    if (!isKnown) {
      this.#ended = this.#fetch(operation, query, answer, tell, options);
      if (!(await this.#ended)) return undefined;
    }
    this.#blur(null);
    editor?.showFault(null);
    if (isKnown && answer.pieces.length) onPartial?.(answer.pieces);
    return answer.result;
  }

  /** Stop the work, here and in Python, and remove the task's messages and warnings. */
  cancel() {
    this.#calls++;
    this.#stop();
    for (const operation of this.#answers.keys()) postWarnings(operation, []);
  }

  /** Cancel and clear the blur, for a page that fills the task's parts by itself. */
  cancelAndClear() {
    this.cancel();
    this.#blur(null);
  }

  /** Cancel and blur, for a set-up that has no answer. */
  cancelAndBlur() {
    this.cancel();
    this.#blur("failed");
  }

  /**
   * Call Python and fill in `answer`, showing progress and errors. Return whether it finished.
   * @param {string} operation
   * @param {object} query
   * @param {Answer} answer
   * @param {() => void} onWarning
   * @param {Options} options
   */
  async #fetch(operation, query, answer, onWarning, { onPartial, editor, recovery }) {
    const running = new AbortController();
    const { signal } = running;
    this.#running = running;
    this.element.ariaBusy = "true";
    this.#blur("waiting");
    const { row, onProgress } = this.#progressRow();
    const timer = setTimeout(() => signal.aborted || fill(this.element, row), PROGRESS_DELAY);
    try {
      answer.result = await call(operation, query, {
        signal,
        onProgress,
        onWarning: (warning) => answer.warnings.push(warning) && onWarning(),
        onPartial: (piece) => {
          answer.pieces.push(piece);
          if (onPartial) this.#blur(null);
          onPartial?.(answer.pieces);
        },
      });
      return !signal.aborted;
    } catch (error) {
      if (signal.aborted) return false;
      if (!(error instanceof Fault)) throw error;
      this.#blur("failed");
      if (editor && error.isOfInput) editor.showFault(error);
      else {
        const offer = error.isOfInput ? recovery : this.#retry();
        this.element.append(h("div", { class: "error", role: "alert" }, error.message, offer));
      }
      return false;
    } finally {
      clearTimeout(timer);
      row.remove();
      if (this.#running === running) this.#markIdle();
    }
  }

  /**
   * Blur the task's parts, or with null clear them. Only failed parts ignore the keys.
   * @param {"waiting" | "failed" | null} state
   */
  #blur(state) {
    const shown = hasCrashed() ? "failed" : state;
    for (const part of this.#parts) set(part, { "data-stale": shown, inert: shown === "failed" });
  }

  #stop() {
    this.#running?.abort();
    this.#markIdle();
    fill(this.element);
  }

  #markIdle() {
    this.#running = null;
    this.element.ariaBusy = "false";
  }

  /** Make the "Try again" button, if the task can be repeated. */
  #retry() {
    return this.again && button("Try again", this.again);
  }

  /** Make the progress bar with its Cancel button, and the listener that updates it. */
  #progressRow() {
    const [bar, words] = [h("progress", { "aria-label": "Progress" }), h("span", {}, "Working")];
    const stop = button("Cancel", () => {
      this.#stop();
      this.#calls++;
      this.wasCancelled = true;
      // What has arrived of the answer stands.
      if (this.#parts.some((part) => part.dataset.stale)) this.#blur("failed");
      const note = h("span", { class: "muted", role: "status" }, "Cancelled.");
      fill(this.element, h("div", { class: "row" }, note, this.#retry()));
    });
    /** @param {import("./api.js").Progress} progress */
    const onProgress = ({ doing, done, total }) => {
      fill(words, done && !total ? `${doing}: ${numeral(done)}` : doing);
      if (total) bar.value = (done ?? 0) / total;
      else bar.removeAttribute("value");
    };
    return { row: h("div", { class: "row" }, bar, stop, words), onProgress };
  }
}
