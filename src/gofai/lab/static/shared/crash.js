// Any exception that a page does not catch. It shows as an error, and blurs every result until the
// set-up changes, since what is on the screen may be half drawn or belong to an earlier request.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";

export const crashMessage = h("div", { class: "error", role: "alert" });

export const hasCrashed = () => crashMessage.hasChildNodes();

/** Let results be drawn again. `Setup` calls this before it has the page draw anything. */
export const forgetCrash = () => fill(crashMessage);

/**
 * Show the first uncaught error, and tell every task to blur its results.
 * @param {unknown} error
 */
function crash(error) {
  const again = button("Try again", () => dispatchEvent(new Event("redraw")));
  if (!hasCrashed()) fill(crashMessage, `The page could not draw this. ${error}`, again);
  dispatchEvent(new Event("crash"));
}

// A browser's own notices, such as that of a busy ResizeObserver, come with no `error`.
addEventListener("error", ({ error }) => error && crash(error));
addEventListener("unhandledrejection", ({ reason }) => crash(reason));
