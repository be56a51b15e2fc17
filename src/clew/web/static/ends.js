/** Placing the start and the goal: by a click, by dragging, or with the arrow keys. */

import { distance } from "./gestures.js";
import { RING, ring } from "./lines.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Ground } from "./ground.js"
 * @import { Handle } from "./handles.js"
 * @import { History } from "./history.js"
 * @import { Viewer } from "./viewer.js"
 * @import { Pen, Point } from "./types.js"
 */

export const ROLES = ["start", "goal"];

export class Ends {
  name = "move";
  #next = 0;

  /** @param {History} history @param {Viewer} viewer */
  constructor(history, viewer) {
    this.history = history;
    this.viewer = viewer;
  }

  /** Which end a click places: one that is missing, or else each in turn. */
  get next() {
    const missing = this.viewer.answer.ends.indexOf(null);
    return this.history.work.mode === "reach" ? 0 : missing < 0 ? this.#next : missing;
  }

  /** @param {Point} point */
  tap(point) {
    const { next } = this;
    this.#next = this.history.work.mode === "reach" ? 0 : 1 - next;
    const near = this.#candidates().find(
      (candidate) => distance(candidate, point) * this.viewer.camera.scale < RING + 8,
    );
    this.put(next, near ?? point, true);
  }

  /** Enter places an end in the middle of the view. @param {KeyboardEvent} event */
  key(event) {
    if (event.key === "Enter") this.tap(this.viewer.camera.centre);
    return event.key === "Enter";
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    for (const candidate of this.#candidates()) ring(pen, camera.toPane(candidate));
  }

  /** The places that may be ends, while one is missing. */
  #candidates() {
    return this.viewer.answer.ends.includes(null) ? (this.viewer.ground.scene.candidates ?? []) : [];
  }

  /** @param {number} place @param {Point | string | null} end @param {boolean} done */
  put(place, end, done) {
    this.history.change({ ends: this.history.settled.ends.with(place, end) }, done);
  }

  /** @returns {Handle[]} */
  handles() {
    return this.viewer.answer.ends.flatMap((end, place) => {
      if (!end) return [];
      /** @type {Handle} */
      const handle = {
        kind: ROLES[place],
        label: `The ${ROLES[place]}, at ${end.text}. Arrow keys move it.`,
        point: end.point,
        move: (point, done) => {
          handle.point = point;
          this.put(place, point, done);
        },
        nudge: (direction, far) => {
          const wanted = this.history.work.ends[place];
          const from = Array.isArray(wanted) && !this.viewer.ground.network ? wanted : handle.point;
          handle.move?.(stepped(this.viewer.ground, from, direction, far, this.viewer.camera.scale), true);
        },
      };
      return [handle];
    });
  }
}

/**
 * The next place in a direction: a cell or a few pixels on or, in a graph, the nearest node that lies that way.
 * @param {Ground} ground @param {Point} from @param {Point} direction @param {boolean} far @param {number} scale
 * @returns {Point}
 */
function stepped({ network, cells, scene }, [x, y], [right, down], far, scale) {
  if (!network) {
    const unit = cells?.layer.unit ?? 1 / scale;
    const step = unit * Math.ceil(8 / (unit * scale)) * (far ? 8 : 1);
    const within = (/** @type {number} */ place, /** @type {number} */ axis) =>
      Math.min(Math.max(place, 0), scene.size[axis] - unit / 2);
    return [within(x + right * step, 0), within(y + down * step, 1)];
  }
  const { points } = network.layer;
  let [best, least] = [/** @type {Point} */ ([x, y]), Infinity];
  for (let at = 0; at < points.length; at += 2) {
    const [dx, dy] = [points[at] - x, points[at + 1] - y];
    const [ahead, aside] = [dx * right + dy * down, Math.abs(dx * down + dy * right)];
    if (ahead > 1e-3 && ahead + 2 * aside < least) [best, least] = [[points[at], points[at + 1]], ahead + 2 * aside];
  }
  return best;
}
