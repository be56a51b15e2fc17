/** The first screen: a place to drop a file, and examples. */

import { icon, make } from "./dom.js";
import { Ground, penFor } from "./ground.js";
import { freshWork } from "./history.js";
import { Search } from "./search.js";
import { Job } from "./server.js";
import { newSeed } from "./settings.js";
import { themeButton } from "./theme.js";

/**
 * @import { Answer, Source, Work } from "./types.js"
 * @typedef {{title: string, text: string, work: Partial<Work> & {source: Source}}} Example
 */

/** @type {Example[]} */
const EXAMPLES = [
  {
    title: "A photo of a maze",
    text: "Drag the ends, and see what was taken for wall.",
    work: { source: { files: ["photo.jpg"], options: {} } },
  },
  {
    title: "A race of searches",
    text: "Watch A* and its rivals, one step at a time.",
    work: {
      source: { files: ["meadow.maze"], options: {} },
      mode: "race",
      racers: ["astar", "dijkstra", "breadthfirst", "greedy"],
    },
  },
  {
    title: "A graph and its queue",
    text: "Follow each node's cost and guess, as in a textbook.",
    work: {
      source: { files: ["villages.graphml"], options: {} },
      ends: ["Ashby", "Kirk"],
      mode: "race",
      racers: innerWidth < 600 ? ["astar"] : [],
    },
  },
  {
    title: "A street map",
    text: "Find the quickest ride, or all that is minutes away.",
    work: { source: { files: ["town.clew"], options: {} } },
  },
  {
    title: "Hills",
    text: "Walk round the steep ground, or over it.",
    work: { source: { files: ["hills.npy"], options: { values: "elevation", cell_size: 20 } } },
  },
  {
    title: "A robot's map",
    text: "Give the robot a radius, and see which doors it fits.",
    work: {
      source: { files: ["office.yaml", "office.png"], options: { clearance: 0.2 } },
      ends: ["1.5,1.5", "18,10.5"],
    },
  },
];

/** @param {(work: Work, tool?: string) => void} open @param {(files: File[]) => void} take */
export function makeHome(open, take) {
  /** @param {string} label @param {"file" | "camera"} picture @param {Record<string, string | boolean>} attributes */
  const chooser = (label, picture, attributes) => {
    const change = () => {
      take([...(input.files ?? [])]);
      input.value = "";
    };
    const input = make("input", { type: "file", hidden: true, ...attributes, change });
    return [
      make(
        "button",
        { type: "button", class: picture === "file" ? "primary" : "camera", click: () => input.click() },
        icon(picture),
        label,
      ),
      input,
    ];
  };
  const maze = () => open(freshWork({ recipe: { width: 41, height: 31, seed: newSeed(), braid: 0.1 }, options: {} }));
  const blank = () =>
    open(
      freshWork({ recipe: innerWidth < 600 ? { width: 20, height: 20 } : { width: 40, height: 28 }, options: {} }),
      "wall",
    );
  const resume = make("a", { class: "button", href: "#work", hidden: true }, "Back to your work");
  const drop = make(
    "div",
    { class: "drop" },
    make("h2", {}, matchMedia("(pointer: coarse)").matches ? "Bring your own maze" : "Drop or paste a maze here"),
    make(
      "p",
      {},
      "A photo or a screenshot, a grid, a table of edges, a terrain, a robot's map, an OpenStreetMap file or a GTFS feed.",
    ),
    make(
      "div",
      { class: "row" },
      ...chooser("Choose a file", "file", { multiple: true }),
      ...chooser("Take a photo", "camera", { accept: "image/*", capture: "environment" }),
    ),
  );
  const cards = EXAMPLES.map(({ title, text, work }) => {
    const canvas = make("canvas", { "aria-hidden": "true" });
    const click = () => open({ ...freshWork(work.source), ...work });
    return {
      canvas,
      work,
      element: make(
        "button",
        { type: "button", class: "card", click },
        canvas,
        make("strong", {}, title),
        make("span", {}, text),
      ),
    };
  });
  const element = make(
    "div",
    { class: "home", hidden: true },
    make("header", {}, make("span", { class: "brand" }, icon("logo"), make("span", {}, "clew")), resume, themeButton()),
    make(
      "main",
      {},
      make(
        "div",
        { class: "hero" },
        make(
          "div",
          {},
          make("h1", {}, "Find the best way through."),
          make(
            "p",
            {},
            "clew picks the search that fits, says why, and lets you watch it. Your files stay on the computer that runs it.",
          ),
        ),
        drop,
        make(
          "div",
          { class: "row" },
          make("button", { type: "button", click: maze }, icon("maze"), "Generate a maze"),
          make("button", { type: "button", click: blank }, icon("grid"), "Draw on a blank grid"),
        ),
      ),
      make("h2", {}, "Or start from an example"),
      make("div", { class: "cards" }, ...cards.map((card) => card.element)),
    ),
  );
  let previewed = false;
  return {
    element,
    /** @param {boolean} resumable */
    async show(resumable) {
      resume.hidden = !resumable;
      if (previewed) return;
      previewed = true;
      for (const { canvas, work } of cards) await preview(canvas, work).catch(() => {}); // the card says why when it is opened
    },
  };
}

/** Draw an example's real answer on its card. @param {HTMLCanvasElement} canvas @param {Example["work"]} work */
async function preview(canvas, work) {
  const job = new Job(null);
  const ground = await Ground.of(await job.ask("scene", work));
  /** @type {Answer} */
  const answer = await job.ask("answer", { ...work, racers: ["astar"], hurried: true });
  const draw = () => {
    if (!canvas.clientWidth) return;
    const camera = ground.camera();
    const search = answer.race && new Search(answer.race.racers[0], ground);
    search?.seek(Infinity);
    camera.resize(canvas.clientWidth, canvas.clientHeight);
    if (!ground.network) camera.scale = Math.max(camera.width / camera.size[0], camera.height / camera.size[1]);
    ground.recolour(false);
    ground.draw(penFor(canvas, camera), camera, answer, search);
    canvas.classList.add("drawn");
  };
  new ResizeObserver(draw).observe(canvas);
  addEventListener("theme", draw);
}
