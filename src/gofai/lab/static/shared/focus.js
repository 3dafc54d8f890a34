// Keeping the keyboard's place when a list of controls is drawn afresh.

import { fill } from "./dom.js";

/**
 * As `fill`. If a button within had the focus, the one that takes its place gets it.
 * @param {HTMLElement} element
 * @param {import("./dom.js").Child[]} children
 */
export function refill(element, ...children) {
  const buttons = () => [...element.querySelectorAll("button")];
  const place = buttons().findIndex((one) => one.matches(":focus-visible"));
  fill(element, ...children);
  if (place >= 0) (buttons()[place] ?? buttons().at(-1))?.focus();
}
