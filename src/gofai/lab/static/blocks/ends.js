// The start and the goal, in which any block can be taken out and put elsewhere.

import { h } from "../shared/dom.js";
import { panel } from "../shared/parts.js";
import { tallest, written } from "./columns.js";
import { Grip } from "./grip.js";
import { Table } from "./table.js";

/** @typedef {import("./columns.js").Stacks} Stacks */

/** The same text for the same stacks, wherever they stand. @param {Stacks} columns */
const stacksOf = (columns) => written(columns.toSorted());

export class Ends {
  start = new Table("Start");
  goal = new Table("Goal");
  tables = [this.start, this.goal];
  panels = this.tables.map((table) => {
    const tools = h("span", { class: "small muted" }, "move any block");
    return panel(table.label, { class: "grow", tools }, table.element);
  });

  /** @param {(text: string) => void} onEdit hears the task in the arrow notation */
  constructor(onEdit) {
    this.onEdit = onEdit;
    this.grips = this.tables.map(
      (table) => new Grip(table, (_, columns) => this.#edit(table, columns)),
    );
  }

  /**
   * What a person has just set out stays where they put it.
   * @param {Stacks[]} sides the start and the goal
   */
  show(sides) {
    const height = tallest(sides.flat());
    for (const [i, table] of this.tables.entries()) {
      const isSame = stacksOf(table.columns) === stacksOf(sides[i]);
      if (!isSame) this.grips[i].release();
      table.show(isSame ? table.columns : sides[i], { height });
    }
  }

  /** @param {Table} table @param {Stacks} columns */
  #edit(table, columns) {
    const isSameTask = stacksOf(columns) === stacksOf(table.columns);
    table.show(columns, { height: tallest([...this.start.columns, ...this.goal.columns]) });
    if (!isSameTask)
      this.onEdit(`${written(this.start.columns)}\n-> ${written(this.goal.columns)}`);
  }
}
