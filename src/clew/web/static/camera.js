/** Which part of a scene is seen. All the panes of a race look through one camera. */

import { clamp } from "./dom.js";

/** @import { Box, Point } from "./types.js" */

export class Camera {
  width = 1;
  height = 1;
  /** Pixels for each unit of the scene. */
  scale = 1;
  /** @type {Point} */
  centre = [0, 0];
  /** Whether it shows the whole scene, and so goes on doing that when it is resized. */
  fitted = true;

  /** @param {Point} size @param {number} nearest The largest scale. @param {Point} margin The fewest pixels round it. */
  constructor(size, nearest, margin) {
    this.size = size;
    this.nearest = nearest;
    this.margin = margin;
  }

  /** The scale at which the whole scene fits a pane. @param {number} width @param {number} height */
  scaleFor(width, height) {
    const room = (/** @type {number} */ side, /** @type {number} */ axis) =>
      Math.max(side - 2 * Math.max(this.margin[axis], side / 24), 1) / (this.size[axis] || 1);
    return Math.min(room(width, 0), room(height, 1), this.nearest);
  }

  fit() {
    this.scale = this.scaleFor(this.width, this.height);
    this.centre = [this.size[0] / 2, this.size[1] / 2];
    this.fitted = true;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    [this.width, this.height] = [width, height];
    if (this.fitted) this.fit();
  }

  /** Move the scene by some pixels. Its edge cannot pass the middle of the pane. @param {Point} by */
  pan([right, down]) {
    const [x, y] = this.centre;
    this.centre = [clamp(x - right / this.scale, 0, this.size[0]), clamp(y - down / this.scale, 0, this.size[1])];
    this.fitted = false;
  }

  /** @param {number} factor @param {Point} pixel What lies here stays here. */
  zoom(factor, pixel = [this.width / 2, this.height / 2]) {
    const held = this.toScene(pixel);
    this.scale = clamp(this.scale * factor, this.scaleFor(this.width, this.height) / 2, this.nearest);
    const [x, y] = this.toPane(held);
    this.pan([pixel[0] - x, pixel[1] - y]);
  }

  /** Pan just enough to bring a point into view. @param {Point} point */
  reveal(point) {
    const [x, y] = this.toPane(point);
    if (x < 0 || y < 0 || x > this.width || y > this.height)
      this.pan([clamp(x, 50, this.width - 50) - x, clamp(y, 50, this.height - 50) - y]);
  }

  /** The pixel at which the scene's corner lies. @returns {Point} */
  get origin() {
    return [this.width / 2 - this.centre[0] * this.scale, this.height / 2 - this.centre[1] * this.scale];
  }

  /** @param {Point} point @returns {Point} */
  toPane([x, y]) {
    const [left, top] = this.origin;
    return [left + x * this.scale, top + y * this.scale];
  }

  /** @param {Point} pixel @returns {Point} */
  toScene([x, y]) {
    const [left, top] = this.origin;
    return [(x - left) / this.scale, (y - top) / this.scale];
  }

  /** What is in view, and some pixels beyond. @param {number} beyond @returns {Box} */
  seen(beyond = 0) {
    return [...this.toScene([-beyond, -beyond]), ...this.toScene([this.width + beyond, this.height + beyond])];
  }
}
