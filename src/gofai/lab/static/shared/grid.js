// A board of squares that can be pointed at, clicked, and walked with the arrow keys.

import { Cursor } from "./cursor.js";
import { fill, h, s, set } from "./dom.js";
import { wasClicked } from "./keys.js";

/** The side of a square, in the units of the drawing. */
export const SIDE = 100;

/** @typedef {[number, number]} Cell a row and a column, from 0 at the top left */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {number | string} Name */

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
  #cursor = new Cursor({
    has: ([row, column]) => row >= 0 && row < this.rows && column >= 0 && column < this.columns,
    outline: (cell) => (this.onPick || this.onHover) && at(cell, tile({ class: "cursor" })),
    onPick: (cell) => this.onPick?.(cell),
    onHover: (cell) => this.onHover?.(cell),
  });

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
      this.#cursor.layer,
    );
    this.element = h("div", { class: "figure grid" }, this.svg);
    if (!onPick && !onHover) return;
    this.#floor.classList.toggle("pickable", Boolean(onPick));
    this.#floor.onpointerleave = () => this.#cursor.point(null);
    set(this.svg, { role: "application", tabindex: 0 });
    // After a click, the arrow keys still belong to the playback.
    this.svg.onkeydown = (event) => {
      if (!wasClicked(this.svg)) this.#cursor.press(event);
    };
    this.svg.onblur = () => this.#cursor.point(null);
    this.svg.onfocus = () =>
      wasClicked(this.svg) || this.#cursor.point(this.#cursor.cell ?? [this.rows - 1, 0]);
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
    this.#cursor.point(null);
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
      const onpointerenter = () => this.#cursor.point(cell);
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
