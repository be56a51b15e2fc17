/** Mouse, touch and keys on a pane: they pan and zoom, unless a tool takes them. */

/**
 * @import { Camera } from "./camera.js"
 * @import { Pen, Point } from "./types.js"
 *
 * @typedef {object} Tool  Without `drag`, one finger or the mouse pans.
 * @property {string} name
 * @property {(point: Point) => void} [tap]
 * @property {(point: Point, first: boolean) => void} [drag]
 * @property {(kept: boolean) => void} [release]  A drag is not kept if it turned into a pinch.
 * @property {(point: Point | null) => void} [hover]
 * @property {(event: KeyboardEvent) => boolean} [key]  Says whether it used the key.
 * @property {(pen: Pen, camera: Camera) => void} [draw]
 *
 * @typedef {{camera: Camera, tool: Tool | null, redraw(): void}} Watched
 */

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };
const TAP = 6; // pixels that a pointer may slip

/** @param {Element} element @param {MouseEvent} event @returns {Point} */
export function pixelOf(element, event) {
  const { left, top } = element.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @param {HTMLElement} canvas @param {Watched} viewer */
export function listen(canvas, viewer) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let using = false;
  let travelled = 0;

  const release = (/** @type {boolean} */ kept) => {
    if (using) viewer.tool?.release?.(kept);
    using = false;
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(canvas, event));
    release(false);
    const primary = pointers.size === 1 && event.button === 0;
    travelled = primary ? 0 : Infinity;
    using = primary && Boolean(viewer.tool?.drag);
    if (using) viewer.tool?.drag?.(viewer.camera.toScene(pixelOf(canvas, event)), true);
  });

  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), pixelOf(canvas, event)];
    viewer.tool?.hover?.(event.pointerType === "touch" ? null : viewer.camera.toScene(now));
    if (!before) return;
    if (using) return viewer.tool?.drag?.(viewer.camera.toScene(now), false);
    travelled = Math.max(travelled, distance(before, now));
    if (travelled < TAP) return;
    pointers.set(event.pointerId, now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) viewer.camera.zoom(distance(now, other) / (distance(before, other) || 1), middle(before, other));
    viewer.camera.pan([(now[0] - before[0]) / pointers.size, (now[1] - before[1]) / pointers.size]);
    viewer.redraw();
  });

  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"]))
    canvas.addEventListener(ending, (event) => {
      const lifted = pointers.delete(event.pointerId) && ending === "pointerup";
      if (lifted && !using && travelled < TAP) viewer.tool?.tap?.(viewer.camera.toScene(pixelOf(canvas, event)));
      release(lifted);
    });

  canvas.addEventListener("pointerleave", () => viewer.tool?.hover?.(null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("keydown", (event) => press(event, viewer));
  canvas.parentElement?.addEventListener("wheel", (event) => turn(event, canvas, viewer), { passive: false });
}

/** A pinch on a trackpad arrives as small turns with Ctrl. @param {WheelEvent} event @param {Element} canvas @param {Watched} viewer */
function turn(event, canvas, viewer) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
  viewer.camera.zoom(2 ** (-Math.sign(pixels) * Math.min(Math.abs(pixels) / 250, 1)), pixelOf(canvas, event));
  viewer.redraw();
}

/** @param {KeyboardEvent} event @param {Watched} viewer */
function press(event, viewer) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!viewer.tool?.key?.(event)) {
    if (event.key in ARROWS) viewer.camera.pan([-60 * ARROWS[event.key][0], -60 * ARROWS[event.key][1]]);
    else if (event.key in ZOOMS) viewer.camera.zoom(ZOOMS[event.key]);
    else if (event.key === "0") viewer.camera.fit();
    else return;
  }
  event.preventDefault();
  viewer.redraw();
}

/** @param {Point} one @param {Point} other */
export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** @param {Point} one @param {Point} other @returns {Point} */
function middle(one, other) {
  return [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];
}
