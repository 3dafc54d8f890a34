// A weighted graph with a search on it.

import { fill, h, s, set } from "../../shared/dom.js";
import { clamp, numeral } from "../../shared/format.js";
import { cost } from "../lists.js";
import { markShape } from "../marks.js";
import { layOut } from "./graph-layout.js";
import { boxAt, placeNames, shortNames } from "./graph-names.js";
import { placeAttributes, shading } from "./overlay.js";

/** @typedef {{nodes: string[], edges: [string, string, number][], goals: string[]}} Graph */
/**
 * An edge. A loop, from a node to itself, has its farthest point as `to`.
 * @typedef {{from: number[], to: number[], cost: number, twoWay?: boolean, isLoop?: boolean}} Road
 */

const RADIUS = 9;
const LOOP = 30; // From the centre of a node to the farthest point of its loop.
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
    const loops = edges.filter(([a, b]) => a === b);
    const margin = loops.length ? LOOP : 0;
    const [left, top] = [36 + margin, 28 + margin];
    const frame = boxAt([side / 2, (0.95 * side) / 2], side + 2 * left, 0.95 * side + 2 * top);
    set(this.#svg, { viewBox: `${-left} ${-top} ${frame.width} ${frame.height}` });
    const known = new Set(edges.map((edge) => JSON.stringify(edge)));
    /** @type {Road[]} */
    const roads = edges.flatMap(([a, b, cost]) => {
      const twoWay = known.has(JSON.stringify([b, a, cost]));
      return a < b || !twoWay ? [{ from: this.#point(a), to: this.#point(b), cost, twoWay }] : [];
    });
    for (const [node, , cost] of loops) roads.push(loopAt(this.#point(node), cost, roads));
    fill(
      this.#roads,
      roads.map((road) => (road.isLoop ? loop(road) : line(road))),
    );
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
 * Make a node's loop, on the side that is farthest from the other edges.
 * @type {(from: number[], cost: number, roads: Road[]) => Road}
 */
function loopAt(from, cost, roads) {
  const tips = Array.from({ length: 16 }, (_, i) => [
    from[0] + LOOP * Math.sin((i * Math.PI) / 8),
    from[1] - LOOP * Math.cos((i * Math.PI) / 8),
  ]);
  const gaps = tips.map((tip) => Math.min(...roads.map((road) => distance(tip, road))));
  return { from, to: tips[gaps.indexOf(Math.max(...gaps))], cost, isLoop: true };
}

/** Find how far a point is from an edge. @type {(point: number[], road: Road) => number} */
function distance([x, y], road) {
  const [[fromX, fromY], [toX, toY]] = [road.from, road.to];
  const [dx, dy] = [toX - fromX, toY - fromY];
  const share = ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1);
  const [nearX, nearY] = along(road, clamp(share, 0, 1));
  return Math.hypot(x - nearX, y - nearY);
}

/**
 * Place an edge's cost. A one-way edge has it nearer its head, clear of the way back's, and a loop
 * has it just outside.
 * @param {Road} road
 */
const costPoint = (road) => along(road, road.isLoop ? 1.35 : road.twoWay ? 0.5 : 0.62);

/**
 * List the boxes that names should avoid: an edge's cost, and points on its line.
 * @param {Road} road
 */
const room = (road) => [
  boxAt(costPoint(road), 26, 16),
  ...[0.15, 0.25, 0.35, 0.65, 0.75, 0.85].map((share) =>
    boxAt(along(road, share), road.isLoop ? 14 : 5),
  ),
];

/** Find an edge's direction, in degrees. @param {Road} road */
const heading = ({ from: [x, y], to: [toX, toY] }) =>
  (180 / Math.PI) * Math.atan2(toY - y, toX - x);

/**
 * Draw an arrowhead that arrives at a node's rim from a direction.
 * @type {(node: number[], degrees: number) => SVGElement}
 */
function arrowhead(node, degrees) {
  const transform = `translate(${node}) rotate(${degrees})`;
  return s("path", { d: `M${-RADIUS} 0l-9-4v8z`, transform, fill: "var(--grey)" });
}

/** Draw an edge, with an arrowhead if it goes one way. @param {Road} road */
const line = (road) => [
  s("path", { d: `M${road.from}L${road.to}`, stroke: "var(--grey)" }),
  !road.twoWay && arrowhead(road.to, heading(road)),
];

/** Draw a loop, which leaves its node on one side and returns on the other. @param {Road} road */
function loop(road) {
  const reach = (4 / 3) * LOOP; // A cubic curve gets three quarters of the way to its controls.
  const d = `M0 0C${reach} ${-LOOP} ${reach} ${LOOP} 0 0`;
  const transform = `translate(${road.from}) rotate(${heading(road)})`;
  return [
    s("path", { class: "loop", d, transform, fill: "none", stroke: "var(--grey)" }),
    arrowhead(road.from, heading(road) + 208), // Along the curve, as it comes back.
  ];
}

/** @param {Road} road */
function costLabel(road) {
  const [x, y] = costPoint(road);
  return s("text", { class: "name cost", x, y }, numeral(road.cost));
}
