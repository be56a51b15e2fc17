/** Making elements. Text only ever becomes a text node, so nothing that a user named can become markup. */

/** @typedef {Node | string | null | undefined | false} Child */

const SVG = "http://www.w3.org/2000/svg";
const [FINE, COARSE] = [2, 1].map((digits) => new Intl.NumberFormat("en", { maximumFractionDigits: digits }));
const ICONS = {
  back: "M7 6v12M18 6l-8 6 8 6z",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 .01 0",
  check: "M5 13l4 4L19 7",
  clear: "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crop: "M7 2v15h15M2 7h15v15",
  dice: "M4 4h16v16H4zM8.5 8.5h.01M12 12h.01M15.5 15.5h.01",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12q10-13 20 0-10 13-20 0M12 9.5a2.5 2.5 0 1 0 .01 0",
  file: "M12 16V5M7 9l5-5 5 5M5 20h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  floor: "M9 20l-6-6L13 4l8 8-8 8zM8 9l8 8M13 20h8",
  forward: "M17 6v12M6 6l8 6-8 6z",
  grid: "M4 4h16v16H4zM9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16",
  logo: "M12 12.5a1.5 1.5 0 0 0-3 0 3.5 3.5 0 0 0 7 0 6 6 0 0 0-12 0A8.5 8.5 0 0 0 12.5 21H21",
  maze: "M9 4h11v16M15 20H4V4M4 9h6M15 9v6H9M15 12h5",
  minus: "M5 12h14",
  move: "M6 3l13 9-6 1.5L10 20z",
  pause: "M8 5v14M16 5v14",
  play: "M7 4.5v15L19 12z",
  plus: "M5 12h14M12 5v14",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  swap: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
  target: "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6",
  theme: "M12 4a8 8 0 1 0 8 9.5A7 7 0 0 1 12 4",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
};
/** @typedef {keyof typeof ICONS} IconName */

/**
 * Make an element. A function is a listener for the event of its name, and false leaves an attribute out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** Replace what an element holds. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {IconName} name */
export function icon(name) {
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** A button that shows only a picture. @param {IconName} name @param {string} label @param {() => unknown} click */
export function iconButton(name, label, click) {
  return make("button", { class: "icon", type: "button", "aria-label": label, title: label, click }, icon(name));
}

/** A control under its label. @param {string} label @param {Child[]} control */
export function field(label, ...control) {
  return make("label", { class: "field" }, make("span", {}, label), ...control);
}

/** @param {number} value */
export function number(value) {
  return (Math.abs(value) < 100 ? FINE : COARSE).format(value);
}

/** Turn one of clew's messages into a sentence, unless it begins with a file's name. @param {string} message */
export function sentence(message) {
  return `${message.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase())}${/[.?]$/.test(message) ? "" : "."}`;
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
