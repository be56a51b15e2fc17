/** A scene's layers, drawn once for each position of the camera, and an answer on top of them. */

import { Camera } from "./camera.js";
import { Cells } from "./cells.js";
import { clamp } from "./dom.js";
import { disc, drawAttempt, drawRoute } from "./lines.js";
import { Network } from "./network.js";
import { drawBands, Streets } from "./streets.js";
import { colours, ownColour } from "./theme.js";
import { drawAgents, drawJourney } from "./travellers.js";

/**
 * @import { Search } from "./search.js"
 * @import { Answer, ImageLayer, Pen, Scene, Wash } from "./types.js"
 */

const SETTLED = 110; // milliseconds of rest after which a heavy layer is drawn afresh

/** Make a canvas as sharp as the screen, and return its pen, on a clean sheet. @param {HTMLCanvasElement} canvas @param {Camera} camera */
export function penFor(canvas, { width, height }) {
  const size = [width, height].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width + 1, height + 1);
  return pen;
}

/** A drawing that is kept. While the camera moves, a heavy one is only stretched. */
class Sheet {
  #canvas = document.createElement("canvas");
  /** @type {number[] | null} */
  #view = null;
  #timer = 0;

  /** @param {(pen: Pen, camera: Camera) => void} paint @param {boolean} heavy @param {() => void} redraw */
  constructor(paint, heavy, redraw) {
    this.paint = paint;
    this.heavy = heavy;
    this.redraw = redraw;
  }

  forget() {
    this.#view = null;
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    const view = [...camera.origin, camera.scale, camera.width, camera.height];
    const moved = String(view) !== String(this.#view);
    clearTimeout(this.#timer);
    if (!this.#view || (moved && !this.heavy)) {
      this.paint(penFor(this.#canvas, camera), camera);
      this.#view = view;
    } else if (moved)
      this.#timer = setTimeout(() => {
        this.forget();
        this.redraw();
      }, SETTLED);
    const [left, top, scale] = this.#view;
    const [width, height] = [this.#canvas.width, this.#canvas.height].map((side) => side / devicePixelRatio);
    const grown = camera.scale / scale;
    pen.drawImage(this.#canvas, view[0] - left * grown, view[1] - top * grown, width * grown, height * grown);
  }
}

class Picture {
  heavy = false;

  /** @param {ImageLayer} layer @param {ImageBitmap} bitmap */
  constructor(layer, bitmap) {
    this.layer = layer;
    this.bitmap = bitmap;
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    const [width, height] = this.layer.size;
    pen.imageSmoothingEnabled = camera.scale < 3 || this.bitmap.width < width;
    pen.imageSmoothingQuality = "medium";
    pen.drawImage(this.bitmap, ...camera.origin, width * camera.scale, height * camera.scale);
  }
}

/** @param {Scene["layers"][number]} layer */
async function painterOf(layer) {
  if (layer.type === "image") return new Picture(layer, await createImageBitmap(new Blob([layer.bytes])));
  return layer.type === "cells" ? new Cells(layer) : layer.type === "streets" ? new Streets(layer) : new Network(layer);
}

export class Ground {
  /** Called when something has become ready to be drawn better. */
  redraw = () => {};
  /** @type {{wash: Wash, sheet: Sheet} | null} */
  #washed = null;

  /** @param {Scene} scene */
  static async of(scene) {
    return new Ground(scene, await Promise.all(scene.layers.map(painterOf)));
  }

  /** @param {Scene} scene @param {(Picture | Cells | Streets | Network)[]} layers */
  constructor(scene, layers) {
    this.scene = scene;
    this.cells = layers.find((layer) => layer instanceof Cells);
    this.network = layers.find((layer) => layer instanceof Network);
    this.streets = layers.find((layer) => layer instanceof Streets);
    this.heavy = layers.some((layer) => layer.heavy);
    /** Whether colour that is laid over the cells should let them show through. */
    this.textured = this.cells?.layer.palette !== "costs";
    const paint = (/** @type {Pen} */ pen, /** @type {Camera} */ camera) => {
      for (const layer of layers) layer.draw(pen, camera);
    };
    this.sheet = new Sheet(paint, this.heavy, () => this.redraw());
  }

  camera() {
    const nearest = this.network ? 2000 / this.network.spacing : this.streets ? 12 : 90 / (this.cells?.layer.unit ?? 1);
    return new Camera(this.scene.size, nearest, this.network ? [48, 34] : [4, 4]);
  }

  /** @param {boolean} revealed */
  recolour(revealed) {
    this.cells?.recolour(revealed);
    this.sheet.forget();
    this.#washed = null;
  }

  /** Of a route, in pixels. @param {Camera} camera */
  routeWidth(camera) {
    return this.cells ? clamp(0.36 * camera.scale * (this.scene.corridor ?? 1), this.scene.corridor ? 2 : 3.5, 11) : 5;
  }

  /** @param {Pen} pen @param {Camera} camera @param {Answer} answer @param {Search} [search] */
  draw(pen, camera, answer, search, tick = 0) {
    const width = this.routeWidth(camera);
    this.sheet.draw(pen, camera);
    const wash = () => {
      pen.globalAlpha = !this.cells ? 1 : this.textured ? 0.62 : 0.85;
      if (answer.reach) this.#washSheet(answer.reach.wash).draw(pen, camera);
      search?.draw(pen, camera);
      pen.globalAlpha = 1;
    };
    if (!this.network) wash();
    this.cells?.drawTop(pen, camera);
    this.cells?.drawLinks(pen, camera);
    const routes = search ? search.routes : (answer.routes ?? []);
    for (const [place, route] of [...routes.entries()].reverse()) {
      drawRoute(pen, camera, route.line, width, routes.length > 1 ? [ownColour(place)] : colours().route);
      [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colours().frontier, colours().paper, 2];
      for (let at = 0; route.stops && at < route.stops.length; at += 2)
        disc(pen, ...camera.toPane([route.stops[at], route.stops[at + 1]]), 7);
    }
    if (answer.failure?.closest) drawAttempt(pen, camera, answer.failure.closest, width);
    this.network?.drawOver(pen, camera);
    if (this.network) wash();
    search?.drawOver(pen, camera);
    if (answer.journey) drawJourney(pen, camera, answer.journey);
    if (answer.plan)
      drawAgents(pen, camera, answer.plan, tick, this.network?.radius(camera) ?? Math.max(0.4 * camera.scale, 3));
  }

  /** @param {Wash} wash */
  #washSheet(wash) {
    if (this.#washed?.wash !== wash) {
      const cells = wash.type === "cells" ? new Cells(wash) : null;
      const paint = (/** @type {Pen} */ pen, /** @type {Camera} */ camera) => {
        if (wash.type === "lines") this.streets?.drawWash(pen, camera, wash);
        else if (wash.type === "nodes") this.network?.drawWash(pen, camera, wash);
        else if (wash.type === "bands") drawBands(pen, camera, wash.bands);
        else cells?.draw(pen, camera);
      };
      this.#washed = { wash, sheet: new Sheet(paint, this.heavy, () => this.redraw()) };
    }
    return this.#washed.sheet;
  }
}
