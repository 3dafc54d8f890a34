// The heuristic lab's picture: h against h*, and the figures that sum it up.

import { h } from "../../shared/dom.js";
import { numeral, percent, plural } from "../../shared/format.js";
import { stats } from "../../shared/parts.js";

/**
 * @typedef {import("./audit.js").Estimate} Estimate
 * @typedef {import("./audit.js").Findings} Findings
 */

/**
 * Plot a mark for each pair of h* and h, larger if more states share it.
 * @param {Findings} findings
 * @param {(focus: import("./audit.js").Focus) => void} look
 * @returns {import("../../shared/chart.js").Plot}
 */
export function plot({ states, overestimates, verdict }, look) {
  const over = new Set(overestimates.map((i) => states[i]));
  const finite = states.filter((state) => state.h !== null && state.hStar !== null);
  const far = finite.reduce((most, state) => Math.max(most, state.hStar ?? 0), 0);
  /** @type {(members: Estimate[], style: object) => import("../../shared/chart.js").Series} */
  const series = (members, style) => {
    const groups = alike(members);
    const largest = groups.reduce((most, group) => Math.max(most, group.length), 4);
    /** @param {Estimate[]} group */
    const radius = (group) => 2 + 4.5 * Math.sqrt(group.length / largest);
    return {
      ...style,
      points: groups.map((group) => [group[0].hStar ?? 0, group[0].h ?? 0, radius(group)]),
      onPick: (i) =>
        look({ title: `${plural(groups[i].length, "state")} at this mark`, states: groups[i] }),
    };
  };
  const [faulty, sound] = [true, false].map((is) => finite.filter((one) => over.has(one) === is));
  const diagonal = [0, far].map((value) => [value, value]);
  return {
    x: verdict.complete ? "h*, the true cost to a goal" : "h* or more: the cost within the sample",
    y: "h, the estimate",
    series: [
      { name: "h = h*", mark: "dashed", colour: "var(--grey)", points: diagonal },
      series(sound, { name: "h ≤ h*", mark: "dots", colour: "var(--blue)" }),
      series(faulty, { name: "overestimate", mark: "crosses", colour: "var(--red)" }),
    ],
  };
}

/** Group the states that share both h and h*. @param {Estimate[]} states */
function alike(states) {
  /** @type {Map<string, Estimate[]>} */
  const groups = new Map();
  for (const state of states) {
    const key = `${state.h} ${state.hStar}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(state);
  }
  return [...groups.values()];
}

/**
 * Make the counters under the plot, with a warning if only a sample was checked.
 * @param {Findings} findings
 */
export function summary({ verdict, states }) {
  const { complete, edges, tightness, exact } = verdict;
  const deadEnds = complete ? states.filter((state) => state.hStar === null).length : null;
  const sample = `Only the ${numeral(states.length)} states nearest the start were checked. `;
  const caution = "A fault among them is real, but finding none proves nothing.";
  return [
    !complete && h("p", { class: "notice small" }, sample, caution),
    stats([
      ["States", states.length],
      ["Edges", edges],
      ["Dead ends", deadEnds, "No goal can be reached: h* is infinite, so they are not plotted"],
      ["Mean h/h*", tightness === null ? null : percent(tightness)],
      ["Exact", exact === null ? null : percent(exact), "The share of states in which h = h*"],
    ]),
  ];
}
