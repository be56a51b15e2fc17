/** A layer of cells, drawn from tiles that are made as they come into view, at the level of detail that is needed. */

import { clamp } from "./dom.js";
import { cellAt, centreOf, hexagons, pitchOf } from "./lattice.js";
import { colours, palette } from "./theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { CellsLayer, Pen, Point } from "./types.js"
 */

const TILE = 256; // pixels a side
const MOST_TILES = 240;
const SHAPED = 5; // pixels a cell from which hexagons are drawn as such
const RULED = 11; // pixels a cell from which lines are drawn between cells

export class Cells {
  /** @type {Map<string, OffscreenCanvas>} */
  #tiles = new Map();
  /** What the painted cells held before. @type {Map<number, number>} */
  #covered = new Map();
  /** @type {Uint8ClampedArray} */
  #palette = new Uint8ClampedArray();

  /** @param {CellsLayer} layer */
  constructor(layer) {
    this.layer = layer;
    this.shades = layer.shades ?? unpack(/** @type {Uint8Array} */ (layer.bits), layer.columns * layer.rows);
    this.heavy = this.shades.length > (layer.hex ? 1e4 : 5e6);
    this.recolour(false);
  }

  /** @param {boolean} revealed */
  recolour(revealed) {
    this.#palette = palette(this.layer.palette, revealed);
    this.#tiles.clear();
  }

  /** Show these cells in these shades, and all others as they were read. @param {Map<number, number>} painted */
  paint(painted) {
    const { columns } = this.layer;
    const stale = new Set();
    const change = (/** @type {number} */ cell, /** @type {number} */ shade) => {
      if (this.shades[cell] === shade) return;
      this.shades[cell] = shade;
      for (let span = TILE; span < 2 * TILE * Math.max(columns, this.layer.rows); span *= 2)
        stale.add(`${span / TILE} ${Math.floor((cell % columns) / span)} ${Math.floor(cell / columns / span)}`);
    };
    for (const [cell, shade] of this.#covered) if (!painted.has(cell)) change(cell, shade);
    for (const [cell, shade] of painted) {
      if (!this.#covered.has(cell)) this.#covered.set(cell, this.shades[cell]);
      change(cell, shade);
    }
    for (const key of stale) this.#tiles.delete(key);
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    const { columns, rows, unit } = this.layer;
    const side = camera.scale * unit;
    if (this.layer.hex && side >= SHAPED) return this.#drawHexagons(pen, camera);
    const pitch = pitchOf(this.layer);
    const [wide, high] = pitch.map((length) => length * camera.scale);
    const block = 2 ** Math.max(Math.floor(-Math.log2(side * devicePixelRatio)), 0); // cells a side in a tile's pixel
    const span = TILE * block;
    const [left, top, right, bottom] = camera.seen().map((edge, at) => edge / pitch[at % 2]);
    const [x, y] = camera.origin;
    const snap = (/** @type {number} */ pixel) => Math.round(pixel * devicePixelRatio) / devicePixelRatio;
    pen.imageSmoothingEnabled = this.layer.light ? side < 16 : side * devicePixelRatio < 2;
    // From afar, walls are a haze, which is kept faint so that a route stands out on it.
    pen.globalAlpha = this.layer.palette === "costs" && columns * rows > 5e5 ? clamp(side * 0.6, 0.45, 1) : 1;
    for (let row = Math.max(Math.floor(top / span), 0) * span; row < Math.min(bottom, rows); row += span)
      for (
        let column = Math.max(Math.floor(left / span), 0) * span;
        column < Math.min(right, columns);
        column += span
      ) {
        const [width, height] = [Math.min(span, columns - column), Math.min(span, rows - row)];
        const [x0, y0] = [snap(x + column * wide), snap(y + row * high)];
        const [x1, y1] = [snap(x + (column + width) * wide), snap(y + (row + height) * high)];
        pen.drawImage(this.#tile(block, column, row), 0, 0, width / block, height / block, x0, y0, x1 - x0, y1 - y0);
      }
    pen.globalAlpha = 1;
  }

  /** @param {Pen} pen @param {Camera} camera */
  #drawHexagons(pen, camera) {
    const { layer } = this;
    const [left, top, right, bottom] = camera.seen();
    const [first, last] = [cellAt(layer, [left, top]), cellAt(layer, [right, bottom])];
    const add = hexagons(layer, camera.scale - (camera.scale < RULED ? -0.5 : 1.2)); // a gap, where there is room
    if (layer.palette === "costs" && camera.scale >= RULED) {
      pen.fillStyle = colours().rule;
      pen.fillRect(...camera.origin, camera.size[0] * camera.scale, camera.size[1] * camera.scale);
    }
    for (let row = Math.max(first[1] - 1, 0); row < Math.min(last[1] + 2, layer.rows); row++)
      for (let column = Math.max(first[0] - 1, 0); column < Math.min(last[0] + 2, layer.columns); column++) {
        const shade = 4 * this.shades[row * layer.columns + column];
        if (!this.#palette[shade + 3]) continue;
        pen.fillStyle = `rgb(${this.#palette.subarray(shade, shade + 3).join(" ")})`;
        pen.beginPath();
        add(pen, camera.toPane(centreOf(layer, [column, row])));
        pen.fill();
      }
  }

  /** Stairs and portals, as dashed lines. @param {Pen} pen @param {Camera} camera */
  drawLinks(pen, camera) {
    const { links = [] } = this.layer;
    const pixel = (/** @type {number} */ at) => camera.toPane(/** @type {Point} */ ([links[at], links[at + 1]]));
    pen.beginPath();
    for (let at = 0; at < links.length; at += 4) {
      pen.moveTo(...pixel(at));
      pen.lineTo(...pixel(at + 2));
    }
    [pen.strokeStyle, pen.lineWidth] = [colours().dots[2], 2];
    pen.setLineDash([6, 5]);
    pen.stroke();
    pen.setLineDash([]);
  }

  /** Lines between squares, where there is room for them. @param {Pen} pen @param {Camera} camera */
  drawTop(pen, camera) {
    const { columns, rows, unit } = this.layer;
    const side = camera.scale * unit;
    if (side < RULED || this.layer.hex || this.layer.palette !== "costs") return;
    const [left, top, right, bottom] = camera.seen();
    const [x, y] = camera.origin;
    pen.fillStyle = colours().rule;
    for (let column = Math.max(Math.ceil(left), 0); column <= Math.min(right, columns); column++)
      pen.fillRect(Math.round(x + column * side), y, 1, rows * side);
    for (let row = Math.max(Math.ceil(top), 0); row <= Math.min(bottom, rows); row++)
      pen.fillRect(x, Math.round(y + row * side), columns * side, 1);
  }

  /** @param {number} block @param {number} column @param {number} row */
  #tile(block, column, row) {
    const key = `${block} ${column / block / TILE} ${row / block / TILE}`;
    const tile = this.#tiles.get(key) ?? this.#make(block, column, row);
    this.#tiles.delete(key);
    this.#tiles.set(key, tile);
    if (this.#tiles.size > MOST_TILES) this.#tiles.delete(/** @type {string} */ (this.#tiles.keys().next().value));
    return tile;
  }

  /** Each pixel is the mean of its block of cells. @param {number} block @param {number} left @param {number} top */
  #make(block, left, top) {
    const { shades, layer } = this;
    const { columns, rows, light } = layer;
    const table = this.#palette;
    const [width, height] = [columns - left, rows - top].map((cells) => Math.min(Math.ceil(cells / block), TILE));
    const image = new ImageData(width, height);
    const { data } = image;
    // A large block is sampled. An odd stride meets the walls and the corridors of a maze equally often.
    const stride = block > 4 ? (block >> 2) | 1 : 1;
    for (let y = top, at = 0; at < data.length; y += block)
      for (let x = left; x < left + width * block; x += block, at += 4) {
        let [red, green, blue, alpha, count] = [0, 0, 0, 0, 0];
        for (let row = y; row < y + block && row < rows; row += stride)
          for (let column = x; column < x + block && column < columns; column += stride, count++) {
            const shade = 4 * shades[row * columns + column];
            const lit = table[shade + 3] * (light && shade ? 0.55 + light[row * columns + column] / 340 : 1);
            red += table[shade] * lit;
            green += table[shade + 1] * lit;
            blue += table[shade + 2] * lit;
            alpha += table[shade + 3];
          }
        data[at] = red / alpha;
        data[at + 1] = green / alpha;
        data[at + 2] = blue / alpha;
        data[at + 3] = alpha / count;
      }
    const tile = new OffscreenCanvas(width, height);
    tile.getContext("2d")?.putImageData(image, 0, 0);
    return tile;
  }
}

/** @param {Uint8Array} bits @param {number} count */
function unpack(bits, count) {
  const shades = new Uint8Array(count);
  for (let cell = 0; cell < count; cell++) shades[cell] = (bits[cell >> 3] >> (7 - (cell & 7))) & 1;
  return shades;
}
