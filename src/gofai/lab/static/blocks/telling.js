// Plans, attempts and deadlocks in words.

import { button } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { plural } from "../shared/format.js";
import { GROUND } from "./columns.js";

/** @typedef {import("./table.js").Wait} Wait */
/** @typedef {{stacks: import("./columns.js").Stacks, placed: string[]}} Scene */
/**
 * What lab/api/blocks.py sends.
 * @typedef {{text: string, goal: string[][], scenes: Scene[], moves: string[][], verdict: string,
 *   twice: string[], deadlocks: Wait[][]}} Plan
 * @typedef {{scene: Scene, moves: string[][], needed: number[], hint: string[] | null,
 *   twice: string[], deadlocks: Wait[][], refusal: string | null}} Attempt
 */

/** @param {string[]} move */
export const said = ([what, where]) => `${what} onto ${where === GROUND ? "the ground" : where}`;

/** @type {(lead: string, rest: string) => (HTMLElement | string)[]} */
export const caption = (lead, rest) => [h("b", {}, lead), " ", rest];

/** Whether a step leaves its block where it will stay. @type {(plan: Plan, step: number) => boolean} */
export const isFinal = (plan, step) => plan.scenes[step].placed.includes(plan.moves[step - 1][0]);

/** @param {Plan} plan @param {number} step */
export function planCaption(plan, step) {
  if (!plan.moves.length) return caption("Nothing to do.", "The start is already the goal.");
  if (step === 0)
    return caption("The start.", "Play the shortest plan, or move a block to try it yourself.");
  const move = plan.moves[step - 1];
  const aside = "No block can go to its place, so this one steps aside to break a deadlock.";
  const final =
    step === plan.moves.length ? "That is the goal." : "It is in position, and never moves again.";
  return caption(`${said(move)}.`, isFinal(plan, step) ? final : aside);
}

/** How much longer a move makes the best finish. @type {(attempt: Attempt, step: number) => number} */
export const waste = ({ needed }, step) => needed[step] + 1 - needed[step - 1];

/** @param {Attempt} attempt */
export function attemptCaption(attempt) {
  const { moves, needed, refusal } = attempt;
  const [made, best] = [moves.length, needed[0]];
  if (refusal) return caption("Stopped", `at ${refusal}.`);
  if (needed[made] === 0) {
    const judged = made === best ? "No plan is shorter." : `It can be done in ${best}.`;
    return caption(`Solved in ${plural(made, "move")}.`, judged);
  }
  if (made === 0)
    return caption("Your turn.", `Can you reach the goal in ${plural(best, "move")}?`);
  const lost = waste(attempt, made);
  const judged = lost ? `That costs ${plural(lost, "extra move")}.` : "No move was better.";
  return caption(`${said(moves[made - 1])}.`, judged);
}

/** A sum, with a word under each figure. @param {[number, string][]} terms the total last */
export function sum(terms) {
  const parts = terms.map(([value, label], i) => [
    i > 0 && h("span", { class: "sign" }, i === terms.length - 1 ? "=" : "+"),
    h("span", { "data-term": label }, h("b", {}, value), label),
  ]);
  return h("div", { class: "sum" }, parts);
}

/**
 * @param {string[][]} moves
 * @param {(step: number) => import("../shared/dom.js").Child} note what stands beside a move
 * @param {(step: number) => void} onPick
 */
export function moveRows(moves, note, onPick) {
  return moves.map((move, i) => {
    const words = [h("span", { class: "number" }, i + 1), h("span", { class: "grow" }, said(move))];
    return fill(
      button("", () => onPick(i + 1), { class: "entry" }),
      words,
      note(i + 1),
    );
  });
}

/** @param {Wait[][]} deadlocks @param {(deadlock: Wait[] | null) => void} onPoint */
export function deadlockCards(deadlocks, onPoint) {
  return deadlocks.map((waits) => {
    const [point, leave] = [() => onPoint(waits), () => onPoint(null)];
    const ring = [...waits, waits[0]].map((wait) => wait.block).join(" → ");
    return h(
      "div",
      {
        class: "deadlock",
        tabindex: 0,
        onpointerenter: point,
        onfocus: point,
        onpointerleave: leave,
        onblur: leave,
      },
      h(
        "div",
        { class: "row" },
        h("b", { class: "grow" }, ring),
        h("span", { class: "fate small" }, `${waits[0].block} moves twice`),
      ),
      waits.map((wait) => h("p", { class: "small" }, `${wait.text}.`)),
    );
  });
}
