/** Choosing the part of a picture that holds the maze. */

import { clamp } from "./dom.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Handle } from "./handles.js"
 * @import { Box, Pen, Point } from "./types.js"
 */

const CORNERS = { "top left": [0, 1], "top right": [2, 1], "bottom left": [0, 3], "bottom right": [2, 3] };

export class Crop {
  name = "crop";

  /** @param {Point} size @param {number[] | undefined} option As `option` gives it. @param {() => void} changed */
  constructor(size, option, changed) {
    const [top, left, height, width] = option ?? [0.08 * size[1], 0.08 * size[0], 0.84 * size[1], 0.84 * size[0]];
    this.size = size;
    this.changed = changed;
    /** Two opposite corners, in any order. @type {Box} */
    this.corners = [left, top, left + width, top + height];
  }

  /** In whole pixels. @returns {Box} */
  get box() {
    const [x0, y0, x1, y1] = this.corners.map(Math.round);
    return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
  }

  /** As `clew.read` takes it. */
  get option() {
    const [left, top, right, bottom] = this.box;
    return [top, left, bottom - top, right - left];
  }

  /** @param {Point} point @param {boolean} first */
  drag(point, first) {
    if (first) this.#put([0, 1], point);
    this.#put([2, 3], point);
  }

  /** @returns {Handle[]} */
  handles() {
    return Object.entries(CORNERS).map(([name, sides]) => {
      const point = /** @type {Point} */ (sides.map((side) => this.corners[side]));
      const step = Math.max(...this.size) / 100;
      return {
        kind: `corner ${name}`,
        label: `The ${name} corner of the crop. Arrow keys move it.`,
        point,
        move: (to) => this.#put(sides, to),
        nudge: ([right, down], far) =>
          this.#put(sides, [point[0] + right * step * (far ? 8 : 1), point[1] + down * step * (far ? 8 : 1)]),
      };
    });
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    const [left, top, right, bottom] = this.box;
    const kept = new Path2D();
    kept.rect(...camera.toPane([left, top]), (right - left) * camera.scale, (bottom - top) * camera.scale);
    const rest = new Path2D(kept);
    rest.rect(...camera.origin, this.size[0] * camera.scale, this.size[1] * camera.scale);
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = ["#000000a0", "#ffffff", 2];
    pen.fill(rest, "evenodd");
    pen.stroke(kept);
  }

  /** @param {number[]} sides @param {Point} point */
  #put(sides, point) {
    for (const axis of [0, 1]) this.corners[sides[axis]] = clamp(point[axis], 0, this.size[axis]);
    this.changed();
  }
}
