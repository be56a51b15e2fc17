/** One search of a race, as it stood after some number of expansions. It plays back what the server recorded. */

import { clamp, number } from "./dom.js";
import { centreOf, hexagons } from "./lattice.js";
import { caption, disc } from "./lines.js";
import { along, colours, paletteOf } from "./theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Ground } from "./ground.js"
 * @import { Pen, Point, Racer, Steps } from "./types.js"
 */

const MOST_DOTS = 30_000;
const NUMBERED = 24; // pixels a cell from which costs are written in the cells
const HUES = 12;

/** The expansions that a racer takes. @param {Racer} racer */
export function lengthOf({ explored, steps }) {
  return steps?.list.length ?? (explored instanceof Float32Array ? explored.length / 2 : (explored?.length ?? 0));
}

export class Search {
  time = 0;
  /** @type {{canvas: OffscreenCanvas, image: ImageData, table: Uint32Array, time: number} | null} */
  #raster = null;

  /** @param {Racer} racer @param {Ground} ground */
  constructor(racer, ground) {
    this.racer = racer;
    this.ground = ground;
    this.length = lengthOf(racer);
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(time, this.length);
  }

  recolour() {
    this.#raster = null;
  }

  get finished() {
    return this.time === this.length;
  }

  get routes() {
    return this.finished && this.racer.route ? [this.racer.route] : [];
  }

  /** Shade what has been expanded, from the first to the last. @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    const { explored } = this.racer;
    if (explored instanceof Uint32Array && !this.ground.cells?.layer.hex) this.#drawCells(pen, camera, explored);
    else if (explored) {
      if (this.ground.cells) pen.globalAlpha = 0.5; // so that dear ground shows through
      this.#drawDots(pen, camera, explored);
    }
  }

  /** Show the frontier or, where that was not recorded, the latest expansions. @param {Pen} pen @param {Camera} camera */
  drawOver(pen, camera) {
    const { explored, steps } = this.racer;
    pen.fillStyle = colours().frontier;
    if (steps) this.#drawSteps(pen, camera, steps);
    else if (explored && !this.finished) {
      const latest = Math.min(Math.ceil(Math.sqrt(this.time) * 1.5), this.time);
      for (let at = this.time - latest; at < this.time; at++) this.#mark(pen, camera, this.#pointOf(explored, at));
    }
  }

  /** @param {Pen} pen @param {Camera} camera @param {Uint32Array} explored */
  #drawCells(pen, camera, explored) {
    if (!this.ground.cells) return;
    const { columns, rows, unit } = this.ground.cells.layer;
    this.#raster ??= {
      canvas: new OffscreenCanvas(columns, rows),
      image: new ImageData(columns, rows),
      table: new Uint32Array(paletteOf(this.ground.textured ? colours().dots : colours().explored).buffer),
      time: 0,
    };
    const { canvas, image, table, time } = this.#raster;
    if (time !== this.time) {
      const pixels = new Uint32Array(image.data.buffer);
      if (time > this.time) pixels.fill(0);
      for (let at = time > this.time ? 0 : time; at < this.time; at++)
        pixels[explored[at]] = table[1 + Math.floor((254 * at) / this.length)];
      canvas.getContext("2d")?.putImageData(image, 0, 0);
      this.#raster.time = this.time;
    }
    const side = camera.scale * unit;
    pen.save();
    pen.imageSmoothingEnabled = side < 1;
    if (!this.ground.textured) [pen.globalAlpha, pen.globalCompositeOperation] = [1, colours().tint];
    pen.drawImage(canvas, ...camera.origin, columns * side, rows * side);
    pen.restore();
  }

  /** @param {Pen} pen @param {Camera} camera @param {Uint32Array | Float32Array} explored */
  #drawDots(pen, camera, explored) {
    const stride = Math.ceil(this.length / MOST_DOTS);
    const until = Math.min(this.time, lengthOf({ method: "", explored }));
    for (let at = 0, hue = -1; at < until; at += stride) {
      const due = Math.floor((HUES * at) / this.length);
      if (due > hue) pen.fillStyle = along(colours().dots, due / (HUES - 1));
      hue = due;
      this.#mark(pen, camera, this.#pointOf(explored, at), true);
    }
  }

  /** @param {Pen} pen @param {Camera} camera @param {Steps} steps */
  #drawSteps(pen, camera, { list, points }) {
    const [costs, waiting] = [new Map(), new Set()];
    for (const { taken, improved } of list.slice(0, this.time)) {
      costs.set(taken[0], taken[1]);
      waiting.delete(taken[0]);
      for (const [node, , cost] of improved) waiting.add(node) && costs.set(node, cost);
    }
    const pointOf = (/** @type {number} */ node) => /** @type {Point} */ ([points[2 * node], points[2 * node + 1]]);
    const radius = this.#radius(camera);
    for (const node of waiting) this.#mark(pen, camera, pointOf(node));
    if (this.time && !this.finished) {
      pen.beginPath();
      pen.arc(...camera.toPane(pointOf(list[this.time - 1].taken[0])), Math.max(1.4 * radius, 6), 0, 2 * Math.PI);
      [pen.strokeStyle, pen.lineWidth] = [colours().ink, 2.5];
      pen.stroke();
    }
    if (this.ground.cells ? 2 * radius < NUMBERED : radius < 6) return;
    for (const [node, cost] of costs) {
      const [x, y] = camera.toPane(pointOf(node));
      if (x < 0 || y < 0 || x > camera.width || y > camera.height) continue;
      if (this.ground.cells) caption(pen, number(Math.round(10 * cost) / 10), x, y, "11px", 2);
      else caption(pen, number(cost), x + radius + 12, y - radius - 2, "700 12px", 5, colours().route[0]);
    }
  }

  /** @param {Uint32Array | Float32Array} explored @param {number} at @returns {Point} */
  #pointOf(explored, at) {
    if (explored instanceof Float32Array || !this.ground.cells) return [explored[2 * at], explored[2 * at + 1]];
    const { layer } = this.ground.cells;
    return centreOf(layer, [explored[at] % layer.columns, Math.floor(explored[at] / layer.columns)]);
  }

  /** @param {Camera} camera */
  #radius(camera) {
    const { cells, network } = this.ground;
    if (cells) return Math.max((camera.scale * cells.layer.unit) / 2, 0.7);
    return network ? Math.max(network.radius(camera), 1.5) : clamp(9 * Math.sqrt(camera.scale), 1.2, 5);
  }

  /** Fill the cell or the node at a point. @param {Pen} pen @param {Camera} camera @param {Point} point */
  #mark(pen, camera, point, whole = false) {
    const [[x, y], radius] = [camera.toPane(point), this.#radius(camera)];
    if (this.ground.cells && radius < 4) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    if (this.ground.cells) {
      const inner = radius * (2 * radius < NUMBERED ? 0.55 : 0.75); // so that the ground round it still shows
      pen.beginPath();
      const { layer } = this.ground.cells;
      if (layer.hex) hexagons(layer, whole ? camera.scale - 1.2 : 2 * inner)(pen, [x, y]);
      else pen.roundRect(x - inner, y - inner, 2 * inner, 2 * inner, inner / 2);
      return pen.fill();
    }
    if (radius > 5) [pen.strokeStyle, pen.lineWidth] = [colours().wall, 2];
    disc(pen, x, y, radius);
  }
}
