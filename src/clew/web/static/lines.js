/** Routes, and other lines of many points. */

import { along, colours } from "./theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Pen } from "./types.js"
 */

export const RING = 14; // pixels
const HUES = 24; // of a route, from its start to its goal

/**
 * Return a function that adds points `first` to `last` of a line to a path. It leaves out those that are out of
 * view, and those within `grain` pixels of the one before.
 * @param {Float32Array} points @param {Camera} camera @param {number} grain
 */
export function tracer(points, camera, grain) {
  const { scale, width, height } = camera;
  const [left, top] = camera.origin;
  return (/** @type {CanvasPath} */ path, /** @type {number} */ first, /** @type {number} */ last) => {
    let [fromX, fromY, down] = [left + points[2 * first] * scale, top + points[2 * first + 1] * scale, false];
    for (let at = first + 1; at <= last; at++) {
      const x = left + points[2 * at] * scale;
      const y = top + points[2 * at + 1] * scale;
      if (at < last && Math.abs(x - fromX) + Math.abs(y - fromY) < grain) continue;
      const seen =
        Math.max(x, fromX) > -20 &&
        Math.max(y, fromY) > -20 &&
        Math.min(x, fromX) < width + 20 &&
        Math.min(y, fromY) < height + 20;
      if (seen && !down) path.moveTo(fromX, fromY);
      if (seen) path.lineTo(x, y);
      down = seen;
      fromX = x;
      fromY = y;
    }
  };
}

/** Along a ramp of colours, on a pale edge. @param {Pen} pen @param {Camera} camera @param {Float32Array} line @param {number} width @param {string[]} ramp */
export function drawRoute(pen, camera, line, width, ramp) {
  const count = line.length / 2;
  const long = count > 3000;
  const trace = tracer(line, camera, long ? 3 : 0.5);
  const pieces = Math.min(HUES, count - 1);
  const cut = (/** @type {number} */ piece) => Math.round((piece * (count - 1)) / pieces);
  const paths = Array.from({ length: pieces }, (_, piece) => {
    const path = new Path2D();
    trace(path, cut(piece), cut(piece + 1));
    return path;
  });
  pen.lineCap = "round";
  pen.lineJoin = long && width < 4 ? "bevel" : "round";
  pen.strokeStyle = colours().paper;
  pen.lineWidth = width + 2;
  if (!long) for (const path of paths) pen.stroke(path);
  pen.lineWidth = width;
  paths.forEach((path, piece) => {
    const [from, to] = [cut(piece), cut(piece + 1)].map((at) => camera.toPane([line[2 * at], line[2 * at + 1]]));
    const blend = pen.createLinearGradient(...from, to[0] + 0.01, to[1]);
    for (const end of [0, 1]) blend.addColorStop(end, along(ramp, (piece + end) / pieces));
    pen.strokeStyle = long ? along(ramp, piece / pieces) : blend;
    pen.stroke(path);
  });
}

/** The way that gets nearest. @param {Pen} pen @param {Camera} camera @param {Float32Array} line @param {number} width */
export function drawAttempt(pen, camera, line, width) {
  pen.save();
  pen.beginPath();
  tracer(line, camera, 1)(pen, 0, line.length / 2 - 1);
  pen.lineCap = pen.lineJoin = "round";
  pen.strokeStyle = colours().frontier;
  pen.lineWidth = Math.min(width, 5);
  pen.setLineDash(line.length < 6000 ? [pen.lineWidth, 2 * pen.lineWidth] : []);
  pen.stroke();
  pen.restore();
  ring(pen, camera.toPane([line[line.length - 2], line[line.length - 1]]));
}

/** Draw the eye to a pixel. @param {Pen} pen @param {[number, number]} pixel */
export function ring(pen, pixel) {
  pen.beginPath();
  pen.arc(...pixel, RING, 0, 2 * Math.PI);
  [pen.strokeStyle, pen.lineWidth] = [colours().frontier, 3];
  pen.stroke();
}

/** A filled circle, with the pen's outline if it is large. @param {Pen} pen @param {number} x @param {number} y @param {number} radius */
export function disc(pen, x, y, radius) {
  if (radius < 3) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
  if (radius > 5) pen.stroke();
}

/** Words that can be read on anything. @param {Pen} pen @param {string} text @param {number} x @param {number} y */
export function caption(pen, text, x, y, font = "600 13px", halo = 5, colour = colours().ink) {
  pen.font = `${font} system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = halo;
  pen.strokeStyle = colours().paper;
  pen.fillStyle = colour;
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}
