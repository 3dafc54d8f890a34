// A game as lab/api/wumpus.py sends it, and the words for its values.

import { capitalised, percent } from "../shared/format.js";

/** @typedef {import("../shared/cave.js").Square} Square */
/** @typedef {import("../shared/proof.js").Step[]} Proof */
/**
 * @typedef {{square: Square, facing: string, arrows: number, rocks: number, has_gold: boolean,
 *   wumpus_alive: boolean, score: number, status: string}} State
 * @typedef {{goal: string, square: Square, actions: string[], reason: string, route: Square[],
 *   proof: Proof | null}} Plan
 * @typedef {{state: State, percept: Record<string, boolean | null>, events: string[],
 *   learned: Record<string, string[]>, plan: Plan | null, map: KnownMap}} Frame
 * @typedef {{square: Square, facts: string[], pit: number, wumpus: number,
 *   risk: number, frontier: boolean}} Known
 * @typedef {{size: number[], walls_known: boolean[], squares: Known[]}} KnownMap
 * @typedef {{square: Square, breeze: boolean, stench: boolean, stench_after_kill: boolean}} Air
 * @typedef {{cave: import("../shared/cave.js").Cave, air: Air[], frames: Frame[], pay: string,
 *   actions: string[], choices: string[], has_rocks: boolean, trace: string}} Game
 */

/** Name a square as the knowledge base does. @param {Square} square */
export const cellName = ([x, y]) => `Cell ${x}${Math.max(x, y) < 10 ? "" : "_"}${y}`;

/** Parse a square's name in the knowledge base. @param {string} name */
export function squareNamed(name) {
  const digits = name.slice("Cell ".length);
  return digits.split(digits.includes("_") ? "_" : "").map(Number);
}

/** Find the names of the squares that a text speaks of. @type {(text: string) => string[]} */
export const namesIn = (text) => text.match(/Cell [\d_]+/g) ?? [];

/**
 * Find what the agent knows about a square.
 * @type {(map: KnownMap, square: Square | null) => Known | undefined}
 */
export const knownAt = (map, square) => map.squares.find((one) => `${one.square}` === `${square}`);

/** Write a chance as a percentage, never rounded to look like a certainty. @param {number} share */
export function chance(share) {
  if (share > 1e-9 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 - 1e-9 ? ">99%" : percent(share);
}

/** Capitalise a text, and add a full stop. @param {string} text */
export const sentence = (text) => `${capitalised(text)}.`;
