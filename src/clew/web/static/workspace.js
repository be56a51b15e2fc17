/** The screen for one space. Whenever the work changes, it asks the server again and shows the answer. */

import { shadesOf } from "./brush.js";
import { fill, icon, iconButton, make, sentence } from "./dom.js";
import { recall, remember } from "./history.js";
import { Panel } from "./panel.js";
import { Job, messageOf } from "./server.js";
import { themeButton } from "./theme.js";
import { Toolbar } from "./toolbar.js";
import { tell } from "./trouble.js";
import { Viewer } from "./viewer.js";

/**
 * @import { Ground } from "./ground.js"
 * @import { History } from "./history.js"
 * @import { Answer, Setting, Source, Stroke } from "./types.js"
 */

const MODES = { route: "Route", race: "Race", reach: "Reach", agents: "Agents" };
/** @type {Record<string, string>} */
const FORMATS = {
  png: "Picture (PNG)",
  svg: "Drawing (SVG)",
  html: "This view, as one file (HTML)",
  csv: "Table (CSV)",
  json: "Data (JSON)",
  geojson: "GeoJSON",
  gpx: "Track (GPX)",
  gif: "Animation (GIF)",
};
const STALE = 250; // milliseconds after which an answer that is no longer wanted is not waited for

export class Workspace {
  #name = make("div", { class: "name" });
  #menu = make("div", { class: "menu", id: "formats", popover: true });
  /** @type {Job | null} */
  #job = null;
  /** Whether the work has changed since the last question was sent. */
  #behind = false;
  /** @type {Stroke[] | null} */
  #strokes = null;

  /** @param {History} history @param {Ground} ground @param {(source: Source) => void} reread */
  constructor(history, ground, reread) {
    this.history = history;
    this.viewer = new Viewer(ground);
    this.toolbar = new Toolbar(history, this.viewer, reread);
    this.panel = new Panel(history, reread, (file) => this.#downloadInput(file));
    this.modes = Object.entries(MODES).map(([mode, label]) =>
      make("button", { type: "button", value: mode, click: () => history.change({ mode }) }, label),
    );
    this.undo = iconButton("undo", "Undo", () => history.go(-1));
    this.redo = iconButton("redo", "Redo", () => history.go(1));
    this.save = make(
      "button",
      { type: "button", class: "primary save", popovertarget: "formats", "aria-label": "Download" },
      icon("download"),
      make("span", {}, "Download"),
    );
    const header = make(
      "header",
      {},
      make(
        "a",
        { class: "brand", href: "#", "aria-label": "clew: open something else", title: "Open something else" },
        icon("logo"),
        make("span", {}, "clew"),
      ),
      this.#name,
      make("div", { class: "segments modes", role: "group", "aria-label": "View" }, ...this.modes),
      make("div", { class: "row" }, this.undo, this.redo, themeButton(), this.save, this.#menu),
    );
    this.viewer.element.prepend(this.toolbar.element);
    this.viewer.drawn = () => this.panel.queue.show(this.viewer.searches);
    this.element = make(
      "div",
      { class: "workspace" },
      header,
      make("main", {}, this.viewer.element, this.panel.element),
    );
    const { camera } = this.viewer;
    Object.assign(camera, String(recall("camera")?.size) === String(camera.size) ? recall("camera") : {});
    addEventListener("pagehide", () => remember("camera", this.viewer.camera));
  }

  /** @param {Ground} ground @param {Setting[]} settings */
  open(ground, settings) {
    const { scene } = ground;
    this.pause();
    if (ground !== this.viewer.ground) this.viewer.open(ground);
    this.#strokes = null;
    for (const button of this.modes) button.hidden = !scene.views.includes(button.value);
    this.toolbar.open();
    this.panel.open(scene, settings);
    fill(this.#name, make("h1", {}, scene.name), make("span", {}, scene.caption));
    document.title = `${scene.name} · clew`;
  }

  /** Stop waiting for an answer. */
  pause() {
    this.#job?.stop();
    this.#job = null;
  }

  /** Follow a change in the work. While something is dragged, only the latest question waits its turn. */
  follow() {
    const { history, viewer } = this;
    const { mode, strokes } = history.work;
    if (!viewer.ground.scene.views.includes(mode)) return history.change({ mode: "route" });
    for (const button of this.modes) button.ariaPressed = String(button.value === mode);
    [this.undo.disabled, this.redo.disabled] = [!history.canGo(-1), !history.canGo(1)];
    if (strokes !== this.#strokes) {
      viewer.ground.cells?.paint(shadesOf(strokes, viewer.ground.scene));
      viewer.ground.sheet.forget();
      viewer.redraw();
      this.#strokes = strokes;
    }
    this.panel.follow();
    if (viewer.ground.scene.fault) return this.#showFault(viewer.ground.scene.fault);
    this.#behind = true;
    if (this.#job && performance.now() - this.#job.began > STALE) this.pause();
    if (!this.#job) this.#ask();
  }

  async #ask() {
    const job = new Job("Searching");
    [this.#job, this.#behind, this.element.ariaBusy] = [job, false, "true"];
    try {
      const haste = this.history.dragging ? { hurried: true, pixel: 1 / this.viewer.camera.scale } : {};
      const answer = await job.ask("answer", { ...this.history.work, ...haste });
      if (job === this.#job) this.#show(answer);
    } catch (error) {
      if (job === this.#job)
        this.#fail(job.cancelled ? "Cancelled" : "No answer", job.cancelled ? "" : messageOf(error));
    }
    job.stop();
    if (job !== this.#job) return;
    this.#job = null;
    if (this.#behind && !job.cancelled) this.#ask();
    else this.element.ariaBusy = "false";
  }

  /** @param {Answer} answer */
  #show(answer) {
    this.viewer.answer = answer;
    this.toolbar.update();
    this.viewer.show(answer, this.history.work.mode === "race");
    this.panel.show(answer);
    const { formats: usual } = this.viewer.ground.scene;
    const single = answer.plan ? ["gif", ...usual] : usual;
    const formats = answer.race
      ? ["html"]
      : single
          .filter((ending) => answer.routes || ending !== "gpx")
          .filter((ending) => !answer.plan || ending !== "geojson");
    const choice = (/** @type {string} */ ending) => {
      const click = () =>
        this.#download(
          ending,
          `${this.viewer.ground.scene.name.replace(/\..*/, "")}.${this.history.work.mode}.${ending}`,
        );
      return make("button", { type: "button", click }, FORMATS[ending]);
    };
    fill(this.#menu, ...formats.map(choice));
    this.save.disabled = Boolean(answer.failure) || !answer.code;
  }

  /** The pins stay, but no route is left that answers an earlier question. @param {string} title @param {string} message */
  #fail(title, message) {
    this.viewer.show({ ends: this.viewer.answer.ends });
    this.toolbar.update();
    this.panel.complain(title, message, () => this.follow());
    this.save.disabled = true;
  }

  /** @param {string} fault */
  #showFault(fault) {
    this.panel.complain("No maze was found", `${sentence(fault)} Crop the picture to the maze, or point at a path.`);
    [this.save.disabled, this.element.ariaBusy] = [true, "false"];
  }

  /** Download a file that the code reads: the grid as it is painted, the agents, or an example. @param {string} file */
  #downloadInput(file) {
    if (this.history.work.source.files?.includes(file)) make("a", { href: `files/${file}`, download: file }).click();
    else this.#download(file.endsWith(".npy") ? "npy" : "agents", file);
  }

  /** @param {string} ending @param {string} name */
  async #download(ending, name) {
    const job = new Job("Saving");
    this.#menu.hidePopover();
    try {
      const href = URL.createObjectURL(await (await job.post(`download/${ending}`, this.history.work)).blob());
      make("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      if (!job.stopped) tell("That could not be saved", messageOf(error));
    }
    job.stop();
  }
}
