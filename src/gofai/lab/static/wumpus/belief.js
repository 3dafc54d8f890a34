// The cave as the agent knows it: what is proven of each square, and the chances of the rest.

import { breeze, CaveView, emblem, gold, pit, small, stench, wumpus } from "../shared/cave.js";
import { fill, h, isTouch, s } from "../shared/dom.js";
import { SIDE, tile } from "../shared/grid.js";
import { legend } from "../shared/parts.js";
import { cellName, chance, knownAt } from "./game.js";
import { signs, Token } from "./truth.js";

/** @typedef {import("./game.js").Known} Known */

const ROOMY = 6; // On a map with more squares a side, small print is left out.
const CRAMPED = 8; // With more, the chances take the room of their emblems.

const tick = () => s("path", { class: "tick", d: "M-18 1l12 12 24-26" });

export class Belief {
  key = legend([
    ["var(--visited)", "visited"],
    [emblem(tick()), "proven safe"],
    [emblem(breeze()), "breeze"],
    [emblem(stench()), "stench"],
    [emblem(s("circle", { class: "target", r: 26 })), "goal"],
  ]);
  readout = h("p", { class: "readout small muted", "aria-live": "polite" });
  #marks = s("g", { class: "layer" });
  /** @type {import("./game.js").KnownMap} */
  #map = { size: [], walls_known: [], squares: [] };
  /** @type {import("./game.js").Square | null} */
  #pointed = null;

  /** @param {(square: import("./game.js").Square) => void} onPick */
  constructor(onPick) {
    /** @param {import("./game.js").Square | null} square */
    const onHover = (square) => {
      this.#pointed = square;
      this.#describe();
    };
    /**
     * Pick a square. A finger cannot hover, so a tap also describes the square.
     * @type {typeof onPick}
     */
    const pick = (square) => {
      if (isTouch) onHover(square);
      onPick(square);
    };
    this.view = new CaveView("What the agent knows", { onPick: pick, onHover });
    this.view.grid.svg.append(this.#marks);
    this.token = new Token(this.view);
    this.parts = [this.view.element, this.key, this.readout];
  }

  /** @param {import("./game.js").KnownMap} map @param {import("./game.js").Frame} frame */
  draw(map, { state, plan }) {
    const { view } = this;
    const isRoomy = Math.max(...map.size) <= ROOMY;
    this.#map = map;
    view.resize(map.size);
    view.element.classList.toggle("cramped", Math.max(...map.size) > CRAMPED);
    view.draw(
      map.squares.map((known) => view.at(known.square, ground(known), isRoomy && label(known))),
      walls(map),
      plan && [view.trail(stoppingShort(plan)), view.at(plan.square, tile({ class: "target" }))],
      map.squares.map((known) => view.at(known.square, contents(known, state, isRoomy))),
    );
    this.token.show(state);
    this.#describe();
  }

  /** Outline the squares that a proof or an answer speaks of. @param {string[]} names */
  mark(names) {
    const named = this.#map.squares.filter((known) => names.includes(cellName(known.square)));
    const outline = { class: "marked", x: -45, y: -45, width: 90, height: 90 };
    fill(
      this.#marks,
      named.map((known) => this.view.at(known.square, tile(outline))),
    );
  }

  /** Show the chances for the square pointed at, or else a line of help. */
  #describe() {
    const known = knownAt(this.#map, this.#pointed);
    const isSupposed = this.#map.walls_known.includes(false);
    const advice = isSupposed ? "Dotted walls are a guess." : "Click a square for its proof.";
    fill(this.readout, known ? reading(known) : `Chances of a pit and of the wumpus. ${advice}`);
  }
}

/** Write a square's chances of a pit, of the wumpus and of death. @param {Known} known */
const reading = ({ square, pit, wumpus, risk }) => [
  h("b", {}, cellName(square)),
  `: pit ${chance(pit)}, wumpus ${chance(wumpus)}, so death ${chance(risk)}`,
];

/** Draw a square's coordinates in its corner. @param {Known} known */
const label = ({ square }) => s("text", { class: "name", x: -40, y: -35 }, square.join(""));

/**
 * Shorten a route, so that it stops at the edge of its goal and leaves that clear.
 * @param {import("./game.js").Plan} plan
 */
function stoppingShort({ route, square }) {
  if (route.length < 2) return [];
  if (`${route.at(-1)}` !== `${square}`) return route;
  const [before, last] = route.slice(-2);
  return [...route.slice(0, -1), last.map((end, i) => end + 0.4 * (before[i] - end))];
}

/** Colour a square as visited or safe or, on the frontier, by its risk. @param {Known} known */
function ground({ facts, risk, frontier }) {
  if (facts.includes("Visited")) return tile({ class: "visited" });
  if (facts.includes("Safe")) return tile({ class: "safe" });
  return frontier && tile({ class: "risky", style: { "--risk": risk } });
}

/**
 * Draw what is known to be in a square, or else its chances. `isRoomy` means a small map.
 * @param {Known} known
 * @param {import("./game.js").State} state
 * @param {boolean} isRoomy
 */
function contents(known, state, isRoomy) {
  /** @param {string} predicate */
  const holds = (predicate) => known.facts.includes(predicate);
  if (holds("Visited")) {
    return [
      signs(holds("Breeze"), holds("Nasty")),
      holds("Gold") && !state.has_gold && small(gold(), 0.5, 27, -32),
    ];
  }
  if (holds("Safe")) return [tick()];
  const hasWumpus = holds("Wumpus") && state.wumpus_alive;
  if (holds("Pit") || hasWumpus) {
    return [holds("Pit") && small(pit(), 0.85), hasWumpus && small(wumpus(), 0.85)];
  }
  if (!isRoomy && !known.frontier) return [];
  const dangers = [odds(pit(), known.pit, -9), odds(wumpus(), known.wumpus, 23)];
  return [s("g", { class: known.frontier ? "odds" : "odds distant" }, dangers)];
}

/**
 * Draw a hazard's icon beside its probability.
 * @type {(danger: SVGElement, share: number, y: number) => SVGElement}
 */
const odds = (danger, share, y) =>
  s(
    "g",
    { class: share < 1e-9 && "ruled-out" },
    small(danger, 0.33, -28, y),
    s("text", { x: 40, y }, chance(share)),
  );

/**
 * Draw the east and north walls, where the agent only supposes them.
 * @param {import("./game.js").KnownMap} map
 */
function walls({ size, walls_known }) {
  const [right, bottom] = size.map((squares) => squares * SIDE - 2);
  const lines = [`M${right} 2V${bottom}`, `M2 2H${right}`];
  return lines.map((d, i) => !walls_known[i] && s("path", { class: "supposed", d }));
}
