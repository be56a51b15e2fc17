/** A result that was saved as one file: the viewer, with no server behind it. */

import { icon, make } from "./dom.js";
import { Ground } from "./ground.js";
import { Queue } from "./queue.js";
import { report } from "./report.js";
import { themeButton } from "./theme.js";
import { Viewer } from "./viewer.js";
import { bytesOf, decode } from "./wire.js";

const packed = new Blob([bytesOf(document.getElementById("result")?.textContent ?? "")]);
/** @type {{scene: import("./types.js").Scene, answer: import("./types.js").Answer}} */
const { scene, answer } = decode(
  await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).text(),
);

const [viewer, queue] = [new Viewer(await Ground.of(scene)), new Queue()];
const name = make("div", { class: "name" }, make("h1", {}, scene.name), make("span", {}, scene.caption));
const panel = make("aside", { class: "panel" }, make("section", { class: "report" }, ...report(answer)), queue.element);
document.title = `${scene.name} · clew`;
document.body.append(
  make(
    "div",
    { class: "workspace" },
    make("header", {}, make("span", { class: "brand" }, icon("logo"), make("span", {}, "clew")), name, themeButton()),
    make("main", {}, viewer.element, panel),
  ),
);
viewer.handles = answer.ends.flatMap((end, place) => {
  const kind = place ? "goal" : "start";
  return end ? [{ kind, label: `The ${kind}, at ${end.text}`, point: end.point }] : [];
});
viewer.drawn = () => queue.show(viewer.searches);
viewer.show(answer);
