// One line of work for the server, with its progress, its Cancel button and its errors on show.

import { call, Fault } from "./api.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";

const PATIENCE = 300; // Milliseconds. Quicker work shows no progress, and so does not flicker.

export class Task {
  /** Put this on the page. It takes no room while there is nothing to say. */
  element = h("div", { class: "task" });
  /** @type {AbortController | null} */
  #running = null;

  /** @param {() => void} [again] asks for the same work again, which is offered after Cancel */
  constructor(again) {
    this.again = again;
  }

  get busy() {
    return this.#running !== null;
  }

  /**
   * Run an operation, in place of any that this task is still running. The result is undefined if
   * it fails, is cancelled or is replaced. With an `editor`, errors are shown there.
   * @param {string} operation
   * @param {object} query
   * @param {{onPartial?: (piece: any) => void,
   *   editor?: {blame: (fault: Fault | null) => void}}} [options]
   * @returns {Promise<any>}
   */
  async run(operation, query, { onPartial, editor } = {}) {
    this.cancel();
    const running = new AbortController();
    this.#running = running;
    this.element.ariaBusy = "true";
    const { row, onProgress } = this.#progressRow();
    const timer = setTimeout(() => running.signal.aborted || fill(this.element, row), PATIENCE);
    try {
      const result = await call(operation, query, {
        signal: running.signal,
        onProgress,
        onPartial,
      });
      editor?.blame(null);
      return result;
    } catch (error) {
      if (running.signal.aborted) return undefined;
      if (!(error instanceof Fault)) throw error;
      if (editor) editor.blame(error);
      else this.element.append(h("div", { class: "error", role: "alert" }, error.message));
      return undefined;
    } finally {
      clearTimeout(timer);
      row.remove();
      if (this.#running === running) this.#rest();
    }
  }

  /** Stop the work, here and on the server, and clear any message. */
  cancel() {
    this.#running?.abort();
    this.#rest();
    fill(this.element);
  }

  #rest() {
    this.#running = null;
    this.element.ariaBusy = "false";
  }

  #progressRow() {
    const [bar, words] = [h("progress", { "aria-label": "Progress" }), h("span", {}, "Working")];
    const stop = button("Cancel", () => {
      this.cancel();
      const again = this.again && button("Try again", this.again);
      const note = h("span", { class: "muted", role: "status" }, "Cancelled.");
      fill(this.element, h("div", { class: "row" }, note, again));
    });
    /** @param {import("./api.js").Progress} progress */
    const onProgress = ({ doing, done, total }) => {
      fill(words, done && !total ? `${doing}: ${done.toLocaleString("en")}` : doing);
      if (total) bar.value = (done ?? 0) / total;
      else bar.removeAttribute("value");
    };
    return { row: h("div", { class: "row" }, bar, stop, words), onProgress };
  }
}
