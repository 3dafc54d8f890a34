// One moment in words: what happened, what the percept added, and what the agent wants.

import { button } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { numeral } from "../shared/format.js";
import { badge, panel } from "../shared/parts.js";
import { namesIn, sentence } from "./game.js";

/** @typedef {import("./game.js").Frame} Frame */

const SENSES = ["stench", "breeze", "glitter", "bump", "scream"];

/** By the last status. @type {Record<string, [string, "good" | "warn" | "bad", string]>} */
const ENDINGS = {
  won: ["won", "good", "The agent has left the cave"],
  left: ["left", "warn", "The agent has left with no gold"],
  dead: ["died", "bad", "The agent is dead"],
  living: ["gave up", "warn", "These rules let nobody leave with no points, so the agent stops"],
};

export class Thoughts {
  #senses = h("div", { class: "senses" });
  #facts = h("div", { class: "scroll" });
  #goal = h("span");
  #intention = h("div");
  panels = [
    panel("Percept", { class: "percept", tools: this.#senses }, this.#facts),
    panel("Goal", { class: "goal", tools: this.#goal }, this.#intention),
  ];

  /**
   * @param {(question: string) => void} onAsk
   * @param {(names: string[] | null) => void} onPoint receives the squares of a fact pointed at
   */
  constructor(onAsk, onPoint) {
    this.onAsk = onAsk;
    this.onPoint = onPoint;
  }

  /** Show a step's percept, the facts that it added, and the agent's goal. @param {Frame} frame */
  draw(frame) {
    const rows = Object.entries(frame.learned).map(([source, facts]) => [
      h("dt", {}, source),
      h(
        "dd",
        {},
        facts.map((fact) => this.#chip(fact)),
      ),
    ]);
    const nothing = h(
      "p",
      { class: "muted" },
      frame.plan ? "This percept adds no new fact." : "The game is over.",
    );
    const [word, tone] = ENDINGS[frame.state.status];
    fill(this.#senses, senses(frame));
    fill(this.#facts, rows.length ? h("dl", { class: "facts" }, rows) : nothing);
    fill(this.#goal, frame.plan ? badge(frame.plan.goal, "warn") : badge(word, tone));
    fill(this.#intention, intention(frame));
  }

  /** Draw a fact, as a button that asks for its proof. @param {string} fact */
  #chip(fact) {
    return button(fact, () => this.onAsk(fact), {
      class: "chip",
      onpointerenter: () => this.onPoint(namesIn(fact)),
      onpointerleave: () => this.onPoint(null),
    });
  }
}

/**
 * Say who took which action, and what came of it.
 * @param {Frame} frame
 * @param {string | undefined} action the one that led here
 * @param {boolean} isByHand
 */
export function happening({ events }, action, isByHand) {
  const lead = action ? `${isByHand ? "You" : "Agent"}: ${action}` : "The agent enters the cave.";
  return [h("b", {}, lead), " ", events.map(sentence).join(" ")];
}

/** Draw each sense, lit if it is felt. @param {Frame} frame */
function senses({ percept }) {
  const felt = percept.clink === null ? SENSES : [...SENSES, "clink"];
  return felt.map((sense) =>
    h(
      "span",
      { class: percept[sense] ? "sense felt" : "sense" },
      !percept[sense] && h("span", { class: "unseen" }, "no "),
      sense,
    ),
  );
}

/** Describe the agent's reason and plan, or how the game ended. @param {Frame} frame */
function intention({ plan, state }) {
  if (!plan)
    return h("p", {}, `${ENDINGS[state.status][2]}. The score is ${numeral(state.score)}.`);
  const [next, ...later] = plan.actions;
  const rest = later.map((action) => `, ${action}`).join("");
  return [
    h("p", {}, sentence(plan.reason)),
    h("p", { class: "plan small muted", title: next + rest }, "Plan: ", h("b", {}, next), rest),
  ];
}
