// Painting a tree on a canvas. A big one has many nodes to a spot, and each spot is painted once.

import { clamp, numeral } from "../../shared/format.js";
import { MARKS } from "../marks.js";
import { pathTo } from "../run.js";

/** @typedef {import("../run.js").Node} Node */

const TOKENS = ["surface", "ink", "muted", "grey", "blue", "green", "orange", "purple"];
const SHAPED_FROM = 2.4; // The radius below which a shape cannot be told from a dot.
const SPOT = 2; // Pixels a side. It is smaller than a dot, so a crowd of nodes shows no gaps.

export class Painter {
  /** @type {Record<string, string>} */
  #colours = {};
  #taken = new Uint32Array(); // For each spot, the latest pass to paint there.
  #pass = 0;
  /** The x of each node in the tree. @type {ArrayLike<number>} */
  layout = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** Resize the canvas, and read the theme's colours and font. */
  prepare() {
    const [width, height] = [this.camera.x.screen, this.camera.y.screen];
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    this.#taken = new Uint32Array(width * height);
    const style = getComputedStyle(this.canvas); // A canvas cannot use CSS variables.
    for (const token of TOKENS) this.#colours[token] = style.getPropertyValue(`--${token}`);
    // To set a font makes the browser restyle the page, so it is not done for each frame.
    Object.assign(this.pen, {
      font: `0.79rem ${style.fontFamily}`,
      textAlign: "center",
      textBaseline: "middle",
    });
  }

  /** Find a node's x on the screen. @param {Node} node */
  x = (node) => this.camera.x.origin + this.camera.x.scale * this.layout[node.id];
  /** Find a node's y on the screen. @param {Node} node */
  y = (node) => this.camera.y.origin + this.camera.y.scale * node.depth;

  get radius() {
    return clamp(Math.min(0.42 * this.camera.x.scale, 0.3 * this.camera.y.scale), 1.5, 8);
  }

  clear() {
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.pen.clearRect(0, 0, this.camera.x.screen, this.camera.y.screen);
  }

  /**
   * Paint the tree as it stands at a step, with the current path and the selection.
   * @param {import("../run.js").Run} run
   * @param {import("../run.js").Moment} moment
   * @param {import("../selection.js").Selection} selection
   */
  paint(run, { marks, step }, selection) {
    const nodes = run.nodes.slice(0, marks.length);
    const { node: chosen } = selection.subject;
    const stroke = clamp(this.radius / 2, 2, 3.5);
    this.#edges(this.#distinct(nodes, true), "grey", 1 / devicePixelRatio, 0.8);
    this.#edges(pathTo(step.node), "orange", stroke);
    if (chosen && marks[chosen.id]) this.#edges(pathTo(chosen), "ink", stroke - 1);
    /** @type {Record<string, Node[]>} */
    const marked = Object.fromEntries(Object.keys(MARKS).map((mark) => [mark, []]));
    for (const node of nodes) marked[marks[node.id]].push(node);
    for (const [mark, look] of Object.entries(MARKS))
      this.#nodes(this.#distinct(marked[mark]), look);
    this.#rings([step.node], "orange", 4);
    this.#rings(this.#distinct(selection.among(nodes, step.time)), "ink", 2.5);
    this.#labels(nodes, run, marks);
  }

  /**
   * Keep the nodes on the screen, one to a spot; for edges, also those whose edge may cross it.
   * @param {Node[]} nodes
   */
  #distinct(nodes, forEdges = false) {
    const [width, height, pass] = [this.camera.x.screen, this.camera.y.screen, ++this.#pass];
    const taken = this.#taken;
    return nodes.filter((node) => {
      const x = this.x(node);
      const y = this.y(node);
      if (x >= 0 && x < width && y >= 0 && y < height) {
        const spot = Math.floor(y / SPOT) * width + Math.floor(x / SPOT);
        const fresh = taken[spot] !== pass;
        taken[spot] = pass;
        return fresh;
      }
      if (!forEdges || !node.parent || y < 0 || this.y(node.parent) > height) return false;
      return Math.min(x, this.x(node.parent)) < width && Math.max(x, this.x(node.parent)) > 0;
    });
  }

  /**
   * Draw the edge from each node to its parent. `token` names a colour.
   * @param {Node[]} nodes
   * @param {string} token
   * @param {number} lineWidth
   */
  #edges(nodes, token, lineWidth, globalAlpha = 1) {
    const pen = Object.assign(this.pen, {
      strokeStyle: this.#colours[token],
      lineWidth,
      globalAlpha,
    });
    pen.beginPath();
    for (const node of nodes) {
      if (!node.parent) continue;
      pen.moveTo(this.x(node.parent), this.y(node.parent));
      pen.lineTo(this.x(node), this.y(node));
    }
    pen.stroke();
    pen.globalAlpha = 1;
  }

  /**
   * Draw nodes in a mark's shape, or as dots if they are too small for it.
   * @param {Node[]} nodes
   * @param {typeof MARKS.current} look
   */
  #nodes(nodes, { colour, shape, hollow }) {
    const { pen, radius } = this;
    pen.strokeStyle = this.#colours[colour];
    pen.fillStyle = this.#colours[hollow && radius >= SHAPED_FROM ? "surface" : colour];
    if (radius < SHAPED_FROM) {
      const side = Math.round(2 * radius); // Whole pixels are filled much faster than parts.
      for (const node of nodes)
        pen.fillRect(
          Math.round(this.x(node) - radius),
          Math.round(this.y(node) - radius),
          side,
          side,
        );
      return;
    }
    const [outline, scale] = [new Path2D(shape), (devicePixelRatio * radius) / 10];
    pen.save();
    pen.lineWidth = hollow ? 3.5 : 2;
    for (const node of nodes) {
      pen.setTransform(
        scale,
        0,
        0,
        scale,
        devicePixelRatio * this.x(node),
        devicePixelRatio * this.y(node),
      );
      pen.fill(outline);
      pen.stroke(outline);
    }
    pen.restore();
  }

  /**
   * Draw a ring around each node, `gap` pixels outside it. `token` names a colour.
   * @param {Node[]} nodes
   * @param {string} token
   * @param {number} gap
   */
  #rings(nodes, token, gap) {
    const pen = Object.assign(this.pen, { strokeStyle: this.#colours[token], lineWidth: 1.5 });
    for (const node of nodes) {
      pen.beginPath();
      pen.arc(this.x(node), this.y(node), this.radius + gap, 0, 2 * Math.PI);
      pen.stroke();
    }
  }

  /**
   * Write each round's bound, and as much about each node as the zoom has room for.
   * @param {Node[]} nodes
   * @param {import("../run.js").Run} run
   * @param {import("../run.js").Mark[]} marks
   */
  #labels(nodes, { algorithm: { informed, frontier }, rounds }, marks) {
    const [across, down] = [this.camera.x.scale, this.camera.y.scale];
    this.pen.lineJoin = "round";
    let taken = -Infinity;
    for (const root of rounds.filter(({ id }) => id < nodes.length)) {
      if (this.x(root) < taken) continue;
      this.#write(
        `≤${numeral(root.bound)}`,
        this.x(root),
        this.y(root) - this.radius - 10,
        "muted",
        60,
      );
      taken = this.x(root) + 26;
    }
    if (across < 36 || down < 40) return;
    const line = 1.1 * this.pen.measureText("M").fontBoundingBoxAscent + 5;
    for (const node of this.#distinct(nodes)) {
      const [x, y] = [this.x(node), this.y(node) + this.radius];
      const rejected = marks[node.id] === "rejected";
      this.#write(node.state.text, x, y + line - 2, rejected ? "muted" : "ink", across - 3);
      if (down < 54 || rejected || !(informed || frontier === "priority")) continue;
      this.#write(
        `f ${node.f === null ? "∞" : numeral(node.f)}`,
        x,
        y + 2 * line - 2,
        "muted",
        across,
      );
    }
  }

  /**
   * Write a label, shortened to fit `room` pixels. `token` names a colour.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {string} token
   * @param {number} room
   */
  #write(text, x, y, token, room) {
    const { pen } = this;
    const share = (1.12 * room) / pen.measureText(text).width;
    const start = text.slice(0, Math.max(1, share * text.length));
    const shown = share >= 1 ? text : `${start.replace(/(?<=.{4}),? \S*$/, "")}…`;
    Object.assign(pen, {
      strokeStyle: this.#colours.surface,
      lineWidth: 4,
      fillStyle: this.#colours[token],
    });
    pen.strokeText(shown, x, y, room);
    pen.fillText(shown, x, y, room);
  }
}
