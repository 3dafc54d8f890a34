// A board of squares that can be pointed at, clicked, and walked with the arrow keys.

import { fill, h, s, set } from "./dom.js";
import { clamp } from "./format.js";
import { wasClicked } from "./keys.js";

/** The side of a square, in the units of the drawing. */
export const SIDE = 100;

/** @typedef {[number, number]} Cell a row and a column, from 0 at the top left */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {number | string} Name */

/** The step of each arrow key. @type {Record<string, Cell>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Find the x and y of a cell's centre. @type {(cell: number[]) => [number, number]} */
export const centre = ([row, column]) => [(column + 0.5) * SIDE, (row + 0.5) * SIDE];

/**
 * Place drawings on a cell, which spans -50 to 50 each way.
 * @param {number[]} cell
 * @param {Child[]} children
 */
export const at = (cell, ...children) =>
  s("g", { transform: `translate(${centre(cell)})` }, ...children);

/** Draw a shape that covers its cell. @param {import("./dom.js").Attributes} attributes */
export const tile = (attributes) =>
  s("rect", { x: -48, y: -48, width: 96, height: 96, rx: 7, ...attributes });

/**
 * Draw a tile in its place. Hundreds of these are drawn faster than as many of `at` and `tile`.
 * @param {number[]} cell
 * @param {import("./dom.js").Attributes} attributes
 */
function tileAt(cell, attributes) {
  const [x, y] = centre(cell);
  return tile({ x: x - 48, y: y - 48, ...attributes });
}

export class Grid {
  rows = 0;
  columns = 0;
  #floor = s("g");
  #content = s("g", { class: "layer" });
  #cursor = s("g", { class: "layer" });
  /** @type {Cell | null} */
  #pointed = null;

  /**
   * @param {string} label
   * @param {{onPick?: (cell: Cell) => void, onHover?: (cell: Cell | null) => void}} [listeners]
   */
  constructor(label, { onPick, onHover } = {}) {
    this.onPick = onPick;
    this.onHover = onHover;
    this.svg = s(
      "svg",
      { role: "img", "aria-label": label },
      this.#floor,
      this.#content,
      this.#cursor,
    );
    this.element = h("div", { class: "figure grid" }, this.svg);
    if (!onPick && !onHover) return;
    this.#floor.classList.toggle("pickable", Boolean(onPick));
    this.#floor.onpointerleave = () => this.#point(null);
    set(this.svg, { role: "application", tabindex: 0 });
    this.svg.onkeydown = (event) => this.#press(event);
    this.svg.onblur = () => this.#point(null);
    this.svg.onfocus = () =>
      wasClicked(this.svg) || this.#point(this.#pointed ?? [this.rows - 1, 0]);
  }

  /**
   * Redraw the empty squares, if the size has changed. `names` gives the numbers along the edges.
   * @param {number} rows
   * @param {number} columns
   * @param {{row: (row: number) => Name, column: (column: number) => Name}} [names]
   */
  resize(rows, columns, names) {
    if (rows === this.rows && columns === this.columns) return;
    [this.rows, this.columns] = [rows, columns];
    this.#point(null);
    const size = 4 * Math.max(rows, columns, 4);
    const margin = names ? 1.5 * size : 0;
    const overhang = names ? Math.max(0, 0.6 * size - SIDE / 2) : 0; // Of the last column's number.
    const [width, height] = [columns * SIDE + margin + overhang, rows * SIDE + margin + overhang];
    set(this.svg, { viewBox: `${-margin} ${-overhang} ${width} ${height}` });
    /**
     * Draw a number along the edge. A large board has room for only every fifth.
     * @type {(x: number, y: number, name: Name) => SVGElement | false}
     */
    const axis = (x, y, name) =>
      (size <= 56 || !(Number(name) % 5)) &&
      s("text", { class: "axis layer", x, y, "font-size": size }, name);
    const squares = Array.from({ length: rows * columns }, (_, i) => {
      /** @type {Cell} */
      const cell = [Math.floor(i / columns), i % columns];
      const [x, y] = centre(cell);
      const onpointerenter = () => this.#point(cell);
      const onclick = () => this.onPick?.(cell);
      return [
        tileAt(cell, { class: "floor", "data-cell": cell, onpointerenter, onclick }),
        names && cell[1] === 0 && axis(-margin / 2, y, names.row(cell[0])),
        names && cell[0] === 0 && axis(x, rows * SIDE + margin / 2, names.column(cell[1])),
      ];
    });
    fill(this.#floor, squares);
  }

  /** Replace everything drawn on the squares. @param {Child[]} children */
  draw(...children) {
    fill(this.#content, ...children);
  }

  /**
   * Move the cursor to a cell, or with null hide it, and call `onHover`.
   * @param {Cell | null} cell
   */
  #point(cell) {
    if (!this.onPick && !this.onHover) return;
    if (cell === null && this.#pointed === null) return;
    this.#pointed = cell;
    fill(this.#cursor, cell && at(cell, tile({ class: "cursor" })));
    this.onHover?.(cell);
  }

  /**
   * Handle a key: the arrows move the cursor, and Enter picks its cell.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    // After a click, the arrow keys still belong to the playback.
    if (!this.#pointed || wasClicked(this.svg)) return;
    const [[row, column], step] = [this.#pointed, ARROWS[event.key]];
    if (step) {
      this.#point([
        clamp(row + step[0], 0, this.rows - 1),
        clamp(column + step[1], 0, this.columns - 1),
      ]);
    } else if (event.key === "Enter") this.onPick?.(this.#pointed);
    else return;
    event.preventDefault();
  }
}

/** Convert a point from squares to the units of the drawing. @param {number[]} point */
export const scaled = (point) => point.map((value) => SIDE * value);

/** Return the `points` of a polygon or a polyline. @param {number[][]} corners */
export const points = (corners) => corners.map(scaled).join(" ");

/**
 * Find the control point of a jump's arc, which bends so that it misses the numbers
 * between its ends.
 * @type {(from: number[], to: number[]) => number[]}
 */
export function bend([x, y], [toX, toY]) {
  const share = Math.min(0.4, 84 / Math.hypot(toX - x, toY - y));
  return [(x + toX) / 2 + share * (toY - y), (y + toY) / 2 - share * (toX - x)];
}
