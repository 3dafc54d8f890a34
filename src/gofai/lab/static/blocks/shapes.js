// How blocks and the waits between them are drawn. The ground is at y = 0.

import { s } from "../shared/dom.js";

export const PITCH = 100; // From one column to the next.
export const LEVEL = 60; // From a block to the one on it.
const HALF = 30; // Of a block's width.
const LONGEST_NAME = 8;
const SAMPLES = 120; // Points on an arrow.
const TURN = 2 * Math.PI;

/**
 * Convert a column and a level to the x and y of a block's centre.
 * @type {(place: number[]) => [number, number]}
 */
export const point = ([column, level]) => [(column + 0.5) * PITCH, -(level + 0.5) * LEVEL];

/**
 * Draw a block's rectangle, larger by `margin` on every side.
 * @param {import("../shared/dom.js").Attributes} attributes
 */
export const box = (attributes, margin = 0) => {
  const [x, y] = [HALF + margin, LEVEL / 2 - 2 + margin];
  return s("rect", { x: -x, y: -y, width: 2 * x, height: 2 * y, rx: 7 + margin, ...attributes });
};

/**
 * Draw a block with all its possible marks. Its classes decide which of them show.
 * @param {string} name
 * @param {boolean} isSmall whether it is drawn so small that its name needs the whole face
 */
export function block(name, isSmall) {
  const label = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
  return s(
    "g",
    { "data-block": name },
    s("title", {}, name),
    box({ class: "face" }),
    s("text", { "font-size": Math.min(isSmall ? 44 : 27, 88 / label.length) }, label),
    s("path", { class: "tick", d: "M15 17l4 4 6-8" }),
    s("text", { class: "times", x: 19, y: -18 }, "×2"),
  );
}

/**
 * Draw an arrow from a block to the one that it waits for, which may be itself.
 * @param {number[]} from
 * @param {number[]} to
 * @param {import("../shared/dom.js").Attributes} attributes
 */
export function waitArrow(from, to, attributes) {
  const points = route(point(from), point(to));
  const [near, end] = [points[points.length - 4], points[points.length - 1]];
  const degrees = (Math.atan2(end[1] - near[1], end[0] - near[0]) * 180) / Math.PI;
  return s(
    "g",
    attributes,
    s("polyline", { class: "shaft", points: points.join(" ") }),
    s("path", { d: "M4 0-7 5v-10z", transform: `translate(${end}) rotate(${degrees})` }),
  );
}

/**
 * Find a curve between the middles of two blocks, less what lies inside them.
 * @type {(from: number[], to: number[]) => number[][]}
 */
function route(from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  const bow = bowing(dx);
  /** @type {(t: number) => number[]} */
  const arc = (t) => {
    const aside = (4 * t * (1 - t) * bow) / length;
    return [from[0] + t * dx + aside * dy, from[1] + t * dy - aside * dx];
  };
  /** @type {(t: number) => number[]} */
  const loop = (t) => [
    from[0] + HALF + 9 - 15 * Math.cos(TURN * t),
    from[1] - 15 * Math.sin(TURN * t),
  ];
  /** @type {(at: number[], middle: number[], gap: number) => boolean} */
  const isClear = ([x, y], middle, gap) =>
    Math.abs(x - middle[0]) > HALF + gap || Math.abs(y - middle[1]) > LEVEL / 2 + gap;
  const points = Array.from({ length: SAMPLES }, (_, i) => (length ? arc : loop)(i / SAMPLES));
  const [first, last] = [
    points.findIndex((at) => isClear(at, from, 0)),
    points.findLastIndex((at) => isClear(at, to, 4)),
  ];
  return points.slice(first, last + 1);
}

/**
 * Find how far an arrow bows to its left, given how far it goes across. Two blocks that
 * wait for each other make a ring if they are near; between others both arrows go over the top,
 * and keep apart.
 * @param {number} dx
 */
function bowing(dx) {
  if (dx === 0) return HALF + 24;
  if (Math.abs(dx) <= PITCH) return 28;
  return dx > 0 ? 46 : -68;
}
