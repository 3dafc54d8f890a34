// Trying a task by hand, with each move judged against the optimum.

import { button } from "../shared/controls.js";
import { h, isLive, isShortcut } from "../shared/dom.js";
import { plural } from "../shared/format.js";
import { badge } from "../shared/parts.js";
import { arranged } from "./columns.js";
import { said } from "./stage.js";

/**
 * @typedef {{scene: import("./stage.js").Scene, moves: string[][], needed: number[],
 *   hint: string[] | null, twice: string[], deadlocks: import("./table.js").Wait[][],
 *   refusal: string | null}} Attempt
 */

/**
 * How much longer a move makes the best finish.
 * @type {(attempt: Attempt, step: number) => number}
 */
const waste = ({ needed }, step) => needed[step] + 1 - needed[step - 1];

export class Hand {
  /** The moves so far, of which the server may not have judged the last. @type {string[][]} */
  moves = [];
  /** @type {Attempt | null} */
  #judged = null;
  #undo = button("Undo", () => this.keep(this.moves.slice(0, -1)), { title: "Undo (U)" });
  #hint = button("Hint", () => this.#advise(), { title: "Hint (H)" });
  #again = button("Start again", () => this.keep([]));

  /** @param {import("./stage.js").Stage} stage @param {(moves: string) => void} onChange */
  constructor(stage, onChange) {
    this.stage = stage;
    this.onChange = onChange;
    const advice = h(
      "span",
      { class: "small muted" },
      "Drag a block, or click it and then its place.",
    );
    this.element = h("div", { class: "row" }, this.#undo, this.#hint, this.#again, advice);
    addEventListener("keydown", (event) => {
      if (!isLive(this.element) || !isShortcut(event)) return;
      ({ u: this.#undo, h: this.#hint })[event.key.toLowerCase()]?.click();
    });
  }

  /** Make these the moves so far. @param {string[][]} moves */
  keep(moves) {
    [this.moves, this.#judged] = [moves, null];
    this.onChange(moves.map((move) => `(${move})`).join(""));
  }

  /** @param {Attempt} attempt */
  show(attempt) {
    const [{ stage }, { scene, moves, needed }] = [this, attempt];
    const [made, left, best] = [moves.length, needed[moves.length], needed[0]];
    const extra = made + left - best;
    const before = made && stage.table.columns.length ? stage.table.columns : stage.layouts[0];
    [this.moves, this.#judged] = [moves, attempt];
    stage.show(arranged(scene.stacks, before));
    stage.table.mark({ placed: scene.placed, twice: [], current: [] });
    stage.say(...caption(attempt));
    const standing = `${extra ? `${extra} over` : "level with"} the optimum of ${best}`;
    stage.reckon(badge(standing, extra ? "warn" : "good"), {
      made,
      "still needed": left,
      "at best": made + left,
    });
    stage.list(
      moves,
      (step) =>
        waste(attempt, step) ? badge(`+${waste(attempt, step)}`, "bad") : badge("✓ best", "good"),
      (step) => this.keep(moves.slice(0, step)),
    );
    stage.light(made);
    stage.reasons.list([], left ? "Look for them yourself, or ask for a hint." : "None is left.");
    this.#undo.disabled = this.#again.disabled = made === 0;
    this.#hint.disabled = left === 0;
  }

  #advise() {
    if (!this.#judged) return;
    const [{ stage }, { hint, twice, deadlocks }] = [this, this.#judged];
    if (!hint) return;
    const why = twice.includes(hint[0]) ? "That breaks a deadlock." : "That puts it in position.";
    stage.say(`Try ${said(hint)}.`, why);
    stage.table.mark({ current: [hint[0]], twice });
    stage.reasons.list(deadlocks);
  }
}

/** @type {(attempt: Attempt) => [string, string]} */
function caption(attempt) {
  const { moves, needed, refusal } = attempt;
  const [made, best] = [moves.length, needed[0]];
  if (refusal) return ["Stopped", `at ${refusal}.`];
  if (needed[made] === 0) {
    const judged = made === best ? "No plan is shorter." : `It can be done in ${best}.`;
    return [`Solved in ${plural(made, "move")}.`, judged];
  }
  if (made === 0) return ["Your turn.", `Can you reach the goal in ${plural(best, "move")}?`];
  const lost = waste(attempt, made);
  const judged = lost ? `That costs ${plural(lost, "extra move")}.` : "No move was better.";
  return [`${said(moves[made - 1])}.`, judged];
}
