// Trying a task by hand, with each move judged against the optimum.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { plural } from "../shared/format.js";
import { shortcuts } from "../shared/keys.js";
import { badge } from "../shared/parts.js";
import { arranged } from "./columns.js";
import { moveText } from "./stage.js";

/**
 * @typedef {{scene: import("./stage.js").Scene, moves: string[][], made: number, needed: number[],
 *   hint: string[] | null, twice: string[], deadlocks: import("./table.js").Wait[][],
 *   refusal: string | null}} Attempt
 */

/**
 * Count how much longer a move makes the best finish.
 * @type {(attempt: Attempt, step: number) => number}
 */
const extraMoves = ({ needed }, step) => needed[step] + 1 - needed[step - 1];

export class Hand {
  /** All the moves, of which Python may not have judged the last. @type {string[][]} */
  #line = [];
  /** How many of them stand. The others have been taken back, and a click makes them again. */
  #made = 0;
  /** @type {Attempt | null} */
  #judged = null;
  #undo = button("Undo", () => this.keep(this.#line, this.#made - 1), { title: "Undo (U)" });
  #hint = button("Hint", () => this.#advise(), { title: "Hint (H)" });
  #again = button("Start again", () => this.keep(this.#line, 0));

  /** @param {import("./stage.js").Stage} stage @param {(moves: string, back: number) => void} onChange */
  constructor(stage, onChange) {
    this.stage = stage;
    this.onChange = onChange;
    const advice = h(
      "span",
      { class: "small muted" },
      "Drag a block, or click it and then its place.",
    );
    this.element = h("div", { class: "row" }, this.#undo, this.#hint, this.#again, advice);
    shortcuts(this.element, { u: () => this.#undo.click(), h: () => this.#hint.click() });
  }

  /** The moves that stand. */
  get moves() {
    return this.#line.slice(0, this.#made);
  }

  clear() {
    [this.#line, this.#made, this.#judged] = [[], 0, null];
  }

  /**
   * Store a list of moves, of which the first `made` are played and the rest undone.
   * @param {string[][]} line
   */
  keep(line, made = line.length) {
    [this.#line, this.#made, this.#judged] = [line, Math.max(0, made), null];
    this.onChange(line.map((move) => `(${move})`).join(""), line.length - this.#made);
  }

  /**
   * Draw the position after the user's moves, and rate each move against the optimum.
   * @param {Attempt} attempt
   */
  show(attempt) {
    const [{ stage }, { scene, moves, made, needed }] = [this, attempt];
    const [left, best] = [needed[made], needed[0]];
    const extra = made + left - best;
    const before = made && stage.table.columns.length ? stage.table.columns : stage.layouts[0];
    [this.#line, this.#made, this.#judged] = [moves, made, attempt];
    stage.show(arranged(scene.stacks, before));
    stage.table.mark({ placed: scene.placed, twice: [], current: [] });
    stage.say(...caption(attempt));
    const standing = `${extra ? `${extra} over` : "level with"} the optimum of ${best}`;
    stage.showSum(badge(standing, extra ? "warn" : "good"), {
      made,
      "still needed": left,
      "at best": made + left,
    });
    stage.list(
      moves,
      (step) =>
        extraMoves(attempt, step)
          ? badge(`+${extraMoves(attempt, step)}`, "bad")
          : badge("✓ best", "good"),
      (step) => this.keep(moves, step),
    );
    stage.light(made, { dimsLater: true });
    stage.deadlocks.list([], {
      otherwise: left ? "Look for them yourself, or ask for a hint." : "None is left.",
    });
    this.#undo.disabled = this.#again.disabled = made === 0;
    this.#hint.disabled = left === 0;
  }

  /** Show a best next move, and the deadlocks that remain. */
  #advise() {
    if (!this.#judged) return;
    const [{ stage }, { hint, twice, deadlocks, made }] = [this, this.#judged];
    if (!hint) return;
    const why = twice.includes(hint[0]) ? "That breaks a deadlock." : "That puts it in position.";
    stage.say(`Try ${moveText(hint)}.`, why);
    stage.table.mark({ current: [hint[0]], twice });
    stage.deadlocks.list(deadlocks, { areOfStart: made === 0 });
  }
}

/**
 * Describe the last move, as a bold lead and a comment on it.
 * @type {(attempt: Attempt) => [string, string]}
 */
function caption(attempt) {
  const { moves, made, needed, refusal } = attempt;
  const best = needed[0];
  if (refusal) return ["Stopped", `at ${refusal}.`];
  if (needed[made] === 0) {
    const judged = made === best ? "No plan is shorter." : `It can be done in ${best}.`;
    return [`Solved in ${plural(made, "move")}.`, judged];
  }
  if (made === 0) return ["Your turn.", `Can you reach the goal in ${plural(best, "move")}?`];
  const lost = extraMoves(attempt, made);
  const judged = lost ? `That costs ${plural(lost, "extra move")}.` : "No move was better.";
  return [`${moveText(moves[made - 1])}.`, judged];
}
