// How a piece looks. GDL only names it, so the name decides.

import { s } from "../shared/dom.js";
import { tile } from "../shared/grid.js";

const COLOURS = ["black", "white", "red", "yellow", "green", "blue", "orange", "purple"];
const SPARE = ["blue", "orange", "green", "purple", "red", "yellow"];
/** @type {Record<string, string>} */
const CHESSMEN = { k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\uFE0E" };

/** @type {(words: string, size: number) => SVGElement} */
const label = (words, size) =>
  s("text", { "font-size": Math.min(size, 120 / words.length) }, words);

/** @param {string} piece @param {Record<string, string>} glyphs a short label for each piece */
export function drawPiece(piece, glyphs) {
  const [name, all] = [piece.toLowerCase(), Object.keys(glyphs)];
  const glyph = Object.hasOwn(glyphs, piece) ? glyphs[piece] : piece;
  if (name === "x") return s("path", { class: "cross", d: "M-24-24 24 24M24-24-24 24" });
  if (name === "o") return s("circle", { class: "nought", r: 26 });
  if (/^\d+$/.test(name)) return s("g", { class: "numbered" }, tile({}), label(piece, 44));
  if (all.length > 6 && all.every((one) => /^[wb][kqrbnp]$/i.test(one))) {
    const colour = name[0] === "w" ? "white" : "black";
    return s("text", { class: `chessman ${colour}` }, CHESSMEN[name[1]]);
  }
  const named = COLOURS.find((colour) => name.includes(colour));
  const colour =
    named ?? (all.length > SPARE.length ? "white" : SPARE[Math.max(0, all.indexOf(piece))]);
  const isPlain = name === "black" || name === "white";
  return s("g", { class: `disc ${colour}` }, s("circle", { r: 36 }), !isPlain && label(glyph, 30));
}
