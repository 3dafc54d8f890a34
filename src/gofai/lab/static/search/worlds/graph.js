// A weighted graph with a search on it.

import { fill, h, s, set } from "../../shared/dom.js";
import { figure } from "../../shared/format.js";
import { markShape } from "../marks.js";
import { layOut } from "./graph-layout.js";
import { shading, standingFor, trail } from "./overlay.js";

/** @typedef {{nodes: string[], edges: [string, string, number][], goals: string[]}} Graph */

const RADIUS = 9;
const MOST_COSTS_SHOWN = 120;

export class GraphWorld {
  #roads = s("g", { class: "layer" });
  #targets = s("g", { class: "pickable" });
  #content = s("g", { class: "layer" });
  #names = s("g", { class: "layer" });
  #svg = s(
    "svg",
    { role: "group", "aria-label": "The graph" },
    this.#roads,
    this.#targets,
    this.#content,
    this.#names,
  );
  element = h("div", { class: "figure grid graph" }, this.#svg);
  /** @type {Map<string, number[]>} */
  #points = new Map();
  /** @type {string[]} */
  #goals = [];

  /** @param {import("./overlay.js").Listeners} listeners */
  constructor(listeners) {
    this.listeners = listeners;
  }

  /** @param {Graph} graph */
  load({ nodes, edges, goals }) {
    const side = 85 * Math.sqrt(Math.max(nodes.length, 9));
    const points = layOut(nodes, edges).map(([x, y]) => [side * x, 0.95 * side * y]);
    this.#points = new Map(nodes.map((node, i) => [node, points[i]]));
    this.#goals = goals;
    set(this.#svg, { viewBox: `-36 -28 ${side + 72} ${0.95 * side + 56}` });
    const known = new Set(edges.map((edge) => JSON.stringify(edge)));
    const roads = edges.map(([a, b, cost]) => {
      const twoWay = known.has(JSON.stringify([b, a, cost]));
      const label = edges.length <= MOST_COSTS_SHOWN && figure(cost);
      return (a < b || !twoWay) && road(this.#point(a), this.#point(b), label, twoWay);
    });
    fill(this.#roads, roads);
    fill(
      this.#targets,
      nodes.map((node, i) =>
        s("circle", {
          cx: points[i][0],
          cy: points[i][1],
          r: 1.6 * RADIUS,
          fill: "transparent",
          ...standingFor(node, this.listeners),
        }),
      ),
    );
    fill(
      this.#names,
      nodes.map((node, i) => {
        const bold = (i === 0 || goals.includes(node)) && 700;
        const ends = edges.flatMap(([a, b]) => (a === node ? [b] : b === node ? [a] : []));
        const y =
          points[i][1] +
          19 *
            freeSide(
              points[i],
              ends.map((end) => this.#point(end)),
            );
        return s("text", { class: "name", x: points[i][0], y, "font-weight": bold }, node);
      }),
    );
  }

  /** @param {import("./overlay.js").Overlay} overlay */
  draw(overlay) {
    const { heat, frontier, path, lit } = overlay;
    const shade = shading(overlay);
    const nodes = [...this.#points].map(([place, point]) =>
      s(
        "g",
        { transform: `translate(${point})` },
        this.#goals.includes(place) &&
          s("circle", { class: "town", r: RADIUS + 3.5, fill: "var(--yellow)" }),
        s("circle", { class: "town", r: RADIUS, fill: shade(place) }),
        frontier.has(place) &&
          s("g", { class: "ring", transform: "scale(.85)" }, markShape("frontier")),
        place === path.at(-1)?.place && s("circle", { class: "stop here", r: RADIUS }),
        heat.has(place) && s("text", { "font-size": 10.5 }, heat.get(place)),
        lit.has(place) && s("circle", { class: "cursor", r: RADIUS + 4 }),
      ),
    );
    fill(
      this.#content,
      trail(
        path.map((state) => this.#point(state.place)),
        4,
      ),
      nodes,
    );
  }

  /** @param {string} node */
  #point(node) {
    return this.#points.get(node) ?? [0, 0];
  }
}

/** Where a name meets the fewest edges: 1 for below a point, -1 for above. @type {(point: number[], neighbours: number[][]) => number} */
function freeSide([x, y], neighbours) {
  const slopes = neighbours.map(([toX, toY]) => (toY - y) / Math.hypot(toX - x, toY - y));
  return Math.max(0.3, ...slopes) > -Math.min(-0.3, ...slopes) ? -1 : 1;
}

/**
 * An edge with its cost. One that goes one way has an arrowhead, and its cost near that end.
 * @type {(from: number[], to: number[], label: string | false, twoWay: boolean) => SVGElement}
 */
function road([x, y], [toX, toY], label, twoWay) {
  const degrees = (180 / Math.PI) * Math.atan2(toY - y, toX - x);
  const along = twoWay ? 0.5 : 0.62;
  const head = {
    d: `M${-RADIUS} 0l-9-4v8z`,
    transform: `translate(${toX} ${toY}) rotate(${degrees})`,
  };
  return s(
    "g",
    {},
    s("path", { d: `M${x} ${y}L${toX} ${toY}`, stroke: "var(--grey)" }),
    !twoWay && s("path", { ...head, fill: "var(--grey)" }),
    s("text", { class: "name cost", x: x + along * (toX - x), y: y + along * (toY - y) }, label),
  );
}
