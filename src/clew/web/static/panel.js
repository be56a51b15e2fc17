/** What stands beside the drawing: the answer in words, and the controls of the question. */

import { CodeBox } from "./code.js";
import { field, fill, iconButton, make, number, sentence } from "./dom.js";
import { ROLES } from "./ends.js";
import { Queue } from "./queue.js";
import { headline, methodName, report } from "./report.js";
import { optionFields, recipeFields } from "./settings.js";

/**
 * @import { History } from "./history.js"
 * @import { Answer, Scene, Setting, Source } from "./types.js"
 */

const MOST_RACERS = 9;

export class Panel {
  queue = new Queue();
  #report = make("section", { class: "report", "aria-label": "Answer", "aria-live": "polite" });
  #settings = make("section", { class: "fields", "aria-label": "The space" });
  #ends = ROLES.map((role, place) =>
    make("input", {
      name: role,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      change: () => this.#type(place),
    }),
  );
  #swap = iconButton("swap", "Swap the start and the goal", () =>
    this.history.change({ ends: this.#answer.ends.map((end) => end?.point ?? null).reverse() }),
  );
  /** @type {HTMLSelectElement} */
  #method = make("select", { change: () => this.history.change({ method: this.#method.value }) });
  #racers = make("div", { class: "chips", role: "group", "aria-label": "Methods in the race" });
  #inflation = this.#slider("Inflate A*'s guess", { min: 1, max: 5, step: 0.1 }, (inflation) => ({ inflation }));
  #limit = this.#slider("Within", { min: 0.02, max: 1, step: 0.005 }, (share) => ({ limit: this.#limitAt(share) }));
  #agents = this.#slider("Agents", { min: 2, max: 200, step: 1 }, (agents) => ({ agents }));
  /** @type {HTMLSelectElement} */
  #routes = make(
    "select",
    { change: () => this.history.change({ routes: Number(this.#routes.value) }) },
    ...[1, 2, 3, 5].map((value) => make("option", { value }, value > 1 ? `${value} that differ` : "The best")),
  );
  /** @type {HTMLInputElement} */
  #depart = make("input", {
    type: "datetime-local",
    change: () => this.history.change({ depart: this.#depart.value.replace("T", " ") }),
  });
  #fields = {
    routes: field("Routes", this.#routes),
    method: field("Method", this.#method),
    depart: field("Depart", this.#depart),
  };
  /** When a journey begins until the user says otherwise. Only a timetable has this. */
  #usualDeparture = "";
  #inflationNote = make("p", { class: "note" });
  /** The parts that belong to one view. */
  #views = {
    route: make("div", { class: "stack" }, this.#fields.routes, this.#fields.method),
    race: make("div", { class: "stack" }, this.#racers, this.#inflation.field, this.#inflationNote),
    reach: this.#limit.field,
    agents: make(
      "div",
      { class: "stack" },
      this.#agents.field,
      make("p", { class: "note" }, "One goes from pin to pin, and the others between places drawn by lot."),
    ),
  };
  /** @type {Answer} */
  #answer = { ends: [] };
  /** The cost of the farthest node, which is where the slider of the limit ends. */
  #farthest = 0;
  #timed = false;
  /** About how a picture was read. @type {string[]} */
  #doubts = [];
  /** @type {Setting[]} */
  #offered = [];

  /** @param {History} history @param {(source: Source) => void} reread @param {(file: string) => void} download */
  constructor(history, reread, download) {
    this.history = history;
    this.reread = reread;
    this.code = new CodeBox(download);
    this.endFields = [field("Start", this.#ends[0]), field("Goal", this.#ends[1])];
    const ends = make("section", { class: "ends", "aria-label": "Ends" }, ...this.endFields, this.#swap);
    const question = make(
      "section",
      { class: "stack", "aria-label": "Question" },
      this.#fields.depart,
      ...Object.values(this.#views),
    );
    this.asking = [question, ends];
    const parts = [this.#report, question, this.queue.element, ends, this.#settings, this.code.element];
    this.element = make("aside", { class: "panel" }, ...parts);
  }

  /** Offer the controls that suit a scene. @param {Scene} scene @param {Setting[]} settings */
  open(scene, settings) {
    this.#offered = settings;
    this.#doubts = scene.doubts ?? [];
    for (const part of this.asking) part.hidden = Boolean(scene.fault);
    this.reset();
    const options = scene.methods.map((value) => make("option", { value }, methodName(value)));
    fill(this.#method, make("option", { value: "auto" }, "Automatic: the fastest that is exact"), ...options);
    const chip = (/** @type {string} */ value) =>
      make(
        "label",
        { class: "chip" },
        make("input", { type: "checkbox", value, change: () => this.#enter() }),
        methodName(value),
      );
    fill(this.#racers, ...scene.methods.map(chip));
    [this.#farthest, this.#timed, this.#usualDeparture] = [0, Boolean(scene.timed), scene.depart ?? ""];
  }

  /** Show the options with which the space was read. */
  reset() {
    const { source } = this.history.work;
    const focused = this.#settings.querySelector(":focus")?.getAttribute("name");
    const recipe = source.recipe ? recipeFields(source.recipe, (recipe) => this.reread({ ...source, recipe })) : [];
    fill(this.#settings, ...recipe, ...optionFields(this.#offered, source, this.reread));
    /** @type {HTMLElement | null} */ (this.#settings.querySelector(`[name="${focused}"]`))?.focus();
  }

  /** Make the controls agree with the work. */
  follow() {
    const { mode, method, inflation, limit, routes, agents, depart } = this.history.work;
    for (const [view, part] of Object.entries(this.#views)) part.hidden = view !== mode;
    this.endFields[1].hidden = this.#swap.hidden = mode === "reach";
    this.#views.route.hidden ||= Boolean(this.#usualDeparture);
    [this.#fields.method.hidden, this.#fields.depart.hidden] = [routes > 1, !this.#usualDeparture];
    [this.#method.value, this.#routes.value] = [method, String(routes)];
    if (!this.#depart.matches(":focus")) this.#depart.value = depart || this.#usualDeparture;
    this.#agents.set(agents, String(agents));
    const boxes = [...this.#racers.querySelectorAll("input")];
    const chosen = boxes.filter(({ value }) => this.history.work.racers.includes(value));
    for (const box of boxes) box.checked = (chosen.length ? chosen : boxes.slice(0, 2)).includes(box);
    const guided = boxes.some((box) => box.checked && box.value === "astar");
    this.#inflation.field.hidden = this.#inflationNote.hidden = !guided;
    this.#inflation.set(inflation, `× ${inflation.toFixed(1)}`);
    const { reach } = this.#answer;
    const within = limit ?? (reach?.limited ? reach.most : null); // a timetable always has a limit
    const share = within === null || !this.#farthest ? 1 : Math.sqrt(within / this.#farthest);
    this.#limit.set(this.history.dragging ? null : share, within === null ? "no limit" : (reach?.key[1] ?? ""));
  }

  /** @param {Answer} answer */
  show(answer) {
    this.#answer = answer;
    const { reach, race } = answer;
    if (reach) this.#farthest = reach.limited ? this.#farthest || 2 * reach.most : reach.most;
    const missing = ROLES.filter((_, place) => answer.ends[place] === null);
    const plea = [
      headline(`Place the ${missing.join(" and the ")}`),
      make("p", { class: "why" }, "The file does not make that clear, so point at the drawing."),
      ...this.#doubts.map((doubt) => make("p", { class: "note" }, sentence(doubt))),
    ];
    this.#report.ariaBusy = String(this.history.dragging);
    fill(this.#report, ...(missing.length ? plea : report(answer)));
    this.#ends.forEach((input, place) => {
      input.value = answer.ends[place]?.text ?? "";
    });
    fill(
      this.#inflationNote,
      inflationNote(this.history.work.inflation, race?.racers.find(({ method }) => method === "astar")?.excess),
    );
    this.code.show(answer.code);
    this.follow();
  }

  /** Say why there is no answer. @param {string} title @param {string} message @param {() => void} [retry] */
  complain(title, message, retry) {
    const again = retry && make("button", { type: "button", click: retry }, "Try again");
    this.#report.ariaBusy = "false";
    fill(this.#report, headline(title), message && make("p", { class: "why" }, sentence(message)), again);
    this.code.show(undefined);
  }

  /** @param {number} place */
  #type(place) {
    this.history.change({ ends: this.history.work.ends.with(place, this.#ends[place].value.trim() || null) });
  }

  #enter() {
    const racers = [...this.#racers.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    this.history.change(racers.length ? { racers: racers.slice(0, MOST_RACERS) } : {});
  }

  /** A round cost for a place on the slider, which is finer toward its low end. @param {number} share */
  #limitAt(share) {
    const cost = share ** 2 * this.#farthest;
    if (share === 1 && !this.#usualDeparture) return null;
    return this.#timed && cost > 120 ? 60 * Math.round(cost / 60) : Number(cost.toPrecision(2));
  }

  /**
   * @param {string} label @param {Record<string, number>} range
   * @param {(value: number) => Partial<import("./types.js").Work>} changes
   */
  #slider(label, range, changes) {
    const move = (/** @type {Event} */ event) =>
      this.history.change(changes(input.valueAsNumber), event.type === "change");
    /** @type {HTMLInputElement} */
    const input = make("input", { type: "range", ...range, "aria-label": label, input: move, change: move });
    const shown = make("b");
    const set = (/** @type {number | null} */ value, /** @type {string} */ text) => {
      if (value !== null) input.valueAsNumber = value;
      input.ariaValueText = shown.textContent = text;
    };
    return { field: make("label", { class: "field" }, make("span", {}, label, shown), input), set };
  }
}

/** @param {number} inflation @param {number | undefined} excess */
function inflationNote(inflation, excess) {
  if (inflation === 1) return "A guess that never overestimates makes A* exact. Slide to trade that for speed.";
  if (excess)
    return `The guess overestimates, and A* now settles for a route that costs ${number(100 * excess)}% more.`;
  return "The route is still the best, but A* can no longer promise that.";
}
