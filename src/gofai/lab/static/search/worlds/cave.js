// A cave with a search on it, and the editing of a cave.

import { agent, CaveView, gold, small } from "../../shared/cave.js";
import { fill, s } from "../../shared/dom.js";
import { tile, tileAt } from "../../shared/grid.js";
import { markShape } from "../marks.js";
import { Layer } from "./layer.js";
import { shading } from "./overlay.js";

/** @typedef {import("../../shared/cave.js").Cave} Cave */

const LARGEST_NUMBERED = 16; // In a larger cave the counts could not be read; pointing gives them.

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

/** From the bottom up. */
const layers = () => ({
  floor: new Layer(),
  things: new Layer(),
  counts: new Layer(),
  rings: new Layer(),
});

export class CaveWorld {
  /** @type {Cave | null} */
  cave = null;
  #layers = layers();
  #front = s("g");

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
    this.#layers = layers();
    this.view.draw(
      Object.values(this.#layers).map((layer) => layer.element),
      this.#front,
    );
  }

  /** @param {import("./overlay.js").Overlay} overlay */
  draw(overlay) {
    const { view, cave } = this;
    if (!cave) return;
    const { heat, frontier, path, lit } = overlay;
    /** @type {(place: string, ...children: import("../../shared/dom.js").Child[]) => SVGElement} */
    const on = (place, ...children) => view.at(squareOf(place), ...children);
    const here = path.at(-1) ?? { place: "1,1", detail: {} };
    const { facing, has_gold: goldTaken, wumpus_alive: wumpusAlive } = here.detail;
    const side = Math.max(view.grid.rows, view.grid.columns);
    const size = Math.min(40, 12 + 2 * side);
    const count = { class: "count", x: -42, y: -44 + size / 2, "font-size": size };
    const shade = shading(overlay);

    const { floor, things, counts, rings } = this.#layers;
    floor.show(new Map([...heat.keys()].map((place) => [place, shade(place)])), (place, fill) =>
      tileAt(view.cell(squareOf(place)), { fill }),
    );
    things.show(new Map([["all", `${wumpusAlive} ${goldTaken}`]]), () =>
      s(
        "g",
        {},
        view.things(cave, { wumpusAlive, goldTaken }),
        goldTaken && view.at(cave.gold, s("g", { opacity: 0.55 }, gold())),
      ),
    );
    counts.show(side <= LARGEST_NUMBERED ? heat : new Map(), (place, n) =>
      on(place, s("text", { ...count, "data-count": place }, n)),
    );
    rings.show(new Map([...frontier].map((place) => [place, true])), (place) =>
      on(place, small(markShape("frontier"), size / 26, 32, -32)),
    );
    fill(
      this.#front,
      view.trail(path.map((state) => squareOf(state.place))),
      [...lit].map((place) => on(place, tile({ class: "cursor" }))),
      on(here.place, small(agent(facing), 0.85), goldTaken && small(gold(), 0.55, 26, 30)),
    );
  }
}
