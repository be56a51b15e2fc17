/** Things on a pane that can be dragged, or moved with the arrow keys: the two ends, and the corners of a crop. */

import { make } from "./dom.js";
import { ARROWS, pixelOf } from "./gestures.js";

/**
 * @import { Viewer } from "./viewer.js"
 * @import { Point } from "./types.js"
 *
 * @typedef {object} Handle
 * @property {string} kind  Its class.
 * @property {string} label
 * @property {Point} point
 * @property {(point: Point, done: boolean) => void} [move]
 * @property {(direction: Point, far: boolean) => void} [nudge]
 */

export class Handles {
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** The one that is being dragged follows the pointer, and not the answers. @type {{kind: string, point: Point} | null} */
  #held = null;

  /** @param {HTMLElement} pane @param {Viewer} viewer @param {boolean} first Only the first pane takes part in tabbing. */
  constructor(pane, viewer, first) {
    this.pane = pane;
    this.viewer = viewer;
    this.first = first;
  }

  place() {
    const { handles, camera } = this.viewer;
    for (const [kind, button] of this.#buttons) button.hidden = !handles.some((handle) => handle.kind === kind);
    for (const handle of handles) {
      const button = this.#buttons.get(handle.kind) ?? this.#add(handle);
      const [x, y] = camera.toPane(this.#held?.kind === handle.kind ? this.#held.point : handle.point);
      button.style.translate = `${x}px ${y}px`;
      if (!this.#held) button.classList.toggle("hanging", y < 30 && !button.matches(".corner"));
      button.ariaLabel = handle.label;
    }
  }

  /** @param {Handle} handle */
  #add({ kind, move }) {
    const role = move ? { type: "button", tabindex: this.first ? 0 : -1 } : { role: "img" };
    const button = make(move ? "button" : "div", { class: `handle ${kind}`, ...role }, make("span"));
    if (move) this.#listen(button, kind);
    this.#buttons.set(kind, button);
    this.pane.append(button);
    return button;
  }

  /** @param {HTMLElement} button @param {string} kind */
  #listen(button, kind) {
    const { viewer } = this;
    const current = () => viewer.handles.find((handle) => handle.kind === kind);
    /** From the pointer to the handle's point, in pixels. @type {Point | null} */
    let grip = null;
    button.addEventListener("pointerdown", (event) => {
      const [[x, y], [atX, atY]] = [viewer.camera.toPane(current()?.point ?? [0, 0]), pixelOf(this.pane, event)];
      grip = [x - atX, y - atY];
      button.setPointerCapture(event.pointerId);
    });
    button.addEventListener("pointermove", (event) => {
      if (!grip) return;
      const [x, y] = pixelOf(this.pane, event);
      this.#held = { kind, point: viewer.camera.toScene([x + grip[0], y + grip[1]]) };
      current()?.move?.(this.#held.point, false);
      this.place();
    });
    button.addEventListener("lostpointercapture", () => {
      if (this.#held) current()?.move?.(this.#held.point, true);
      grip = this.#held = null;
      this.place();
    });
    button.addEventListener("focus", () => {
      if (!grip) viewer.reveal(current()?.point);
    });
    button.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      current()?.nudge?.(ARROWS[event.key], event.shiftKey);
      viewer.reveal(current()?.point);
    });
  }
}
