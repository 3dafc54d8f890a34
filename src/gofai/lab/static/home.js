// The home page: a card for each system, with a sketch of it.

import { workers } from "./shared/api.js";
import { agent, breeze, gold, pit, small, wumpus } from "./shared/cave.js";
import { h, s } from "./shared/dom.js";
import { linkTo, showPage } from "./shared/frame.js";
import { at, centre, tile } from "./shared/grid.js";

/** @typedef {import("./shared/dom.js").Child} Child */

/**
 * Draw nine squares, each with what `content` draws for its number.
 * @param {(i: number) => Child} content
 */
const board = (content) =>
  Array.from({ length: 9 }, (_, i) =>
    at([Math.floor(i / 3), i % 3], tile({ class: "floor" }), content(i)),
  );

/** @type {(d: string, colour: string, width?: number) => SVGElement} */
const line = (d, colour, width = 9) =>
  s("path", {
    d,
    fill: "none",
    stroke: `var(--${colour})`,
    "stroke-width": width,
    "stroke-linecap": "round",
  });

/** Sketch a search tree, for the Search card. */
function tree() {
  /** @type {(colour: string, ...places: number[][]) => SVGElement[]} */
  const dots = (colour, ...places) =>
    places.map(([cx, cy]) => {
      const fill = colour === "green" ? "var(--surface)" : `var(--${colour})`;
      return s("circle", { cx, cy, r: 15, fill, stroke: `var(--${colour})`, "stroke-width": 6 });
    });
  return [
    line(
      "M150 25 65 105 25 190M65 105l45 85M215 105l60 85M190 190l45 85M110 190l-35 85",
      "grey",
      4,
    ),
    line("M150 25l65 80-25 85-35 85", "orange"),
    dots("blue", [150, 25], [65, 105], [215, 105], [110, 190], [190, 190]),
    dots("green", [25, 190], [275, 190], [235, 275], [75, 275]),
    dots("orange", [155, 275]),
  ].flat();
}

/** Sketch a cave, for the Wumpus card. */
const cave = () =>
  board((i) => ({ 0: wumpus(), 1: gold(), 6: agent("E"), 7: small(breeze(), 0.7), 8: pit() })[i]);

/** Sketch tic-tac-toe, for the Games card. */
function game() {
  const cross = () => line("M-22-22 22 22M-22 22 22-22", "blue");
  const nought = () => line("M-25 0a25 25 0 1 0 50 0 25 25 0 1 0-50 0", "orange");
  return board((i) => ({ 0: nought(), 2: cross(), 4: cross(), 6: nought(), 8: cross() })[i]);
}

/** Sketch a jumping maze, for the Mazes card. */
function maze() {
  const jumps = [2, 1, 1, 1, 2, 1, 2, 1, "G"];
  const onPath = (/** @type {number} */ i) => [0, 2, 5, 8].includes(i);
  return board((i) => [
    onPath(i) && tile({ fill: "var(--orange-soft)" }),
    s("text", { "font-size": 44, "font-weight": onPath(i) && 700 }, jumps[i]),
  ]);
}

/** Sketch a block being put down, for the BlockWorld card. */
function blocks() {
  /** @type {[string, number[], string][]} */
  const placed = [
    ["A", [2, 0.4], "blue"],
    ["B", [1, 0.4], "green"],
    ["C", [2, 1.6], "purple"],
    ["D", [0.2, 1.6], "orange"],
  ];
  const block = (/** @type {string} */ colour) =>
    tile({ fill: `var(--${colour}-soft)`, stroke: `var(--${colour})`, "stroke-width": 4 });
  return [
    ...placed.map(([name, cell, colour]) =>
      at(cell, block(colour), s("text", { "font-size": 44 }, name)),
    ),
    line(`M${centre([0.9, 1.6])}v42m-14-14 14 14 14-14`, "grey", 5),
  ];
}

/** @type {[string, string, string, () => Child[]][]} */
const CARDS = [
  [
    "search/",
    "Search",
    "Watch a search tree grow, compare algorithms, and put a heuristic to the test.",
    tree,
  ],
  [
    "wumpus/",
    "Wumpus",
    "See what a logical agent knows of its cave, and ask it for the proof.",
    cave,
  ],
  [
    "games/",
    "Games",
    "Give the rules of any game, see how they work, and play the computer.",
    game,
  ],
  ["maze/", "Mazes", "Play a jumping maze, and watch local search design a harder one.", maze],
  [
    "blocks/",
    "BlockWorld",
    "Restack the blocks by hand, then see the shortest plan and its deadlocks.",
    blocks,
  ],
];

const cards = CARDS.map(([href, title, summary, sketch]) =>
  h(
    "a",
    { class: "card", ...linkTo(href) },
    h(
      "div",
      { class: "grid" },
      s("svg", { viewBox: "-4 -4 308 308", "aria-hidden": "true" }, ...sketch()),
    ),
    h("h3", {}, title),
    h("p", { class: "muted" }, summary),
  ),
);

showPage(
  h(
    "div",
    { class: "home" },
    h("h2", {}, "See every system think"),
    h(
      "p",
      { class: "muted lead" },
      "Five classic problems of artificial intelligence, a step at a time.",
    ),
    h("div", { class: "cards" }, cards),
    h(
      "p",
      { class: "muted" },
      [h("kbd", {}, "Space"), " plays, ", h("kbd", {}, "←"), " ", h("kbd", {}, "→"), " step. "],
      "A page’s address holds its set-up, so you can bookmark it or hand it to a class.",
    ),
    workers &&
      h(
        "p",
        { class: "muted", id: "in-your-browser" },
        "This lab runs Python in your browser, and nothing that you write leaves it. Under ",
        h("b", {}, "Your code"),
        ", Search and Mazes run a heuristic, a problem or an objective of yours. ",
        "The installed lab is needed for strong game play, for large or long maze searches, ",
        "and for figures as PNG or PDF: they use compiled code. It is built on free software: see the ",
        h("a", { href: new URL("licences.txt", import.meta.url) }, "licences"),
        ".",
      ),
  ),
);
