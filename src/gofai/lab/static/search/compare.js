// The Compare view: every algorithm on the same world, with the same heuristic.

import { fill, h, patch, set } from "../shared/dom.js";
import { figure } from "../shared/format.js";
import { badge, panel, table } from "../shared/parts.js";
import { Task } from "../shared/task.js";
import { clickable } from "./selection.js";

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
  #key = "";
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
  }

  /** @param {import("./main.js").Question} question */
  async load(question) {
    if (JSON.stringify(question) === this.#key) return this.#mark();
    [this.#key, this.#results] = [JSON.stringify(question), []];
    fill(this.#note);
    fill(this.#table.tBodies[0]);
    /** @param {any} result */
    const onPartial = (result) => {
      this.#results.push(result);
      this.#draw();
    };
    const budget = await this.task.run("search/compare", question, { onPartial });
    if (!budget && !this.task.busy) this.#key = "";
    if (!budget) return;
    fill(
      this.#note,
      `Each has ${figure(budget.limit)} expansions or ${budget.time_limit} seconds; “limit reached” does not mean that there is no solution. `,
      `The depth limit is ${question.depth} and W is ${question.weight}. Bars are on a log scale. `,
      "Click a row to see its search in the world.",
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
        outcome(result, best),
        result.cost,
        result.depth,
        h("div", { class: "bar", style }, figure(result.expanded)),
        result.generated,
        result.peak_frontier,
        result.branching?.toFixed(3) ?? null,
      ];
    });
    // A row that is already there stays, since it may have the focus or be half clicked.
    const body = this.#table.tBodies[0];
    for (const [i, row] of [...table(HEADER, rows, 2).tBodies[0].rows].entries()) {
      const choose = () => settings.alter({ algorithm: this.#results[i].algorithm });
      if (body.rows[i]) patch(body.rows[i], [...row.cells]);
      else body.append(set(row, clickable(choose)));
    }
    this.#mark();
  }

  #mark() {
    for (const [i, row] of this.#table.querySelectorAll("tbody tr").entries()) {
      row.classList.toggle(
        "lit",
        this.#results[i].algorithm === this.page.settings.values.algorithm,
      );
    }
  }
}

/** @type {(result: {status: string, cost: number}, best: number) => HTMLElement} */
function outcome({ status, cost }, best) {
  if (status !== "solved") return badge(UNSOLVED[status]);
  const extra = figure(cost - best);
  return extra === "0" ? badge("lowest cost", "good") : badge(`costs ${extra} more`, "warn");
}
