// Choosing a move: by its squares on the board, or from a list where squares do not tell.

import { button } from "../shared/controls.js";
import { h, refill } from "../shared/dom.js";
import { BoardView } from "./board.js";
import { valuesOnSquares } from "./values.js";

/**
 * @typedef {import("./match.js").Term} Term
 * @typedef {import("./match.js").Square} Square
 */

export class Picker {
  board = new BoardView("The board", {
    onPick: (square) => this.#pick(square),
    onHover: (square) => this.#draw(square ? this.#through(square) : []),
  });
  list = h("div", { class: "chips choices", role: "group", "aria-label": "Your moves" });
  /** @type {Term[]} */
  #legal = [];
  /** @type {Square[]} */
  #picked = [];
  /** @type {Pick<import("./match.js").Position, "facts" | "grid">} */
  #position = { facts: [], grid: null };
  /** @type {import("./board.js").Marks} */
  #marks = {};
  /** @type {import("./match.js").Decision | null} */
  #advice = null;

  /** @param {(move: string) => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
  }

  /**
   * Draw a position, and let the user choose among the legal moves.
   * @param {Pick<import("./match.js").Position, "facts" | "grid">} position
   * @param {import("./board.js").Marks} marks
   * @param {Term[]} legal the moves on offer
   */
  show(position, marks, legal) {
    [this.#position, this.#marks, this.#legal] = [position, marks, legal];
    [this.#picked, this.#advice] = [[], null];
    this.#update();
  }

  /** Offer no move until the next position is shown. */
  withdraw() {
    this.show(this.#position, this.#marks, []);
  }

  /**
   * Show the computer's value of each move on the board.
   * @param {import("./match.js").Decision} advice
   */
  advise(advice) {
    this.#advice = advice;
    this.#draw();
  }

  /** The moves that begin with the squares picked so far. */
  get #candidates() {
    return this.#legal.filter((move) =>
      this.#picked.every((square, i) => String(move.squares[i]) === String(square)),
    );
  }

  /** Find the candidate moves whose next square is this one. @param {Square} square */
  #through(square) {
    const depth = this.#picked.length;
    return this.#candidates.filter(
      (move) => move.column === square[1] || String(move.squares[depth]) === String(square),
    );
  }

  /**
   * Add a clicked square to the move, and make the move once it is complete.
   * @param {Square} square
   */
  #pick(square) {
    if (!this.#through(square).length) this.#picked = [];
    const moves = this.#through(square);
    if (moves.length) this.#picked.push(square);
    const isWhole = moves.length === 1 && moves[0].squares.length <= this.#picked.length;
    if (isWhole) this.onMove(moves[0].text);
    else this.#update();
  }

  /** List as buttons the moves that no further click can tell apart, and redraw. */
  #update() {
    const depth = this.#picked.length;
    const columns = this.#legal.map((move) => move.column);
    /** @param {Term} move */
    const hasOwnColumn = ({ column }) =>
      column != null && columns.indexOf(column) === columns.lastIndexOf(column);
    const listed = this.#candidates.filter(
      (move) => move.squares.length <= depth && !hasOwnColumn(move),
    );
    refill(
      this.list,
      listed.map(({ text, label }) => button(label, () => this.onMove(text))),
    );
    this.#draw();
  }

  /**
   * Draw the board, marking the squares that can be clicked and the moves pointed at.
   * @param {Term[]} pointed
   */
  #draw(pointed = []) {
    const [depth, moves] = [this.#picked.length, this.#candidates];
    const values = this.#advice ? valuesOnSquares(this.#advice, moves, depth) : [];
    const open = moves.flatMap(({ squares, column }) =>
      column == null ? squares.slice(depth, depth + 1) : [/** @type {Square} */ ([0, column])],
    );
    const lit = [{ text: "", label: "", squares: this.#picked }, ...pointed];
    this.board.draw(this.#position, { ...this.#marks, open, lit, values });
  }
}
