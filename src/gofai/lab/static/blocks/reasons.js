// The deadlocks: as cards in words, as arrows on the stage, and as marks on the start and the goal.

import { fill, h } from "../shared/dom.js";
import { deadlockCards } from "./telling.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("./table.js").Wait} Wait */

export class Reasons {
  element = h("div", { class: "deadlocks" });
  /** @type {Wait[][]} */
  #deadlocks = [];
  /** @type {HTMLElement[]} */
  #cards = [];
  /** @type {string[]} */
  #moved = [];

  /** @param {Table} stage @param {Table[]} ends */
  constructor(stage, ends) {
    this.stage = stage;
    this.ends = ends;
  }

  /** @param {Wait[][]} deadlocks @param {string} otherwise what to say if there is none */
  list(deadlocks, otherwise) {
    this.#deadlocks = deadlocks;
    this.#cards = deadlockCards(deadlocks, (deadlock) => this.#draw(deadlock));
    const lead = deadlocks.length
      ? "In a ring of blocks that wait for each other, one must move twice."
      : otherwise;
    fill(this.element, h("p", { class: "small muted" }, lead), this.#cards);
    this.advance([]);
  }

  /** Follow a plan. A deadlock is broken once its first block has moved. @param {string[]} moved */
  advance(moved) {
    this.#moved = moved;
    this.#draw(null);
  }

  /** Bring out the deadlock that is pointed at, or else the next to be broken. @param {Wait[] | null} pointed */
  #draw(pointed) {
    const standing = this.#deadlocks.filter(([first]) => !this.#moved.includes(first.block));
    const chosen = pointed ?? standing[0];
    const waits = chosen ?? [];
    const over = waits.map((wait) => wait.over);
    this.stage.ring(standing, pointed ?? undefined);
    this.stage.mark({ over: standing.includes(chosen) ? over : [] });
    for (const end of this.ends) end.mark({ over, waiting: waits.map((wait) => wait.block) });
    for (const [i, deadlock] of this.#deadlocks.entries()) {
      this.#cards[i].classList.toggle("chosen", deadlock === chosen);
      this.#cards[i].classList.toggle("broken", !standing.includes(deadlock));
    }
  }
}
