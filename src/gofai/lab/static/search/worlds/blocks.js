// A BlockWorld state above its goal. Each state is a place of its own, so there is no heat map.

import { fill, h, s, set } from "../../shared/dom.js";

/** @typedef {(string | number)[][]} Stacks each top first */

export class BlocksWorld {
  #svg = s("svg", { role: "img", "aria-label": "The blocks and their goal" });
  element = h("div", { class: "figure grid" }, this.#svg);
  /** @type {{start: Stacks, goal: Stacks}} */
  #task = { start: [], goal: [] };

  /** @param {{start: Stacks, goal: Stacks}} task */
  load(task) {
    this.#task = task;
  }

  /** @param {import("./overlay.js").Overlay} overlay */
  draw({ path, selected }) {
    const { start, goal } = this.#task;
    const blocks = start
      .flat()
      .sort((a, b) => `${a}`.localeCompare(`${b}`, "en", { numeric: true }));
    /** @type {Stacks[]} */
    const [now, before] = [path.at(-1)?.detail ?? start, path.at(-2)?.detail];
    const moved = before && blocks.find((block) => below(block, now) !== below(block, before));
    /** @type {(stacks: Stacks, ground: number, title: string, lit?: unknown) => SVGElement} */
    const table = (stacks, ground, title, lit) =>
      s(
        "g",
        { transform: `translate(0 ${ground})` },
        s("path", { d: `M0 1H${width}`, stroke: "var(--grey)", "stroke-width": 5 }),
        s(
          "text",
          { class: "axis", x: width / 2, y: 0.05 * width, "font-size": 0.05 * width },
          title,
        ),
        // A stack stands over the column of its lowest block, so that it stays put as others move.
        stacks.map((stack) =>
          stack.map((name, i) =>
            block(name, blocks.indexOf(stack[stack.length - 1]), stack.length - i, name === lit),
          ),
        ),
      );
    const width = 120 * Math.max(blocks.length, 4);
    const upper = 100 * Math.max(3, ...now.map((stack) => stack.length));
    const lower = upper + 0.14 * width + 100 * Math.max(...goal.map((stack) => stack.length), 1);
    set(this.#svg, { viewBox: `0 -6 ${width} ${lower + 0.1 * width}` });
    const title = selected ? "selected state" : "current state";
    fill(this.#svg, table(now, upper, title, moved), table(goal, lower, "goal"));
  }
}

/**
 * Find the block under a block, or undefined if it is on the ground.
 * @type {(block: string | number, stacks: Stacks) => string | number | undefined}
 */
function below(block, stacks) {
  const stack = stacks.find((stack) => stack.includes(block)) ?? [];
  return stack[stack.indexOf(block) + 1];
}

/**
 * Draw a block, highlighted if it has just moved.
 * @type {(name: string | number, column: number, height: number, moved: boolean) => SVGElement}
 */
const block = (name, column, height, moved) =>
  s(
    "g",
    { transform: `translate(${120 * column + 60} ${48 - 100 * height})` },
    s("rect", {
      class: moved ? "stop here" : "town",
      fill: "var(--sunken)",
      x: -48,
      y: -48,
      width: 96,
      height: 96,
      rx: 10,
    }),
    s("text", { "font-size": Math.min(46, 150 / String(name).length), "font-weight": 600 }, name),
  );
