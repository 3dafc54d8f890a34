// Undo and Redo for every page. They are Back and Forward, kept within the page's own changes.

import { iconButton } from "./controls.js";
import { h } from "./dom.js";
import { isTaken } from "./keys.js";

/** How many changes lie behind the present one. Each entry of the history holds its own count. */
let depth = history.state?.depth ?? 0;
let deepest = depth;

export const canUndo = () => depth > 0;
export const undo = () => canUndo() && history.back();
const redo = () => depth < deepest && history.forward();

const buttons = [
  iconButton("undo", "Undo the last change (Ctrl+Z)", undo),
  iconButton("redo", "Redo the change (Ctrl+Shift+Z)", redo),
  iconButton("reset", "Start this page afresh", () => dispatchEvent(new Event("startafresh"))),
];
export const undoButtons = h("div", { class: "undoing", hidden: true }, buttons);

/**
 * Put an address in the history, as a change to be undone or else in place of the present one.
 * @param {string} address
 * @param {boolean} isChange
 * @param {object} state what else the entry keeps, also through a reload
 */
export function writeHistory(address, isChange, state) {
  if (isChange) deepest = ++depth;
  history[isChange ? "pushState" : "replaceState"]({ ...state, depth }, "", address);
  show();
}

/** Show the buttons, and disable Undo or Redo if it has nothing to do. */
function show() {
  undoButtons.hidden = false;
  [buttons[0].disabled, buttons[1].disabled] = [!canUndo(), depth >= deepest];
}

addEventListener("popstate", ({ state }) => {
  if (state) depth = state.depth;
  else deepest = ++depth; // A link within the page has been followed.
  deepest = Math.max(deepest, depth);
  history.replaceState({ ...state, depth }, "");
  show();
});

addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || isTaken(event))
    return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
});
