// The Compare view: every algorithm on the same world, with the same heuristic.

import { fill, h, patch, set } from "../shared/dom.js";
import { numeral, plural } from "../shared/format.js";
import { badge, panel, table } from "../shared/parts.js";
import { Task } from "../shared/task.js";
import { actionChips } from "./lists.js";
import { clickable } from "./selection.js";
import { NOTHING } from "./worlds/overlay.js";

const HEADER = [
  "Algorithm",
  "Outcome",
  "Cost",
  "d",
  "Expanded",
  "Generated",
  "Peak frontier",
  "b*",
];
/** @type {Record<string, string>} */
const UNSOLVED = { unsolvable: "no solution", cutoff: "cut off", limit: "limit reached" };

export class Compare {
  task = new Task(() => this.page.settings.onChange());
  #table = set(table(HEADER, [], 2), { class: "comparison" });
  #note = h("p", { class: "muted small" });
  /** The library's results. @type {any[]} */
  #results = [];
  element = h(
    "div",
    { class: "panels" },
    panel("Comparison", { tools: this.task.element }, this.#table, this.#note),
  );

  /** @param {import("./main.js").Page} page */
  constructor(page) {
    this.page = page;
    this.task.drawnIn(this.#table);
  }

  /**
   * Run every algorithm, adding a row as each result arrives.
   * @param {import("./main.js").Question} question
   */
  async load(question) {
    this.page.column.clear();
    fill(this.#note);
    /** @param {any[]} results */
    const onPartial = (results) => {
      this.#results = results;
      this.#draw();
    };
    const budget = await this.task.run("search/compare", question, { onPartial });
    if (!budget) return;
    fill(
      this.#note,
      `Each has ${numeral(budget.limit)} expansions or ${budget.time_limit} seconds; “limit reached” does not mean that there is no solution, and counts that time cut short vary with the computer. `,
      `The depth limit is ${question.depth} and W is ${question.weight}. Bars are on a log scale. `,
      "Click a row to see its search in the world.",
    );
  }

  /** Stop drawing, while the set-up changes. */
  suspend() {
    this.task.cancel();
    this.#results = [];
  }

  /** Show the chosen row's expansions in the world, and its plan if it has one. */
  highlight() {
    const { settings, menu, selection, column } = this.page;
    const result = this.#results.find(({ algorithm }) => algorithm === settings.values.algorithm);
    if (!result) return;
    const [{ place }, heat] = [selection.subject, new Map(Object.entries(result.heat))];
    const lit = new Set(place === undefined ? [] : [place]);
    const estimates = new Map(Object.entries(result.estimates));
    column.draw({ ...NOTHING, heat, lit, estimates, path: result.path });
    const found = result.plan ? plural(result.depth, "action") : UNSOLVED[result.status];
    fill(
      column.details,
      h("h3", {}, `${menu.algorithms[result.algorithm].title}: ${found}`),
      [...lit].map((at) => h("p", {}, `${plural(heat.get(at) ?? 0, "expansion")} at ${at}`)),
      actionChips(result.actions, null),
    );
  }

  #draw() {
    const { settings, menu } = this.page;
    const best = Math.min(...this.#results.map((result) => result.cost ?? Infinity));
    const most = Math.max(1, ...this.#results.map((result) => result.expanded));
    const rows = this.#results.map((result) => {
      const { title, guarantee } = menu.algorithms[result.algorithm];
      const style = { "--share": Math.log1p(result.expanded) / Math.log1p(most) };
      return [
        [
          h("b", {}, title),
          h("div", { class: "muted small" }, guarantee === "none" ? "no guarantee" : guarantee),
        ],
        outcome(result, best, menu.limit),
        result.cost,
        result.depth,
        h("div", { class: "bar", style }, numeral(result.expanded)),
        result.generated,
        result.peak_frontier,
        result.branching?.toFixed(3) ?? null,
      ];
    });
    // A row that is already there stays, since it may have the focus or be half clicked.
    const body = this.#table.tBodies[0];
    for (const [i, row] of [...table(HEADER, rows, 2).tBodies[0].rows].entries()) {
      const { algorithm } = this.#results[i];
      const choose = () => settings.alter({ algorithm });
      if (body.rows[i]) patch(body.rows[i], [...row.cells]);
      else body.append(set(row, clickable(choose)));
    }
    for (const [i, row] of [...body.rows].entries()) {
      if (i >= rows.length) row.remove();
      else row.classList.toggle("lit", this.#results[i].algorithm === settings.values.algorithm);
    }
    this.highlight();
  }
}

/**
 * Make a badge that compares a cost with the best, or says why there is no plan.
 * @type {(result: {status: string, cost: number, expanded: number}, best: number, limit: number) => HTMLElement}
 */
function outcome({ status, cost, expanded }, best, limit) {
  if (status === "limit" && expanded < limit) return badge("time limit reached");
  if (status !== "solved") return badge(UNSOLVED[status]);
  const extra = numeral(cost - best);
  return extra === "0" ? badge("lowest cost", "good") : badge(`costs ${extra} more`, "warn");
}
