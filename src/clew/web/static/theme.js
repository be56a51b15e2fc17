/** Light and dark, and the colours of everything that is drawn on a canvas. */

import { iconButton } from "./dom.js";

/** @import { PaletteName } from "./types.js" */

const LIGHT = {
  tint: /** @type {GlobalCompositeOperation} */ ("multiply"),
  paper: "#ffffff",
  wall: "#272f42",
  ink: "#1b2130",
  rule: "#1b213018",
  edge: "#a9b1c2",
  frontier: "#f59e0b",
  route: ["#1f5eff", "#9333d6", "#ee2b47"],
  explored: ["#d5e8ff", "#a9e0ee", "#86dbc8"],
  dots: ["#8fbdf5", "#56bbd8", "#2fbfa2"],
  heat: ["#ffe98f", "#fdb753", "#ee6c4d", "#b0347c", "#58309c"],
  costs: ["#ffffff", "#e6d0aa", "#a98560"],
  heights: ["#8fbf8c", "#dcdca4", "#c9a984", "#faf7f2"],
  streets: ["#c5cbd8", "#a5aec0", "#8791a8", "#69748e", "#8fbbe6"],
};
const DARK = {
  tint: /** @type {GlobalCompositeOperation} */ ("screen"),
  paper: "#171b26",
  wall: "#9aa5bf",
  ink: "#eceff7",
  rule: "#ffffff14",
  edge: "#525c75",
  frontier: "#fbbf24",
  route: ["#5b9bff", "#c084fc", "#ff6076"],
  explored: ["#1b2d52", "#123f55", "#0d4c46"],
  dots: ["#4a78c8", "#2f9bbb", "#22a88c"],
  heat: ["#ffe98f", "#fdb753", "#ee6c4d", "#b0347c", "#6a45b8"],
  costs: ["#171b26", "#463826", "#7a5c38"],
  heights: ["#2f5238", "#62663f", "#7a644c", "#b3aea6"],
  streets: ["#3b4358", "#4f5972", "#69748f", "#8792ad", "#3f6a99"],
};

const OWN = ["#2f6df6", "#e5484d", "#12a06a", "#a855f7", "#ea7a0c", "#0aa5c2", "#db4f9e", "#8a8f1c"];

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
system.addEventListener("change", () => dispatchEvent(new Event("theme")));

export function colours() {
  return (root.dataset.theme ? root.dataset.theme === "dark" : system.matches) ? DARK : LIGHT;
}

/** The colour of one of several routes. @param {number} place */
export function ownColour(place) {
  return OWN[place % OWN.length];
}

export function themeButton() {
  const button = iconButton("theme", "Switch between light and dark", () => {
    root.dataset.theme = colours() === DARK ? "light" : "dark";
    dispatchEvent(new Event("theme"));
  });
  button.classList.add("theme");
  return button;
}

/** The red, green and blue at some share of the way along a ramp. @param {string[]} ramp @param {number} share */
function mix(ramp, share) {
  const place = share * (ramp.length - 1);
  const [before, after] = [ramp[Math.floor(place)], ramp[Math.ceil(place)]];
  const channel = (/** @type {string} */ hex, /** @type {number} */ at) => Number.parseInt(hex.slice(at, at + 2), 16);
  return [1, 3, 5].map((at) => Math.round(channel(before, at) * (1 - (place % 1)) + channel(after, at) * (place % 1)));
}

/** @param {string[]} ramp @param {number} share */
export function along(ramp, share) {
  return `rgb(${mix(ramp, share).join(" ")})`;
}

/**
 * Four bytes for each of 256 shades: the colour `zero`, or nothing, and then a ramp.
 * @param {string[]} ramp @param {string} [zero]
 */
export function paletteOf(ramp, zero) {
  const bytes = new Uint8ClampedArray(1024);
  if (zero) bytes.set([...mix([zero], 0), 255]);
  for (let shade = 1; shade < 256; shade++) bytes.set([...mix(ramp, (shade - 1) / 254), 255], 4 * shade);
  return bytes;
}

/** @param {PaletteName} name @param {boolean} revealed Whether to tint what was taken for wall in a picture. */
export function palette(name, revealed) {
  if (name !== "reading") return paletteOf(colours()[name], name === "heat" ? undefined : colours().wall);
  // Wall and floor as they were read, then as they were painted.
  return Uint8ClampedArray.of(
    ...[124, 58, 237, revealed ? 125 : 0],
    ...[0, 0, 0, 0],
    76,
    29,
    149,
    255,
    167,
    243,
    208,
    235,
  );
}
