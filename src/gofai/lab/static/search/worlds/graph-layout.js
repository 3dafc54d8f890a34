// Where a graph's nodes stand: distances on the page follow distances in the graph, by stress
// majorization (Gansner, Koren and North).

const ROUNDS = 150;
const DRIFTS = 12;
const SAMPLES = 40; // Each way.

/**
 * A point for each node, with x and y each from 0 to 1, and the first node on the left.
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
  const [xs, ys] = columns(spread(points));
  return xs.map((x, i) => [xs[0] > 0.5 ? 1 - x : x, ys[0] > 0.5 ? 1 - ys[i] : ys[i]]);
}

/** Where the others would have a point be, with most say for the nearest. @type {(point: number[], points: number[][], apart: number[]) => number[]} */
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
 * Floyd and Warshall's algorithm, on lengths drawn toward their mean so that every edge has room.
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

/** The x and the y of the points, each from 0 to 1. @param {number[][]} points */
const columns = (points) => [0, 1].map((axis) => stretched(points.map((point) => point[axis])));

/**
 * Lloyd's relaxation: each point drifts toward the middle of the part of a square that is nearest
 * to it. That eases the crowds and fills the corners, so that names have room.
 * @param {number[][]} crowded
 */
function spread(crowded) {
  const [xs, ys] = columns(crowded);
  let points = xs.map((x, i) => [x, ys[i]]);
  for (let round = 0; round < DRIFTS; round++) {
    const sums = points.map(([x, y]) => [x, y, 1]);
    for (let sample = 0; sample < SAMPLES ** 2; sample++) {
      const [x, y] = [
        ((sample % SAMPLES) + 0.5) / SAMPLES,
        (Math.floor(sample / SAMPLES) + 0.5) / SAMPLES,
      ];
      const far = points.map((point) => (point[0] - x) ** 2 + (point[1] - y) ** 2);
      const nearest = far.indexOf(Math.min(...far));
      sums[nearest] = [sums[nearest][0] + x, sums[nearest][1] + y, sums[nearest][2] + 1];
    }
    points = sums.map(([x, y, count]) => [x / count, y / count]);
  }
  return points;
}

/** Values spread from 0 to 1, unless they are nearly equal. @param {number[]} values */
function stretched(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return values.map((value) => 0.5 + (value - (low + high) / 2) / Math.max(0.4, high - low));
}
