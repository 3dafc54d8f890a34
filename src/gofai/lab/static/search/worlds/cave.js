// A cave with a search on it, and the editing of a cave.

import { agent, CaveView, gold, small } from "../../shared/cave.js";
import { s } from "../../shared/dom.js";
import { tile } from "../../shared/grid.js";
import { markShape } from "../marks.js";
import { shading } from "./overlay.js";

/** @typedef {import("../../shared/cave.js").Cave} Cave */

/** @param {string} place */
const squareOf = (place) => place.split(",").map(Number);

/**
 * The cave after a click: a pit is dug or filled, or the wumpus or the gold is moved.
 * @type {(cave: Cave, thing: string, place: string) => Cave}
 */
export function edited(cave, thing, place) {
  if (thing !== "pit") return { ...cave, [thing]: squareOf(place) };
  const others = cave.pits.filter((pit) => `${pit}` !== place);
  return {
    ...cave,
    pits: others.length < cave.pits.length ? others : [...others, squareOf(place)],
  };
}

export class CaveWorld {
  /** @type {Cave | null} */
  cave = null;

  /** @param {import("./overlay.js").Listeners} listeners */
  constructor({ onHover, onPick }) {
    this.view = new CaveView("The cave. Arrow keys move, and Enter uses the tool.", {
      onHover: (square) => onHover(square && `${square}`),
      onPick: (square) => onPick(`${square}`),
    });
    this.element = this.view.element;
  }

  /** @param {Cave} cave */
  load(cave) {
    this.cave = cave;
    this.view.resize(cave.size);
  }

  /** @param {import("./overlay.js").Overlay} overlay */
  draw(overlay) {
    if (!this.cave) return;
    const { view } = this;
    const { heat, frontier, path, lit } = overlay;
    /** @type {(place: string, ...children: import("../../shared/dom.js").Child[]) => SVGElement} */
    const on = (place, ...children) => view.at(squareOf(place), ...children);
    const shade = shading(overlay);
    const here = path.at(-1) ?? { place: "1,1", detail: {} };
    const { facing, has_gold, wumpus_alive } = here.detail;
    const size = Math.min(34, 12 + 2 * Math.max(view.grid.rows, view.grid.columns));
    const count = { class: "count", x: -42, y: -44 + size / 2, "font-size": size };
    view.draw(
      [...heat.keys()].map((place) => on(place, tile({ fill: shade(place) }))),
      view.things(this.cave, { wumpusAlive: wumpus_alive, goldTaken: has_gold }),
      has_gold && view.at(this.cave.gold, s("g", { opacity: 0.55 }, gold())),
      view.trail(path.map((state) => squareOf(state.place))),
      [...heat].map(([place, n]) => on(place, s("text", { ...count, "data-count": place }, n))),
      [...frontier].map((place) => on(place, small(markShape("frontier"), size / 26, 32, -32))),
      [...lit].map((place) => on(place, tile({ class: "cursor" }))),
      on(here.place, small(agent(facing), 0.85), has_gold && small(gold(), 0.55, 26, 30)),
    );
  }
}
