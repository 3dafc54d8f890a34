// The heuristic lab: h against the true cost h*, in every state and along every edge.

import { Chart } from "../../shared/chart.js";
import { fill, h } from "../../shared/dom.js";
import { plural } from "../../shared/format.js";
import { panel } from "../../shared/parts.js";
import { Task } from "../../shared/task.js";
import { more } from "../lists.js";
import { tally } from "../run.js";
import { NOTHING } from "../worlds/overlay.js";
import { plot, summary } from "./plot.js";
import { admissibility, consistency, estimates } from "./verdicts.js";

/**
 * @typedef {import("../run.js").State & {h: number | null, hStar: number | null}} Estimate
 * @typedef {{verdict: any, states: Estimate[], overestimates: number[], inconsistent: number[],
 *   drops: [number, string, number, number][], estimates: Record<string, number | null>}} Findings
 * @typedef {{title: string, states: Estimate[], isPath?: boolean, row?: Element}} Focus
 */

export class Audit {
  task = new Task(() => this.page.settings.onChange());
  #chart = new Chart("The estimate h against the true cost h*");
  #summary = h("div", { class: "stack tight fixed" });
  #admissible = h("div", { class: "stack grow tight" });
  #consistent = h("div", { class: "stack grow tight" });
  /** @type {Findings | null} */
  #found = null;
  /** What was last clicked. @type {Focus} */
  #focus = { title: "", states: [] };

  element = h(
    "div",
    { class: "panels audit" },
    panel("Estimate against truth", {}, this.task.element, this.#chart.element, this.#summary),
    h(
      "div",
      { class: "stack" },
      panel("Admissible?", { tools: h("code", {}, "h(s) ≤ h*(s)") }, this.#admissible),
      panel("Consistent?", { tools: h("code", {}, "h(s) ≤ c + h(s′)") }, this.#consistent),
    ),
  );

  /** @param {import("../main.js").Page} page */
  constructor(page) {
    this.page = page;
    this.element.querySelector("header")?.append(page.column.downloader("audit").element);
    this.task.drawnIn(this.#chart.element, this.#summary, this.#admissible, this.#consistent);
  }

  /**
   * Check the heuristic, show the findings, and select the worst fault.
   * @param {import("../main.js").Question} question
   */
  async load(question) {
    const { column, selection } = this.page;
    column.clear();
    const found = await this.task.run("search/audit", question);
    if (!found) return;
    /** Show some states in the world and in the details. @param {Focus} focus */
    const look = (focus) => {
      this.#focus = focus;
      selection.choose(null);
    };
    this.#found = found;
    this.#chart.draw(plot(found, look));
    fill(this.#summary, summary(found));
    fill(this.#admissible, admissibility(found, look));
    fill(this.#consistent, consistency(found, look));
    const faulty = found.overestimates.length ? this.#admissible : this.#consistent;
    const worst = faulty.querySelector("tbody tr");
    if (worst instanceof HTMLElement) worst.click();
    else look({ title: "The start", states: [found.states[0]], isPath: true });
  }

  /** Stop drawing, while the set-up changes. */
  suspend() {
    this.task.cancel();
    this.#found = null;
  }

  /** Show the faults in the world, with the states of the place pointed at or of the last click. */
  highlight() {
    if (!this.#found) return;
    const { states, overestimates, inconsistent } = this.#found;
    const { column, selection } = this.page;
    const { place } = selection.subject;
    const there = states.filter((state) => state.place === place);
    const title = `${plural(there.length, "state")} at ${place}`;
    const focus = place === undefined ? this.#focus : { title, states: there };
    const faulty = [...new Set([...overestimates, ...inconsistent])].map((i) => states[i]);
    column.draw({
      ...NOTHING,
      heat: tally(faulty),
      colour: "red",
      path: this.#focus.isPath ? this.#focus.states : this.#focus.states.slice(0, 1),
      selected: true,
      estimates: new Map(Object.entries(this.#found.estimates)),
      lit: new Set(focus.states.map((state) => state.place)),
    });
    fill(
      column.details,
      h("h3", {}, focus.title),
      estimates(focus.states),
      more(focus.states.length),
    );
    for (const row of this.element.querySelectorAll("tr")) {
      row.classList.toggle("selected", row === this.#focus.row);
    }
  }
}
