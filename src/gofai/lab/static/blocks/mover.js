// Moving the blocks of a table: by dragging, by a click on each end, or with the keys.
// All three are the same two acts, `lift` and `drop`, at the place under a cursor.

import { fill, h, s, set } from "../shared/dom.js";
import { clamp } from "../shared/format.js";
import { ARROWS, wasClicked } from "../shared/keys.js";
import { GROUND, places, shifted } from "./columns.js";
import { box, LEVEL, PITCH, point } from "./shapes.js";

const SLACK = 5; // Pixels that a pointer may move in a click.

export class BlockMover {
  /** @type {string | null} */
  #held = null;
  #cursor = [0, 0];
  /** Where the pointer went down, while it is down. @type {PointerEvent | null} */
  #pressed = null;
  #isDragging = false;
  #announcement = h("span", { class: "unseen", "aria-live": "polite" });

  /**
   * @param {import("./table.js").Table} table
   * @param {(move: string[], columns: import("./columns.js").Stacks) => void} onMove
   * @param {{onCovered?: (block: string, above: string) => void}} [options] with `onCovered`, only
   *   clear blocks can be lifted, and it is called when another is tried
   */
  constructor(table, onMove, { onCovered } = {}) {
    this.table = table;
    this.onMove = onMove;
    this.onCovered = onCovered;
    table.element.append(this.#announcement);
    set(table.svg, {
      role: "application",
      tabindex: 0,
      "aria-description":
        "Arrow keys choose a block, Enter lifts and drops it, Escape puts it back.",
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#down(event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#move(event),
      onpointerup: () => this.#up(),
      onpointercancel: () => this.release(),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#press(event),
      onfocus: () => this.#enter(),
      onblur: () => this.release(),
    });
    // A finger on a block drags it. Anywhere else on the table, it scrolls.
    const hold = (/** @type {Event} */ event) => this.#pressed && event.preventDefault();
    table.svg.addEventListener("touchstart", hold, { passive: false });
  }

  /** Put back any block that is held. */
  release() {
    const place = places(this.table.columns).get(this.#held ?? "");
    if (this.#held && place) this.table.put(this.#held, point(place));
    [this.#held, this.#pressed, this.#isDragging] = [null, null, false];
    this.table.mark({ held: [] });
    fill(this.table.overlay);
  }

  /** The blocks of the cursor's column, but for the held one, from the ground up. */
  get #stack() {
    return (this.table.columns[this.#cursor[0]] ?? [])
      .filter((one) => one !== this.#held)
      .reverse();
  }

  /**
   * Move the cursor to the nearest block or, with one held, to the nearest top.
   * @param {number[]} place
   */
  #aim([column, level]) {
    this.#cursor = [clamp(column, 0, this.table.columns.length - 1), 0];
    const stack = this.#stack;
    this.#cursor[1] = this.#held ? stack.length : clamp(level, 0, stack.length - 1);
    const outline = this.#held ? box({ class: "cursor landing" }) : box({ class: "cursor" }, 4);
    fill(this.table.overlay, s("g", { transform: `translate(${point(this.#cursor)})` }, outline));
    const onto = `${this.#held} onto ${stack.at(-1) ?? "the ground"}`;
    fill(this.#announcement, this.#held ? onto : (stack[this.#cursor[1]] ?? "Empty ground"));
  }

  /** Put the cursor on top of the first stack, if the focus came by the keyboard. */
  #enter() {
    const { svg, columns } = this.table;
    const first = columns.findIndex((column) => column.length);
    if (!this.#held && !wasClicked(svg)) this.#aim([first, Infinity]);
  }

  /** Pick up the block under the cursor, or report that it is covered. */
  #lift() {
    const [block, above] = this.#stack.slice(this.#cursor[1]);
    if (!block) return;
    if (above && this.onCovered) return this.onCovered(block, above);
    this.#held = block;
    this.table.raise(block);
    this.table.mark({ held: [block] });
    this.#aim(this.#cursor);
  }

  /** Put the held block on the cursor's column, and call `onMove` if anything changed. */
  #drop() {
    const [block, below, isDragged] = [this.#held, this.#stack.at(-1), this.#isDragging];
    const { table } = this;
    this.release();
    if (!block) return;
    const columns = shifted(table.columns, block, this.#cursor[0]);
    if (JSON.stringify(columns) === JSON.stringify(table.columns)) return;
    this.onMove([block, below ?? GROUND], columns);
    if (isDragged) table.put(block, point(this.#cursor)); // It has been carried: it need not fly.
  }

  /**
   * Find the pointer in the units of the drawing, and its place. Off the sides is free ground.
   * @param {PointerEvent} event
   */
  #locate({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.table.svg.getScreenCTM()?.inverse(),
    );
    const { columns } = this.table;
    const free = columns.findIndex((column) => !column.length);
    const column = Math.floor(x / PITCH);
    return { at: [x, y], place: [columns[column] ? column : free, Math.floor(-y / LEVEL)] };
  }

  /**
   * Handle a pointer press: drop the held block, or lift the one under the pointer.
   * @param {PointerEvent} event
   */
  #down(event) {
    if (event.button !== 0) return;
    const { place } = this.#locate(event);
    this.#aim(place);
    if (this.#held) return this.#drop();
    if (`${place}` === `${this.#cursor}`) this.#lift();
    if (!this.#held) return this.release();
    this.#pressed = event;
    this.table.svg.focus({ preventScroll: true });
    this.table.svg.setPointerCapture(event.pointerId);
  }

  /**
   * Follow the pointer with the landing place and, in a drag, with the held block.
   * @param {PointerEvent} event
   */
  #move(event) {
    if (!this.#held) return;
    const [{ at, place }, from] = [this.#locate(event), this.#pressed];
    if (from && Math.hypot(event.x - from.x, event.y - from.y) > SLACK) this.#isDragging = true;
    if (this.#isDragging) this.table.put(this.#held, at);
    this.#aim(place);
  }

  /** Handle a pointer release: a drag drops its block, and a click keeps it held. */
  #up() {
    this.#pressed = null;
    if (this.#isDragging) this.#drop();
  }

  /**
   * Handle a key: the arrows move the cursor, Enter lifts or drops, and Escape puts back.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    // After a move with the mouse no cursor shows, and the arrow keys still belong to the playback.
    const [isAiming, step] = [this.table.overlay.hasChildNodes(), ARROWS[event.key]];
    const [column, level] = this.#cursor;
    if (step && isAiming) {
      const [down, right] = step;
      this.#aim([column + right, right ? Infinity : level - down]);
    } else if (event.key === "Enter" || event.key === "Escape") {
      if (event.key === "Escape") this.release();
      else if (this.#held) this.#drop();
      else if (isAiming) this.#lift();
      this.#aim(this.#cursor);
    } else return;
    event.preventDefault();
  }
}
