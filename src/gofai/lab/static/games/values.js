// What a player thought each move worth.

import { button } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { numeral, plural } from "../shared/format.js";
import { panel, table } from "../shared/parts.js";
import { BoardView } from "./board.js";

/**
 * @typedef {import("./match.js").Decision} Decision
 * @typedef {import("./match.js").Term} Term
 * @typedef {{moves: Term[] | null, score: number, best: boolean, shortest: boolean,
 *   states: number}} Plan
 */

const MAX_ROWS = 100;

/**
 * Find each square with the value of the best move through it.
 * @param {Decision} decision
 * @param {Term[]} moves
 * @param {number} depth which of a move's squares to use; -1 is its last
 */
export function valuesOnSquares({ values, move: choice }, moves, depth) {
  const byText = new Map(moves.map((move) => [move.text, move]));
  const found = new Map();
  for (const { move, value } of values) {
    const { squares = [], column = null } = byText.get(move) ?? {};
    const square = column === null ? squares.at(depth) : [0, column];
    if (square && !found.has(`${square}`))
      found.set(`${square}`, { square, value, best: move === choice });
  }
  return [...found.values()];
}

export class Values {
  #board = new BoardView("The position that was judged");
  #summary = h("p", { class: "small muted" });
  #table = h("div", { class: "scroll grow worths" });
  element = panel("Move values", {}, this.#summary, this.#board.element, this.#table);

  /** @param {import("./match.js").Rules} rules */
  load(rules) {
    this.#board.load(rules);
    this.rules = rules;
  }

  /** Replace the board and the table with a message. @param {string} words */
  clear(words) {
    this.#board.element.hidden = true;
    fill(this.#summary, words);
    fill(this.#table);
  }

  /**
   * Show a puzzle's plan, and no more of it than is proven.
   * @param {Plan} plan
   * @param {() => void} watch
   */
  plan({ moves, score, best, shortest, states }, watch) {
    const work = `after examining ${plural(states, "state")}${best ? "" : ", when a limit stopped the search"}`;
    if (!moves) return this.clear(`No plan was found ${work}.${best ? " There is none." : ""}`);
    const proof = shortest
      ? "No plan scores more, and none as good is shorter."
      : "No plan scores more.";
    this.clear(
      `A plan of ${plural(moves.length, "move")} scores ${score}, ${work}. ${best ? proof : "A better one may exist."}`,
    );
    const steps = moves.map(({ label }) => h("li", {}, h("code", {}, label)));
    fill(this.#table, button("Watch the plan", watch, { class: "primary" }), h("ol", {}, steps));
  }

  /**
   * Show the value that a player gave each move. A hint is a decision made for the user.
   * @param {Decision} decision
   * @param {import("./match.js").Position} position
   * @param {boolean} isHint
   */
  show(decision, position, isHint) {
    const { role, player, move: choice, effort, values, depth, out_of_time } = decision;
    const legal = position.legal[this.rules?.roles.indexOf(role) ?? 0];
    const marks = { values: valuesOnSquares(decision, legal, -1) };
    /** Highlight a move on the small board. @param {string} text */
    const point = (text) =>
      this.#board.draw(position, { ...marks, lit: legal.filter((move) => move.text === text) });
    /** @param {string} text */
    const label = (text) => legal.find((move) => move.text === text)?.label ?? text;
    point(choice);
    this.#board.element.hidden = isHint || !position.grid || Boolean(this.rules?.hidden);
    const who = isHint ? `For you, ${player} would choose ` : `For ${role}, ${player} chose `;
    const work = [
      ` after examining ${plural(effort, "node")}`,
      /^minimax(?!.*depth=)/.test(player) ? ", added up over passes of growing depth. " : ". ",
      depth !== null && `Its last whole pass looked up to ${plural(depth, "step")} ahead. `,
      out_of_time && h("b", {}, "Its time ran out, so that count measures the clock. "),
      `A value that is not proven is its guess at the goal of ${role}.`,
    ];
    const rest = values.length < legal.length && " It has no exact value for the other moves.";
    fill(this.#summary, who, h("b", { class: "mono" }, label(choice)), work, rest);
    const rows = values
      .slice(0, MAX_ROWS)
      .map(({ move, value, visits, proven }) => [
        h("span", { class: "mono" }, label(move)),
        h("i", { class: "bar", style: { "--share": value / 100 } }),
        value.toFixed(1),
        proven ? "proven" : visits ? numeral(visits) : "",
      ]);
    fill(
      this.#table,
      table(["Move", "", "Value", "Visits"], rows, 2),
      values.length > MAX_ROWS &&
        h("p", { class: "small muted" }, `and ${numeral(values.length - MAX_ROWS)} more`),
    );
    for (const [i, row] of [...this.#table.querySelectorAll("tbody tr")].entries()) {
      row.classList.toggle("lit", values[i].move === choice);
      row.addEventListener("pointerenter", () => point(values[i].move));
    }
  }
}
