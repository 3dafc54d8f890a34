// The one key: each kind of node has a colour and a shape, the same in every panel.

import { s } from "../shared/dom.js";
import { legend } from "../shared/parts.js";

/** @typedef {import("./run.js").Mark} Mark */

const SHAPES = {
  disc: "M-10 0a10 10 0 1 0 20 0 10 10 0 1 0-20 0",
  diamond: "M0-11 11 0 0 11-11 0z",
  cross: "M-6.5-6.5 6.5 6.5M-6.5 6.5 6.5-6.5",
};

/**
 * In the order of painting. Shapes have a radius of 10.
 * @type {Record<Mark, {label: string, colour: string, shape: string, hollow?: boolean}>}
 */
export const MARKS = {
  rejected: { label: "rejected", colour: "grey", shape: SHAPES.cross, hollow: true },
  skipped: { label: "skipped", colour: "purple", shape: SHAPES.diamond },
  expanded: { label: "expanded", colour: "blue", shape: SHAPES.disc },
  frontier: { label: "frontier", colour: "green", shape: SHAPES.disc, hollow: true },
  current: { label: "current or solution", colour: "orange", shape: SHAPES.disc },
};

/** Draw a mark for a drawing. @param {Mark} mark */
export function markShape(mark) {
  const { colour, shape, hollow } = MARKS[mark];
  const fill = `var(--${hollow ? "surface" : colour})`;
  return s("path", {
    d: shape,
    fill,
    stroke: `var(--${colour})`,
    "stroke-width": hollow ? 4.5 : 2,
  });
}

/** Draw a mark for a line of text. @param {Mark} mark */
export const markIcon = (mark) =>
  s(
    "svg",
    { class: "mark", viewBox: "-13 -13 26 26", role: "img", "aria-label": MARKS[mark].label },
    markShape(mark),
  );

/** Make the legend of the node marks. */
export function key() {
  /** @type {Mark[]} */
  const marks = ["expanded", "frontier", "current", "skipped", "rejected"];
  const entries = legend(marks.map((mark) => [markIcon(mark), MARKS[mark].label]));
  entries.title = "Skipped: popped but not expanded. Rejected: generated, but reached before.";
  return entries;
}
