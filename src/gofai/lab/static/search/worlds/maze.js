// A jumping maze, of any tiling, with a search on it.

import { small } from "../../shared/cave.js";
import { fill, h, s, set } from "../../shared/dom.js";
import { bend, points, scaled } from "../../shared/grid.js";
import { wasClicked } from "../../shared/keys.js";
import { markShape } from "../marks.js";
import { placeAttributes, shading } from "./overlay.js";

/**
 * @typedef {{jump: number, outline: number[][], centre: number[], exit: boolean}} Cell
 * @typedef {{cells: Record<string, Cell>, walls: number[][][], start: string, goal: string}} Maze
 */

export class MazeWorld {
  #floor = s("g", { class: "pickable" });
  #content = s("g", { class: "layer" });
  #svg = s("svg", { role: "group", "aria-label": "The maze" }, this.#floor, this.#content);
  element = h("div", { class: "figure grid" }, this.#svg);
  /** @type {Maze} */
  #maze = { cells: {}, walls: [], start: "", goal: "" };

  /** @param {import("./overlay.js").Listeners} listeners */
  constructor(listeners) {
    this.listeners = listeners;
  }

  /** @param {Maze} maze */
  load(maze) {
    this.#maze = maze;
    const corners = Object.values(maze.cells).flatMap((cell) => cell.outline.map(scaled));
    const far = [0, 1].map((axis) => Math.max(...corners.map((corner) => corner[axis])) + 12);
    set(this.#svg, { viewBox: `-6 -6 ${far.join(" ")}` });
    const floor = Object.entries(maze.cells).map(([place, { outline }]) =>
      s("polygon", {
        class: "floor",
        points: points(outline),
        ...placeAttributes(place, this.listeners),
        tabindex: place === maze.start ? 0 : -1,
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#press(event, place),
      }),
    );
    fill(this.#floor, floor);
  }

  /**
   * Walk the maze by the arrow keys. The whole maze is one stop for Tab.
   * @param {KeyboardEvent} event
   * @param {string} place
   */
  #press(event, place) {
    if (event.key === "Enter") return this.listeners.onPick(place);
    // After a click, the arrow keys still belong to the playback.
    if (!event.key.startsWith("Arrow") || wasClicked(this.#floor)) return;
    event.preventDefault();
    const places = Object.keys(this.#maze.cells);
    const centres = places.map((one) => this.#maze.cells[one].centre);
    const tiles = this.#floor.querySelectorAll("polygon");
    const from = places.indexOf(place);
    const to = neighbour(centres, from, event.key);
    if (!tiles[to]) return;
    [tiles[from].tabIndex, tiles[to].tabIndex] = [-1, 0];
    tiles[to].focus();
  }

  /** @param {import("./overlay.js").Overlay} overlay */
  draw(overlay) {
    const { cells, walls, start, goal } = this.#maze;
    const { heat, frontier, path, lit } = overlay;
    const shade = shading(overlay);
    /** @type {(place: string, attributes: object) => SVGElement} */
    const cover = (place, attributes) =>
      s("polygon", { points: points(cells[place].outline), ...attributes });
    const stops = path.map((state) => scaled(cells[state.place].centre));
    const onPath = new Set(path.map((state) => state.place));
    const faces = Object.entries(cells).map(([place, { jump, centre, exit }]) =>
      s(
        "g",
        { transform: `translate(${scaled(centre)})` },
        (onPath.has(place) || place === start) &&
          s("circle", { r: 23, class: place === path.at(-1)?.place ? "stop here" : "stop" }),
        s(
          "text",
          { "font-size": 32, "font-weight": 600 },
          exit ? "E" : place === goal ? "G" : jump,
        ),
        heat.has(place) && s("text", { x: -32, y: -31, "font-size": 20 }, heat.get(place)),
        frontier.has(place) && small(markShape("frontier"), 0.85, 31, -31),
      ),
    );
    fill(
      this.#content,
      [...heat.keys()].map((place) =>
        cover(place, { fill: shade(place), stroke: "var(--surface)" }),
      ),
      walls.map((wall) => s("polyline", { class: "wall", points: points(wall) })),
      stops.slice(1).map((to, i) => hop(stops[i], to)),
      faces,
      [...lit].map((place) => cover(place, { class: "cursor" })),
    );
  }
}

/**
 * Find where an arrow key leads: along the order of reading, or to the nearest centre
 * above or below.
 * @type {(centres: number[][], from: number, key: string) => number}
 */
function neighbour(centres, from, key) {
  const sign = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  if (key === "ArrowLeft" || key === "ArrowRight") return from + sign;
  const [x0, y0] = centres[from];
  const far = centres.map(([x, y]) =>
    sign * (y - y0) > 0.4 ? Math.hypot(x - x0, y - y0) : Infinity,
  );
  return far.some(Number.isFinite) ? far.indexOf(Math.min(...far)) : -1;
}

/** Draw a jump as an arc. @type {(from: number[], to: number[]) => SVGElement} */
function hop(from, to) {
  return s("path", {
    class: "trail",
    d: `M${from}Q${bend(from, to)} ${to}`,
    style: { "stroke-width": 5 },
  });
}
