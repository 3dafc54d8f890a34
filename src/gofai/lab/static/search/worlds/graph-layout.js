// Where a graph's nodes stand: distances on the page follow distances in the graph, by stress
// majorization (Gansner, Koren and North).

import { clamp } from "../../shared/format.js";

const ROUNDS = 150;

/**
 * Find a point for each node, with x and y each from 0 to 1, and the first node on the left.
 * @param {string[]} nodes
 * @param {[string, string, number][]} edges
 */
export function layOut(nodes, edges) {
  const apart = distances(nodes, edges);
  /** @param {number[]} row */
  const farthest = (row) => row.indexOf(Math.max(...row));
  // Begin with two long paths across the graph as axes, and shake it so that no two nodes meet.
  const east = farthest(apart[0]);
  const west = farthest(apart[east]);
  const north = farthest(apart[east].map((far, i) => Math.min(far, apart[west][i])));
  const points = apart.map((row, i) => [
    (row[west] - row[east]) / 2 + 0.1 * Math.cos(i),
    row[north] - (row[west] + row[east]) / 2 + 0.1 * Math.sin(i),
  ]);
  for (let round = 0; round < ROUNDS && nodes.length > 1; round++) {
    for (const i of points.keys()) points[i] = wanted(points[i], points, apart[i]);
  }
  const links = edges.map(([a, b]) => [nodes.indexOf(a), nodes.indexOf(b)]);
  const [xs, ys] = columns(spread(points, links));
  return xs.map((x, i) => [xs[0] > 0.5 ? 1 - x : x, ys[0] > 0.5 ? 1 - ys[i] : ys[i]]);
}

/**
 * Place a point so that its distances to the others best match `apart` (stress majorization).
 * @type {(point: number[], points: number[][], apart: number[]) => number[]}
 */
function wanted([x, y], points, apart) {
  let [sumX, sumY, total] = [0, 0, 0];
  for (const [j, [otherX, otherY]] of points.entries()) {
    if (!apart[j]) continue;
    const weight = apart[j] ** -2;
    const stretch = apart[j] / (Math.hypot(x - otherX, y - otherY) || 1);
    sumX += weight * (otherX + stretch * (x - otherX));
    sumY += weight * (otherY + stretch * (y - otherY));
    total += weight;
  }
  return [sumX / total, sumY / total];
}

/**
 * Find all distances by Floyd-Warshall, on lengths drawn toward their mean to give each edge room.
 * @param {string[]} nodes
 * @param {[string, string, number][]} edges
 */
function distances(nodes, edges) {
  const mean = edges.reduce((sum, edge) => sum + edge[2], 0) / edges.length || 1;
  const apart = nodes.map((a) => nodes.map((b) => (a === b ? 0 : Infinity)));
  for (const [a, b, cost] of edges.filter(([a, b]) => a !== b)) {
    const [i, j] = [nodes.indexOf(a), nodes.indexOf(b)];
    apart[i][j] = apart[j][i] = 0.7 + 0.3 * Math.min(3, cost / mean);
  }
  for (const [k, via] of apart.entries()) {
    for (const row of apart) {
      for (let j = 0; j < row.length; j++) row[j] = Math.min(row[j], row[k] + via[j]);
    }
  }
  const beyond = 1 + Math.max(...apart.map((row) => Math.max(...row.filter(Number.isFinite))));
  return apart.map((row) => row.map((far) => Math.min(far, beyond)));
}

/** Return the x and the y of the points, each from 0 to 1. @param {number[][]} points */
const columns = (points) => [0, 1].map((axis) => stretched(points.map((point) => point[axis])));

/**
 * Let the points repel each other inside a square while the edges hold them together,
 * as Fruchterman and Reingold do. That eases the crowds and fills the corners, so that names
 * have room.
 * @param {number[][]} crowded
 * @param {number[][]} links pairs of indices
 */
function spread(crowded, links) {
  const [xs, ys] = columns(crowded);
  const points = xs.map((x, i) => [x, ys[i]]);
  const room = 1.25 / Math.sqrt(points.length);
  /**
   * Move two points toward each other.
   * @type {(a: number[], b: number[], share: number) => void}
   */
  const pull = (a, b, share) => {
    for (const axis of [0, 1]) {
      const step = share * (b[axis] - a[axis]);
      [a[axis], b[axis]] = [clamp(a[axis] + step, 0, 1), clamp(b[axis] - step, 0, 1)];
    }
  };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, j] of links) pull(points[i], points[j], (0.02 * points.length) / links.length);
    for (const [i, a] of points.entries()) {
      for (const b of points.slice(0, i)) {
        const far = Math.hypot(a[0] - b[0], a[1] - b[1]) || room;
        if (far < room) pull(a, b, (0.1 * (far - room)) / far);
      }
    }
  }
  return points;
}

/** Rescale values to run from 0 to 1, unless they are nearly equal. @param {number[]} values */
function stretched(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return values.map((value) => 0.5 + (value - (low + high) / 2) / Math.max(0.4, high - low));
}
