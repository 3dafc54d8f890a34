// The page's set-up. The maze itself is a text, so a link needs no search to reproduce it.

import { PRACTICE } from "../shared/practice.js";
import { Setup } from "../shared/setup.js";

const EXAMPLE = "1 5 5 1 2 4\n4 1 1 4 2 4\n4 4 1 3 3 5\n4 2 1 3 4 2\n1 4 2 1 4 3\n4 3 2 5 4 G";

// A link relies on these, so they are written out. A test holds the methods' numbers to those of
// gofai.maze.methods.
export const DEFAULTS = {
  ...PRACTICE,
  view: "play",
  text: EXAMPLE,
  seed: 0,
  path: "", // The player's jumps, with spaces between.
  back: 0, // How many of those have been taken back.
  layer: "distances",
  solution: false,
  objective: "length",
  method: "annealing",
  iterations: 20_000,
  descents: 10,
  probability: 0.01,
  temperature: 1,
  decay: 0.9999,
  shown: "current",
  chooser: "greedy",
  epsilon: 0.2,
  tau: 30,
  pulls: 20_000,
  exploration: 0.1,
  episodes: 6000,
  frame: -1, // Where an animation is paused; -1 plays it from the start.
  code: "",
};

/** The defaults that differed in links of version 1. */
export const VERSION_1 = { descents: 5, probability: 0.005, temperature: 2 };
/** Those that differed up to version 2. */
export const VERSION_2 = { pulls: 4000, episodes: 3000 };

/** @typedef {typeof DEFAULTS} Values */
/** @typedef {Setup<Values>} Settings */

/** @type {(onChange: () => void) => Settings} */
export const settingsFor = (onChange) =>
  new Setup(DEFAULTS, onChange, { former: { 1: VERSION_1, 2: VERSION_2 } });
