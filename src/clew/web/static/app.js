/** The page: it opens what the user brings, and switches between the first screen and the workspace. */

import { Ground } from "./ground.js";
import { freshWork, History, recall, remember } from "./history.js";
import { makeHome } from "./home.js";
import { Job, messageOf } from "./server.js";
import { tell } from "./trouble.js";
import { Workspace } from "./workspace.js";

/** @import { Setting, Source, Work } from "./types.js" */

/** @type {{key: string | null, mostBytes: number}} */
const given = await (await fetch("given")).json();
const history = new History(follow);
const home = makeHome((work, tool = "move") => open(work, tool), take);
/** @type {Workspace | undefined} */
let workspace;
/** The source that the workspace shows, as JSON. */
let shown = "";
/** @type {Job | undefined} */
let opening;

/** Only the latest thing that the user chose is waited for. */
function beginOpening() {
  opening?.stop();
  opening = new Job("Reading");
  return opening;
}

/**
 * Read a source, and only if that succeeds make it the work.
 * @param {Work} work @param {string} [tool] @param {Job} job
 */
async function open(work, tool, job = beginOpening()) {
  /** @type {Setting[]} */
  let settings = [];
  try {
    ({ settings } = await job.ask("settings", { source: work.source }));
    const ground = await Ground.of(await job.ask("scene", { source: work.source }));
    if (job.stopped) return;
    history.record(work);
    if (tool) remember("tool", tool);
    workspace ??= new Workspace(history, ground, reread);
    workspace.open(ground, settings);
    shown = JSON.stringify(work.source);
    location.hash = "work";
    follow();
  } catch (error) {
    const retry = (/** @type {Source} */ source) => open({ ...work, source }, tool);
    if (!job.stopped) tell("That could not be opened", messageOf(error), { settings, source: work.source, retry });
    if (job === opening) retreat();
  } finally {
    job.stop();
  }
}

/** After a source has failed to open, go back to what can be shown. */
function retreat() {
  if (!history.empty && shown === JSON.stringify(history.work.source)) return workspace?.panel.reset();
  location.hash = "";
  showScreen();
}

/** Read the same file or grid in another way. Ends and strokes stay if the cells do. @param {Source} source */
function reread(source) {
  const { work } = history;
  const changed = (/** @type {(source: Source) => unknown} */ part) =>
    JSON.stringify(part(source)) !== JSON.stringify(part(work.source));
  const moved = changed(({ recipe, options }) => [
    recipe?.width,
    recipe?.height,
    recipe?.seed,
    options.crop,
    options.floor,
    options.page,
  ]);
  const texts = workspace?.viewer.answer.ends.map((end) => end?.text ?? null) ?? [];
  // Another way to travel has other streets, which lie in another frame; a latitude and longitude stay true.
  const ends = workspace?.viewer.ground.streets ? work.ends.map((end, place) => texts[place] ?? end) : work.ends;
  open({ ...work, source, limit: null, ...(moved ? { strokes: [], ends: [null, null] } : { ends }) });
}

/** @param {File[]} files */
async function take(files) {
  if (!files.length) return;
  if (files.length > 2) return tell("That is too many files", "Choose one, or a map with the file that belongs to it.");
  if (files.some(({ size }) => size > given.mostBytes))
    return tell("That file is too large", `The page takes up to ${given.mostBytes >> 20} MB; use clew route for more.`);
  const job = beginOpening();
  try {
    const keys = await Promise.all(files.map((file) => job.upload(file)));
    await open(freshWork({ files: keys, options: {} }), "move", job);
  } catch (error) {
    if (!job.stopped) tell("That could not be opened", messageOf(error));
    job.stop();
  }
}

/** Show the work, after reading its source if that is not the one in view. */
function follow() {
  if (location.hash !== "#work" || history.empty) showScreen();
  else if (shown !== JSON.stringify(history.work.source)) open(history.work);
  else {
    showScreen();
    workspace?.follow();
  }
}

function showScreen() {
  const working = location.hash === "#work" && !history.empty && workspace;
  home.element.hidden = Boolean(working);
  if (workspace) workspace.element.hidden = !working;
  if (working && !working.element.isConnected) document.body.prepend(working.element);
  if (!working) home.show(!history.empty);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const typing = /** @type {Element} */ (event.target).closest("dialog, input:not([type=range], [type=checkbox])");
  const key = event.key.toLowerCase();
  if (typing || !home.element.hidden) return;
  if (key === "escape") workspace?.toolbar.choose("move");
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  history.go(key === "y" || event.shiftKey ? 1 : -1);
}

/** Take files that are dropped or pasted, and text that may be a maze. @param {Event} event @param {DataTransfer | null} data */
function receive(event, data) {
  const text = data?.getData("text/plain").trim().includes("\n") ? data.getData("text/plain") : "";
  const files = data?.files.length ? [...data.files] : text ? [new File([text], "pasted.txt")] : [];
  if (!files.length || (!data?.files.length && event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  take(files);
}

const root = document.documentElement;
addEventListener("keydown", press);
addEventListener("hashchange", () => {
  if (home.element.hidden !== (location.hash === "#work")) follow();
});
addEventListener("paste", (event) => receive(event, event.clipboardData));
addEventListener("dragover", (event) => {
  event.preventDefault();
  root.classList.add("dropping");
});
addEventListener("dragleave", (event) => event.relatedTarget || root.classList.remove("dropping"));
addEventListener("drop", (event) => {
  root.classList.remove("dropping");
  event.preventDefault();
  receive(event, event.dataTransfer);
});
addEventListener("theme", () => remember("theme", root.dataset.theme));
if (recall("theme")) root.dataset.theme = recall("theme");

document.body.prepend(home.element);
if (given.key && history.empty) open(freshWork({ files: [given.key], options: {} }));
else follow();
