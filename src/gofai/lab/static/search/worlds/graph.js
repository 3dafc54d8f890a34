// A weighted graph with a search on it.

import { fill, h, s, set } from "../../shared/dom.js";
import { numeral } from "../../shared/format.js";
import { cost } from "../lists.js";
import { markShape } from "../marks.js";
import { layOut } from "./graph-layout.js";
import { boxAt, placeNames, shortNames } from "./graph-names.js";
import { placeAttributes, shading } from "./overlay.js";

/** @typedef {{nodes: string[], edges: [string, string, number][], goals: string[]}} Graph */
/** @typedef {{from: number[], to: number[], cost: number, twoWay: boolean}} Road */

const RADIUS = 9;
const MOST_COSTS_SHOWN = 60;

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
  /** Writes the names, each with its h if that is given. @type {(values: string[]) => void} */
  #name = () => {};
  #named = "";

  /** @param {import("./overlay.js").Listeners} listeners */
  constructor(listeners) {
    this.listeners = listeners;
  }

  /**
   * Lay out a graph, and draw its edges and the clickable area of each node.
   * @param {Graph} graph
   */
  load({ nodes, edges, goals }) {
    const side = 85 * Math.sqrt(Math.max(nodes.length, 9));
    const points = layOut(nodes, edges).map(([x, y]) => [side * x, 0.95 * side * y]);
    this.#points = new Map(nodes.map((node, i) => [node, points[i]]));
    this.#goals = goals;
    const frame = boxAt([side / 2, (0.95 * side) / 2], side + 72, 0.95 * side + 56);
    set(this.#svg, { viewBox: `-36 -28 ${frame.width} ${frame.height}` });
    const known = new Set(edges.map((edge) => JSON.stringify(edge)));
    const roads = edges.flatMap(([a, b, cost]) => {
      const twoWay = known.has(JSON.stringify([b, a, cost]));
      return a < b || !twoWay ? [{ from: this.#point(a), to: this.#point(b), cost, twoWay }] : [];
    });
    fill(this.#roads, roads.map(line));
    fill(
      this.#targets,
      nodes.map((node, i) =>
        s(
          "circle",
          {
            cx: points[i][0],
            cy: points[i][1],
            r: 1.6 * RADIUS,
            fill: "transparent",
            ...placeAttributes(node, this.listeners),
          },
          s("title", {}, node),
        ),
      ),
    );
    const priced = roads.length <= MOST_COSTS_SHOWN ? roads : [];
    const obstacles = [...points.map((point) => boxAt(point, 2 * RADIUS)), ...priced.flatMap(room)];
    const labels = shortNames(nodes);
    this.#named = "";
    this.#name = (values) => {
      const lengths = labels.map((label, i) => label.length + values[i].length);
      const names = placeNames(points, lengths, obstacles, frame).map((box, i) => {
        if (!box) return null;
        const { x, y } = box;
        const bold = (i === 0 || goals.includes(nodes[i])) && 700;
        const estimate = s("tspan", { class: "estimate" }, values[i]);
        return s("text", { class: "name", x, y, "font-weight": bold }, labels[i], estimate);
      });
      fill(this.#names, priced.map(costLabel), names);
    };
  }

  /** @param {import("./overlay.js").Overlay} overlay */
  draw(overlay) {
    const { heat, frontier, path, lit, estimates } = overlay;
    const values = [...this.#points.keys()].map((node) =>
      estimates.has(node) ? ` ${cost(estimates.get(node) ?? null)}` : "",
    );
    if (JSON.stringify(values) !== this.#named) this.#name(values);
    this.#named = JSON.stringify(values);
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
    const points = path.map((state) => this.#point(state.place)).join(" ");
    const trail = s("polyline", { class: "trail", points, style: { "stroke-width": 4 } });
    fill(this.#content, trail, nodes);
  }

  /** Return a node's x and y. @param {string} node */
  #point(node) {
    return this.#points.get(node) ?? [0, 0];
  }
}

/**
 * Return the point that is a share of the way along an edge.
 * @type {(road: Road, share: number) => number[]}
 */
const along = ({ from, to }, share) =>
  from.map((start, axis) => start + share * (to[axis] - start));

/**
 * Place an edge's cost. A one-way edge has it nearer its head, clear of the way back's.
 * @param {Road} road
 */
const costPoint = (road) => along(road, road.twoWay ? 0.5 : 0.62);

/**
 * List the boxes that names should avoid: an edge's cost, and points on its line.
 * @param {Road} road
 */
const room = (road) => [
  boxAt(costPoint(road), 26, 16),
  ...[0.15, 0.25, 0.35, 0.65, 0.75, 0.85].map((share) => boxAt(along(road, share), 5)),
];

/** Draw an edge, with an arrowhead if it goes one way. @param {Road} road */
function line({ from: [x, y], to: [toX, toY], twoWay }) {
  const degrees = (180 / Math.PI) * Math.atan2(toY - y, toX - x);
  const transform = `translate(${toX} ${toY}) rotate(${degrees})`;
  return [
    s("path", { d: `M${x} ${y}L${toX} ${toY}`, stroke: "var(--grey)" }),
    !twoWay && s("path", { d: `M${-RADIUS} 0l-9-4v8z`, transform, fill: "var(--grey)" }),
  ];
}

/** @param {Road} road */
function costLabel(road) {
  const [x, y] = costPoint(road);
  return s("text", { class: "name cost", x, y }, numeral(road.cost));
}
