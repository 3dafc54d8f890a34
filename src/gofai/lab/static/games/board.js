// A state, drawn: as a board where the library finds a grid in it, and otherwise as its facts.

import { fill, h, s } from "../shared/dom.js";
import { at, centre, Grid, tile } from "../shared/grid.js";

/**
 * @typedef {import("./match.js").Square} Square
 * @typedef {import("./match.js").Term} Term
 * @typedef {import("./match.js").Position} Position
 * @typedef {object} Marks
 * @property {Term[]} [last] the moves that led here
 * @property {Position} [before] the position that they were made in
 * @property {Square[]} [open] squares that can be picked
 * @property {Term[]} [lit]
 * @property {{square: Square, value: number, best: boolean}[]} [values]
 */

const COLOURS = ["black", "white", "red", "yellow", "green", "blue", "orange", "purple"];
const SPARE = ["blue", "orange", "green", "purple", "red", "yellow"];
/** @type {Record<string, string>} */
const CHESSMEN = { k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\uFE0E" };

/** Draw text, shrunk to fit a square. @type {(words: string, size: number) => SVGElement} */
const label = (words, size) =>
  s("text", { "font-size": Math.min(size, 120 / words.length) }, words);

/**
 * Draw a piece by its name: a cross, a nought, a number, a chessman or a coloured disc.
 * @param {string} piece
 * @param {Record<string, string>} glyphs a short label for each piece
 */
function drawPiece(piece, glyphs) {
  const [name, all] = [piece.toLowerCase(), Object.keys(glyphs)];
  const glyph = Object.hasOwn(glyphs, piece) ? glyphs[piece] : piece;
  if (name === "x") return s("path", { class: "cross", d: "M-24-24 24 24M24-24-24 24" });
  if (name === "o") return s("circle", { class: "nought", r: 26 });
  if (/^\d+$/.test(name)) return s("g", { class: "numbered" }, tile({}), label(piece, 44));
  if (all.length > 6 && all.every((one) => /^[wb][kqrbnp]$/i.test(one))) {
    const colour = name[0] === "w" ? "white" : "black";
    return s("text", { class: `chessman ${colour}` }, CHESSMEN[name[1]]);
  }
  const named = COLOURS.find((colour) => name.includes(colour));
  const colour =
    named ?? (all.length > SPARE.length ? "white" : SPARE[Math.max(0, all.indexOf(piece))]);
  const isPlain = name === "black" || name === "white";
  return s("g", { class: `disc ${colour}` }, s("circle", { r: 36 }), !isPlain && label(glyph, 30));
}

export class BoardView {
  element = h("div", { class: "stack grow state" });
  #facts = h("div", { class: "facts" });
  /** @type {Grid | null} */
  #grid = null;
  /** @type {import("./match.js").Layout | null} */
  #layout = null;

  /** @param {string} label @param {ConstructorParameters<typeof Grid>[1]} [listeners] */
  constructor(label, listeners) {
    this.label = label;
    this.listeners = listeners;
  }

  /**
   * Set up the empty board of a game, or only a list of facts if it has no board.
   * @param {import("./match.js").Rules} rules
   */
  load({ board }) {
    if (board && board === this.#layout) return;
    [this.#layout, this.#grid] = [board, board && new Grid(this.label, this.listeners)];
    this.#grid?.resize(board?.rows.length ?? 0, board?.columns.length ?? 0, {
      row: (row) => board?.rows[row] ?? "",
      column: (column) => board?.columns[column] ?? "",
    });
    this.element.classList.toggle("boardless", !board);
    this.element.classList.toggle("roomy", (board?.rows.length ?? 0) < 5);
    fill(this.element, this.#grid?.element, fill(this.#facts));
  }

  /** Find the squares that a move or a fact names. @param {Term} term @returns {Square[]} */
  squaresOf({ squares, column }) {
    if (column == null) return squares;
    return (this.#layout?.rows ?? []).map((_, row) => [row, column]);
  }

  /** @param {Pick<Position, "facts" | "grid" | "anomalies">} position @param {Marks} [marks] */
  draw(
    { facts, grid, anomalies = [] },
    { last = [], before, open = [], lit = [], values = [] } = {},
  ) {
    const glyphs = this.#layout?.glyphs ?? {};
    /** @type {(squares: Square[], kind: string) => SVGElement[]} */
    const tint = (squares, kind) => squares.map((square) => at(square, tile({ class: kind })));
    const cells = (grid ?? []).flatMap((row, r) =>
      row.map((piece, c) => ({ piece, square: /** @type {Square} */ ([r, c]) })),
    );
    const changed = cells
      .filter(({ piece, square: [r, c] }) => piece && before?.grid && before.grid[r][c] !== piece)
      .map(({ square }) => square);
    this.#grid?.draw(
      tint([...changed, ...last.flatMap((move) => move.squares.slice(0, -1))], "changed"),
      tint(
        lit.flatMap((term) => this.squaresOf(term)),
        "chosen",
      ),
      cells.map(({ piece, square }) => piece && at(square, drawPiece(piece, glyphs))),
      anomalies.map(({ square, mark }) =>
        at(square, tile({ class: "odd" }), s("text", { "font-size": 56 }, mark)),
      ),
      open.map((square) => {
        const taken = grid?.[square[0]][square[1]];
        return at(
          square,
          taken ? tile({ class: "movable" }) : s("circle", { class: "open", r: 7 }),
        );
      }),
      lit.map(({ squares }) => squares.length === 2 && arrow(squares)),
      values.map(({ square, value, best }) =>
        at(square, valueBadge(value, best, Boolean(grid?.[square[0]][square[1]]))),
      ),
    );
    const old = new Set((before?.facts ?? facts).map((fact) => fact.text));
    /** @param {Term} fact */
    const kind = ({ text }) =>
      lit.some((term) => term.text === text) ? "chosen" : !old.has(text) && "changed";
    const odd = new Set(anomalies.map(({ square }) => String(square)));
    const others = facts.filter(({ squares }) => !squares.length || odd.has(String(squares[0])));
    const key = new Map(anomalies.map(({ mark, meaning }) => [mark, meaning]));
    const notes = [...key].map(([mark, meaning]) => h("div", {}, h("b", {}, mark), ` ${meaning}`));
    fill(this.#facts, notes, relations(others, kind));
    this.#facts.style.setProperty("--rows", `${this.#facts.childElementCount || 1}`);
  }
}

/**
 * List facts in a row for each relation, or for each first argument if there are several.
 * @param {Term[]} facts
 * @param {(fact: Term) => string | false} kind
 */
function relations(facts, kind) {
  /** @type {Map<string, HTMLElement[]>} */
  const rows = new Map();
  for (const fact of facts) {
    const [, name = "", rest = fact.text] = /^\((\S+(?: [^\s(]+)?) (.+)\)$/.exec(fact.text) ?? [];
    if (!rows.has(name)) rows.set(name, []);
    rows.get(name)?.push(h("b", { class: kind(fact), title: fact.label }, rest));
  }
  return [...rows].map(([name, tokens]) =>
    h("div", {}, h("span", {}, name), h("div", { class: "tokens" }, tokens)),
  );
}

/** Draw a move as an arrow between two squares. @param {Square[]} squares from and to */
function arrow(squares) {
  const [[x, y], [toX, toY]] = squares.map(centre);
  const [length, turn] = [Math.hypot(toX - x, toY - y), Math.atan2(toY - y, toX - x)];
  const transform = `translate(${x} ${y}) rotate(${(turn * 180) / Math.PI})`;
  const d = `M20 -5H${length - 26}V-15L${length} 0 ${length - 26} 15V5H20Z`;
  return s("path", { class: "arrow", transform, d });
}

/**
 * Draw a move's value, from 0 to 100. With `aside`, draw it small in the corner.
 * @type {(value: number, best: boolean, aside: boolean) => SVGElement}
 */
function valueBadge(value, best, aside) {
  const transform = aside && "translate(24 -26) scale(0.7)";
  return s(
    "g",
    { class: best ? "worth best" : "worth", transform, style: shade(value) },
    s("rect", { x: -31, y: -21, width: 62, height: 42, rx: 21 }),
    s("text", {}, Math.round(value)),
  );
}

/**
 * Return a colour: green above a draw, red below, and stronger towards a win or a loss.
 * @param {number} value
 */
const shade = (value) => ({
  "--hue": value >= 50 ? "var(--green)" : "var(--red)",
  "--lead": Math.min(1, Math.abs(value - 50) / 50),
});
