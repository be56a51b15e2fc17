/** The user's work, with undo and redo. It is kept for as long as the tab is, so a reload loses nothing. */

/** @import { Source, Work } from "./types.js" */

const MOST_STEPS = 100;
const KEPT_STEPS = 20; // of those, across a reload

/** Read something that `remember` stored. @param {string} name */
export function recall(name) {
  try {
    const { path, value } = JSON.parse(sessionStorage.getItem(name) ?? "{}");
    return path === fingerprint() ? value : undefined;
  } catch {
    return undefined; // storage is switched off
  }
}

/** Store something, and say whether there was room. @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify({ path: fingerprint(), value }));
    return true;
  } catch {
    return false;
  }
}

/** Enough of the token to tell this server from an earlier one on the same port, whose files are gone. */
function fingerprint() {
  return location.pathname.slice(0, 7);
}

/** @param {Source} source @returns {Work} */
export function freshWork(source) {
  return {
    source,
    strokes: [],
    ends: [null, null],
    mode: "route",
    method: "auto",
    racers: [],
    inflation: 1,
    limit: null,
    routes: 1,
    agents: 12,
    depart: "",
  };
}

export class History {
  /** @type {Work[]} */
  #steps = [];
  #at = -1;
  /** What is shown in the middle of a drag. @type {Work | null} */
  #draft = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    [this.#steps, this.#at] = recall("history") ?? [[], -1];
  }

  /** The last work that was committed. */
  get settled() {
    return this.#steps[this.#at];
  }

  get work() {
    return this.#draft ?? this.settled;
  }

  get dragging() {
    return this.#draft !== null;
  }

  get empty() {
    return this.#at < 0;
  }

  /** Make some changes, which become a step to undo once they are `done`. @param {Partial<Work>} changes */
  change(changes, done = true) {
    const work = { ...this.settled, ...changes };
    this.#draft = done ? null : work;
    if (done) this.record(work);
    this.changed();
  }

  /** Add a step, and tell nobody. @param {Work} work */
  record(work) {
    if (JSON.stringify(work) === JSON.stringify(this.settled)) return;
    this.#steps = [...this.#steps.slice(0, this.#at + 1), work].slice(-MOST_STEPS);
    this.#at = this.#steps.length - 1;
    this.#store();
  }

  /** @param {-1 | 1} direction */
  canGo(direction) {
    return this.#at + direction in this.#steps;
  }

  /** Undo or redo. @param {-1 | 1} direction */
  go(direction) {
    if (this.dragging || !this.canGo(direction)) return;
    this.#at += direction;
    this.#store();
    this.changed();
  }

  #store() {
    const first = Math.max(this.#at - KEPT_STEPS, 0);
    const recent = this.#steps.slice(first, this.#at + KEPT_STEPS);
    if (!remember("history", [recent, this.#at - first])) remember("history", [[this.settled], 0]);
  }
}
