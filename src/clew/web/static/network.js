/** A graph: its edges, and wherever there is room their arrows and costs and the names of its nodes. */

import { clamp } from "./dom.js";
import { caption, disc } from "./lines.js";
import { along, colours } from "./theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { NetworkLayer, Pen, Point } from "./types.js"
 */

const MOST_WORDS = 400;

export class Network {
  /** @param {NetworkLayer} layer */
  constructor(layer) {
    const { points, edges } = layer;
    this.layer = layer;
    this.heavy = edges.length > 10_000;
    const lengths = Float32Array.from({ length: Math.min(edges.length / 2, 5000) }, (_, edge) => {
      const [tail, head] = [2 * edges[2 * edge], 2 * edges[2 * edge + 1]];
      return Math.hypot(points[tail] - points[head], points[tail + 1] - points[head + 1]);
    }).sort();
    /** How far apart its nodes typically lie. */
    this.spacing = Math.min(lengths[lengths.length >> 1] || Infinity, 1000 / Math.sqrt(points.length / 2));
  }

  /** Of a node, in pixels. @param {Camera} camera */
  radius(camera) {
    return clamp((this.spacing * camera.scale) / 8, 1, 10);
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    const radius = this.radius(camera);
    const [shafts, tips] = [new Path2D(), new Path2D()];
    this.#eachEdge(camera, (_, [x0, y0], [x1, y1]) => {
      const length = Math.hypot(x1 - x0, y1 - y0);
      shafts.moveTo(x0, y0);
      if (length) shafts.lineTo(x1, y1);
      else if (radius > 5) shafts.arc(x0 + radius, y0, radius, Math.PI, 3 * Math.PI);
      if (!this.layer.directed || length < 4 * radius || radius < 3) return;
      const [dx, dy] = [((x1 - x0) / length) * radius, ((y1 - y0) / length) * radius];
      tips.moveTo(x1 - 1.1 * dx, y1 - 1.1 * dy);
      for (const side of [0.6, -0.6]) tips.lineTo(x1 - 2.5 * dx + side * dy, y1 - 2.5 * dy - side * dx);
    });
    pen.strokeStyle = pen.fillStyle = colours().edge;
    pen.lineWidth = clamp(radius / 5, 0.6, 2);
    pen.stroke(shafts);
    pen.fill(tips);
    if (this.heavy) this.drawWash(pen, camera);
  }

  /** The nodes, in the colours of their costs if they were reached. @param {Pen} pen @param {Camera} camera @param {{shades: Uint8Array}} [wash] */
  drawWash(pen, camera, wash) {
    const radius = this.radius(camera);
    const heat = Array.from({ length: wash ? 256 : 0 }, (_, shade) => along(colours().heat, shade / 255));
    pen.strokeStyle = colours().wall;
    pen.lineWidth = 2;
    pen.fillStyle = radius > 5 ? colours().paper : colours().wall;
    this.#eachNode(camera, (node, x, y) => {
      if (wash && !wash.shades[node]) return;
      if (wash) pen.fillStyle = heat[wash.shades[node]];
      disc(pen, x, y, wash ? Math.max(radius, 2) : radius);
    });
  }

  /** What lies over a route. Words that would cover each other are left out. @param {Pen} pen @param {Camera} camera */
  drawOver(pen, camera) {
    const { labels, costs, directed } = this.layer;
    const radius = this.radius(camera);
    if (!this.heavy) this.drawWash(pen, camera);
    if (radius < 3.5) return;
    /** @type {number[][]} */
    const taken = [];
    const write = (/** @type {string} */ text, /** @type {Point} */ [x, y], /** @type {string} */ font) => {
      const shown = text.length > 28 ? `${text.slice(0, 27)}…` : text;
      const half = 3.6 * shown.length + 2;
      if (taken.length > MOST_WORDS || taken.some(([a, b, c]) => Math.abs(x - a) < half + c && Math.abs(y - b) < 14))
        return;
      taken.push([x, y, half]);
      caption(pen, shown, x, y, font);
    };
    const small = radius < 7;
    if (labels)
      this.#eachNode(camera, (node, x, y) =>
        write(labels[node], [x, y + radius + 10], small ? "600 11px" : "600 13px"),
      );
    const share = directed ? 0.58 : 0.5; // so that the costs of an edge's two ways lie apart
    if (costs)
      this.#eachEdge(camera, (edge, [x0, y0], [x1, y1]) => {
        if (Math.hypot(x1 - x0, y1 - y0) < 36) return;
        write(costs[edge], [x0 + share * (x1 - x0), y0 + share * (y1 - y0)], small ? "10px" : "12px");
      });
  }

  /** @param {Camera} camera @param {(node: number, x: number, y: number) => void} visit */
  #eachNode(camera, visit) {
    const { points } = this.layer;
    const [left, top, right, bottom] = camera.seen(20);
    for (let node = 0; 2 * node < points.length; node++) {
      const [x, y] = [points[2 * node], points[2 * node + 1]];
      if (x > left && x < right && y > top && y < bottom) visit(node, ...camera.toPane([x, y]));
    }
  }

  /** @param {Camera} camera @param {(edge: number, tail: Point, head: Point) => void} visit */
  #eachEdge(camera, visit) {
    const { points, edges } = this.layer;
    const [left, top, right, bottom] = camera.seen(20);
    for (let edge = 0; 2 * edge < edges.length; edge++) {
      const [tail, head] = [2 * edges[2 * edge], 2 * edges[2 * edge + 1]];
      const [x0, y0, x1, y1] = [points[tail], points[tail + 1], points[head], points[head + 1]];
      if (Math.max(x0, x1) > left && Math.min(x0, x1) < right && Math.max(y0, y1) > top && Math.min(y0, y1) < bottom)
        visit(edge, camera.toPane([x0, y0]), camera.toPane([x1, y1]));
    }
  }
}
