// How blocks and the waits between them are drawn. The ground is at y = 0.

import { s } from "../shared/dom.js";

export const PITCH = 100; // From one column to the next.
export const LEVEL = 54; // From a block to the one on it.
const HALF = 33; // Of a block's width.
const LONGEST_NAME = 8;

/** @type {(place: number[]) => [number, number]} */
export const point = ([column, level]) => [(column + 0.5) * PITCH, -(level + 0.5) * LEVEL];

/** @param {import("../shared/dom.js").Attributes} attributes */
export const box = (attributes, margin = 0) => {
  const [x, y] = [HALF + margin, LEVEL / 2 - 2 + margin];
  return s("rect", { x: -x, y: -y, width: 2 * x, height: 2 * y, rx: 7 + margin, ...attributes });
};

/** A block with all its possible marks. Its classes decide which of them show. @param {string} name */
export function block(name) {
  const label = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
  return s(
    "g",
    { "data-block": name },
    s("title", {}, name),
    box({ class: "face" }),
    s("text", { "font-size": Math.min(27, 96 / label.length) }, label),
    s("path", { class: "tick", d: "M18 14l4 4 6-8" }),
    s("text", { class: "times", x: 22, y: -15 }, "×2"),
  );
}

/**
 * An arrow from a block to the one that it waits for, which may be itself.
 * @param {number[]} from
 * @param {number[]} to
 * @param {import("../shared/dom.js").Attributes} attributes
 */
export function waitArrow(from, to, attributes) {
  const [start, first, second, end] = curve(point(from), point(to));
  const degrees = (Math.atan2(end[1] - second[1], end[0] - second[0]) * 180) / Math.PI;
  return s(
    "g",
    attributes,
    s("path", { class: "shaft", d: `M${start}C${first} ${second} ${end}` }),
    s("path", { d: "M3 0-8 5v-10z", transform: `translate(${end}) rotate(${degrees})` }),
  );
}

/**
 * The four points of a Bezier curve between two blocks. Arrows that go right bow up and those that
 * go left bow down, so that two blocks which wait for each other make a ring.
 * @type {(from: number[], to: number[]) => number[][]}
 */
function curve([x1, y1], [x2, y2]) {
  const way = Math.sign(x2 - x1);
  if (way === 0) {
    const [side, top, bottom] = [x1 + HALF + 2, y1 - 10, y2 + 10];
    return [
      [side, top],
      [side + 30, top - 16],
      [side + 30, bottom + 16],
      [side + 3, bottom],
    ];
  }
  const [left, right] = [x1 + way * (HALF + 1), x2 - way * (HALF + 4)];
  const [third, offset] = [(right - left) / 3, -way * 10];
  const bow = offset - way * Math.min(Math.abs(third) * 0.5, LEVEL * 0.7);
  return [
    [left, y1 + offset],
    [left + third, y1 + bow],
    [right - third, y2 + bow],
    [right, y2 + offset],
  ];
}
