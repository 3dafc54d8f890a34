// A proof as a tree that unfolds. It takes the list that `gofai.logic.Proof.steps()` gives.

import { h } from "./dom.js";
import { downloadButton } from "./download.js";

/** @typedef {{text: string, holds: boolean, reason: string, line: number | null, premises: number[]}} Step */

/**
 * Draw a proof. Premises appear only when a step is opened, as one fact may be used many times.
 * @param {Step[]} steps the conclusion first
 * @param {{open?: number, onStep?: (step: Step) => void}} [options] how many levels begin open,
 *   and a listener for the step under the pointer or the focus
 */
export function proofTree(steps, { open = 3, onStep } = {}) {
  /** @type {(number: number, depth: number) => HTMLElement} */
  const branch = (number, depth) => {
    const step = steps[number];
    const notice = () => onStep?.(step);
    const line = h(
      step.premises.length ? "summary" : "div",
      { class: step.premises.length === 0 && "leaf", onpointerenter: notice, onfocus: notice },
      h("span", { class: "claim" }, step.text),
      h("span", { class: "reason" }, ` ${step.reason}`),
    );
    line.classList.toggle("missing", !step.holds);
    if (!step.premises.length) return h("li", {}, line);
    const unfold = () => {
      if (!details.open || details.children.length > 1) return;
      details.append(
        h(
          "ul",
          {},
          step.premises.map((premise) => branch(premise, depth + 1)),
        ),
      );
    };
    const details = h("details", { open: depth < open, ontoggle: unfold }, line);
    unfold();
    return h("li", {}, details);
  };
  return h("ul", { class: "proof" }, branch(0, 0));
}

/** Make a button that downloads a proof. It is disabled until `offer` is given one. */
export function proofButton() {
  /** @type {Step[]} */
  let proof = [];
  const { element, opener } = downloadButton("proof", "figures/proof", () => ({
    steps: proof.map(({ text, reason, holds, premises }) => ({ text, reason, holds, premises })),
  }));
  /** @param {Step[] | null} [steps] */
  const offer = (steps) => {
    [proof, opener.disabled] = [steps ?? [], !steps];
  };
  offer();
  return { element, offer };
}
