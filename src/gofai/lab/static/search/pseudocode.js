// The algorithm in words, with its running line lit and each line marked with the nodes it makes.

import { fill, h } from "../shared/dom.js";
import { markIcon } from "./marks.js";
import { MARK_AFTER } from "./run.js";

export class Pseudocode {
  element = h("ol", { class: "code" });

  /** @param {import("./selection.js").Selection} selection */
  constructor(selection) {
    this.selection = selection;
  }

  /** @param {import("./run.js").Algorithm["lines"]} lines */
  load(lines) {
    const items = lines.map(({ text, kinds: [kind] }, line) =>
      h(
        "li",
        kind ? this.selection.handlers(() => ({ line })) : {},
        h("span", {}, kind && markIcon(MARK_AFTER[kind])),
        text,
      ),
    );
    fill(this.element, items);
  }

  /** @param {import("./run.js").Run} run @param {import("./run.js").Moment} moment */
  highlight({ nodes }, { step }) {
    const { line } = this.selection.subject;
    const selected = line === undefined ? this.selection.among(nodes, step.time) : [];
    const steps = selected.flatMap((node) => node.steps).filter(({ time }) => time <= step.time);
    const handled = new Set([line, ...steps.map((own) => own.line)]);
    for (const [i, item] of [...this.element.children].entries()) {
      item.classList.toggle("lit", i === step.line);
      item.classList.toggle("selected", handled.has(i));
      item.ariaCurrent = i === step.line ? "step" : null;
    }
  }
}
