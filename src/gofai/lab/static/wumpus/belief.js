// The cave as the agent knows it: what is proven of each square, and the chances of the rest.

import { breeze, CaveView, emblem, gold, pit, small, stench, wumpus } from "../shared/cave.js";
import { fill, h, s } from "../shared/dom.js";
import { SIDE, tile } from "../shared/grid.js";
import { legend } from "../shared/parts.js";
import { chance, knownAt } from "./game.js";
import { Token } from "./token.js";

/** @typedef {import("./game.js").Known} Known */

const ROOMY = 6; // On a map with more squares a side, small print is left out.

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
    this.view = new CaveView("What the agent knows", { onPick, onHover });
    this.view.grid.svg.append(this.#marks);
    this.token = new Token(this.view);
  }

  /** @param {import("./game.js").KnownMap} map @param {import("./game.js").Frame} frame */
  draw(map, { state, plan }) {
    const { view } = this;
    const isRoomy = Math.max(...map.size) <= ROOMY;
    this.#map = map;
    view.resize(map.size);
    view.draw(
      map.squares.map((known) =>
        view.at(
          known.square,
          ground(known),
          contents(known, state, isRoomy),
          isRoomy && s("text", { class: "name", x: -42, y: -37 }, known.name.replace("Cell ", "")),
        ),
      ),
      walls(map),
      plan && [view.trail(plan.route), view.at(plan.square, tile({ class: "target" }))],
    );
    this.token.show(state);
    this.#describe();
  }

  /** Outline the squares that a proof or an answer speaks of. @param {string[]} names */
  mark(names) {
    const named = this.#map.squares.filter((known) => names.includes(known.name));
    const outline = { class: "marked", x: -44, y: -44, width: 88, height: 88 };
    fill(
      this.#marks,
      named.map((known) => this.view.at(known.square, tile(outline))),
    );
  }

  #describe() {
    const known = knownAt(this.#map, this.#pointed);
    const isSupposed = this.#map.walls_known.includes(false);
    const usual = `Chances of a pit and of the wumpus.${isSupposed ? " Dotted walls are a guess." : " Click a square for its proof."}`;
    fill(
      this.readout,
      known
        ? [
            h("b", {}, known.name),
            `: pit ${chance(known.pit)}, wumpus ${chance(known.wumpus)}, so death ${chance(known.risk)}`,
          ]
        : usual,
    );
  }
}

/** @param {Known} known */
function ground({ facts, risk, frontier }) {
  if (facts.includes("Visited")) return tile({ class: "visited" });
  if (facts.includes("Safe")) return tile({ class: "safe" });
  return frontier && tile({ class: "risky", style: { "--risk": risk } });
}

/** @type {(known: Known, state: import("./game.js").State, isRoomy: boolean) => (SVGElement | false)[]} */
function contents(known, state, isRoomy) {
  /** @param {string} predicate */
  const holds = (predicate) => known.facts.includes(predicate);
  if (holds("Visited")) {
    return [
      holds("Breeze") && small(breeze(), 0.4, -28, 32),
      holds("Nasty") && small(stench(), 0.4, 31, 30),
      holds("Gold") && !state.has_gold && small(gold(), 0.5, 27, -32),
    ];
  }
  if (holds("Safe")) return [tick()];
  const hasWumpus = holds("Wumpus") && state.wumpus_alive;
  if (holds("Pit") || hasWumpus) {
    return [holds("Pit") && small(pit(), 0.85), hasWumpus && small(wumpus(), 0.85)];
  }
  if (!isRoomy && !known.frontier) return [];
  const dangers = [odds(pit(), known.pit, -12), odds(wumpus(), known.wumpus, 22)];
  return [s("g", { class: known.frontier ? "odds" : "odds distant" }, dangers)];
}

/** @type {(danger: SVGElement, share: number, y: number) => SVGElement} */
const odds = (danger, share, y) =>
  s(
    "g",
    { class: share < 1e-9 && "ruled-out" },
    small(danger, 0.33, -28, y),
    s("text", { x: 40, y }, chance(share)),
  );

/** The east and north walls, where the agent only supposes them. @param {import("./game.js").KnownMap} map */
function walls({ size, walls_known }) {
  const [right, bottom] = size.map((squares) => squares * SIDE - 2);
  const lines = [`M${right} 2V${bottom}`, `M2 2H${right}`];
  return lines.map((d, i) => !walls_known[i] && s("path", { class: "supposed", d }));
}
