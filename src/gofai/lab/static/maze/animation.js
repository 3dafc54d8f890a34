// The animation of a long run. Its frames arrive as it goes, and can be played, paused
// and scrubbed.

import { numberField } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { panel } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { Task } from "../shared/task.js";

/** @typedef {import("./settings.js").Values} Values */

/** @template Frame */
export class RunAnimation {
  task = new Task(() => this.settings.onChange());
  /** @type {Frame[]} */
  frames = [];
  /** A sentence about the frame on show. */
  caption = h("p", { class: "now" });

  /**
   * @param {import("./settings.js").Settings} settings
   * @param {(frame: Frame, number: number) => void} draw
   * @param {HTMLElement[]} parts what `draw` draws in
   */
  constructor(settings, draw, parts) {
    this.settings = settings;
    this.playback = new Playback((n) => this.frames[n] && draw(this.frames[n], n), {
      speeds: [2, 10, 30, 100],
      speed: 30,
      onPause: (frame) => settings.note({ frame }),
    });
    const now = [this.caption, this.playback.element];
    this.task.drawnIn(...parts, ...now);
    this.element = panel("Now", { class: "fixed headless pace" }, this.task.element, now);
  }

  /** Pause, cancel the run and drop its frames, while the settings change. */
  suspend() {
    this.playback.pause();
    this.task.cancel();
    this.frames = [];
  }

  /**
   * Show an operation's frames: at the one in the set-up, or else playing.
   * @param {string} operation
   * @param {object} query
   */
  async load(operation, query) {
    const { playback } = this;
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const { frame } = this.settings.values;
    const wanted = frame < 0 && reducedMotion ? Number.POSITIVE_INFINITY : frame;
    this.frames = [];
    playback.load(0);
    /** @param {Frame[][]} batches */
    const onPartial = (batches) => {
      const isFirst = this.frames.length === 0;
      const caughtUp = playback.position === playback.last && !playback.playing;
      this.frames = batches.flat();
      const last = this.frames.length - 1;
      if (isFirst || (caughtUp && playback.position <= wanted)) playback.load(last, wanted);
      else playback.extend(last);
      if (!caughtUp || wanted >= 0 || playback.position >= last) return;
      this.settings.note({ frame: -1 });
      playback.play();
    };
    await this.task.run(operation, query, { onPartial });
    if (!this.task.busy) playback.onSeek(playback.position); // Its axes may now end sooner.
  }

  /**
   * Return the range of a chart's x: as planned while frames come, and then as far as they came.
   * @param {number} planned
   * @param {(frame: Frame) => number} progress
   */
  range(planned, progress) {
    return [0, ...(this.task.busy ? [planned] : this.frames.slice(-1).map(progress))];
  }
}

/**
 * Make fields for numbers in the set-up. Changing one starts the run afresh.
 * @param {import("./settings.js").Settings} settings
 * @param {Partial<Record<keyof Values, [string, number, number, number?]>>} specifications
 *   each a label, the least, the greatest and the step
 */
export function numberFields(settings, specifications) {
  const fields = Object.entries(specifications).map(([name, [label, min, max, step]]) => ({
    name: /** @type {keyof Values} */ (name),
    ...numberField(label, { min, max, step }, (value) =>
      settings.change({ [name]: value, frame: -1 }),
    ),
  }));
  /** Follow the set-up, and show only some of the fields. @param {string[]} [names] */
  const show = (names = Object.keys(specifications)) => {
    for (const { name, set, element } of fields) {
      set(Number(settings.values[name]));
      element.hidden = !names.includes(name);
    }
  };
  return { elements: fields.map((field) => field.element), show };
}

/** @type {[string, number, number]} */
export const SEED = ["Seed", 0, 999_999];
