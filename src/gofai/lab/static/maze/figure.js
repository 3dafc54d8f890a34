// A maze of any tiling, which can be pointed at, clicked, and walked with the arrow keys.

import { Cursor } from "../shared/cursor.js";
import { fill, h, s, set } from "../shared/dom.js";
import { bend, points, scaled } from "../shared/grid.js";

/**
 * @typedef {import("../shared/cursor.js").Cell} Cell
 * @typedef {{cell: Cell, outline: number[][], centre: number[], blocked: boolean, exit: boolean}} Tile
 * @typedef {{rows: number, columns: number, tiling: string, torus: boolean, queen: boolean,
 *   no_u_turn: boolean, walls: number, blocked: number}} Variant
 * @typedef {{variant: Variant, name: string, rules: string[], extent: number[], tiles: Tile[],
 *   walls: number[][][]}} Board
 * @typedef {{grid: number[][], start: Cell, goal: Cell, text: string}} Numbers
 * @typedef {{direction: string, from: Cell, to: Cell, over: Cell[], legs: number[][][],
 *   arrow: number[][]}} Hop
 * @typedef {import("../shared/dom.js").Child} Child
 * @typedef {{onPick?: (cell: Cell) => void, onHover?: (cell: Cell | null) => void,
 *   onDigit?: (cell: Cell, digit: number) => void}} Listeners
 */

const STOP = 25; // The radius of a ring around a number. A square is 100 wide.

/** @type {(a: Cell, b: Cell) => boolean} */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

export class Figure {
  #floor = s("g");
  #content = s("g", { class: "layer" });
  #cursor = new Cursor({
    has: (cell) => this.#tiles.has(String(cell)),
    // It shows only where a typed digit would go into its cell.
    outline: (cell) => this.#listeners.onDigit && this.cover(cell, { class: "cursor" }),
    onPick: (cell) => this.#listeners.onPick?.(cell),
    onHover: (cell) => this.#listeners.onHover?.(cell),
  });
  #svg = s("svg", { "aria-label": "The maze" }, this.#floor, this.#content, this.#cursor.layer);
  element = h("div", { class: "figure grid maze" }, this.#svg);
  /** @type {Listeners} */
  #listeners = {};
  /** @type {Board} */
  #board = /** @type {any} */ (null);

  /** By cell. A ragged board has none beyond its outline. @type {Map<string, Tile>} */
  #tiles = new Map();

  constructor() {
    this.#svg.onkeydown = (event) => this.#cursor.press(event, this.#listeners.onDigit);
    this.#svg.onfocus = () => this.#cursor.point(this.#cursor.cell ?? this.#board.tiles[0].cell);
    this.#svg.onblur = () => this.#cursor.point(null);
    // A cell that has been clicked stays chosen, for a number to be typed into it.
    this.#floor.onpointerleave = () =>
      document.activeElement === this.#svg || this.#cursor.point(null);
  }

  /**
   * Set the listeners. The maze takes the keyboard only if one of them wants digits.
   * @param {Listeners} listeners
   */
  listen(listeners) {
    this.#listeners = listeners;
    const { onDigit, onPick } = listeners;
    set(this.#svg, { role: onDigit ? "application" : "img", tabindex: onDigit && 0 });
    set(this.#floor, { class: onPick && "pickable" });
  }

  /** Draw the board's empty tiles, unless the board is unchanged. @param {Board} board */
  load(board) {
    if (JSON.stringify(board) === JSON.stringify(this.#board)) return;
    this.#board = board;
    this.#tiles = new Map(board.tiles.map((tile) => [String(tile.cell), tile]));
    this.#cursor.show(this.#tiles.get(String(this.#cursor.cell))?.cell ?? null);
    const [width, height] = scaled(board.extent);
    set(this.#svg, { viewBox: `-8 -8 ${width + 16} ${height + 16}` });
    set(this.element, {
      style: { "--pen": Math.max(1, Math.sqrt(Math.max(width, height) / 600)) },
    });
    const tiles = board.tiles.map(({ cell, blocked }) =>
      this.cover(cell, {
        class: blocked ? "floor blocked" : "floor",
        "data-cell": cell,
        onpointerenter: () => this.#cursor.point(cell),
        onclick: () => {
          if (this.#listeners.onDigit) this.#cursor.point(cell);
          this.#listeners.onPick?.(cell);
        },
      }),
    );
    const rim = { class: "rim", x: -5, y: -5, width: width + 10, height: height + 10, rx: 8 };
    fill(this.#floor, board.variant.torus && s("rect", rim), tiles);
  }

  /**
   * Draw the numbers and the walls, with a view's own marks.
   * @param {Numbers} maze
   * @param {{under?: Child[], over?: Child[], stops?: Cell[], ahead?: Cell[], here?: Cell}} [extras]
   *   what lies under the numbers and over them, the cells of a trail and of advice, and the player
   */
  draw({ grid, start, goal }, { under = [], over = [], stops = [], ahead = [], here } = {}) {
    const [stopped, advised] = [stops, ahead].map((cells) => new Set(cells.map(String)));
    /** Draw a cell's number, on a disc if the cell is marked. @param {Tile} tile */
    const face = ({ cell, exit }) => {
      const kinds = [
        stopped.has(String(cell)) && "stop",
        advised.has(String(cell)) && "ahead",
        same(cell, start) && "start",
        (exit || same(cell, goal)) && "goal",
        here && same(cell, here) && "here",
      ].filter(Boolean);
      const disc = kinds.length > 0 && s("circle", { r: STOP });
      const number = s("text", {}, exit ? "E" : same(cell, goal) ? "G" : grid[cell[0]][cell[1]]);
      return set(this.at(cell, disc, number), { class: ["face", ...kinds].join(" ") });
    };
    const { tiles, walls } = this.#board;
    fill(
      this.#content,
      s("g", {}, ...under),
      walls.map((wall) => s("polyline", { class: "wall", points: points(wall) })),
      tiles.map((tile) => !tile.blocked && face(tile)),
      s("g", {}, ...over),
    );
  }

  /** Draw a shape that covers a cell. @param {Cell} cell @param {object} attributes */
  cover(cell, attributes) {
    return s("polygon", { points: points(this.#tile(cell).outline), ...attributes });
  }

  /** Place drawings at the centre of a cell. @param {Cell} cell @param {Child[]} children */
  at(cell, ...children) {
    return s("g", { transform: `translate(${scaled(this.#tile(cell).centre)})` }, ...children);
  }

  /**
   * Draw a small remark in a cell, where its shape leaves room.
   * @param {Cell} cell
   * @param {Child} remark
   */
  note(cell, remark) {
    const { outline, centre } = this.#tile(cell);
    const pointsUp = outline.filter(([, y]) => y < centre[1]).length === 1;
    const place = { 3: [0, pointsUp ? -45 : 45], 6: [0, -41] }[outline.length] ?? [-33, -33];
    return this.at(cell, s("g", { class: "note", transform: `translate(${place})` }, remark));
  }

  /**
   * Draw a jump as an arrow. One over the edge of a torus leaves the board and comes in again.
   * @param {{from: Cell, to: Cell, legs?: number[][][]}} hop
   */
  arc({ from, to, legs = [] }, kind = "taken") {
    const ends = [from, to].map((cell) => this.#tile(cell).centre);
    const wraps = legs.length > 1;
    const pieces = (wraps ? legs : [ends]).map((leg) => leg.map(scaled));
    const [start, [toX, toY]] = pieces[pieces.length - 1];
    const via = wraps ? start : bend(start, [toX, toY]);
    const heading = Math.atan2(toY - via[1], toX - via[0]);
    const tip = [toX - (STOP + 14) * Math.cos(heading), toY - (STOP + 14) * Math.sin(heading)];
    const transform = `translate(${tip}) rotate(${(heading * 180) / Math.PI})`;
    const earlier = pieces.slice(0, -1).map(([a, b]) => `M${a}Q${bend(a, b)} ${b}`);
    const d = `${earlier.join("")}M${start}Q${wraps ? bend(start, tip) : via} ${tip}`;
    return s(
      "g",
      { class: `arc ${kind}` },
      s("path", { d, "stroke-dasharray": wraps && "2 9" }),
      s("polygon", { points: "12,0 -2,7 -2,-7", transform }),
    );
  }

  /** @param {Cell} cell */
  #tile(cell) {
    return /** @type {Tile} */ (this.#tiles.get(String(cell)));
  }
}

/** Wrap drawings as an icon for the legend. @param {import("../shared/dom.js").Child[]} children */
export const sample = (...children) =>
  s("svg", { class: "sample", viewBox: "-30 -30 60 60", "aria-hidden": "true" }, ...children);

/** Draw the legend's icon for a kind of cell, such as "start". @param {string} kind */
export const ring = (kind) => sample(s("g", { class: `face ${kind}` }, s("circle", { r: 25 })));

/** Draw the mark of a black or a white hole. @param {"black" | "white"} kind */
export const hole = (kind, r = 10) => s("circle", { class: `hole ${kind}`, r });

/** Make the legend's entry for a jump over the edge of a torus. @type {() => [Element, string]} */
export const wrapKey = () => [
  sample(
    s("path", {
      d: "M-30 0H30",
      stroke: "currentcolor",
      "stroke-width": 10,
      "stroke-dasharray": "12 12",
    }),
  ),
  "a jump over the edge",
];

/** Make the legend's entries for the start and the goal. @type {() => [Element, string][]} */
export const endsKey = () => [
  [ring("start"), "start"],
  [ring("goal"), "goal"],
];
