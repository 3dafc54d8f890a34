// Where a graph's names stand: each on the side of its node where it covers least.

/** @typedef {{x: number, y: number, width: number, height: number}} Box about its centre */

const LETTER = 7; // The usual width of a letter.
const LINE = 14;
const GAP = 13; // From the centre of a node to the edge of its name.

/** @type {(point: number[], width: number, height?: number) => Box} */
export const boxAt = ([x, y], width, height = width) => ({ x, y, width, height });

/**
 * A box for each name. Earlier names are in the way of later ones.
 * @param {Map<string, number[]>} points the nodes, by name
 * @param {Box[]} obstacles
 * @param {Box} frame what a name must stay within
 * @param {(name: string) => number} letters how many stand for a node
 */
export function placeNames(points, obstacles, frame, letters) {
  const taken = [...obstacles];
  /** @param {Box} box */
  const hidden = (box) =>
    taken.reduce((sum, other) => sum + overlap(box, other), 0) +
    Math.round(overlap(box, box) - overlap(box, frame));
  return [...points].map(([name, [x, y]]) => {
    const width = LETTER * letters(name);
    const [across, down] = [GAP + width / 2, GAP + LINE / 2];
    const sides = [
      [x, y + down],
      [x, y - down],
      [x - across, y],
      [x + across, y],
    ];
    const boxes = sides.map((side) => boxAt(side, width, LINE));
    const areas = boxes.map(hidden);
    const best = boxes[areas.indexOf(Math.min(...areas))];
    taken.push({ ...best, width: width + 4 * LETTER }); // Two names must not read as one.
    return best;
  });
}

/** The area that two boxes share. @type {(a: Box, b: Box) => number} */
const overlap = (a, b) =>
  shared(a.x - b.x, a.width, b.width) * shared(a.y - b.y, a.height, b.height);

/** The length that two intervals share. @type {(apart: number, one: number, other: number) => number} */
const shared = (apart, one, other) =>
  Math.max(0, Math.min(one, other, (one + other) / 2 - Math.abs(apart)));
