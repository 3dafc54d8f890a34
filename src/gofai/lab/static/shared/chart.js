// A small chart of lines and dots, which redraws itself to fit its panel.

import { fill, h, s } from "./dom.js";
import { numeral } from "./format.js";
import { legend } from "./parts.js";

/**
 * @typedef {object} Series
 * @property {number[][]} points each [x, y]; a dot may add its radius
 * @property {string} [name] its entry in the key
 * @property {string} [colour] such as "var(--blue)"
 * @property {"line" | "dashed" | "dots" | "crosses"} [mark]
 * @property {(index: number) => void} [onPick] is called when a dot or a cross is clicked
 *
 * @typedef {object} Plot
 * @property {Series[]} series
 * @property {string} x the name of the axis
 * @property {string} y
 * @property {number[]} [xRange] values that the axis must include, such as [0]
 * @property {number[]} [yRange]
 * @property {number} [cursor] an x to mark
 */

const COLOURS = ["blue", "orange", "green", "purple", "red"].map((name) => `var(--${name})`);

export class Chart {
  /** @type {Plot | null} */
  #plot = null;

  /** @param {string} label */
  constructor(label) {
    this.svg = s("svg", { role: "img", "aria-label": label });
    this.key = h("div");
    const frame = h("div", { class: "figure chart" }, this.svg);
    this.element = h("div", { class: "stack grow", style: { gap: "0.2rem" } }, frame, this.key);
    new ResizeObserver(() => this.#render()).observe(frame);
  }

  /** @param {Plot} plot */
  draw(plot) {
    const series = plot.series.map((one, i) => ({ colour: COLOURS[i % COLOURS.length], ...one }));
    this.#plot = { ...plot, series };
    fill(this.key, legend(series.flatMap(({ colour, name }) => (name ? [[colour, name]] : []))));
    queueMicrotask(() => this.#render()); // By then its neighbours have taken their room.
  }

  #render() {
    const { width, height } = this.svg.getBoundingClientRect();
    if (!this.#plot || !width) return;
    const { series, xRange = [], yRange = [], cursor } = this.#plot;
    const em = Number.parseFloat(getComputedStyle(this.svg).fontSize);
    const points = series.flatMap((one) => one.points);
    const [top, bottom, right] = [0.7 * em, height - 2.6 * em, width - 2.2 * em];
    const y = axis([...yRange, ...points.map((point) => point[1])], bottom, top, 3 * em);
    const left = (2 + 0.55 * Math.max(...y.ticks.map((tick) => numeral(tick).length))) * em;
    const x = axis([...xRange, ...points.map((point) => point[0])], left, right, 5 * em);
    /** @type {(words: string, x: number, y: number, more?: object) => SVGElement} */
    const text = (words, x, y, more) =>
      s("text", { x, y, "text-anchor": "middle", ...more }, words);
    fill(
      this.svg,
      y.ticks.map((tick) => [
        s("path", { class: "rule", d: `M${left} ${y.place(tick)}H${right}` }),
        text(numeral(tick), left - 0.5 * em, y.place(tick) + 0.3 * em, { "text-anchor": "end" }),
      ]),
      x.ticks.map((tick) => text(numeral(tick), x.place(tick), bottom + 1.2 * em)),
      text(this.#plot.x, (left + right) / 2, height - 0.25 * em),
      text(this.#plot.y, -(top + bottom) / 2, 0.8 * em, { transform: "rotate(-90)" }),
      series.map((one) => marks(one, x.place, y.place)),
      cursor !== undefined &&
        s("path", { stroke: "var(--ink)", d: `M${x.place(cursor)} ${top}V${bottom}` }),
    );
  }
}

/**
 * Find round ticks that span the values, about `spacing` pixels apart, and the place of any value.
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 * @param {number} spacing
 */
function axis(values, from, to, spacing) {
  const known = values.filter(Number.isFinite);
  const least = known.reduce((a, b) => Math.min(a, b), known[0] ?? 0);
  const span = known.reduce((a, b) => Math.max(a, b), least) - least || 1;
  const finest = known.every(Number.isInteger) ? 1 : 0;
  const rough = Math.max(finest, span / Math.max(2, Math.abs(to - from) / spacing));
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil((least + span) / step)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step + 0),
    /** @param {number} value */
    place: (value) => from + ((value / step - first) / (last - first)) * (to - from),
  };
}

/**
 * Draw a series as a line, dots or crosses. `x` and `y` convert values to pixels.
 * @type {(series: Series, x: (x: number) => number, y: (y: number) => number) => SVGElement}
 */
function marks({ points, colour, mark = "line", onPick }, x, y) {
  const pen = { fill: "none", stroke: colour, "stroke-width": 2, "stroke-linejoin": "round" };
  if (mark === "line" || mark === "dashed") {
    const known = points.filter((point) => Number.isFinite(point[1]));
    const line = known.map(([a, b]) => `${x(a).toFixed(1)},${y(b).toFixed(1)}`).join(" ");
    return s("polyline", { ...pen, points: line, "stroke-dasharray": mark === "dashed" && "5 5" });
  }
  const shapes = points.map(([a, b, r = 3], i) => {
    const common = {
      transform: `translate(${x(a)} ${y(b)})`,
      onclick: onPick && (() => onPick(i)),
    };
    return mark === "dots"
      ? s("circle", { ...common, r, fill: colour, "fill-opacity": 0.7 })
      : s("path", {
          ...common,
          ...pen,
          d: `M${-r} ${-r}L${r} ${r}M${-r} ${r}L${r} ${-r}`,
          "pointer-events": "all",
        });
  });
  return s("g", { cursor: onPick && "pointer" }, shapes);
}
