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
import { fill, h, s } from "../shared/dom.js";
import { tile } from "../shared/grid.js";
import { legend, stats } from "../shared/parts.js";
import { Token } from "./token.js";

/**
 * The signs of a square's air, in its lower corners.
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
