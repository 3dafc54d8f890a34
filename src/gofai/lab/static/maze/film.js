// Work that is watched: its frames arrive as it goes, and can be played, paused and scrubbed.

import { numberField } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { panel } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { Task } from "../shared/task.js";

/** @typedef {import("./settings.js").Values} Values */

/** @template Frame */
export class Film {
  task = new Task(() => this.settings.onChange());
  /** @type {Frame[]} */
  frames = [];
  /** A sentence about the frame on show. */
  caption = h("p", { class: "now" });
  #shot = "";

  /**
   * @param {import("./settings.js").Settings} settings
   * @param {(frame: Frame, number: number) => void} draw
   */
  constructor(settings, draw) {
    this.settings = settings;
    this.playback = new Playback((n) => this.frames[n] && draw(this.frames[n], n), {
      speeds: [2, 10, 30, 100],
      speed: 30,
      onRest: (frame) => settings.note({ frame }),
    });
    const parts = [this.task.element, this.caption, this.playback.element];
    this.element = panel("Now", { class: "fixed headless" }, parts);
  }

  suspend() {
    this.playback.pause();
    this.task.cancel();
  }

  /** Show an operation's frames: at the one in the set-up, or else playing. @param {string} operation @param {object} query */
  async shoot(operation, query) {
    const { playback } = this;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const { frame } = this.settings.values;
    const wanted = frame < 0 && calm ? Number.POSITIVE_INFINITY : frame;
    const shot = JSON.stringify(query);
    if (shot === this.#shot) {
      playback.load(this.frames.length - 1, wanted);
      if (wanted < 0) playback.play();
      return;
    }
    [this.#shot, this.frames] = ["", []];
    playback.load(0);
    /** @param {Frame[]} frames */
    const onPartial = (frames) => {
      const caughtUp = playback.position === playback.last && !playback.playing;
      this.frames.push(...frames);
      const last = this.frames.length - 1;
      if (caughtUp && playback.position <= wanted) playback.load(last, wanted);
      else playback.extend(last);
      if (!caughtUp || wanted >= 0 || playback.position === last) return;
      this.settings.note({ frame: -1 });
      playback.play();
    };
    if (await this.task.run(operation, query, { onPartial })) this.#shot = shot;
  }
}

/**
 * Fields for numbers in the set-up. Changing one starts the film afresh.
 * @param {import("./settings.js").Settings} settings
 * @param {Partial<Record<keyof Values, [string, number, number, number?]>>} specifications
 *   each a label, the least, the greatest and the step
 */
export function dials(settings, specifications) {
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
