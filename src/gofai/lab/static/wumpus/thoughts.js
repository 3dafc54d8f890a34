// One moment in words: what happened, what the percept added, and what the agent wants.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { figure } from "../shared/format.js";
import { badge } from "../shared/parts.js";
import { namesIn, sentence } from "./game.js";

/** @typedef {import("./game.js").Frame} Frame */

const SENSES = ["stench", "breeze", "glitter", "bump", "scream"];

/** @type {Record<string, [string, "good" | "warn" | "bad", string]>} */
const ENDINGS = {
  won: ["won", "good", "The agent has left the cave"],
  left: ["left", "warn", "The agent has left with no gold"],
  dead: ["died", "bad", "The agent is dead"],
  living: ["gave up", "warn", "These rules let nobody leave with no points, so the agent stops"],
};

/**
 * @param {Frame} frame
 * @param {string | undefined} action the one that led here
 * @param {boolean} isByHand
 */
export function happening({ events }, action, isByHand) {
  const lead = action ? `${isByHand ? "You" : "Agent"}: ${action}` : "The agent enters the cave.";
  return [h("b", {}, lead), " ", events.map(sentence).join(" ")];
}

/** Each sense, lit if it is felt. @param {Frame} frame */
export function senses({ percept }) {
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

/**
 * The new facts, each a button that asks for its proof.
 * @param {Frame} frame
 * @param {{ask: (question: string) => void, mark: (names: string[] | null) => void}} listeners
 */
export function additions({ told, derived }, { ask, mark }) {
  /** @param {string} fact */
  const chip = (fact) =>
    button(fact, () => ask(fact), {
      class: "chip",
      onpointerenter: () => mark(namesIn(fact)),
      onpointerleave: () => mark(null),
    });
  /** @type {(label: string, facts: string[]) => HTMLElement[]} */
  const row = (label, facts) =>
    facts.length ? [h("dt", {}, label), h("dd", {}, facts.map(chip))] : [];
  if (!told.length && !derived.length) return h("p", { class: "muted" }, "This adds no new fact.");
  return h("dl", { class: "facts" }, row("Told", told), row("Derived", derived));
}

/** The goal's name, or how the game ended. @param {Frame} frame */
export function goalBadge({ plan, state }) {
  const [word, tone] = ENDINGS[state.status];
  return plan ? badge(plan.goal, "warn") : badge(word, tone);
}

/** @param {Frame} frame */
export function intention({ plan, state }) {
  if (!plan) return h("p", {}, `${ENDINGS[state.status][2]}. The score is ${figure(state.score)}.`);
  const [next, ...later] = plan.actions;
  const rest = later.map((action) => `, ${action}`).join("");
  return [
    h("p", {}, sentence(plan.reason)),
    h("p", { class: "plan small muted", title: next + rest }, "Plan: ", h("b", {}, next), rest),
  ];
}
