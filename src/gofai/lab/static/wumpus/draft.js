// A text that a person may put in place of the usual one: the cave, or the agent's rules.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { Editor } from "../shared/editor.js";

export class Draft {
  /**
   * @param {string} label
   * @param {string} advice
   * @param {(text: string) => void} onChange hears "" for the usual text
   * @param {() => void} reveal brings the draft into view
   */
  constructor(label, advice, onChange, reveal) {
    this.editor = new Editor(label, onChange, reveal);
    const reset = button("Reset", () => onChange(""));
    const foot = h(
      "div",
      { class: "row small muted" },
      h("span", { class: "grow" }, advice),
      reset,
    );
    this.element = h("div", { class: "draft", hidden: true }, this.editor.element, foot);
  }
}
