// Stacks of blocks on the ground. A block that changes place is seen to go there.

import { fill, h, s, set } from "../shared/dom.js";
import { places, stacksText, tallest, withRoom } from "./columns.js";
import { block, LEVEL, PITCH, point, waitArrow } from "./shapes.js";

/** @typedef {import("./columns.js").Stacks} Stacks */
/** @typedef {{block: string, waits_for: string, over: string, text: string}} Wait */

const FLIGHT = 420; // Milliseconds.
const FLOOR = 12;
const LEAST_SCALE = 0.25; // Below this the names could not be read, so the panel scrolls instead.
const CROWD = 16; // With more blocks, their names take all of their faces.
const isStill = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number[]} at */
const translate = ([x, y]) => `translate(${x}px, ${y}px)`;

export class Table {
  /** @type {Stacks} */
  columns = [];
  /** Where a `BlockMover` draws. */
  overlay = s("g", { class: "overlay" });
  #ground = s("rect", { class: "ground", x: -5000, y: 0, width: 20000, height: 6 });
  #pile = s("g");
  #arrows = s("g", { class: "overlay" });
  /** @type {Map<string, SVGElement>} */
  #blocks = new Map();

  /** @param {string} label */
  constructor(label) {
    this.label = label;
    this.svg = s("svg", {}, this.#ground, this.#pile, this.#arrows, this.overlay);
    this.element = h("div", { class: "figure table" }, this.svg);
  }

  /**
   * Draw the stacks. If just one block has moved, animate it.
   * @param {Stacks} columns
   * @param {{width?: number, height?: number}} [room] the fewest columns and levels to show
   */
  show(columns, { width, height = 0 } = {}) {
    const before = places(this.columns);
    this.columns = withRoom(columns, width);
    const now = places(this.columns);
    const [across, up] = [
      this.columns.length * PITCH,
      (Math.max(height, tallest(columns), 3) + 1.1) * LEVEL,
    ];
    set(this.svg, {
      viewBox: `0 ${-up} ${across} ${up + FLOOR}`,
      "aria-label": `${this.label}: ${stacksText(columns)}`,
    });
    const least = { "--width": `${LEAST_SCALE * across}px`, "--height": `${LEAST_SCALE * up}px` };
    set(this.element, { style: least }).classList.toggle("crowded", now.size > CROWD);
    const names = [...now.keys()];
    if (`${names.toSorted()}` !== `${[...this.#blocks.keys()].sort()}`) {
      this.#blocks = new Map(names.map((name) => [name, block(name, now.size > CROWD)]));
      fill(this.#pile, [...this.#blocks.values()]);
      before.clear();
    }
    const moved = [...now].filter(([name, place]) => `${before.get(name)}` !== `${place}`);
    for (const [name, place] of moved) {
      const from = before.get(name);
      this.put(name, point(place));
      if (from && moved.length === 1) this.#fly(name, from, place);
    }
  }

  /** Draw a block at any point, at once. @param {string} name @param {number[]} at */
  put(name, at) {
    const element = this.#blocks.get(name);
    for (const flight of element?.getAnimations() ?? []) flight.cancel();
    element?.style.setProperty("transform", translate(at));
  }

  /** Bring a block in front of the others. @param {string} name */
  raise(name) {
    this.#pile.append(this.#blocks.get(name) ?? "");
  }

  /**
   * Give each class to just these blocks.
   * @param {Record<string, (string | undefined)[]>} classes
   */
  mark(classes) {
    for (const [name, element] of this.#blocks) {
      for (const kind in classes) element.classList.toggle(kind, classes[kind].includes(name));
    }
  }

  /**
   * Draw each deadlock as a ring of arrows.
   * @param {Wait[][]} deadlocks
   * @param {Wait[]} [chosen]
   */
  ring(deadlocks, chosen) {
    const where = places(this.columns);
    const arrows = deadlocks.flatMap((waits) =>
      waits.map((wait) => {
        const [from, to] = [where.get(wait.block), where.get(wait.waits_for)];
        return (
          from &&
          to &&
          waitArrow(from, to, { class: chosen && waits !== chosen ? "wait faint" : "wait" })
        );
      }),
    );
    fill(this.#arrows, arrows);
  }

  /**
   * Animate a block: up, over all that is in between, and down.
   * @param {string} name
   * @param {number[]} from
   * @param {number[]} to
   */
  #fly(name, from, to) {
    if (isStill.matches) return;
    const between = this.columns.slice(Math.min(from[0], to[0]) + 1, Math.max(from[0], to[0]));
    const level = Math.max(from[1], to[1], tallest(between)) + 0.2;
    const way = [from, [from[0], level], [to[0], level], to];
    const frames = way.map((place) => ({ transform: translate(point(place)) }));
    this.#blocks.get(name)?.animate(frames, { duration: FLIGHT, easing: "ease-in-out" });
  }
}
