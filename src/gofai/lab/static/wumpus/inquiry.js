// ASK: a question to the knowledge base, its answers and their proofs.

import { button, iconButton } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { capitalised, plural } from "../shared/format.js";
import { badge } from "../shared/parts.js";
import { proofTree } from "../shared/proof.js";
import { Task } from "../shared/task.js";
import { namesIn } from "./game.js";

/**
 * @typedef {import("./game.js").Proof} Proof
 * @typedef {{verdict: string | null, assumed: boolean, count: number,
 *   answers: Record<string, string>[], proofs: Proof[]}} Reply
 */

const EXAMPLE = "Safe(?x) & ~Visited(?x)";

/** What entailment from the percepts can say. @type {Record<string, [string, "good" | "warn" | "bad", string]>} */
const VERDICTS = {
  yes: ["Entailed", "good", "It holds in every cave that fits the percepts."],
  no: ["False", "bad", "It fails in every cave that fits the percepts."],
  unknown: ["Unknown", "warn", "It holds in some caves that fit the percepts, and not in others."],
  contradiction: ["Contradiction", "bad", "No cave fits the percepts."],
};

/** @param {Reply} reply @param {string} values the answers in words */
function conclusion({ verdict, assumed, count }, values) {
  if (verdict) return [badge(VERDICTS[verdict][0], VERDICTS[verdict][1]), VERDICTS[verdict][2]];
  if (!count)
    return [badge("Not proven", "bad"), "which is not to say false. This is what is missing:"];
  const word = values ? plural(count, "answer") : assumed ? "Assumed" : "Proven";
  const basis = assumed && badge("by negation as failure", "warn");
  return [badge(word, assumed ? "warn" : "good"), basis, h("code", {}, values)];
}

/** One of the two caves that leave a question open, or what they share. @param {Proof[0]} step */
const world = ({ reason, text }) =>
  h("p", { class: "small" }, h("b", {}, `${capitalised(reason)}: `), h("code", {}, text));

export class Inquiry {
  #reply = h("div", { class: "reply scroll grow", onpointerleave: () => this.mark(null) });
  #input = h("input", {
    class: "mono grow",
    "aria-label": "Question",
    placeholder: EXAMPLE,
    spellcheck: "false",
    autocomplete: "off",
    maxlength: 1000,
  });
  /** The squares that the reply is about. @type {string[]} */
  #subject = [];

  /**
   * @param {(question: string) => void} onAsk
   * @param {(names: string[]) => void} onMark hears which squares to outline
   */
  constructor(onAsk, onMark) {
    this.task = new Task(() => submit());
    this.task.drawnIn(this.#reply);
    this.onMark = onMark;
    const submit = () => onAsk(this.#input.value.trim() || EXAMPLE);
    this.#input.onkeydown = (event) => {
      if (event.key === "Enter") submit();
      if (event.key === "Escape") onAsk("");
    };
    const clear = iconButton("close", "Clear the question (Escape)", () => onAsk(""));
    const form = h("div", { class: "row" }, this.#input, button("Ask", submit), clear);
    this.element = h("div", { class: "inquiry grow" }, form, this.task.element, this.#reply);
  }

  /** @param {string} question */
  set(question) {
    this.#input.value = question;
  }

  /** Outline some squares, or with null those of the reply again. @param {string[] | null} names */
  mark(names) {
    this.onMark(names ?? this.#subject);
  }

  /**
   * With no question, show the proof behind the goal.
   * @param {import("./game.js").Plan | null} plan
   */
  explain(plan) {
    this.task.dismiss();
    const basis = plan?.proof ? "this proof" : "chances, not on a proof";
    const lead = plan ? `The goal rests on ${basis}.` : "Click a square, or type a question.";
    this.#show(
      [],
      h("p", { class: "small muted" }, lead),
      plan?.proof && this.#tree(plan.proof, 3),
    );
  }

  /** @param {string} question @param {{moves: string[]}} game the request that plays the game so far */
  async ask(question, game) {
    this.onMark([]);
    const result = await this.task.run("wumpus/ask", { ...game, question });
    if (!result) return;
    /** @type {Reply} */
    const { count, answers, proofs } = result;
    const rows = answers.map((row) =>
      Object.entries(row)
        .map(([variable, value]) => `${variable} = ${value}`)
        .join(", "),
    );
    const values = rows.join("; ") + (count > rows.length ? "; …" : "");
    const depth = count ? 3 : 2; // What is missing branches more widely than what holds.
    const verdict = conclusion(result, values);
    this.#show(
      namesIn(`${question} ${values}`),
      h(
        "p",
        { class: "verdict small" },
        h("span", { class: "muted" }, `Step ${game.moves.length}: `),
        verdict,
      ),
      result.verdict === "unknown"
        ? proofs[0].slice(1).map(world)
        : proofs.map((proof, i) => this.#tree(proof, i === 0 ? depth : 0)),
      count > proofs.length &&
        h("p", { class: "small muted" }, `The first ${proofs.length} proofs are shown.`),
    );
  }

  /** @param {Proof} proof @param {number} open */
  #tree(proof, open) {
    const onStep = (/** @type {Proof[0]} */ step) =>
      this.mark(namesIn(`${step.text} ${step.reason}`));
    return proofTree(proof, { open, onStep });
  }

  /** @param {string[]} subject @param {import("../shared/dom.js").Child[]} parts */
  #show(subject, ...parts) {
    this.#subject = subject;
    fill(this.#reply, ...parts);
    this.mark(null);
  }
}
