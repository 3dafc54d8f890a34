// The deadlocks: as cards in words, as arrows on the stage, and as marks on the start and the goal.

import { fill, h } from "../shared/dom.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("./table.js").Wait} Wait */

const NONE = "There is none, so each block that is out of position moves once.";
const RULE = "Of blocks that wait in a ring, one must move twice.";

export class Deadlocks {
  element = h("div", { class: "deadlocks scroll" });
  /** @type {Wait[][]} */
  #deadlocks = [];
  /** @type {HTMLElement[]} */
  #cards = [];
  /** @type {string[]} */
  #moved = [];
  #areOfStart = true;

  /**
   * Take the tables to draw on: the large one, and as `ends` the start and the goal.
   * @param {Table} stage
   * @param {Table[]} ends
   */
  constructor(stage, ends) {
    this.stage = stage;
    this.ends = ends;
  }

  /**
   * List deadlocks, or say `otherwise`. Those of a later position are not marked on the start.
   * @param {Wait[][]} deadlocks
   */
  list(deadlocks, { otherwise = NONE, areOfStart = true } = {}) {
    this.#areOfStart = areOfStart;
    this.#deadlocks = deadlocks;
    this.#cards = deadlocks.map((waits) => card(waits, (deadlock) => this.#draw(deadlock)));
    const lead = h("p", { class: "small muted" }, deadlocks.length ? RULE : otherwise);
    fill(this.element, lead, this.#cards);
    this.advance([]);
  }

  /** Follow a plan. A deadlock is broken once its first block has moved. @param {string[]} moved */
  advance(moved) {
    this.#moved = moved;
    this.#draw(null);
    const chosen = this.#cards.find((one) => one.matches(".chosen"));
    if (chosen)
      this.element.scrollTop = chosen.offsetTop + chosen.offsetHeight - this.element.clientHeight;
  }

  /**
   * Highlight the deadlock that is pointed at, or else the next to be broken.
   * @param {Wait[] | null} pointed
   */
  #draw(pointed) {
    const standing = this.#deadlocks.filter(([first]) => !this.#moved.includes(first.block));
    const chosen = pointed ?? standing[0];
    const marks = (/** @type {Wait[]} */ waits = []) => ({
      over: waits.map((wait) => wait.over),
      waiting: waits.map((wait) => wait.block),
    });
    const twice = this.#deadlocks.map(([first]) => first.block);
    this.stage.ring(standing, pointed ?? undefined);
    this.stage.mark(marks(standing.includes(chosen) ? chosen : []));
    const [start, goal] = this.ends;
    start.mark(this.#areOfStart ? { ...marks(chosen), twice } : { ...marks(), twice: [] });
    goal.mark({ ...marks(chosen), twice: this.#areOfStart ? twice : [] });
    for (const [i, deadlock] of this.#deadlocks.entries()) {
      this.#cards[i].classList.toggle("chosen", deadlock === chosen);
      this.#cards[i].classList.toggle("broken", !standing.includes(deadlock));
    }
  }
}

/**
 * Make a card that explains a deadlock, and calls `onPoint` on hover or focus.
 * @param {Wait[]} waits
 * @param {(deadlock: Wait[] | null) => void} onPoint
 */
function card(waits, onPoint) {
  const [point, leave] = [() => onPoint(waits), () => onPoint(null)];
  const listeners = { onpointerenter: point, onfocus: point, onpointerleave: leave, onblur: leave };
  const ring = [...waits, waits[0]].map((wait) => wait.block).join(" → ");
  const fate = h("span", { class: "fate small" }, `${waits[0].block} moves twice`);
  return h(
    "div",
    { class: "deadlock", tabindex: 0, ...listeners },
    h("div", { class: "row" }, h("b", { class: "grow" }, ring), fate),
    waits.map((wait) => h("p", { class: "small" }, `${wait.text}.`)),
  );
}
