/** The streets of a map, and those of them that were reached. */

import { clamp } from "./dom.js";
import { tracer } from "./lines.js";
import { along, colours } from "./theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Pen, StreetsLayer } from "./types.js"
 */

const WIDTHS = [0.8, 1.3, 1.9, 2.6, 1]; // by rank, in pixels; the last is a ferry, or a line of a timetable
const BANDS = 16;

export class Streets {
  /** @param {StreetsLayer} layer */
  constructor(layer) {
    this.layer = layer;
    this.heavy = layer.points.length > 30_000;
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    const paths = this.#paths(camera, WIDTHS.length, (line) => this.layer.rank[line]);
    [pen.lineCap, pen.lineJoin] = camera.scale > 0.1 ? ["round", "round"] : ["butt", "bevel"];
    paths.forEach((path, rank) => {
      pen.lineWidth = WIDTHS[rank] * closeness(camera);
      pen.strokeStyle = colours().streets[rank];
      pen.stroke(path);
    });
  }

  /** @param {Pen} pen @param {Camera} camera @param {{shades: Uint8Array, area: Float32Array[]}} wash */
  drawWash(pen, camera, { shades, area }) {
    fillRings(pen, camera, area, `${colours().heat[2]}26`);
    pen.lineWidth = 1.7 * closeness(camera);
    const paths = this.#paths(camera, BANDS, (line) => (shades[line] ? Math.floor((shades[line] * BANDS) / 256) : -1));
    paths.forEach((path, band) => {
      pen.strokeStyle = along(colours().heat, 0.1 + (0.9 * band) / (BANDS - 1));
      pen.stroke(path);
    });
  }

  /** Sort the lines into paths, leaving out those of group -1. @param {Camera} camera @param {number} count @param {(line: number) => number} groupOf */
  #paths(camera, count, groupOf) {
    const { points, first } = this.layer;
    const paths = Array.from({ length: count }, () => new Path2D());
    const trace = tracer(points, camera, 2);
    for (let line = 0; line < first.length - 1; line++) {
      const group = groupOf(line);
      if (group >= 0) trace(paths[group], first[line], first[line + 1] - 1);
    }
    return paths;
  }
}

/** Isochrones, of which each holds those before it. @param {Pen} pen @param {Camera} camera @param {Float32Array[][]} bands */
export function drawBands(pen, camera, bands) {
  for (const [band, rings] of [...bands.entries()].reverse())
    fillRings(pen, camera, rings, along(colours().heat, (band + 0.5) / bands.length));
  pen.globalCompositeOperation = "destination-out"; // so that the streets show through
  pen.fillStyle = "#00000060";
  pen.fillRect(0, 0, camera.width, camera.height);
  pen.globalCompositeOperation = "source-over";
}

/** @param {Pen} pen @param {Camera} camera @param {Float32Array[]} rings @param {string} colour */
function fillRings(pen, camera, rings, colour) {
  pen.beginPath();
  for (const ring of rings) {
    pen.moveTo(...camera.toPane([ring[0], ring[1]]));
    for (let at = 2; at < ring.length; at += 2) pen.lineTo(...camera.toPane([ring[at], ring[at + 1]]));
  }
  pen.fillStyle = colour;
  pen.fill("evenodd");
}

/** Streets are wider when they are seen from near. @param {Camera} camera */
function closeness(camera) {
  return clamp(3.5 * Math.sqrt(camera.scale), 0.6, 5);
}
