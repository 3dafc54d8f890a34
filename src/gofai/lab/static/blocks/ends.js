// The start and the goal, in which any block can be taken out and put elsewhere.

import { h } from "../shared/dom.js";
import { panel } from "../shared/parts.js";
import { stacksText, tallest } from "./columns.js";
import { BlockMover } from "./mover.js";
import { Table } from "./table.js";

/** @typedef {import("./columns.js").Stacks} Stacks */

/** Give the same text for the same stacks, wherever they stand. @param {Stacks} columns */
const stacksOf = (columns) => stacksText(columns.toSorted());

/** Shows the start and the goal as tables that the user can rearrange. */
export class Ends {
  start = new Table("Start");
  goal = new Table("Goal");
  tables = [this.start, this.goal];
  panels = this.tables.map((table) => {
    const tools = h("span", { class: "small muted" }, "move any block");
    return panel(table.label, { class: "grow", tools }, table.element);
  });

  /** @param {(text: string) => void} onEdit receives the task in the arrow notation */
  constructor(onEdit) {
    this.onEdit = onEdit;
    this.movers = this.tables.map(
      (table) => new BlockMover(table, (_, columns) => this.#edit(table, columns)),
    );
  }

  /**
   * Show the start and the goal. Stacks that a person has just arranged keep their places.
   * @param {Stacks[]} sides the start and the goal
   */
  show(sides) {
    const height = tallest(sides.flat());
    for (const [i, table] of this.tables.entries()) {
      const isSame = stacksOf(table.columns) === stacksOf(sides[i]);
      if (!isSame) this.movers[i].release();
      table.show(isSame ? table.columns : sides[i], { height });
    }
  }

  /**
   * Show a rearranged table, and call `onEdit` if the task has changed.
   * @param {Table} table
   * @param {Stacks} columns
   */
  #edit(table, columns) {
    const isSameTask = stacksOf(columns) === stacksOf(table.columns);
    table.show(columns, { height: tallest([...this.start.columns, ...this.goal.columns]) });
    if (!isSameTask)
      this.onEdit(`${stacksText(this.start.columns)}\n-> ${stacksText(this.goal.columns)}`);
  }
}
