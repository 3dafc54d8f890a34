// What a step does, in a sentence, and the counters after it.

import { h } from "../shared/dom.js";
import { numeral, plural } from "../shared/format.js";
import { stats } from "../shared/parts.js";
import { cost } from "./lists.js";

/**
 * @typedef {import("./run.js").Run} Run
 * @typedef {import("./run.js").Moment} Moment
 */

/**
 * Describe a step of the search in a sentence.
 * @param {Run} run
 * @param {Moment} moment
 * @param {Record<string, string>} meanings the library's words for each kind of step
 */
export function sentence(run, { step, ended }, meanings) {
  const { node, kind } = step;
  const { informed, frontier } = run.algorithm;
  const isGenerated = node.steps[0] === step;
  const round =
    node.bound != null &&
    isGenerated &&
    `With the ${informed ? "bound" : "limit"} at ${numeral(node.bound)}, `;
  const rank = informed
    ? `f = ${cost(node.f)}`
    : frontier === "priority" && `g = ${numeral(node.g)}`;
  return [
    round,
    isGenerated && node.parent && origin(node, node.parent),
    h("b", {}, node.state.text),
    rank && kind !== "reject" && ` (${rank})`,
    `${isGenerated && node.parent ? ", which" : ""} ${meanings[kind]}. `,
    ended && h("b", {}, ending(run.outcome)),
  ];
}

/**
 * Say where a node comes from. In a graph the action only repeats the name of the state.
 * @type {(node: import("./run.js").Node, parent: import("./run.js").Node) => string}
 */
const origin = ({ action, state }, parent) =>
  action === state.text ? `${parent.state.text} leads to ` : `${action} gives `;

/**
 * Say how the search ended. There is no outcome if the recording was cut short.
 * @param {Run["outcome"]} outcome
 */
function ending(outcome) {
  if (!outcome) return "The tree is cut here.";
  if (outcome.status === "cutoff") return "There is no plan within the depth limit.";
  if (outcome.status !== "solved") return "The frontier is empty: there is no solution.";
  return `Solved in ${plural(outcome.depth, "action")}, at a cost of ${numeral(outcome.cost)}.`;
}

/**
 * Make the counters for a step, with d, the cost and b* once there is a solution.
 * @type {(run: Run, moment: Moment) => HTMLElement}
 */
export function counters({ outcome }, { counters, frontier, solved }) {
  const result = solved ? outcome : {};
  return stats([
    ["Expanded", counters.expanded, "Nodes whose successors were requested"],
    ["Generated", counters.generated, "Children created, rejected ones included"],
    ["Rejected", counters.rejected, "Children whose state was reached before"],
    ["Skipped", counters.skipped, "Popped but not expanded: stale, on a cycle, or cut off"],
    ["Reached", counters.reached, "States remembered: none, in a tree-like search"],
    ["Frontier", frontier.length, "Nodes waiting now"],
    ["Peak", counters.peak, "The largest that the frontier has been"],
    ["d", result.depth ?? null, "Actions in the plan"],
    ["Cost", result.cost ?? null, "The cost of the plan"],
    ["b*", result.branching ?? null, "Effective branching factor: generated = b + b² + … + bᵈ"],
  ]);
}
