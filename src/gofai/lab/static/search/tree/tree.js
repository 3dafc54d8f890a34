// The search tree: drag to pan, scroll to zoom, point and click to select, or walk it by keys.

import { iconButton } from "../../shared/controls.js";
import { fill, h, isTouch, set } from "../../shared/dom.js";
import { wasClicked } from "../../shared/keys.js";
import { Camera } from "./camera.js";
import { layOut } from "./layout.js";
import { Painter } from "./painter.js";

/** @typedef {import("../run.js").Node} Node */

// Pixels from the pointer within which a node counts as pointed at.
const REACH = isTouch ? 24 : 12;
const LABEL = "The search tree. Arrow keys walk it, plus and minus zoom.";

export class Tree {
  #camera = new Camera();
  #canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": LABEL });
  #painter = new Painter(this.#canvas, this.#camera);
  #tip = h("div", { class: "tip", hidden: true });
  /** @type {import("../run.js").Run | null} */
  #run = null;
  /** @type {import("../run.js").Moment | null} */
  #moment = null;
  #dragged = 0;
  /** Where the pointer last was, in a drag. @type {PointerEvent | null} */
  #held = null;

  element = h("div", { class: "figure tree" }, this.#canvas, this.#tip);
  tools = [
    iconButton("minus", "Zoom out", () => this.#zoom(1 / 2)),
    iconButton("plus", "Zoom in", () => this.#zoom(2)),
    iconButton("fit", "Fit the whole tree", () => this.#zoom(0)),
  ];

  /** @param {import("../selection.js").Selection} selection */
  constructor(selection) {
    this.selection = selection;
    const canvas = this.#canvas;
    canvas.onpointerdown = (event) => {
      [this.#dragged, this.#held] = [0, event];
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => (event.buttons ? this.#drag(event) : this.#hover(event));
    canvas.onpointerleave = () => this.#hover(null);
    canvas.onclick = (event) => this.#dragged < 5 && selection.choose(this.#subjectAt(event));
    canvas.onkeydown = (event) => this.#press(event);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => this.#resize()).observe(this.element);
    addEventListener("themechange", () => this.#resize());
  }

  /** Lay out a run's tree, and zoom out to fit it. @param {import("../run.js").Run} run */
  load(run) {
    [this.#run, this.#moment] = [run, null];
    const { nodes } = run;
    const layout = layOut(nodes);
    this.#painter.layout = layout;
    this.#camera.x.extent = layout.reduce((most, x) => Math.max(most, x), 0);
    this.#camera.y.extent = nodes.reduce((most, node) => Math.max(most, node.depth), 0);
    this.#zoom(0);
  }

  /** Move to a moment, keeping its node in view. @param {import("../run.js").Moment} moment */
  seek(moment) {
    this.#moment = moment;
    this.#reveal(moment.step.node);
  }

  paint() {
    this.#painter.clear();
    if (this.#run && this.#moment) this.#painter.paint(this.#run, this.#moment, this.selection);
  }

  #resize() {
    if (!this.element.clientWidth) return;
    this.#camera.x.screen = this.element.clientWidth;
    this.#camera.y.screen = this.element.clientHeight;
    this.#painter.prepare();
    this.#camera.zoomBy(1);
    this.paint();
  }

  /** Zoom on the selected node, or else on the current one. @param {number} factor */
  #zoom(factor) {
    const node = this.selection.subject.node ?? this.#moment?.step.node;
    const on = this.#moment && node ? [this.#painter.x(node), this.#painter.y(node)] : [];
    this.#camera.zoomBy(factor, on[0], on[1]);
    this.paint();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.#camera.zoomBy(2 ** (-pixels / 250), event.offsetX, event.offsetY);
    this.#tip.hidden = true;
    this.paint();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const { x, y } = this.#held ?? event;
    this.#held = event;
    this.#dragged += Math.hypot(event.x - x, event.y - y);
    this.#camera.x.move(event.x - x);
    this.#camera.y.move(event.y - y);
    this.#tip.hidden = true;
    this.paint();
  }

  /** Pan until a node is in view. @param {Node} node */
  #reveal(node) {
    this.#camera.x.reveal(this.#painter.layout[node.id]);
    this.#camera.y.reveal(node.depth);
  }

  /** Find the nearest node within reach of the pointer, or null. @param {MouseEvent} event */
  #subjectAt({ offsetX, offsetY }) {
    let [nearest, least] = [/** @type {Node | null} */ (null), REACH ** 2];
    for (const node of this.#run?.nodes.slice(0, this.#moment?.marks.length ?? 0) ?? []) {
      const far = (this.#painter.x(node) - offsetX) ** 2 + (this.#painter.y(node) - offsetY) ** 2;
      if (far < least) [nearest, least] = [node, far];
    }
    return nearest && { node: nearest };
  }

  /**
   * Highlight the node under the pointer, and show its state in a tooltip.
   * @param {PointerEvent | null} event
   */
  #hover(event) {
    const subject = event && this.#subjectAt(event);
    this.selection.point(subject);
    this.#tip.hidden = !subject;
    if (!subject) return;
    const { node } = subject;
    const style = {
      "--x": `${this.#painter.x(node)}px`,
      "--y": `${this.#painter.y(node)}px`,
      "--across": this.#painter.x(node) / this.#camera.x.screen,
    };
    fill(set(this.#tip, { style }), node.state.text);
  }

  /**
   * Handle a key: +, - and 0 zoom, and the arrows move the selection.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const factor = { "+": 2, "=": 2, "-": 1 / 2, 0: 0 }[event.key];
    if (factor !== undefined && !event.ctrlKey && !event.metaKey) this.#zoom(factor);
    // After a click, the arrow keys still belong to the playback.
    if (wasClicked(this.#canvas) || !event.key.startsWith("Arrow") || !this.#run) return;
    event.preventDefault();
    const nodes = this.#run.nodes.slice(0, this.#moment?.marks.length);
    const from = this.selection.subject.node;
    const node = from ? neighbour(from, event.key, nodes, this.#painter.layout) : nodes[0];
    if (!node || node.id >= nodes.length) return;
    this.#reveal(node);
    this.selection.choose({ node });
  }
}

/**
 * Find the node that an arrow key leads to: the parent, the first child, or the next on
 * the same level.
 * @type {(from: Node, key: string, nodes: Node[], x: ArrayLike<number>) => Node | null | undefined}
 */
function neighbour(from, key, nodes, x) {
  if (key === "ArrowUp") return from.parent;
  if (key === "ArrowDown") return from.children[0];
  const level = nodes.filter((node) => node.depth === from.depth).sort((a, b) => x[a.id] - x[b.id]);
  return level[level.indexOf(from) + (key === "ArrowLeft" ? -1 : 1)];
}
