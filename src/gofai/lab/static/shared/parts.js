// The pieces that pages are laid out from.

import { h } from "./dom.js";
import { numeral } from "./format.js";

/** @typedef {import("./dom.js").Child} Child */

/** Format a number or null for display, and pass anything else through. @param {Child} value */
const shown = (value) => (typeof value === "number" || value === null ? numeral(value) : value);

/**
 * Make a titled card. Its body is a column, which scrolls if it must.
 * @param {string} title
 * @param {{class?: string, tools?: Child}} options `tools` stand beside the title
 * @param {Child[]} children
 */
export function panel(title, options, ...children) {
  return h(
    "section",
    { class: `panel ${options.class ?? ""}`, "aria-label": title },
    h("header", {}, h("h2", {}, title), options.tools),
    h("div", { class: "body" }, ...children),
  );
}

/**
 * Make a table whose first `words` columns hold text, and whose others hold numbers.
 * @param {Child[]} header
 * @param {Child[][]} rows
 */
export function table(header, rows, words = 1) {
  /** @type {(tag: "th" | "td", cells: Child[]) => HTMLElement} */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell, i) => h(tag, { class: i >= words && "figures" }, shown(cell))),
    );
  const body = rows.map((cells) => row("td", cells));
  return h("table", {}, h("thead", {}, row("th", header)), h("tbody", {}, body));
}

/**
 * Make counters, each a label, a value and perhaps a word of explanation.
 * @param {[string, Child, string?][]} entries
 */
export function stats(entries) {
  const items = entries.map(([label, value, title]) =>
    h("div", { title, "data-stat": label }, h("dt", {}, label), h("dd", {}, shown(value))),
  );
  return h("dl", { class: "stats" }, items);
}

/**
 * Make a legend: each label with a drawing, or with a colour such as "var(--blue)".
 * @param {[string | Element, string][]} entries
 */
export function legend(entries) {
  /** @param {string | Element} mark */
  const swatch = (mark) =>
    typeof mark === "string" ? h("i", { class: "swatch", style: { background: mark } }) : mark;
  return h(
    "div",
    { class: "legend" },
    entries.map(([mark, label]) => h("span", {}, swatch(mark), label)),
  );
}

/**
 * Make a small label, coloured by its tone.
 * @param {string} text
 * @param {"good" | "warn" | "bad" | ""} [tone]
 */
export const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);
