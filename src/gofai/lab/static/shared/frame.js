// What every page has: the bar at the top, and the main area under it.

import { workers } from "./api.js";
import { toggleTheme } from "./colours.js";
import { iconButton } from "./controls.js";
import { h } from "./dom.js";
import { undoButtons } from "./undo.js";
import { warnings } from "./warnings.js";

const ROOT = new URL("..", import.meta.url).pathname; // An exported site may be under any path.
const PAGES = {
  "search/": "Search",
  "wumpus/": "Wumpus",
  "games/": "Games",
  "maze/": "Mazes",
  "blocks/": "BlockWorld",
};

/**
 * Put a page on the screen. Its parts stand in a column that fills the window.
 * Gives the bar's links, after which a page may put a button.
 * @param {HTMLElement} toolbar
 * @param {import("./dom.js").Child[]} parts
 */
export function showPage(toolbar, ...parts) {
  const links = Object.entries(PAGES).map(([href, title]) =>
    h(
      "a",
      { href: ROOT + href, "aria-current": location.pathname.startsWith(ROOT + href) && "page" },
      title,
    ),
  );
  const nav = h("nav", { "aria-label": "Pages" }, links);
  const bar = h(
    "header",
    { class: "top" },
    h("a", { class: "brand", href: ROOT }, h("img", { src: `${ROOT}icon.svg`, alt: "" }), "gofai"),
    nav,
    workers &&
      h("a", { class: "muted small where", href: `${ROOT}#in-your-browser` }, "In your browser"),
    undoButtons,
    iconButton("theme", "Switch between light and dark", toggleTheme),
  );
  const heading = h("h1", { class: "unseen" }, document.title);
  document.body.append(bar, h("main", {}, heading, toolbar, warnings, ...parts));
  return nav;
}
