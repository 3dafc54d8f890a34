// ASK: a question to the knowledge base, its answers and their proofs.

import { CaveView, pit, wumpus } from "../shared/cave.js";
import { button, iconButton } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { plural } from "../shared/format.js";
import { tile } from "../shared/grid.js";
import { badge } from "../shared/parts.js";
import { proofButton, proofTree } from "../shared/proof.js";
import { Task } from "../shared/task.js";
import { cellName, namesIn, squareNamed } from "./game.js";

/**
 * @typedef {import("./game.js").Proof} Proof
 * @typedef {{size: number[], pits: number[][], wumpus: number[] | null}} Witness
 * @typedef {{caves: Witness[], verdict: string | null, assumed: boolean, count: number,
 *   answers: Record<string, string>[], proofs: Proof[]}} Reply
 */

const EXAMPLE = "Safe(?x) & ~Visited(?x)";

/**
 * What entailment from the percepts can say.
 * @type {Record<string, [string, "good" | "warn" | "bad", string]>}
 */
const VERDICTS = {
  yes: ["Entailed", "good", "It holds in every cave that fits the percepts."],
  no: ["False", "bad", "It fails in every cave that fits the percepts."],
  unknown: ["Unknown", "warn", "It holds in some caves that fit the percepts, and not in others."],
  contradiction: ["Contradiction", "bad", "No cave fits the percepts."],
};

/**
 * State a reply's verdict, as badges and words.
 * @param {Reply} reply
 * @param {string} values the answers in words
 */
function conclusion({ verdict, assumed, count }, values) {
  if (verdict) return [badge(VERDICTS[verdict][0], VERDICTS[verdict][1]), VERDICTS[verdict][2]];
  if (!count)
    return [badge("Not proven", "bad"), "which is not to say false. This is what is missing:"];
  const word = values ? plural(count, "answer") : assumed ? "Assumed" : "Proven";
  const basis = assumed && badge("by negation as failure", "warn");
  return [badge(word, assumed ? "warn" : "good"), basis, h("code", {}, values)];
}

/**
 * Draw a cave that fits the percepts.
 * @type {(cave: Witness, caption: string, asked: string[]) => HTMLElement}
 */
function witness({ size, pits, wumpus: wumpusAt }, caption, asked) {
  const view = new CaveView(`${caption}. Pits: ${pits.map(cellName).join(", ") || "none"}.`);
  view.resize(size);
  view.draw(
    pit((outline) => view.repeated(outline, pits)),
    wumpusAt && view.at(wumpusAt, wumpus()),
    asked.map((name) => view.at(squareNamed(name), tile({ class: "marked" }))),
  );
  return h("figure", {}, view.element, h("figcaption", { class: "small muted" }, caption));
}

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
  #saving = proofButton();
  /** The squares that the reply is about. @type {string[]} */
  #subject = [];
  /** The question that was last asked, which may differ from what is being typed. */
  #asked = "";

  /**
   * @param {(question: string) => void} onAsk
   * @param {(names: string[]) => void} onMark receives the squares to outline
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
    const form = h(
      "div",
      { class: "row" },
      this.#input,
      button("Ask", submit),
      clear,
      this.#saving.element,
    );
    this.element = h("div", { class: "inquiry grow" }, form, this.task.element, this.#reply);
  }

  /** Put a question in the box, replacing what is being typed. @param {string} question */
  set(question) {
    this.#input.value = this.#asked = question;
  }

  /**
   * Show the set-up's question if it is new, and otherwise keep what is being typed.
   * @param {string} question
   */
  follow(question) {
    if (question !== this.#asked) this.set(question);
  }

  /** Outline some squares, or with null those of the reply again. @param {string[] | null} names */
  mark(names) {
    this.onMark(names ?? this.#subject);
  }

  /**
   * Show the proof behind the goal, for when there is no question.
   * @param {import("./game.js").Plan | null} plan
   */
  explain(plan) {
    this.task.cancelAndClear();
    this.#saving.offer(plan?.proof);
    const basis = plan?.proof ? "this proof" : "chances, not on a proof";
    const lead = plan ? `The goal rests on ${basis}.` : "Click a square, or type a question.";
    this.#show(
      [],
      h("p", { class: "small muted" }, lead),
      plan?.proof && this.#tree(plan.proof, 3),
    );
  }

  /**
   * Ask the knowledge base, and show the answers with their proofs or example caves.
   * @param {string} question
   * @param {{moves: string[]}} game the request that plays the game so far
   * @param {boolean} queue see `Task`
   */
  async ask(question, game, queue) {
    this.onMark([]);
    const result = await this.task.run("wumpus/ask", { ...game, question }, { queue });
    if (!result) return;
    /** @type {Reply} */
    const { count, answers, proofs, caves } = result;
    this.#saving.offer(proofs[0]);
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
      caves.length
        ? h(
            "div",
            { class: "witnesses" },
            caves.map((cave, i) =>
              witness(cave, ["True here", "False here"][i], namesIn(question)),
            ),
          )
        : proofs.map((proof, i) => this.#tree(proof, i === 0 ? depth : 0)),
      count > proofs.length &&
        h("p", { class: "small muted" }, `The first ${proofs.length} proofs are shown.`),
    );
  }

  /**
   * Draw a proof with `open` levels unfolded. Pointing at a step outlines its squares.
   * @param {Proof} proof
   * @param {number} open
   */
  #tree(proof, open) {
    const onStep = (/** @type {Proof[0]} */ step) =>
      this.mark(namesIn(`${step.text} ${step.reason}`));
    return proofTree(proof, { open, onStep });
  }

  /**
   * Show a reply, and outline the squares that `subject` names.
   * @param {string[]} subject
   * @param {import("../shared/dom.js").Child[]} parts
   */
  #show(subject, ...parts) {
    this.#subject = subject;
    fill(this.#reply, ...parts);
    this.mark(null);
  }
}
