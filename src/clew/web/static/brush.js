/** Painting cells, with a pointer or with the keys. */

import { clamp } from "./dom.js";
import { ARROWS } from "./gestures.js";
import { cellAt, centreOf } from "./lattice.js";
import { colours } from "./theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { History } from "./history.js"
 * @import { Viewer } from "./viewer.js"
 * @import { CellsLayer, Pen, Point, Scene, Stroke } from "./types.js"
 */

/** The shade that some strokes leave in each cell. @param {Stroke[]} strokes @param {Scene} scene */
export function shadesOf(strokes, scene) {
  const painted = new Map();
  for (const { brush, runs } of strokes) {
    const shade = scene.brushes.find(({ name }) => name === brush)?.shade;
    for (let at = 0; at < runs.length; at += 2)
      for (let cell = runs[at]; cell < runs[at] + runs[at + 1]; cell++) painted.set(cell, shade);
  }
  return painted;
}

export class Brush {
  /** @type {Set<number>} */
  #cells = new Set();
  /** Where the brush is. @type {Point | null} */
  #point = null;

  /**
   * @param {string} name @param {CellsLayer} layer @param {() => number} width In cells.
   * @param {History} history @param {Viewer} viewer
   */
  constructor(name, layer, width, history, viewer) {
    this.name = name;
    this.layer = layer;
    this.width = width;
    this.history = history;
    this.viewer = viewer;
    /** The column and row that the stroke has got to. @type {Point} */
    this.last = [0, 0];
  }

  /** @param {Point} point @param {boolean} first */
  drag(point, first) {
    const [x, y] = cellAt(this.layer, point);
    const before = this.#cells.size;
    if (first) this.last = [x, y];
    // The stroke goes from cell to cell without a diagonal step, so that a wall is tight and a way can be walked.
    const [across, down] = [x - this.last[0], y - this.last[1]];
    for (let [wide, high] = [0, 0]; ; ) {
      this.#dab(this.last[0] + wide * Math.sign(across), this.last[1] + high * Math.sign(down));
      if (wide === Math.abs(across) && high === Math.abs(down)) break;
      if ((wide + 0.5) * Math.abs(down) < (high + 0.5) * Math.abs(across)) wide++;
      else high++;
    }
    this.last = [x, y];
    if (this.#cells.size > before) this.#apply(false);
  }

  /** @param {boolean} kept */
  release(kept) {
    if (!kept) this.#cells.clear();
    this.#apply(true);
    this.#cells.clear();
  }

  /** @param {Point | null} point */
  hover(point) {
    if (point || this.#point) this.viewer.redraw();
    this.#point = point;
  }

  /** Arrows move the brush, and paint if Shift is down. Enter paints where it is. @param {KeyboardEvent} event */
  key(event) {
    if (!(event.key in ARROWS) && event.key !== "Enter") return false;
    const [right, down] = ARROWS[event.key] ?? [0, 0];
    const { camera } = this.viewer;
    const step = this.layer.unit * Math.ceil(this.width() / 2);
    const from = this.#point ?? camera.centre;
    this.#point = [clamp(from[0] + right * step, 0, camera.size[0]), clamp(from[1] + down * step, 0, camera.size[1])];
    camera.reveal(this.#point);
    if (event.shiftKey || event.key === "Enter") {
      this.drag(from, true);
      this.drag(this.#point, false);
      this.release(true);
    }
    return true;
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    if (!this.#point) return;
    const { unit } = this.layer;
    const [x, y] = camera.toPane(centreOf(this.layer, cellAt(this.layer, this.#point)));
    const side = Math.max(this.width() * unit * camera.scale, 4);
    pen.beginPath();
    pen.roundRect(x - side / 2, y - side / 2, side, side, this.width() > 3 ? side : 2);
    for (const [colour, width] of /** @type {const} */ ([
      [colours().paper, 4],
      [colours().ink, 1.5],
    ])) {
      [pen.strokeStyle, pen.lineWidth] = [colour, width];
      pen.stroke();
    }
  }

  /** @param {number} x @param {number} y */
  #dab(x, y) {
    const { columns, rows } = this.layer;
    const [radius, reach] = [this.width() / 2, Math.floor(this.width() / 2)];
    for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, rows - 1); row++)
      for (let column = Math.max(x - reach, 0); column <= Math.min(x + reach, columns - 1); column++)
        if (Math.hypot(column - x, row - y) <= radius) this.#cells.add(row * columns + column);
  }

  /** @param {boolean} done */
  #apply(done) {
    /** @type {number[]} */
    const runs = [];
    for (const cell of Uint32Array.from(this.#cells).sort()) {
      if (runs[runs.length - 2] + runs[runs.length - 1] === cell) runs[runs.length - 1]++;
      else runs.push(cell, 1);
    }
    const { strokes } = this.history.settled;
    this.history.change({ strokes: runs.length ? [...strokes, { brush: this.name, runs }] : strokes }, done);
  }
}
