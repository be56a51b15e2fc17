/** The tools above the drawing, and the line that says what to do with the chosen one. */

import { Brush } from "./brush.js";
import { Crop } from "./crop.js";
import { clamp, fill, icon, iconButton, make } from "./dom.js";
import { Ends, ROLES } from "./ends.js";
import { recall, remember } from "./history.js";

/**
 * @import { History } from "./history.js"
 * @import { Viewer } from "./viewer.js"
 * @import { Point, Source } from "./types.js"
 */

const TOUCH = matchMedia("(pointer: coarse)");
/** @type {Record<string, string>} */
const HINTS = { crop: "Drag a box round the maze.", path: "Point at a spot that is surely a path." };

export class Toolbar {
  #tools = make("div", { class: "tools", role: "group", "aria-label": "Tools" });
  #hint = make("p", { class: "hint" });
  #actions = make("div", { class: "actions" });
  #width = make("input", { type: "range", min: 1, step: 2, "aria-label": "Brush width", title: "Brush width" });
  #walls = make(
    "button",
    { type: "button", class: "tool", click: () => this.#reveal(!this.#revealed) },
    icon("eye"),
    make("span", {}, "Show walls"),
  );
  #revealed = false;
  element = make("div", { class: "toolbar" }, this.#tools, this.#actions, this.#hint);

  /** @param {History} history @param {Viewer} viewer @param {(source: Source) => void} reread */
  constructor(history, viewer, reread) {
    this.history = history;
    this.viewer = viewer;
    this.reread = reread;
    this.ends = new Ends(history, viewer);
  }

  /** Offer the tools that suit the viewer's scene. */
  open() {
    const { scene, cells } = this.viewer.ground;
    const tool = (/** @type {string} */ name, /** @type {string} */ label, /** @type {Node} */ picture) =>
      make(
        "button",
        {
          type: "button",
          class: "tool",
          "data-tool": name,
          title: label,
          "aria-label": label,
          click: () => this.choose(name),
        },
        picture,
        make("span", {}, label.split(",")[0]),
      );
    const pictured = scene.kind === "picture";
    const brushes = scene.brushes.map(({ name, label }) =>
      tool(name, label, name === "floor" ? icon("floor") : make("i", { class: `swatch ${name}` })),
    );
    const tools = [
      ...brushes,
      ...(pictured
        ? [tool("crop", "Crop", icon("crop")), tool("path", "Reread, from a spot on a path", icon("target"))]
        : []),
    ];
    fill(
      this.#tools,
      tools.length > 0 && tool("move", "Move", icon("move")),
      ...tools,
      pictured && cells && this.#walls,
    );
    const corridor = (scene.corridor ?? 1) / (cells?.layer.unit ?? 1);
    this.#width.max = String(Math.max(Math.ceil(2 * corridor), Math.ceil(Math.min(...scene.size) / 40), 9) | 1);
    this.#width.value = String(pictured ? Math.round(corridor / 2) | 1 : 1);
    const remembered = this.#tools.querySelector(`[data-tool="${CSS.escape(recall("tool"))}"]`)
      ? recall("tool")
      : "move";
    this.#reveal(false);
    this.choose(pictured && !cells ? "crop" : ["crop", "path"].includes(remembered) ? "move" : remembered);
  }

  /** @param {string} name */
  choose(name) {
    const { viewer, history } = this;
    const { scene, cells } = viewer.ground;
    remember("tool", name);
    for (const button of this.#tools.querySelectorAll("button"))
      if (button.dataset.tool) button.ariaPressed = String(button.dataset.tool === name);
    if (name === "crop") {
      const crop = new Crop(scene.size, /** @type {number[]} */ (history.work.source.options.crop), () =>
        this.update(),
      );
      viewer.tool = crop;
      fill(this.#actions, ...this.#cropButtons(crop));
    } else if (name === "path") {
      viewer.tool = this.#pathTool();
      fill(this.#actions);
    } else if (name === "move" || !cells) {
      viewer.tool = this.ends;
      fill(this.#actions);
    } else {
      viewer.tool = new Brush(name, cells.layer, () => this.#width.valueAsNumber, history, viewer);
      fill(
        this.#actions,
        this.#width,
        iconButton("clear", "Remove all that was painted", () => history.change({ strokes: [] })),
      );
      if (scene.kind === "picture") this.#reveal(true);
    }
    this.update();
  }

  /** Follow a new answer. */
  update() {
    const { viewer } = this;
    const { tool } = viewer;
    viewer.handles = tool instanceof Crop ? tool.handles() : this.ends.handles();
    const placing = `${TOUCH.matches ? "Tap" : "Click"} to place the ${ROLES[this.ends.next]}`;
    const painting = `Drag to paint. ${TOUCH.matches ? "Two fingers pan" : "Right-drag pans"}.`;
    const hint = tool === this.ends ? `${placing}${viewer.handles.length ? ", or drag a pin" : ""}.` : painting;
    fill(this.#hint, HINTS[tool?.name ?? ""] ?? hint);
    viewer.redraw();
  }

  /** @param {boolean} revealed */
  #reveal(revealed) {
    this.#revealed = revealed;
    this.#walls.ariaPressed = String(revealed);
    this.#walls.ariaLabel = this.#walls.title = "Show walls, as clew read them";
    this.viewer.showWalls(revealed);
  }

  /** Where walls and paths were mixed up, one spot on a path settles it. Enter takes the middle of the view. */
  #pathTool() {
    const tap = (/** @type {Point} */ [x, y]) => {
      const { source } = this.history.work;
      const [width, height] = this.viewer.ground.scene.size;
      const floor = [clamp(y, 0, height - 1), clamp(x, 0, width - 1)].map(Math.floor);
      this.reread({ ...source, options: { ...source.options, floor } });
    };
    const key = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter") tap(this.viewer.camera.centre);
      return event.key === "Enter";
    };
    return { name: "path", tap, key };
  }

  /** @param {Crop} tool */
  #cropButtons(tool) {
    const { source } = this.history.work;
    const { crop, ...options } = source.options;
    const apply = () => this.reread({ ...source, options: { ...options, crop: tool.option } });
    return [
      make("button", { type: "button", class: "primary", click: apply }, "Read this part"),
      Boolean(crop) && make("button", { type: "button", click: () => this.reread({ ...source, options }) }, "Uncrop"),
    ];
  }
}
