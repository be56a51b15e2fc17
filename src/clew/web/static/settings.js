/** Controls for how a file is read, or how a grid is made. */

import { field, icon, make } from "./dom.js";

/** @import { Recipe, Setting, Source } from "./types.js" */

export function newSeed() {
  return 1 + Math.floor(Math.random() * 9999);
}

/** One control for each option of a reader. @param {Setting[]} settings @param {Source} source @param {(source: Source) => void} changed */
export function optionFields(settings, source, changed) {
  let { options } = source;
  const set = (/** @type {string} */ name, /** @type {unknown} */ value) => {
    options = Object.fromEntries(Object.entries({ ...options, [name]: value }).filter(([, given]) => given !== null));
    changed({ ...source, options });
  };
  return settings.flatMap(({ name, label, type, choices, hint }) => {
    const now = source.options[name] ?? null;
    if (type === "pixels") return [];
    if (type === "choice") {
      const listed = choices.map(([value, text]) => make("option", { selected: value === now }, text));
      /** @type {HTMLSelectElement} */
      const select = make("select", { name, change: () => set(name, choices[select.selectedIndex][0]) }, ...listed);
      return [field(label, select)];
    }
    const change = () => set(name, input.value === "" ? null : type === "number" ? input.valueAsNumber : input.value);
    /** @type {HTMLInputElement} */
    const input = make("input", { name, type, step: "any", placeholder: hint, value: String(now ?? ""), change });
    return [field(label, input)];
  });
}

/** The size of a grid and, for a maze, its loops and seed. @param {Recipe} recipe @param {(recipe: Recipe) => void} changed */
export function recipeFields(recipe, changed) {
  const control = (/** @type {keyof Recipe} */ name, /** @type {Record<string, string | number>} */ attributes) => {
    const change = () => input.reportValidity() && changed({ ...recipe, [name]: input.valueAsNumber });
    /** @type {HTMLInputElement} */
    const input = make("input", { name, type: "number", required: true, ...attributes, value: recipe[name], change });
    return input;
  };
  const size = [field("Width", control("width", { min: 3 })), field("Height", control("height", { min: 3 }))];
  if (recipe.seed === undefined) return size;
  const click = () => changed({ ...recipe, seed: newSeed() });
  return [
    ...size,
    field("Loops", control("braid", { type: "range", min: 0, max: 1, step: 0.05 })),
    make("button", { type: "button", name: "seed", click }, icon("dice"), "Another maze"),
  ];
}
