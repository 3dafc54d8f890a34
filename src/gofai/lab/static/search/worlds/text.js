// A state in its own words, for a reader's problem that is too large to draw as a graph.

import { fill, h } from "../../shared/dom.js";

export class TextWorld {
  element = h("pre", { class: "scroll grow state", "aria-label": "The state" });
  #initial = "";

  /** @param {{initial: string}} drawing */
  load({ initial }) {
    this.#initial = initial;
  }

  /** @param {import("./overlay.js").Overlay} overlay */
  draw({ path }) {
    fill(this.element, path.at(-1)?.text ?? this.#initial);
  }
}
