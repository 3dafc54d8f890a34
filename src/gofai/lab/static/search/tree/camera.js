// Which part of the tree is on the screen. A tree is often far wider than deep, or far deeper than
// wide, so each direction has a scale of its own, which stops growing once labels have room.

import { clamp } from "../../shared/format.js";

const MARGIN = 26;

/** One direction: a position in the tree is at `origin + scale * position` on the screen. */
class Axis {
  origin = 0;
  scale = 1;
  screen = 1;
  extent = 0;

  /** @param {number} widest the greatest scale */
  constructor(widest) {
    this.widest = widest;
  }

  /** Find the scale at which the whole tree fits on the screen. */
  get fitting() {
    return Math.min(this.widest, Math.max(1, this.screen - 2 * MARGIN) / (this.extent + 0.6));
  }

  /** Magnify about a point of the screen. @param {number} zoom @param {number} fixed */
  magnify(zoom, fixed) {
    const scale = Math.min(this.widest, this.fitting * zoom);
    this.origin = fixed - ((fixed - this.origin) * scale) / this.scale;
    this.scale = scale;
    this.move(0);
  }

  /** Slide, but never lose the tree; one that fits stays in the middle. @param {number} pixels */
  move(pixels) {
    const spare = this.screen - this.scale * this.extent;
    const edge = MARGIN + 0.3 * this.scale;
    this.origin =
      spare >= 2 * edge - 1 ? spare / 2 : clamp(this.origin + pixels, spare - edge, edge);
  }

  /** Bring a position into view, if it is not. @param {number} position */
  reveal(position) {
    const at = this.origin + this.scale * position;
    if (at < MARGIN || at > this.screen - MARGIN) this.move(this.screen / 2 - at);
  }
}

export class Camera {
  x = new Axis(120);
  y = new Axis(80);
  zoom = 1;

  /**
   * Multiply the zoom, within its limits, keeping the screen point (x, y) still.
   * @param {number} factor
   */
  zoomBy(factor, x = this.x.screen / 2, y = this.y.screen / 2) {
    const most = Math.max(this.x.widest / this.x.fitting, this.y.widest / this.y.fitting);
    this.zoom = clamp(this.zoom * factor, 1, most);
    this.x.magnify(this.zoom, x);
    this.y.magnify(this.zoom, y);
  }
}
