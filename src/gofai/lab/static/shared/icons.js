// Small line drawings for buttons.

import { s } from "./dom.js";

const PATHS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "m14 6-6 6 6 6",
  forward: "m10 6 6 6-6 6",
  first: "M6 6v12M18 6l-6 6 6 6",
  last: "M18 6v12M6 6l6 6-6 6",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "m6 6 12 12M18 6 6 18",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  theme: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M15 5v14M17.5 7v10",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return s("svg", attributes, s("path", { d: PATHS[name] }));
}
