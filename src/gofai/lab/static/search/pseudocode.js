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

  /** @param {import("./run.js").Algorithm} algorithm */
  load({ lines }) {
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

  /** @param {import("./run.js").Moment} moment */
  highlight({ step }) {
    const { node, line } = this.selection.subject;
    const handled = node?.steps.filter(({ time }) => time <= step.time).map((own) => own.line) ?? [
      line,
    ];
    for (const [i, item] of [...this.element.children].entries()) {
      item.classList.toggle("lit", i === step.line);
      item.classList.toggle("selected", handled.includes(i));
      item.ariaCurrent = i === step.line ? "step" : null;
    }
  }
}
