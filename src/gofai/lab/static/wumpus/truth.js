// The cave as it is, which the agent never sees.

import {
  agent,
  breeze,
  CaveView,
  emblem,
  gold,
  pit,
  small,
  stench,
  wumpus,
} from "../shared/cave.js";
import { fill, h, s, set } from "../shared/dom.js";
import { centre, tile } from "../shared/grid.js";
import { legend, stats } from "../shared/parts.js";

/**
 * Draw a square's breeze and stench, in its lower corners.
 * @type {(isBreezy: boolean, isSmelly: boolean) => SVGElement}
 */
export const signs = (isBreezy, isSmelly) =>
  s(
    "g",
    { class: "signs" },
    isBreezy && small(breeze(), 0.36, -31, 35),
    isSmelly && small(stench(), 0.36, 33, 33),
  );

export class Truth {
  #counters = h("div", { class: "counters" });

  /** @param {(square: import("./game.js").Square) => void} onPick */
  constructor(onPick) {
    this.view = new CaveView("The true cave", { onPick });
    this.token = new Token(this.view);
    const key = legend([
      [emblem(agent("E")), "agent"],
      [emblem(pit()), "pit"],
      [emblem(wumpus()), "wumpus"],
      [emblem(gold()), "gold"],
    ]);
    this.parts = [this.view.element, key, this.#counters];
  }

  /**
   * Draw the true cave at a step, with the agent's trail and counters.
   * @param {import("./game.js").Game} game
   * @param {number} step
   * @param {boolean} isHidden whether to cover the squares not yet entered, until the game ends
   */
  draw({ cave, air, frames, has_rocks }, step, isHidden) {
    const [{ view }, { state, plan }] = [this, frames[step]];
    const walked = frames.slice(0, step + 1).map((frame) => frame.state.square);
    const entered = new Set(walked.map(String));
    const covered = air.filter(({ square }) => isHidden && plan && !entered.has(`${square}`));
    const pits = new Set(cave.pits.map(String));
    view.resize(cave.size);
    view.draw(
      air.map(({ square, breeze, stench, stench_after_kill }) =>
        view.at(
          square,
          entered.has(`${square}`) && tile({ class: "visited" }),
          !pits.has(`${square}`) && signs(breeze, state.wumpus_alive ? stench : stench_after_kill),
        ),
      ),
      view.trail(walked),
      view.things(cave, { wumpusAlive: state.wumpus_alive, goldTaken: state.has_gold }),
      covered.map(({ square }) =>
        view.at(square, tile({ class: "covered" }), s("text", { class: "unlit" }, "?")),
      ),
    );
    this.token.show(state);

    /** @type {[string, string | number][]} */
    const counters = [
      ["Score", state.score],
      ["Gold", state.has_gold ? "held" : "no"],
      ["Arrows", state.arrows],
    ];
    if (has_rocks) counters.push(["Rocks", state.rocks]);
    fill(this.#counters, stats(counters));
  }
}

/** The agent's marker, which glides and turns from one state to the next. */
export class Token {
  #element = s("g", { visibility: "hidden" }, agent("E"));
  #turns = 0; // Quarter turns clockwise from east. Not wrapped, so no turn goes the long way.

  /** @param {import("../shared/cave.js").CaveView} view */
  constructor(view) {
    this.view = view;
    view.grid.svg.append(this.#element);
  }

  /**
   * Move the marker to the agent's square, turning it the short way round.
   * @param {import("./game.js").State} state
   */
  show({ square, facing, status }) {
    this.#turns += (("ESWN".indexOf(facing) - this.#turns + 1) & 3) - 1;
    const [x, y] = centre(this.view.cell(square));
    const size = status === "dead" ? 0.6 : 0.9;
    const transform = `translate(${x}px, ${y}px) rotate(${90 * this.#turns}deg) scale(${size})`;
    set(this.#element, { class: `layer token ${status}`, visibility: null, style: { transform } });
  }
}
