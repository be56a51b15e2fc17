/** The queue of one search, at the step that the race has got to. */

import { fill, make, number } from "./dom.js";
import { methodName } from "./report.js";

/**
 * @import { Search } from "./search.js"
 * @import { Entry, Steps } from "./types.js"
 */

export class Queue {
  #choice = make("select", { "aria-label": "Whose queue to show", change: () => this.show(this.#searches) });
  #story = make("p", { class: "story" });
  #table = make("table", { class: "queue" });
  /** @type {Search[]} */
  #searches = [];
  /** @type {{steps?: Steps, time?: number}} */
  #shown = {};

  element = make(
    "section",
    { hidden: true, "aria-label": "Queue" },
    make("div", { class: "heading" }, make("h3", {}, "The queue"), this.#choice),
    this.#story,
    this.#table,
  );

  /** @param {Search[]} searches */
  show(searches) {
    const stepped = searches.filter(({ racer }) => racer.steps);
    if (searches !== this.#searches) {
      const chosen = this.#choice.value;
      const option = (/** @type {string} */ value) =>
        make("option", { value, selected: value === chosen }, methodName(value));
      if (stepped.length) fill(this.#choice, ...stepped.map(({ racer }) => option(racer.method)));
      this.#searches = searches;
    }
    const search = stepped.find(({ racer }) => racer.method === this.#choice.value);
    const steps = search?.racer.steps;
    // In the middle of a drag the steps are left out, and the last queue fades until they are back.
    this.element.hidden = !steps && (this.element.hidden || !searches.some(({ racer }) => racer.short));
    this.element.inert = !steps;
    if (!steps || (steps === this.#shown.steps && search.time === this.#shown.time)) return;
    this.#shown = { steps, time: search.time };
    fill(this.#story, ...story(steps, search.time));
    fill(this.#table, ...rows(steps, search.time));
  }
}

/** @param {Steps} steps @param {number} time */
function story({ list, labels }, time) {
  if (!time) return ["The start waits alone. Step on to take it out and look at its neighbours."];
  const { taken, improved, backward } = list[time - 1];
  const found = improved.map(([node, old, cost]) =>
    old === null
      ? `${labels[node]} at ${number(cost)}`
      : `${labels[node]} at ${number(cost)} instead of ${number(old)}`,
  );
  const listed = [...found.slice(0, 4), ...(found.length > 4 ? [`${number(found.length - 4)} more`] : [])];
  const outcome = found.length ? `Reached ${listed.join("; ")}.` : "No neighbour got cheaper.";
  return [
    `Step ${number(time)}: took `,
    make("strong", {}, labels[taken[0]]),
    ` at cost ${number(taken[1])}${backward ? " from the goal" : ""}. ${outcome}`,
  ];
}

/** @param {Steps} steps @param {number} time */
function rows({ list, labels }, time) {
  const { queue, waiting, improved } = list[time - 1] ?? { queue: [list[0].taken], waiting: 1, improved: [] };
  const guided = list[0].taken[2] !== null;
  const row = (/** @type {Entry} */ [node, cost, guess]) => {
    const values = guided ? [cost, guess ?? 0, cost + (guess ?? 0)] : [cost];
    const fresh = improved.some(([other]) => other === node);
    const cells = values.map((value) => make("td", {}, number(value)));
    return make("tr", { class: fresh && "fresh" }, make("th", { scope: "row" }, labels[node]), ...cells);
  };
  const titles = guided ? ["Next out", "Cost", "Guess", "Sum"] : ["Next out", "Cost"];
  return [
    make("caption", {}, `${number(waiting)} waiting`),
    make("thead", {}, make("tr", {}, ...titles.map((title) => make("th", { scope: "col" }, title)))),
    make("tbody", {}, ...queue.map(row)),
  ];
}
