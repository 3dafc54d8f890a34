// The library's warnings about the results on show. They stand together under the toolbar.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { numeral } from "./format.js";

/** @typedef {{warning: {message: string, line?: number}, editor?: import("./editor.js").Editor}} Posted */

const LINGER = 300; // Milliseconds. A warning that is given again at once does not shake the page.
const MOST = 100;

export const warnings = h("section", { class: "warnings notice small", "aria-label": "Warnings" });
warnings.ariaLive = "polite";

/** @type {Map<string, Posted[]>} */
const byOperation = new Map();
let [timer, shown] = [0, ""];

/** Replace the warnings of an operation. @param {string} operation @param {Posted[]} posted */
export function postWarnings(operation, posted) {
  byOperation.set(operation, posted);
  clearTimeout(timer);
  timer = setTimeout(draw, [...byOperation.values()].some((some) => some.length) ? 0 : LINGER);
}

/** List each distinct warning once, unless the list is unchanged. */
function draw() {
  /** @type {Map<string, Posted>} */
  const distinct = new Map();
  for (const posted of [...byOperation.values()].flat()) {
    if (!distinct.get(posted.warning.message)?.editor) distinct.set(posted.warning.message, posted);
  }
  if (shown === [...distinct.keys()].join()) return;
  shown = [...distinct.keys()].join();
  const rest = distinct.size - MOST;
  fill(
    warnings,
    [...distinct.values()].slice(0, MOST).map(row),
    rest > 0 && h("p", {}, `and ${numeral(rest)} more`),
  );
}

/** Draw a warning, with a button that goes to its line if that is known. @param {Posted} posted */
function row({ warning: { message, line }, editor }) {
  return h("p", {}, message, line && editor ? button("Show", () => editor.goTo(line)) : null);
}
