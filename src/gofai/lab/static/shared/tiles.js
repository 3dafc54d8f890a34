// From the library's geometry of a maze, whose cells are one unit wide, to that of a drawing.

import { SIDE } from "./grid.js";

/** @param {number[]} point */
export const scaled = (point) => point.map((value) => SIDE * value);

/** The `points` of a polygon or a polyline. @param {number[][]} corners */
export const points = (corners) => corners.map(scaled).join(" ");

/**
 * The control point of a jump's arc, which bends so that it misses the numbers between its ends.
 * @type {(from: number[], to: number[]) => number[]}
 */
export function bend([x, y], [toX, toY]) {
  const share = Math.min(0.4, 84 / Math.hypot(toX - x, toY - y));
  return [(x + toX) / 2 + share * (toY - y), (y + toY) / 2 - share * (toX - x)];
}
