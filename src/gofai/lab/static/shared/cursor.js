// The cursor on a board's cells, which the pointer and the arrow keys move.

import { fill, s } from "./dom.js";
import { ARROWS } from "./keys.js";

/**
 * @typedef {[number, number]} Cell a row and a column
 * @typedef {object} Board
 * @property {(cell: Cell) => boolean} has whether a cell is on the board
 * @property {(cell: Cell) => import("./dom.js").Child} outline draws the cursor around a cell
 * @property {(cell: Cell) => void} onPick
 * @property {(cell: Cell | null) => void} onHover
 */

export class Cursor {
  layer = s("g", { class: "layer" });
  /** @type {Cell | null} */
  cell = null;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** Draw the cursor on a cell, or with null hide it. @param {Cell | null} cell */
  show(cell) {
    this.cell = cell;
    fill(this.layer, cell && this.board.outline(cell));
  }

  /** Move the cursor as `show` does, and call `onHover`. @param {Cell | null} cell */
  point(cell) {
    if (!cell && !this.cell) return;
    this.show(cell);
    this.board.onHover(cell);
  }

  /**
   * Handle a key: the arrows move the cursor, Enter picks its cell, and a digit is typed into it.
   * @param {KeyboardEvent} event
   * @param {(cell: Cell, digit: number) => void} [onDigit]
   */
  press(event, onDigit) {
    if (!this.cell || event.ctrlKey || event.metaKey || event.altKey) return;
    const [[row, column], step] = [this.cell, ARROWS[event.key]];
    if (step) {
      /** @type {Cell} */
      const next = [row + step[0], column + step[1]];
      if (this.board.has(next)) this.point(next);
    } else if (event.key === "Enter") this.board.onPick(this.cell);
    else if (onDigit && /^\d$/.test(event.key)) onDigit(this.cell, Number(event.key));
    else return;
    event.preventDefault();
  }
}
