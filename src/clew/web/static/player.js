/** The clock of a race, which counts expansions: play, pause, single steps, a slider and a speed. */

import { clamp, fill, icon, iconButton, make, number } from "./dom.js";

const SECONDS = 7; // that the longest search takes to play, unless it is very short
const SLOWEST = 1.5; // expansions a second

export class Player {
  time = 0;
  length = 0;
  #frame = 0;
  #toggle = iconButton("play", "Play", () => this.toggle());
  #clock = make("span", { class: "clock" });
  /** @type {HTMLInputElement} */
  #slider = make("input", {
    type: "range",
    min: 0,
    "aria-label": "Expansions so far",
    input: () => this.seek(this.#slider.valueAsNumber),
  });
  #speed = make(
    "select",
    { "aria-label": "Speed" },
    ...[0.1, 0.25, 1, 4].map((speed) => make("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
  );

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.#toggle.classList.add("primary");
    this.element = make(
      "div",
      { class: "player", role: "group", "aria-label": "Playback", hidden: true },
      iconButton("back", "One step back", () => this.seek(this.time - 1)),
      this.#toggle,
      iconButton("forward", "One step on", () => this.seek(this.time < this.length ? this.time + 1 : 1)),
      this.#slider,
      this.#clock,
      make("span", { class: "legend" }, make("i"), "expanded", make("i"), "frontier"),
      this.#speed,
    );
    addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * Take a race. The first plays by itself. One that follows keeps the place, so that a finished race stays
   * finished while an end is dragged.
   * @param {number} length @param {boolean} racing
   */
  load(length, racing) {
    const [first, finished] = [this.element.hidden, this.time >= this.length];
    this.length = length;
    this.element.hidden = !racing;
    this.#slider.max = String(length);
    if (!racing) this.seek(0);
    else if (first && !matchMedia("(prefers-reduced-motion)").matches) this.#play(0);
    else this.#set(finished ? length : this.time);
  }

  toggle() {
    if (this.#frame) this.seek(this.time);
    else this.#play(this.time < this.length ? this.time : 0);
  }

  /** Pause at some time. @param {number} time */
  seek(time) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#label("play", "Play");
    this.#set(time);
  }

  /** @param {number} time */
  #play(time) {
    let [exact, before] = [time, performance.now()];
    const advance = (/** @type {number} */ now) => {
      const pace = Math.max(this.length / SECONDS, SLOWEST) * Number(this.#speed.value);
      exact += (pace * clamp(now - before, 0, 100)) / 1000;
      before = now;
      if (exact >= this.length) return this.seek(this.length);
      this.#frame = requestAnimationFrame(advance);
      if (Math.floor(exact) !== this.time) this.#set(Math.floor(exact));
    };
    this.seek(time);
    this.#label("pause", "Pause");
    this.#frame = requestAnimationFrame(advance);
  }

  /** @param {number} time */
  #set(time) {
    this.time = clamp(time, 0, this.length);
    this.#slider.valueAsNumber = this.time;
    fill(this.#clock, `${number(this.time)} / ${number(this.length)}`);
    this.changed();
  }

  /** @param {"play" | "pause"} picture @param {string} label */
  #label(picture, label) {
    fill(this.#toggle, icon(picture));
    this.#toggle.ariaLabel = this.#toggle.title = label;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const target = /** @type {Element} */ (event.target);
    if (
      !this.element.offsetParent ||
      event.defaultPrevented ||
      target.closest("dialog, select, input:not([type=range])")
    )
      return;
    if (event.key === " " && !target.closest("button, summary, a")) this.toggle();
    else if (event.key === "," || event.key === ".") this.seek(this.time + (event.key === "." ? 1 : -1));
    else return;
    event.preventDefault();
  }
}
