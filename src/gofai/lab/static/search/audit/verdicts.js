// The heuristic lab's two verdicts, each with its worst counterexamples.

import { h, set } from "../../shared/dom.js";
import { numeral, plural } from "../../shared/format.js";
import { badge, table } from "../../shared/parts.js";
import { cost, MOST_ROWS } from "../lists.js";
import { clickable } from "../selection.js";

/**
 * @typedef {import("./audit.js").Focus} Focus
 * @typedef {(findings: import("./audit.js").Findings, look: (focus: Focus) => void) => import("../../shared/dom.js").Child} Verdict
 */

/**
 * Make a table of h and h* for the first MOST_ROWS states.
 * @param {import("./audit.js").Estimate[]} states
 */
export function estimates(states) {
  const rows = states.slice(0, MOST_ROWS).map((one) => [one.text, cost(one.h), cost(one.hStar)]);
  return set(table(["State", "h", "h*"], rows), { class: "rows" });
}

/**
 * Say whether h is admissible, and list its worst overestimates, or else its worst underestimates.
 * @type {Verdict}
 */
export function admissibility({ verdict, states, overestimates }, look) {
  const isSound = overestimates.length === 0;
  const worst = (isSound ? weakest(states) : overestimates.map((i) => states[i])).slice(
    0,
    MOST_ROWS,
  );
  const title = isSound ? "An underestimate" : "An overestimate";
  const focuses = worst.map((state) => ({ title, states: [state] }));
  const fault = `overestimates in ${plural(verdict.overestimates, "state")}, so A* may miss the cheapest plan`;
  const merit = verdict.negative_goals
    ? "never overestimates, but it is negative at a goal, so A* may still miss the cheapest plan"
    : "never overestimates, so A* finds a cheapest plan";
  return [
    answer(verdict.admissible, fault, merit),
    isSound &&
      worst.length > 0 &&
      h("p", { class: "muted small" }, "It falls furthest short here:"),
    examples(estimates(worst), focuses, look),
  ];
}

/** Sort the underestimates, the worst first. @param {import("./audit.js").Estimate[]} states */
function weakest(states) {
  /** @param {import("./audit.js").Estimate} state */
  const gap = ({ h, hStar }) => (h === null || hStar === null ? 0 : hStar - h);
  return states.filter((state) => gap(state) > 0).sort((a, b) => gap(b) - gap(a));
}

/**
 * Say whether h is consistent, and list edges on which it drops by more than the cost.
 * @type {Verdict}
 */
export function consistency({ verdict, states, drops }, look) {
  const rows = drops.map(([from, action, price, to]) => [
    `${states[from].text} → ${action}`,
    cost(states[from].h),
    price,
    cost(states[to].h),
  ]);
  const focuses = drops.map(([from, , price, to]) => ({
    title: `This action costs ${numeral(price)}, but h drops by more`,
    states: [states[from], states[to]],
  }));
  const fault = `drops too far on ${plural(verdict.inconsistencies, "edge")}`;
  const list = set(table(["State and action", "h", "c", "h′"], rows), { class: "rows" });
  return [
    answer(
      verdict.consistent,
      fault,
      "never drops by more than an action costs, so A* reopens no state",
    ),
    examples(list, focuses, look),
  ];
}

/**
 * Say Yes with `merit` or No with `fault`, or "Not proven" if `holds` is null.
 * @type {(holds: boolean | null, fault: string, merit: string) => HTMLElement}
 */
function answer(holds, fault, merit) {
  if (holds === null) return h("p", {}, badge("Not proven", "warn"), " No fault in the sample.");
  const word = holds ? badge("Yes", "good") : badge("No", "bad");
  return h("p", {}, word, ` It ${holds ? merit : fault}.`);
}

/**
 * Make each row of a table show its states when it is clicked.
 * @type {(list: HTMLTableElement, focuses: Focus[], look: (focus: Focus) => void) => HTMLElement | false}
 */
function examples(list, focuses, look) {
  for (const [i, focus] of focuses.entries()) {
    const row = list.tBodies[0].rows[i];
    set(
      row,
      clickable(() => look({ ...focus, isPath: true, row })),
    );
  }
  return focuses.length > 0 && h("div", { class: "scroll" }, list);
}
