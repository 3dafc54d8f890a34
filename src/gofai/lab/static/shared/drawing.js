// A figure that the library drew, in the page's colours. Its groups can be picked and labelled.

import { fill, h, s, set } from "./dom.js";
import { ARROWS } from "./keys.js";

/** @typedef {[string, boolean, Record<string, string>, ...any[]]} Elements see lab/api/drawings.py */

/**
 * Build DOM elements from the nested lists that Python sends.
 * @type {(listed: Elements) => HTMLElement | SVGElement}
 */
export function build([tag, isSvg, attributes, ...inside]) {
  const children = inside.map((child) => (typeof child === "string" ? child : build(child)));
  return /** @type {any} */ (isSvg ? s : h)(tag, attributes, children);
}

/** Find an element's centre on the screen. @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * Make the ring that shows a group's state, and its label.
 * @type {(group: SVGGElement, label?: string) => SVGElement[]}
 */
function outline(group, label) {
  const box = group.getBBox();
  const rx = Number(group.querySelector("rect")?.getAttribute("rx") ?? 0);
  const out = !rx && box.width > 50 ? -3 : 3; // The squares of a grid leave no room outside.
  const [x, y, width, height] = [
    box.x - out,
    box.y - out,
    box.width + 2 * out,
    box.height + 2 * out,
  ];
  const ring = s("rect", { class: "halo", x, y, width, height, rx: rx + 3 });
  return label ? [ring, s("text", { class: "tag", x: x + width / 2, y: y + 2 }, label)] : [ring];
}

export class Drawing {
  #frame = h("div", { class: "drawing scroll grow" });
  #caption = h("p", { class: "muted small drawing-key" });
  /** The groups by their `data-id`, the first of each. @type {Map<string, SVGGElement>} */
  #groups = new Map();

  /** @param {string} label @param {(id: string) => void} [onPick] */
  constructor(label, onPick = () => {}) {
    this.onPick = onPick;
    const attributes = { class: "stack grow", role: "group", "aria-label": label };
    this.element = h("div", attributes, this.#frame, this.#caption);
  }

  /**
   * Show a figure. The focus stays on the same target.
   * @param {Elements} listed
   * @param {string[]} [targets] the groups that can be picked
   * @param {[string, string][]} [marks] a label for some groups
   */
  show(listed, targets = [], marks = []) {
    const focused = [...this.#groups].find(([, group]) => group === document.activeElement)?.[0];
    const labels = new Map(marks);
    fill(this.#frame, this.#fitted(build(listed), +listed[2].width, +listed[2].height));
    const groups = [...this.#frame.querySelectorAll("g")].filter((group) => group.dataset.id);
    this.#groups = new Map(groups.toReversed().map((group) => [group.dataset.id ?? "", group]));
    const wanted = [...this.#groups].filter(([id]) => labels.has(id) || targets.includes(id));
    const added = wanted.map(([id, group]) => outline(group, labels.get(id)));
    for (const [i, [id, group]] of wanted.entries()) {
      group.append(...added[i]);
      group.classList.toggle("is-picked", labels.has(id));
      if (targets.includes(id)) set(group, this.#pickable(id, labels.get(id)));
    }
    if (focused) this.focus(targets.includes(focused) ? focused : targets[0]);
  }

  /**
   * Give one group a class, and take it from the others.
   * @type {(name: string, id?: string) => void}
   */
  single(name, id) {
    for (const [other, group] of this.#groups) group.classList.toggle(name, other === id);
  }

  /** @param {string | undefined} id */
  focus(id) {
    this.#groups.get(id ?? "")?.focus();
  }

  /** Scroll sideways until a group is well in view. @param {string} id */
  reveal(id) {
    const [group, { width }] = [this.#groups.get(id), this.#frame.getBoundingClientRect()];
    const off = group ? centre(group)[0] - centre(this.#frame)[0] : 0;
    if (Math.abs(off) > 0.45 * width) this.#frame.scrollLeft += off;
  }

  /**
   * Move a figure's caption into the page's text, and bound its zoom. Too small, it scrolls.
   * @type {(svg: HTMLElement | SVGElement, width: number, whole: number) => Element}
   */
  #fitted(svg, width, whole) {
    const lines = [...svg.querySelectorAll(":scope > text")];
    const [y, size] = ["y", "font-size"].map((name) => Number(lines[0]?.getAttribute(name)));
    const height = lines.length ? y - 2 * size + 12 : whole;
    fill(this.#caption, lines.map((line) => line.textContent).join(" "));
    for (const line of lines) line.remove();
    const style = { "--wide": `${width}px`, "--high": `${height}px` };
    return set(svg, { viewBox: `0 0 ${width} ${height}`, style });
  }

  /**
   * Make the attributes that let a part of the drawing be picked, by mouse or keyboard.
   * @param {string} id
   * @param {string | undefined} mark
   */
  #pickable(id, mark) {
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (event.key === "Enter" || event.key === " ") this.onPick(id);
      else if (event.key in ARROWS) this.#move(id, ARROWS[event.key]);
      else return;
      event.preventDefault();
    };
    const label = [id.replace(/^leaf-/, "L"), mark].filter(Boolean).join(": ");
    const onclick = () => this.onPick(id);
    return { role: "button", tabindex: 0, "aria-label": label, onclick, onkeydown };
  }

  /**
   * Move the focus to the nearest target in a direction.
   * @type {(id: string, way: number[]) => void}
   */
  #move(id, [dy, dx]) {
    const [x0, y0] = centre(this.#groups.get(id) ?? this.element);
    const ahead = [...this.#groups].flatMap(([other, group]) => {
      const [x, y] = centre(group);
      const [along, across] = [(x - x0) * dx + (y - y0) * dy, (x - x0) * dy + (y - y0) * dx];
      const isAhead = group.hasAttribute("tabindex") && along > 4;
      return isAhead ? [{ other, far: along + 3 * Math.abs(across) }] : [];
    });
    this.focus(ahead.sort((a, b) => a.far - b.far)[0]?.other);
  }
}
