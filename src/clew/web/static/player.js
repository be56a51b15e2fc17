/** The clock of a race or a plan, which counts expansions or ticks: play, pause, single steps, a slider and a speed. */

import { clamp, fill, icon, iconButton, make, number } from "./dom.js";

const SECONDS = 7; // that the longest search takes to play, unless it is very short
const SLOWEST = 1.5; // expansions a second

export class Player {
  time = 0;
  /** The time with its fraction, while agents glide from node to node. */
  moment = 0;
  length = 0;
  /** @type {string | null} */
  #counted = null;
  #legend = make("span", { class: "legend" }, make("i"), "expanded", make("i"), "frontier");
  #frame = 0;
  #toggle = iconButton("play", "Play", () => this.toggle());
  #clock = make("span", { class: "clock" });
  /** @type {HTMLInputElement} */
  #slider = make("input", {
    type: "range",
    min: 0,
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
      this.#legend,
      this.#speed,
    );
    addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * Take a race or a plan. The first plays by itself. One that follows keeps the place, so that a finished race stays
   * finished while an end is dragged.
   * @param {number} length @param {"Expansions" | "Ticks" | null} counted
   */
  load(length, counted) {
    const [first, finished] = [counted !== this.#counted, this.time >= this.length];
    [this.length, this.#counted] = [length, counted];
    this.element.hidden = !counted;
    this.#legend.hidden = counted === "Ticks";
    this.#slider.ariaLabel = `${counted} so far`;
    this.#slider.max = String(length);
    if (!counted) this.seek(0);
    else if ((first || counted === "Ticks") && !matchMedia("(prefers-reduced-motion)").matches) this.#play(0);
    else this.#set(counted === "Ticks" ? 0 : finished ? length : this.time);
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
      if (Math.floor(exact) !== this.time || this.#counted === "Ticks") this.#set(exact);
    };
    this.seek(time);
    this.#label("pause", "Pause");
    this.#frame = requestAnimationFrame(advance);
  }

  /** @param {number} time */
  #set(time) {
    this.moment = clamp(time, 0, this.length);
    this.time = Math.floor(this.moment);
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
