// Part of a drawing that is changed rather than redrawn, since one step alters few squares.

import { s } from "../../shared/dom.js";

export class Layer {
  element = s("g");
  /** @type {Map<string, {value: unknown, drawing: SVGElement}>} */
  #shown = new Map();

  /**
   * Show a value at each place. Only a value that has changed is drawn.
   * @template Value
   * @param {Map<string, Value>} values
   * @param {(place: string, value: Value) => SVGElement} draw
   */
  show(values, draw) {
    for (const [place, { value, drawing }] of this.#shown) {
      if (values.get(place) === value) continue;
      drawing.remove();
      this.#shown.delete(place);
    }
    for (const [place, value] of values) {
      if (this.#shown.has(place)) continue;
      this.#shown.set(place, { value, drawing: this.element.appendChild(draw(place, value)) });
    }
  }
}
