// A Wumpus cave. Squares are [x, y] from [1, 1] at the bottom left, as in the library.

import { s } from "./dom.js";
import { at, centre, Grid } from "./grid.js";

/** @typedef {number[]} Square */
/** @typedef {{size: number | number[], pits: Square[], wumpus: Square, gold: Square}} Cave */
/** @typedef {import("./dom.js").Child} Child */

/** @type {Record<string, number>} */
const DEGREES = { E: 0, S: 90, W: 180, N: 270 };

// The things of a cave, each drawn about the middle of a square.

/**
 * Draw a circle's outline, from the middle of a square.
 * @type {(r: number, x: number, y: number) => string}
 */
export const circle = (r, x, y) =>
  `m${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0 ${r} ${r} 0 0 0 ${-2 * r} 0`;

/**
 * Draw one pit, or many at once.
 * @param {(outline: string) => string} place puts an outline wherever there is a pit
 */
export const pit = (place = (outline) => outline) =>
  s(
    "g",
    {},
    s("path", { class: "pit-rim", d: place(circle(33, 0, 0)) }),
    s("path", { class: "pit", d: place(circle(28, 0, 3)) }),
  );

export function wumpus(alive = true) {
  const body =
    "M-27 27V-4q0-10 5-16l-3-14 13 7q12-5 24 0l13-7-3 14q5 6 5 16v31l-9-7-9 7-9-7-9 7-9-7z";
  const eyes = alive ? "M-11-8v5M11-8v5" : "M-15-10l8 8m0-8-8 8M7-10l8 8m0-8-8 8";
  const stroke = { fill: "none", stroke: "var(--surface)", "stroke-linecap": "round" };
  return s(
    "g",
    {},
    s("path", { class: alive ? "wumpus" : "wumpus dead", d: body }),
    s("path", { ...stroke, d: eyes, "stroke-width": alive ? 8 : 3 }),
    s("path", { ...stroke, d: "M-12 8l6 5 6-5 6 5 6-5", "stroke-width": 3 }),
  );
}

export const gold = () =>
  s("path", { class: "gold", d: "M-29 19l5-17h19l5 17zM0 19 5 2h19l5 17zM-15 2l5-17h20l5 17z" });

/** Draw an arrowhead that faces N, E, S or W, or a disc with no facing. @param {string} [facing] */
export const agent = (facing) =>
  facing
    ? s("path", {
        class: "agent",
        d: "M27 0-20 22-10 0-20-22z",
        transform: `rotate(${DEGREES[facing]})`,
      })
    : s("circle", { class: "agent", r: 17 });

export const breeze = () =>
  s("path", { class: "breeze", d: "M-30-12q15-14 30 0t30 0M-30 12q15-14 30 0t30 0" });

export const stench = () =>
  s("path", {
    class: "stench",
    d: "M-20-26q-12 13 0 26t0 26M0-26q-12 13 0 26t0 26M20-26q-12 13 0 26t0 26",
  });

/**
 * Scale a drawing, and move it from the middle of its square.
 * @type {(thing: Child, scale: number, x?: number, y?: number) => SVGElement}
 */
export const small = (thing, scale, x = 0, y = 0) =>
  s("g", { transform: `translate(${x} ${y}) scale(${scale})` }, thing);

/** Shrink a drawing to the size of a letter, for a key or a button. @param {Child} thing */
export const emblem = (thing) =>
  s(
    "svg",
    { viewBox: "-36 -36 72 72", width: "1.3em", height: "1.3em", "aria-hidden": "true" },
    thing,
  );

/** Return the width and the height. @param {Cave} cave */
export const sides = ({ size }) => (typeof size === "number" ? [size, size] : size);

/** Make a cave to build in, with no pit. @type {(size: number) => Cave} */
export const emptyCave = (size) => ({ size, pits: [], wumpus: [1, size], gold: [size, size] });

/**
 * Move a cave's walls. Pits beyond them go; the wumpus and the gold are brought inside.
 * @type {(cave: Cave, size: number) => Cave}
 */
export function resized(cave, size) {
  const [wumpus, gold] = [cave.wumpus, cave.gold].map((at) => at.map((n) => Math.min(n, size)));
  return { size, pits: cave.pits.filter((at) => Math.max(...at) <= size), wumpus, gold };
}

/** Draws a cave on a `Grid`, converting between squares and the grid's cells. */
export class CaveView {
  /**
   * @param {string} label
   * @param {{onPick?: (square: Square) => void, onHover?: (square: Square | null) => void}} [listeners]
   */
  constructor(label, { onPick, onHover } = {}) {
    /** @type {(cell: number[]) => Square} */
    const square = ([row, column]) => [column + 1, this.grid.rows - row];
    /** @type {Grid} */
    this.grid = new Grid(label, {
      onPick: onPick && ((cell) => onPick(square(cell))),
      onHover: onHover && ((cell) => onHover(cell && square(cell))),
    });
    this.element = this.grid.element;
  }

  /** @param {number | number[]} size one side, or the width and the height */
  resize(size) {
    const [width, height] = typeof size === "number" ? [size, size] : size;
    this.grid.resize(height, width, { row: (row) => height - row, column: (column) => column + 1 });
  }

  /** Replace everything drawn on the squares. @param {Child[]} children */
  draw(...children) {
    this.grid.draw(...children);
  }

  /** Convert a square to the grid's row and column. @param {Square} square */
  cell([x, y]) {
    return [this.grid.rows - y, x - 1];
  }

  /**
   * Place drawings on a square, which spans -50 to 50.
   * @param {Square} square
   * @param {Child[]} children
   */
  at(square, ...children) {
    return at(this.cell(square), ...children);
  }

  /**
   * Return one path with the same outline on many squares, which is drawn much faster
   * than a shape on each.
   * @param {string} outline relative to the middle of a square
   * @param {Square[]} squares
   */
  repeated(outline, squares) {
    return squares.map((square) => `M${centre(this.cell(square))}${outline}z`).join("");
  }

  /** Draw the pits, the wumpus and the gold. @param {Cave} cave */
  things(cave, { wumpusAlive = true, goldTaken = false } = {}) {
    const covers = [...cave.pits, cave.wumpus].some((other) => `${other}` === `${cave.gold}`);
    return [
      pit((outline) => this.repeated(outline, cave.pits)),
      this.at(cave.wumpus, wumpus(wumpusAlive)),
      !goldTaken && this.at(cave.gold, covers ? small(gold(), 0.7, 18, 26) : gold()),
    ];
  }

  /** Draw a line through squares. @param {Square[]} squares */
  trail(squares) {
    const points = squares.map((square) => centre(this.cell(square))).join(" ");
    const style = { "stroke-width": Math.max(7, this.grid.rows, this.grid.columns) };
    return s("polyline", { class: "trail", points, style });
  }
}
