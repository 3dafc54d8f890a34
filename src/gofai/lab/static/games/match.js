// The page's set-up, and the shapes of what the server says of a game.

import { button } from "../shared/controls.js";
import { downloadButton } from "../shared/download.js";
import { PRACTICE } from "../shared/practice.js";
import { Setup } from "../shared/setup.js";

/**
 * @typedef {[number, number]} Square
 * @typedef {{text: string, label: string, squares: Square[], column?: number | null}} Term a fact
 *   or a move, in KIF and as its author writes it
 * @typedef {{rows: string[], columns: string[], glyphs: Record<string, string>}} Layout
 * @typedef {{text: string, starts: number[], roles: string[], chance: string | null,
 *   hidden: boolean, epilog: boolean, board: Layout | null}} Rules
 * @typedef {{facts: Term[], grid: (string | null)[][] | null, terminal: boolean, playable: boolean,
 *   goals: string[][], legal: Term[][], moves: string[] | null, sees: string[][] | null,
 *   anomalies?: {square: Square, mark: string, meaning: string}[]}} Position
 *   with goals, legal moves, moves and percepts in role order
 * @typedef {{move: string, value: number, visits: number, proven: boolean}} MoveValue
 * @typedef {{role: string, player: string, move: string, effort: number, values: MoveValue[],
 *   depth: number | null, out_of_time: boolean}} Decision
 */

export const DEFAULTS = {
  ...PRACTICE,
  view: "walk",
  game: "tictactoe",
  text: "", // Rules of one's own, when `game` is "own".
  moves: "", // The match so far: a move for each role, and a semicolon between steps. See `seal`.
  stage: 33, // Of the walk. In tic-tac-toe this is the winning line.
  fact: "",
  role: "",
  against: "auto",
  depth: 0, // Of minimax; 0 is to the end of the game.
  prune: /** @type {boolean} */ (true),
  seconds: 1,
  hints: false,
  seed: 0,
  step: -1, // Of the replay; -1 is the end.
  players: "", // Who made the moves: see history.js.
  source: "lists", // Of the game tree: `tree`, or else the first `levels` of the game.
  tree: "[[[4, 7], [8, 2]], [[3, 1], [6, 9]], [[9, 5], [2, 6]]]",
  min: /** @type {boolean} */ (false),
  levels: 2,
  evaluation: "goal",
  cuts: /** @type {boolean} */ (true),
  visit: -1, // The step of the tree's search; -1 is the end.
};

/** The defaults that differed in links of version 1. */
export const VERSION_1 = { against: "mcts" };

const SEAL = "~";

/**
 * Encode the moves of a game with secrets, so that a glance at the address gives none away.
 * @param {string} moves
 */
export const seal = (moves) => moves && SEAL + btoa(encodeURIComponent(moves)).replaceAll("=", "");

/** Decode moves that `seal` encoded, and pass others through. @param {string} moves */
function unsealed(moves) {
  try {
    return moves.startsWith(SEAL) ? decodeURIComponent(atob(moves.slice(1))) : moves;
  } catch {
    return moves; // A damaged link, which is then refused as any illegal move is.
  }
}

/** @extends {Setup<typeof DEFAULTS>} */
export class Settings extends Setup {
  /** @param {() => void} onChange */
  constructor(onChange) {
    super(DEFAULTS, onChange, { former: { 1: VERSION_1 } });
  }

  /** Split the match so far into steps, each with a move for every role. */
  get steps() {
    return unsealed(this.values.moves).split(";").filter(Boolean);
  }

  /** Whether the match is one with secrets that is still being played. */
  get isSealed() {
    return this.values.moves.startsWith(SEAL);
  }

  /** A button that clears a match which the rules refuse. */
  get recovery() {
    return button("Forget the moves", () => this.change({ moves: "", players: "" }));
  }

  /** Begin again on other rules. @param {Partial<typeof DEFAULTS>} changes */
  reset(changes) {
    const { fact, role, step, players, moves, text } = DEFAULTS;
    this.change({ fact, role, step, players, moves, text, stage: 4, ...changes });
  }
}

/**
 * Make the button that downloads a figure of a state.
 * @param {() => {rules: Rules, steps: string[]} | null} shown gives null while the state is secret
 */
export const stateButton = (shown) =>
  downloadButton("state", "figures/state", () => {
    const state = shown();
    return state?.rules && { text: state.rules.text, steps: state.steps };
  });

/** List the joint move made from each position, as text. @param {Position[]} positions */
export const stepsOf = (positions) => positions.flatMap(({ moves }) => moves?.join(" ") ?? []);

/**
 * List the moves that were made from a position, leaving out the roles that had no choice.
 * @param {Rules} rules
 * @param {Position} position
 */
export function movesMade({ roles }, { moves, legal }) {
  const made = (moves ?? []).map((text, i) => ({
    role: roles[i],
    move: legal[i].find((move) => move.text === text) ?? { text, label: text, squares: [] },
    free: legal[i].length > 1,
  }));
  const meaningful = made.filter(
    ({ move, free }) => free || !["", "noop"].includes(move.label.toLowerCase()),
  );
  return meaningful.length ? meaningful : made;
}

/**
 * Say how a game has ended, or why it cannot go on.
 * @param {Rules} rules
 * @param {Position} position
 */
export function ending({ roles, chance }, { terminal, goals, legal }) {
  const stuck = roles.filter((_, i) => !legal[i].length);
  if (!terminal) return `The game is not over, but ${stuck.join(" and ")} cannot move.`;
  const scores = roles.map((role, i) => `${role} ${goals[i].join(" or ") || "has no goal"}`);
  return `The game is over: ${scores.filter((_, i) => roles[i] !== chance).join(", ")}.`;
}

/**
 * Make a stand-in for a hidden state, from all that a role has perceived.
 * @type {(positions: Position[], role: number) => Pick<Position, "facts" | "grid">}
 */
export function perceived(positions, role) {
  const percepts = positions.flatMap(({ sees }) => sees?.[role] ?? []);
  return {
    facts: percepts.map((text) => ({ text: `(seen ${text})`, label: text, squares: [] })),
    grid: null,
  };
}

/**
 * Find the index of the user's role, or else of the first role that is not chance.
 * @type {(rules: Rules, role: string) => number}
 */
export function seatOf({ roles, chance }, role) {
  const seats = roles.filter((one) => one !== chance);
  return Math.max(0, roles.indexOf(seats.includes(role) ? role : seats[0]));
}
