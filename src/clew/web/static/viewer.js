/** The stage: one pane, or one for each search of a race, with the controls for zooming and playing. */

import { fill, iconButton, make, number } from "./dom.js";
import { listen } from "./gestures.js";
import { penFor } from "./ground.js";
import { Handles } from "./handles.js";
import { Player } from "./player.js";
import { methodName, verdict } from "./report.js";
import { Search } from "./search.js";

/**
 * @import { Tool } from "./gestures.js"
 * @import { Ground } from "./ground.js"
 * @import { Handle } from "./handles.js"
 * @import { Answer, Point } from "./types.js"
 * @typedef {{element: HTMLElement, canvas: HTMLCanvasElement, title: HTMLElement, handles: Handles}} Pane
 */

const TITLE = 34; // pixels, as in style.css

export class Viewer {
  /** @type {Answer} */
  answer = { ends: [] };
  /** @type {Handle[]} */
  handles = [];
  /** @type {Tool | null} */
  tool = null;
  /** @type {Search[]} */
  searches = [];
  /** Called after each drawing. */
  drawn = () => {};
  player = new Player(() => this.redraw());
  /** @type {Pane[]} */
  #panes = [];
  #grid = make("div", { class: "panes" });
  #ruler = make("span", { class: "ruler" });
  #credit = make("span");
  #frame = 0;
  #revealed = false;

  /** @param {Ground} ground */
  constructor(ground) {
    this.ground = ground;
    this.camera = ground.camera();
    const zoom = make(
      "div",
      { class: "zoom", role: "group", "aria-label": "Zoom" },
      iconButton("plus", "Zoom in", () => this.#look(() => this.camera.zoom(1.6))),
      iconButton("minus", "Zoom out", () => this.#look(() => this.camera.zoom(1 / 1.6))),
      iconButton("fit", "Show everything", () => this.#look(() => this.camera.fit())),
    );
    const foot = make("div", { class: "foot" }, this.#ruler, this.#credit);
    this.view = make("div", { class: "view" }, this.#grid, zoom, foot);
    this.element = make("section", { class: "stage", "aria-label": "Drawing" }, this.view, this.player.element);
    new ResizeObserver(() => this.#arrange()).observe(this.#grid);
    addEventListener("theme", () => this.showWalls(this.#revealed));
    this.open(ground);
  }

  /** Show another scene. One of the same size is seen from the same place. @param {Ground} ground */
  open(ground) {
    if (String(ground.scene.size) !== String(this.camera.size) || ground === this.ground) this.camera = ground.camera();
    this.ground = ground;
    ground.redraw = () => this.redraw();
    this.element.dataset.kind = ground.scene.kind;
    fill(this.#credit, ground.scene.credit);
    this.showWalls(this.#revealed);
    this.show({ ends: [] });
  }

  /** Tint what was taken for wall in a picture, or stop that. @param {boolean} revealed */
  showWalls(revealed) {
    this.#revealed = revealed;
    this.ground.recolour(revealed);
    for (const search of this.searches) search.recolour();
    this.redraw();
  }

  /** @param {Answer} answer @param {boolean} racing */
  show(answer, racing = false) {
    this.answer = answer;
    this.searches = (answer.race?.racers ?? []).map((racer) => new Search(racer, this.ground));
    // A race keeps its panes while it has no route, so that a stroke or a drag on one of them goes on.
    const paused = racing && !answer.race;
    const count = this.searches.length || (paused && this.#panes.length) || 1;
    const length = answer.plan?.makespan ?? Math.max(0, ...this.searches.map((search) => search.length));
    if (!paused) this.player.load(length, answer.plan ? "Ticks" : answer.race ? "Expansions" : null);
    while (this.#panes.length < count) this.#panes.push(this.#makePane());
    for (const { element } of this.#panes.splice(count)) element.remove();
    if (!paused) this.#grid.classList.toggle("race", this.searches.length > 0);
    this.#arrange();
  }

  /** @param {Point | undefined} point */
  reveal(point) {
    if (point) this.#look(() => this.camera.reveal(point));
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => this.draw());
  }

  draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#grid.clientWidth) return;
    this.view.classList.toggle("fitted", this.camera.fitted);
    this.element.dataset.tool = this.tool?.name ?? "";
    this.#panes.forEach(({ canvas, title, handles }, place) => {
      const [search, pen] = [this.searches[place], penFor(canvas, this.camera)];
      search?.seek(this.player.time);
      this.ground.draw(pen, this.camera, this.answer, search, this.player.moment);
      this.tool?.draw?.(pen, this.camera);
      handles.place();
      fill(title, ...(search ? titleOf(search) : []));
    });
    this.#measure();
    this.drawn();
  }

  /** @param {() => void} move */
  #look(move) {
    move();
    this.redraw();
  }

  #makePane() {
    const first = !this.#panes.length;
    const label = "The drawing. Arrow keys pan, plus and minus zoom, and 0 shows everything.";
    const canvas = make(
      "canvas",
      first ? { tabindex: 0, role: "application", "aria-label": label } : { "aria-hidden": "true" },
    );
    const [title, frame] = [make("div", { class: "title" }), make("div", { class: "frame" }, canvas)];
    const element = make("div", { class: "pane" }, title, frame);
    listen(canvas, this);
    this.#grid.append(element);
    return { element, canvas, title, handles: new Handles(frame, this, first) };
  }

  /** Choose the number of columns that shows the scene largest. */
  #arrange() {
    const { clientWidth: width, clientHeight: height } = this.#grid;
    const [count, title] = [this.#panes.length, this.#grid.matches(".race") ? TITLE : 0];
    if (!width) return;
    const layouts = this.#panes.map((_, place) => {
      const [columns, rows] = [place + 1, Math.ceil(count / (place + 1))];
      const size = /** @type {Point} */ ([Math.floor(width / columns), Math.max(Math.floor(height / rows) - title, 1)]);
      return { columns, size, scale: this.camera.scaleFor(...size) };
    });
    const { columns, size } = layouts.reduce((best, layout) => (layout.scale > best.scale ? layout : best));
    this.#grid.style.gridTemplate = `repeat(${Math.ceil(count / columns)}, ${size[1] + title}px) / repeat(${columns}, ${size[0]}px)`;
    this.camera.resize(...size);
    this.draw();
  }

  /** Set the ruler to a round length. */
  #measure() {
    const { metres } = this.ground.scene;
    this.#ruler.hidden = !metres;
    if (!metres) return;
    const most = (110 * metres) / this.camera.scale;
    const power = 10 ** Math.floor(Math.log10(most));
    const length = power * ([5, 2].find((step) => step * power <= most) ?? 1);
    this.#ruler.style.width = `${(length / metres) * this.camera.scale}px`;
    fill(this.#ruler, length < 1000 ? `${number(length)} m` : `${number(length / 1000)} km`);
  }
}

/** @param {Search} search */
function titleOf({ racer, time, finished }) {
  const count = finished && racer.route ? racer.route.expanded : time;
  return [
    make("strong", {}, methodName(racer.method)),
    racer.explored && make("span", { class: "count" }, number(count), make("span", {}, " expanded")),
    finished && verdict(racer),
  ];
}
