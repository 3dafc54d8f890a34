// What every page has: the bar at the top, and the main area under it.

import { toggleTheme } from "./colours.js";
import { iconButton } from "./controls.js";
import { h } from "./dom.js";
import { undoButtons } from "./undo.js";
import { warnings } from "./warnings.js";

const PAGES = {
  "/search/": "Search",
  "/wumpus/": "Wumpus",
  "/games/": "Games",
  "/maze/": "Mazes",
  "/blocks/": "BlockWorld",
};

/**
 * Put a page on the screen. Its parts stand in a column that fills the window.
 * @param {HTMLElement} toolbar
 * @param {import("./dom.js").Child[]} parts
 */
export function showPage(toolbar, ...parts) {
  const links = Object.entries(PAGES).map(([href, title]) =>
    h("a", { href, "aria-current": href === location.pathname && "page" }, title),
  );
  const bar = h(
    "header",
    { class: "top" },
    h("a", { class: "brand", href: "/" }, h("img", { src: "/icon.svg", alt: "" }), "gofai"),
    h("nav", { "aria-label": "Pages" }, links),
    undoButtons,
    iconButton("theme", "Switch between light and dark", toggleTheme),
  );
  const heading = h("h1", { class: "unseen" }, document.title);
  document.body.append(bar, h("main", {}, heading, toolbar, warnings, ...parts));
}
