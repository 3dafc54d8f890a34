// The cave as it is, which the agent never sees.

import { agent, CaveView, emblem, gold, pit, wumpus } from "../shared/cave.js";
import { s } from "../shared/dom.js";
import { tile } from "../shared/grid.js";
import { legend } from "../shared/parts.js";
import { Token } from "./token.js";

export class Truth {
  key = legend([
    [emblem(agent("E")), "agent"],
    [emblem(pit()), "pit"],
    [emblem(wumpus()), "wumpus"],
    [emblem(gold()), "gold"],
  ]);

  /** @param {(square: import("./game.js").Square) => void} onPick */
  constructor(onPick) {
    this.view = new CaveView("The true cave", { onPick });
    this.token = new Token(this.view);
  }

  /**
   * @param {import("../shared/cave.js").Cave} cave
   * @param {import("./game.js").Frame[]} past the frames so far
   * @param {boolean} isDark whether the squares not yet entered are hidden
   */
  draw(cave, past, isDark) {
    const { view } = this;
    const { state } = past[past.length - 1];
    const walked = past.map((frame) => frame.state.square);
    const entered = new Map(walked.map((square) => [`${square}`, square]));
    view.resize(cave.size);
    const { rows, columns } = view.grid;
    const all = Array.from({ length: rows * columns }, (_, i) => [
      (i % columns) + 1,
      Math.floor(i / columns) + 1,
    ]);
    view.draw(
      [...entered.values()].map((square) => view.at(square, tile({ class: "visited" }))),
      view.trail(walked),
      view.things(cave, { wumpusAlive: state.wumpus_alive, goldTaken: state.has_gold }),
      all
        .filter((square) => isDark && !entered.has(`${square}`))
        .map((square) =>
          view.at(square, tile({ class: "dark" }), s("text", { class: "unlit" }, "?")),
        ),
    );
    this.token.show(state);
  }
}
