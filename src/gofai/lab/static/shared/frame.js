// What every page has: the bar at the top, and the main area under it.

import { workers } from "./api.js";
import { iconButton } from "./controls.js";
import { crashMessage } from "./crash.js";
import { h } from "./dom.js";
import { downloading } from "./download.js";
import { load, save } from "./storage.js";
import { undoButtons } from "./undo.js";
import { warnings } from "./warnings.js";

// An exported site may be under any path, and keeps its scripts in a folder named by their version.
const FILES = new URL("..", import.meta.url).pathname;
const ROOT = new URL(workers ? "../.." : "..", import.meta.url).pathname;
const PAGES = {
  "search/": "Search",
  "wumpus/": "Wumpus",
  "games/": "Games",
  "maze/": "Mazes",
  "blocks/": "BlockWorld",
};

/** Return the attributes of a link that opens a page as this tab left it. @param {string} page */
export function linkTo(page) {
  const path = ROOT + page;
  /** @param {MouseEvent & {currentTarget: HTMLAnchorElement}} event */
  const onclick = (event) => {
    const isHere = path === here();
    event.currentTarget.hash = isHere ? location.hash : (load("sessionStorage", path) ?? "");
    if (isHere && !(event.ctrlKey || event.metaKey || event.shiftKey)) event.preventDefault();
  };
  return { href: path, onclick };
}

/** Return this page's path, without "index.html". */
const here = () => location.pathname.replace(/index\.html$/, "");
addEventListener("pagehide", () => save("sessionStorage", here(), location.hash));

/**
 * Put a page on the screen. Its parts stand in a column that fills the window.
 * Returns the bar's links, after which a page may put a button.
 * @param {HTMLElement} toolbar
 * @param {import("./dom.js").Child[]} parts
 */
export function showPage(toolbar, ...parts) {
  const links = Object.entries(PAGES).map(([href, title]) =>
    h(
      "a",
      { ...linkTo(href), "aria-current": location.pathname.startsWith(ROOT + href) && "page" },
      title,
    ),
  );
  const nav = h("nav", { "aria-label": "Pages" }, links);
  const bar = h(
    "header",
    { class: "top" },
    h("a", { class: "brand", href: ROOT }, h("img", { src: `${FILES}icon.svg`, alt: "" }), "gofai"),
    nav,
    workers &&
      h("a", { class: "muted small where", href: `${ROOT}#in-your-browser` }, "In your browser"),
    undoButtons,
    iconButton("theme", "Switch between light and dark", () =>
      dispatchEvent(new Event("toggletheme")),
    ),
  );
  const heading = h("h1", { class: "unseen" }, document.title);
  document.body.append(
    bar,
    h("main", {}, heading, toolbar, crashMessage, downloading.element, warnings, ...parts),
  );
  return nav;
}
