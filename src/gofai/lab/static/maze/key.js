// Small copies of what stands on a maze, for its key.

import { s } from "../shared/dom.js";

/** @param {import("../shared/dom.js").Child[]} children */
export const sample = (...children) =>
  s("svg", { class: "sample", viewBox: "-30 -30 60 60", "aria-hidden": "true" }, ...children);

/** @param {string} kind */
export const ring = (kind) => sample(s("g", { class: `face ${kind}` }, s("circle", { r: 25 })));

/** @param {"black" | "white"} kind */
export const hole = (kind, r = 10) => s("circle", { class: `hole ${kind}`, r });

/** @type {() => [Element, string]} */
export const around = () => [
  sample(
    s("path", {
      d: "M-30 0H30",
      stroke: "currentcolor",
      "stroke-width": 10,
      "stroke-dasharray": "12 12",
    }),
  ),
  "a jump over the edge",
];

/** @type {() => [Element, string][]} */
export const ends = () => [
  [ring("start"), "start"],
  [ring("goal"), "goal"],
];
