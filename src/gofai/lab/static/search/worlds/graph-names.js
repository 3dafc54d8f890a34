// Where a graph's names stand: each on the side of its node where it covers least.

import { clamp } from "../../shared/format.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box about its centre */

const LETTER = 7; // The usual width of a letter.
const LONGEST = 16; // Letters. Pointing at a node gives its whole name.
const LINE = 14;
const GAP = 13; // From the centre of a node to the edge of its name.

/** @type {(point: number[], width: number, height?: number) => Box} */
export const boxAt = ([x, y], width, height = width) => ({ x, y, width, height });

/**
 * Shorten long names, such as those of a student's states: keep the words in which they differ,
 * and then as much of each end as fits.
 * @param {string[]} names
 */
export function shortNames(names) {
  if (names.every((name) => name.length <= LONGEST)) return names;
  const words = names.map((name) => name.match(/[\p{L}\p{N}_.#-]+/gu) ?? [name]);
  /** @type {(word: string, i: number) => boolean} */
  const differs = (word, i) => words.some((others) => others[i] !== word);
  return words.map((own, i) => {
    const name = own.filter(differs).join(" ") || names[i];
    const half = LONGEST / 2;
    return name.length <= LONGEST ? name : `${name.slice(0, half)}…${name.slice(1 - half)}`;
  });
}

/**
 * Find a box for each name, or null where it would cover an earlier name.
 * @param {number[][]} points of the nodes
 * @param {number[]} lengths of their names, in letters
 * @param {Box[]} obstacles
 * @param {Box} frame what a name must stay within
 */
export function placeNames(points, lengths, obstacles, frame) {
  const taken = [...obstacles];
  /** @type {Box[]} */
  const names = [];
  /** Find how much of a box's area covers something else or leaves the frame. @param {Box} box */
  const hidden = (box) =>
    taken.reduce((sum, other) => sum + overlap(box, other), 0) +
    Math.round(overlap(box, box) - overlap(box, frame));
  return points.map(([x, y], i) => {
    const width = LETTER * lengths[i];
    const [across, down] = [GAP + width / 2, GAP + LINE / 2];
    const leeway = (frame.width - width) / 2 - LETTER;
    const inFrame = clamp(x, frame.x - leeway, frame.x + leeway);
    const sides = [
      [inFrame, y + down],
      [inFrame, y - down],
      [x - across, y],
      [x + across, y],
    ];
    const [best] = sides
      .map((side) => boxAt(side, width, LINE))
      .filter((box) => names.every((name) => !overlap(box, name)))
      .sort((a, b) => hidden(a) - hidden(b));
    if (!best) return null;
    names.push(best);
    taken.push({ ...best, width: width + 4 * LETTER }); // Two names must not read as one.
    return best;
  });
}

/** Find the area that two boxes share. @type {(a: Box, b: Box) => number} */
const overlap = (a, b) =>
  shared(a.x - b.x, a.width, b.width) * shared(a.y - b.y, a.height, b.height);

/**
 * Find the length that two intervals share.
 * @type {(apart: number, one: number, other: number) => number}
 */
const shared = (apart, one, other) =>
  Math.max(0, Math.min(one, other, (one + other) / 2 - Math.abs(apart)));
