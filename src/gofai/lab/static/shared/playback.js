// Play, pause, step either way and scrub through steps 0 to `last`.

import { icon, iconButton, select } from "./controls.js";
import { fill, h, set } from "./dom.js";
import { clamp, numeral } from "./format.js";
import { shortcuts } from "./keys.js";

export class Playback {
  position = 0;
  last = 0;
  /**
   * Fetches the steps after `last`, if they are worked out only when wanted.
   * @type {(() => Promise<unknown>) | null}
   */
  loadRest = null;
  #frame = 0; // The pending animation frame, while playing.
  #repeating = false; // A key is held down. Browsers limit how often the address may change.

  /**
   * @param {(position: number) => void} onSeek draws a step
   * @param {{speeds?: number[], speed?: number, onPause?: (position: number) => void}} [options]
   *   speeds are in steps a second; `onPause` receives where a person stopped, to note it
   *   in the address
   */
  constructor(onSeek, { speeds = [1, 2, 4, 10, 30], speed = 2, onPause = () => {} } = {}) {
    this.onSeek = onSeek;
    this.onPause = onPause;
    this.toggler = set(
      iconButton("play", "Play", () => this.toggle()),
      { class: "primary" },
    );
    this.counter = h("output", { "aria-live": "off" });
    this.slider = h("input", { type: "range", min: 0, max: 0, "aria-label": "Step" });
    this.slider.oninput = () => this.#hold(this.slider.valueAsNumber);
    this.slider.onchange = () => this.go(this.position);
    this.speed = select(
      "Speed",
      speeds.map((n) => [String(n), `${numeral(n)}/s`]),
      () => {},
    );
    this.speed.set(String(speed));
    this.element = h(
      "div",
      { class: "playback", role: "group", "aria-label": "Playback" },
      iconButton("first", "First step (Home)", () => this.go(0)),
      iconButton("back", "Step back (←)", () => this.go(this.position - 1)),
      this.toggler,
      iconButton("forward", "Step forward (→)", () => this.go(this.position + 1)),
      iconButton("last", "Last step (End)", () => this.go(Infinity)),
      [this.slider, this.counter, this.speed.element],
    );
    /**
     * Make a key handler that goes to `step(stride)`. The stride is 10 with Shift, or else 1.
     * @type {(step: (stride: number) => number) => (event: KeyboardEvent) => void}
     */
    const going = (step) => (event) => {
      this.#repeating = event.repeat;
      this.go(step(event.shiftKey ? 10 : 1));
    };
    shortcuts(this.element, {
      " ": () => this.toggle(),
      ArrowLeft: going((stride) => this.position - stride),
      ArrowRight: going((stride) => this.position + stride),
      Home: going(() => 0),
      End: going(() => Infinity),
    });
    addEventListener("keyup", () => {
      if (this.#repeating) this.onPause(this.position);
      this.#repeating = false;
    });
  }

  get playing() {
    return this.#frame !== 0;
  }

  /** Begin on a new sequence, paused. @param {number} last */
  load(last, position = 0) {
    this.extend(last);
    this.#hold(position);
  }

  /** Change the length of the sequence, as steps arrive. @param {number} last */
  extend(last) {
    this.last = last;
    this.slider.max = String(last);
    this.counter.style.minWidth = `${2 * numeral(last).length + 2}ch`;
    fill(this.counter, `${numeral(this.position)} / ${this.loadRest ? "…" : numeral(last)}`);
  }

  /** Pause at a step. @param {number} position */
  async go(position) {
    if (position > this.last && this.loadRest && !(await this.loadRest())) return;
    this.#hold(position);
    if (!this.#repeating) this.onPause(this.position);
  }

  toggle() {
    if (this.playing) this.go(this.position);
    else this.play();
  }

  async play() {
    if (this.loadRest && !(await this.loadRest())) return;
    this.#hold(this.position < this.last ? this.position : 0);
    let [then, owed] = [performance.now(), 0];
    /** @param {number} now */
    const tick = (now) => {
      owed += (clamp(now - then, 0, 250) / 1000) * Number(this.speed.input.value);
      then = now;
      this.#frame = requestAnimationFrame(tick);
      if (this.position + owed >= this.last) this.go(this.last);
      else if (owed >= 1) this.#show(this.position + Math.floor(owed));
      owed %= 1;
    };
    this.#frame = requestAnimationFrame(tick);
    this.#label("pause", "Pause");
  }

  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#label("play", "Play");
  }

  /** Pause and show a step, without calling `onPause`. @param {number} position */
  #hold(position) {
    this.pause();
    this.#show(position);
  }

  /**
   * Move the slider and the counter to a step, and have the page draw it.
   * @param {number} position
   */
  #show(position) {
    this.position = clamp(Math.round(position), 0, this.last);
    this.slider.value = String(this.position);
    this.extend(this.last);
    this.onSeek(this.position);
  }

  /**
   * Set the icon and the label of the Play/Pause button.
   * @param {"play" | "pause"} name
   * @param {string} label
   */
  #label(name, label) {
    fill(set(this.toggler, { "aria-label": label, title: `${label} (Space)` }), icon(name));
  }
}
