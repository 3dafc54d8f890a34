// The agent on a board. It outlives each drawing, so it can glide and turn from one to the next.

import { agent } from "../shared/cave.js";
import { s, set } from "../shared/dom.js";
import { centre } from "../shared/grid.js";

export class Token {
  #element = s("g", { visibility: "hidden" }, agent("E"));
  #turns = 0; // Quarter turns clockwise from east. Not wrapped, so no turn goes the long way.

  /** @param {import("../shared/cave.js").CaveView} view */
  constructor(view) {
    this.view = view;
    view.grid.svg.append(this.#element);
  }

  /** @param {import("./game.js").State} state */
  show({ square, facing, status }) {
    this.#turns += (("ESWN".indexOf(facing) - this.#turns + 1) & 3) - 1;
    const [x, y] = centre(this.view.cell(square));
    const size = status === "dead" ? 0.6 : 0.9;
    const transform = `translate(${x}px, ${y}px) rotate(${90 * this.#turns}deg) scale(${size})`;
    set(this.#element, { class: `layer token ${status}`, visibility: null, style: { transform } });
  }
}
