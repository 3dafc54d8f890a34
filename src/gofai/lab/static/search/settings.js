// The Search page's set-up, and the requests that follow from it.

import { PRACTICE } from "../shared/practice.js";
import { Setup } from "../shared/setup.js";

/** The step that stands for the last, however long the run. */
export const END = -1;

/** The algorithms that a student can practise, or write and have verified. */
export const SEARCHES = ["astar", "bfs", "dfs", "ucs", "greedy"];

export const DEFAULTS = {
  ...PRACTICE,
  view: "watch",
  exercise: 0,
  kind: "mission",
  // Each notation keeps its own text, so that a look at another problem loses nothing.
  cave: "",
  graph: "",
  blocks: "",
  maze: "",
  size: 4,
  seed: 0,
  algorithm: "astar",
  heuristic: "tour",
  depth: 20,
  weight: 2,
  step: END,
  code: "",
};

/**
 * Name the setting that holds a problem's text.
 * @type {(values: {kind: string}) => "cave" | "graph" | "blocks" | "maze"}
 */
export const notation = ({ kind }) =>
  kind === "graph" || kind === "blocks" || kind === "maze" ? kind : "cave";

/** @extends {Setup<typeof DEFAULTS>} */
export class Settings extends Setup {
  /** @param {() => void} onChange */
  constructor(onChange) {
    super(DEFAULTS, onChange);
  }

  /** Change the search, and show how the new one ends. @param {Partial<typeof DEFAULTS>} changes */
  alter(changes) {
    this.change({ ...changes, step: END });
  }

  /** Return the part of a request that describes the problem. */
  get world() {
    const { kind, size, seed } = this.values;
    return { kind, text: kind === "own" ? "" : this.values[notation(this.values)], size, seed };
  }
}
