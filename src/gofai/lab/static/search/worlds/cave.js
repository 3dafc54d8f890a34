// A cave with a search on it, and the editing of a cave.

import { agent, CaveView, circle, gold, small } from "../../shared/cave.js";
import { fill, s, set } from "../../shared/dom.js";
import { tile } from "../../shared/grid.js";
import { markShape } from "../marks.js";
import { shading } from "./overlay.js";

/** @typedef {import("../../shared/cave.js").Cave} Cave */

const LARGEST_NUMBERED = 16; // In a larger cave the counts could not be read; pointing gives them.

/** Parse a place such as "2,3" into a square. @param {string} place */
const squareOf = (place) => place.split(",").map(Number);

/**
 * Apply a click to a cave: dig or fill a pit, or move the wumpus or the gold.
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

/** A group of drawings by place, which redraws only those that have changed. */
class Layer {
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

/** Make the layers of a cave, from the bottom up. */
const layers = () => ({ floor: new Layer(), things: new Layer(), counts: new Layer() });

/** The outline of a tile, from its middle. A large cave's corners are too small to round. */
const TILES = {
  round: "m-41-48h82q7 0 7 7v82q0 7-7 7h-82q-7 0-7-7v-82q0-7 7-7",
  plain: "m-48-48h96v96h-96",
};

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
    const isLarge = side > LARGEST_NUMBERED;
    /** @type {(outline: string, places: Iterable<string>) => string} */
    const repeated = (outline, places) => view.repeated(outline, Array.from(places, squareOf));
    const shade = shading(overlay);
    /** The places of each shade. @type {Record<string, string[]>} */
    const shades = {};
    for (const place of heat.keys()) {
      const fill = shade(place);
      shades[fill] ??= [];
      shades[fill].push(place);
    }
    const outline = isLarge ? TILES.plain : TILES.round;
    const rings = { d: repeated(circle(size / 2.6, 32, -32), frontier), "stroke-width": size / 6 };

    const { floor, things, counts } = this.#layers;
    floor.show(
      new Map(Object.entries(shades).map(([fill, places]) => [fill, repeated(outline, places)])),
      (fill, d) => s("path", { fill, d }),
    );
    things.show(new Map([["all", `${wumpusAlive} ${goldTaken}`]]), () =>
      s(
        "g",
        {},
        view.things(cave, { wumpusAlive, goldTaken }),
        goldTaken && view.at(cave.gold, s("g", { opacity: 0.55 }, gold())),
      ),
    );
    counts.show(isLarge ? new Map() : heat, (place, n) =>
      on(place, s("text", { ...count, "data-count": place }, n)),
    );
    fill(
      this.#front,
      set(markShape("frontier"), rings),
      view.trail(path.map((state) => squareOf(state.place))),
      [...lit].map((place) => on(place, tile({ class: "cursor" }))),
      on(here.place, small(agent(facing), 0.85), goldTaken && small(gold(), 0.55, 26, 30)),
    );
  }
}
