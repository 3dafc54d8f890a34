// Building elements. A string always becomes text, never markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/**
 * Attributes by their names in HTML, where `false`, `null` and `undefined` leave one out. `onclick`
 * and the like take a listener, and `style` takes an object such as `{ "--share": 0.5 }`.
 * @typedef {Record<string, any>} Attributes
 */

/**
 * Make an HTML element: `h("p", { class: "muted" }, "Cost ", h("b", {}, 11))`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * Make an SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function s(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * Change an element's attributes.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) element.removeAttribute(name);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name !== "style") element.setAttribute(name, value === true ? "" : value);
    else for (const key in value) element.style.setProperty(key, value[key]);
  }
  return element;
}

/**
 * Replace an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const kept = children.flat(2).filter((child) => child !== false && child != null);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * Replace the children as `fill` does, but keep those that are unchanged, to save layout.
 * It is for what changes with every frame, and has no listeners.
 * @param {Element} element
 * @param {Child[]} children
 */
export function patch(element, ...children) {
  copyChildren(element, fill(h("div"), ...children));
}

/**
 * Make a node's children match those of a model, which may lose its own.
 * @param {Node} node
 * @param {Node} model
 */
function copyChildren(node, model) {
  const [olds, wanted] = [[...node.childNodes], [...model.childNodes]];
  for (const [i, child] of wanted.entries()) {
    const old = olds[i];
    if (!old) node.appendChild(child);
    else if (old.isEqualNode(child)) continue;
    else if (old instanceof Text && child instanceof Text) old.data = child.data;
    else if (old.cloneNode().isEqualNode(child.cloneNode())) copyChildren(old, child);
    else old.replaceWith(child);
  }
  for (const old of olds.slice(wanted.length)) old.remove();
}

/**
 * Offer something as a file to save.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Scroll a list until one of its items shows. Unlike `scrollIntoView`, this never moves the page.
 * @param {HTMLElement} list
 * @param {Element | null} item
 */
export function scrollTo(list, item) {
  if (!item) return;
  const [box, { top, bottom }] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(top - box.top, Math.max(0, bottom - box.bottom));
}

/** Whether the main pointer is a finger, which cannot point at a thing without pressing it. */
export const isTouch = matchMedia("(pointer: coarse)").matches;

/**
 * Replace the children as `fill` does. If a button had the focus, its replacement gets it.
 * @param {HTMLElement} element
 * @param {import("./dom.js").Child[]} children
 */
export function refill(element, ...children) {
  const buttons = () => [...element.querySelectorAll("button")];
  const place = buttons().findIndex((one) => one.matches(":focus-visible"));
  fill(element, ...children);
  if (place >= 0) (buttons()[place] ?? buttons().at(-1))?.focus();
}
