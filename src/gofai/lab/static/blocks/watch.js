// Watching the shortest plan.

import { h } from "../shared/dom.js";
import { badge } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { moveText } from "./stage.js";

/**
 * @typedef {{text: string, goal: string[][], scenes: import("./stage.js").Scene[],
 *   moves: string[][], verdict: string, twice: string[],
 *   deadlocks: import("./table.js").Wait[][]}} Plan
 */

/**
 * Tell whether a step leaves its block where it will stay.
 * @type {(plan: Plan, step: number) => boolean}
 */
const isFinal = (plan, step) => plan.scenes[step].placed.includes(plan.moves[step - 1][0]);

export class Watch {
  /** @type {Plan | null} */
  #plan = null;

  /** @param {import("./stage.js").Stage} stage @param {(step: number) => void} onPause */
  constructor(stage, onPause) {
    this.stage = stage;
    const pace = { speeds: [0.5, 1, 2, 4], speed: 1, onPause };
    this.playback = new Playback((step) => this.#draw(step), pace);
    this.element = this.playback.element;
  }

  /** The plan's moves up to the step on show. */
  get moves() {
    return this.#plan?.moves.slice(0, this.playback.position) ?? [];
  }

  /**
   * List a plan's moves and deadlocks, and pause at a step of it.
   * @param {Plan} plan
   * @param {number} step
   */
  show(plan, step) {
    const { stage, playback } = this;
    this.#plan = plan;
    stage.showSum(badge(plan.verdict, "good"), {
      "out of position": plan.goal.flat().length - plan.scenes[0].placed.length,
      [plan.twice.length === 1 ? "second move" : "second moves"]: plan.twice.length,
      "in all": plan.moves.length,
    });
    stage.list(
      plan.moves,
      (step) => !isFinal(plan, step) && h("span", { class: "fate small" }, "breaks a deadlock"),
      (step) => playback.go(step),
    );
    stage.deadlocks.list(plan.deadlocks);
    playback.load(plan.moves.length, step);
  }

  /** @param {number} step */
  #draw(step) {
    const [{ stage }, plan] = [this, this.#plan];
    if (!plan) return;
    const moved = this.moves.map(([what]) => what);
    const { placed } = plan.scenes[step];
    const twice = plan.twice.filter((block) => !placed.includes(block));
    stage.mover.release();
    stage.show(stage.layouts[step]);
    stage.table.mark({ placed, twice, current: moved.slice(-1) });
    stage.deadlocks.advance(moved);
    stage.say(...caption(plan, step));
    stage.light(step);
  }
}

/**
 * Describe a step of the plan, as a bold lead and the reason for it.
 * @type {(plan: Plan, step: number) => [string, string]}
 */
function caption(plan, step) {
  if (!plan.moves.length) return ["Nothing to do.", "The start is already the goal."];
  if (step === 0)
    return ["The start.", "Play the shortest plan, or move a block to try it yourself."];
  const lead = `${moveText(plan.moves[step - 1])}.`;
  if (step === plan.moves.length) return [lead, "That is the goal."];
  if (isFinal(plan, step)) return [lead, "It is in position, and never moves again."];
  return [lead, "No block can go to its place, so this one steps aside to break a deadlock."];
}
