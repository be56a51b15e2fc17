/** Where the cells of a layer lie: squares, or hexagons in lines of which every other is shoved along. */

/** @import { CellsLayer, Point } from "./types.js" */

const [PITCH, RADIUS] = [Math.sqrt(3) / 2, 1 / Math.sqrt(3)];

/** Swap the axes in a layout whose lines are columns. @param {CellsLayer} layer @param {Point} pair @returns {Point} */
function turned({ hex }, [x, y]) {
  return hex?.endsWith("q") ? [y, x] : [x, y];
}

/** @param {CellsLayer} layer @param {number} line */
function shove({ hex }, line) {
  return ((line + (hex?.startsWith("even") ? 1 : 0)) & 1) / 2;
}

/** From one column to the next, and from one row to the next. @param {CellsLayer} layer */
export function pitchOf(layer) {
  return turned(layer, [layer.unit, layer.unit * (layer.hex ? PITCH : 1)]);
}

/** @param {CellsLayer} layer @param {Point} cell A column and a row. @returns {Point} */
export function centreOf(layer, cell) {
  if (!layer.hex) return [(cell[0] + 0.5) * layer.unit, (cell[1] + 0.5) * layer.unit];
  const [at, line] = turned(layer, cell);
  return turned(layer, [at + 0.5 + shove(layer, line), line * PITCH + RADIUS]);
}

/** The column and row at a point. @param {CellsLayer} layer @param {Point} point @returns {Point} */
export function cellAt(layer, point) {
  if (!layer.hex) return [Math.floor(point[0] / layer.unit), Math.floor(point[1] / layer.unit)];
  const [along, across] = turned(layer, point);
  const above = Math.floor((across - RADIUS) / PITCH);
  const cells = [above, above + 1].map((line) => turned(layer, [Math.floor(along - shove(layer, line)), line]));
  const [first, second] = cells.map((cell) => Math.hypot(...centreOf(layer, cell).map((at, axis) => at - point[axis])));
  return cells[first <= second ? 0 : 1];
}

/** Return a function that adds the hexagon round a pixel to a path. @param {CellsLayer} layer @param {number} scale */
export function hexagons(layer, scale) {
  const corners = [0, 1, 2, 3, 4, 5, 0].map((corner) => {
    const angle = (corner * Math.PI) / 3;
    return turned(layer, [Math.sin(angle) * RADIUS * scale, Math.cos(angle) * RADIUS * scale]);
  });
  return (/** @type {CanvasPath} */ path, /** @type {Point} */ [x, y]) => {
    path.moveTo(x + corners[0][0], y + corners[0][1]);
    for (const [right, down] of corners.slice(1)) path.lineTo(x + right, y + down);
  };
}
