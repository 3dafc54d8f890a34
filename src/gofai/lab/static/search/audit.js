// The heuristic lab: h against the true cost h*, in every state and along every edge.

import { Chart } from "../shared/chart.js";
import { fill, h, set } from "../shared/dom.js";
import { figure, percent, plural } from "../shared/format.js";
import { badge, panel, stats, table } from "../shared/parts.js";
import { Task } from "../shared/task.js";
import { cost, MOST_ROWS, more } from "./lists.js";
import { tally } from "./run.js";
import { clickable } from "./selection.js";
import { NOTHING } from "./worlds/overlay.js";

/**
 * @typedef {import("./run.js").State & {h: number | null, hStar: number | null}} Estimate
 * @typedef {{verdict: any, states: Estimate[], overestimates: number[], inconsistent: number[],
 *   drops: [number, string, number, number][]}} Findings
 * @typedef {{title: string, states: Estimate[], isPath?: boolean, row?: Element}} Focus
 */

export class Audit {
  task = new Task();
  #chart = new Chart("The estimate h against the true cost h*");
  #summary = h("div");
  #admissible = h("div", { class: "stack grow tight" });
  #consistent = h("div", { class: "stack grow tight" });
  /** @type {Findings | null} */
  #found = null;
  /** @type {Focus | null} */
  #focus = null;

  element = h(
    "div",
    { class: "panels audit" },
    panel("Estimate against truth", {}, this.task.element, this.#chart.element, this.#summary),
    h(
      "div",
      { class: "stack" },
      panel(
        "Admissible?",
        { class: "grow", tools: h("code", {}, "h(s) ≤ h*(s)") },
        this.#admissible,
      ),
      panel(
        "Consistent?",
        { class: "grow", tools: h("code", {}, "h(s) ≤ c + h(s′)") },
        this.#consistent,
      ),
    ),
  );

  /** @param {import("./main.js").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {import("./main.js").Question} question */
  async load(question) {
    [this.#found, this.#focus] = [null, null];
    const found = await this.task.run("search/audit", question);
    if (this.task.busy) return;
    this.#chart.element.hidden = !found;
    for (const part of [
      this.#summary,
      this.#admissible,
      this.#consistent,
      this.page.column.details,
    ])
      fill(part);
    if (!found) return this.page.column.draw(NOTHING);
    this.#found = found;
    this.#plot(found);
    this.#summarise(found);
    this.#list(found);
    const worst = this.element.querySelector("tbody tr");
    if (worst instanceof HTMLElement) worst.click();
    else this.highlight();
  }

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
    /** @type {Focus} */
    const focus =
      place !== undefined
        ? { title: `${plural(there.length, "state")} at ${place}`, states: there }
        : (this.#focus ?? { title: "The start", states: [states[0]], isPath: true });
    const faulty = [...new Set([...overestimates, ...inconsistent])].map((i) => states[i]);
    column.draw({
      ...NOTHING,
      heat: tally(faulty),
      colour: "red",
      path: focus.isPath ? focus.states : focus.states.slice(0, place === undefined ? 1 : 0),
      selected: true,
      lit: new Set(focus.states.map((state) => state.place)),
    });
    const rows = focus.states.slice(0, MOST_ROWS).map(estimateRow);
    const key =
      faulty.length > 0 &&
      h("p", { class: "muted small" }, "Red places count their states at fault.");
    fill(
      column.details,
      h("h3", {}, focus.title),
      set(table(["State", "h", "h*"], rows), { class: "rows" }),
      more(focus.states.length),
      key,
    );
    for (const row of this.element.querySelectorAll("tr"))
      row.classList.toggle("selected", row === focus.row);
  }

  /** @param {Focus} focus */
  #look(focus) {
    this.#focus = focus;
    this.page.selection.choose(null);
  }

  /** A mark for each pair of h* and h, larger if more states share it. @param {Findings} findings */
  #plot({ states, overestimates, verdict }) {
    const over = new Set(overestimates.map((i) => states[i]));
    const finite = states.filter((state) => state.h !== null && state.hStar !== null);
    const far = finite.reduce((most, state) => Math.max(most, state.hStar ?? 0), 0);
    /** @type {(members: Estimate[], look: object) => import("../shared/chart.js").Series} */
    const series = (members, look) => {
      const groups = alike(members);
      const largest = groups.reduce((most, group) => Math.max(most, group.length), 4);
      return {
        ...look,
        points: groups.map((group) => [
          group[0].hStar ?? 0,
          group[0].h ?? 0,
          2 + 4.5 * Math.sqrt(group.length / largest),
        ]),
        onPick: (i) =>
          this.#look({
            title: `${plural(groups[i].length, "state")} at this mark`,
            states: groups[i],
          }),
      };
    };
    this.#chart.draw({
      x: verdict.complete
        ? "h*, the true cost to a goal"
        : "h*, or more: the cost within the sample",
      y: "h, the estimate",
      series: [
        {
          name: "h = h*",
          mark: "dashed",
          colour: "var(--grey)",
          points: [
            [0, 0],
            [far, far],
          ],
        },
        series(
          finite.filter((state) => !over.has(state)),
          { name: "h ≤ h*", mark: "dots", colour: "var(--blue)" },
        ),
        series(
          finite.filter((state) => over.has(state)),
          { name: "overestimate", mark: "crosses", colour: "var(--red)" },
        ),
      ],
    });
  }

  /** @param {Findings} findings */
  #summarise({ verdict, states }) {
    const { complete, edges, tightness, exact } = verdict;
    const sample = `Only the ${figure(states.length)} states nearest the start were checked. A fault among them is real, but finding none proves nothing.`;
    fill(
      this.#summary,
      !complete && h("p", { class: "notice small" }, sample),
      stats([
        ["States", states.length],
        ["Edges", edges],
        [
          "Dead ends",
          complete ? states.filter((state) => state.hStar === null).length : null,
          "No goal can be reached: h* is infinite, and they are not plotted",
        ],
        ["Mean h / h*", tightness === null ? null : percent(tightness)],
        ["Exact", exact === null ? null : percent(exact), "The share of states in which h = h*"],
      ]),
    );
  }

  /** The verdicts, each with its worst counterexamples. @param {Findings} findings */
  #list({ verdict, states, overestimates, drops }) {
    const worst = overestimates.slice(0, MOST_ROWS).map((i) => states[i]);
    fill(
      this.#admissible,
      answer(
        verdict.admissible,
        `overestimates in ${plural(verdict.overestimates, "state")}`,
        "never overestimates",
      ),
      this.#examples(
        ["State", "h", "h*"],
        worst.map((state) => [estimateRow(state), { title: "An overestimate", states: [state] }]),
      ),
    );
    fill(
      this.#consistent,
      answer(
        verdict.consistent,
        `drops too far on ${plural(verdict.inconsistencies, "edge")}`,
        "never drops by more than an action costs",
      ),
      this.#examples(
        ["State and action", "h", "c", "h′"],
        drops.map(([from, action, price, to]) => [
          [`${states[from].text} → ${action}`, cost(states[from].h), price, cost(states[to].h)],
          {
            title: `${action} costs ${figure(price)}, but h drops by more`,
            states: [states[from], states[to]],
          },
        ]),
      ),
    );
  }

  /** @param {string[]} header @param {[(string | number)[], Focus][]} examples */
  #examples(header, examples) {
    const element = set(
      table(
        header,
        examples.map(([cells]) => cells),
      ),
      { class: "rows" },
    );
    for (const [i, [, focus]] of examples.entries()) {
      const row = element.tBodies[0].rows[i];
      set(
        row,
        clickable(() => this.#look({ ...focus, isPath: true, row })),
      );
    }
    return examples.length > 0 && h("div", { class: "scroll" }, element);
  }
}

/** @param {Estimate} state */
const estimateRow = (state) => [state.text, cost(state.h), cost(state.hStar)];

/** The states in groups that share both h and h*. @param {Estimate[]} states */
function alike(states) {
  /** @type {Map<string, Estimate[]>} */
  const groups = new Map();
  for (const state of states) {
    const key = `${state.h} ${state.hStar}`;
    if (!groups.get(key)?.push(state)) groups.set(key, [state]);
  }
  return [...groups.values()];
}

/** @type {(holds: boolean | null, fault: string, virtue: string) => HTMLElement} */
function answer(holds, fault, virtue) {
  if (holds === null) return h("p", {}, badge("Not proven", "warn"), " No fault in the sample.");
  return h(
    "p",
    {},
    holds ? badge("Yes", "good") : badge("No", "bad"),
    ` It ${holds ? virtue : fault}.`,
  );
}
