/** Speaking to the server. Work that takes a while shows how far it has got, and can be cancelled. */

import { fill, make, number } from "./dom.js";
import { decode } from "./wire.js";

const GONE = "clew is not answering. Is `clew open` still running in its terminal?";
const PATIENCE = 350; // milliseconds before work is shown, and between two looks at it

/** Some requests that belong together. */
export class Job {
  #name = Math.random().toString(36).slice(2);
  #controller = new AbortController();
  #text = make("span");
  #bar = make("progress");
  #timer = 0;
  began = performance.now();
  /** Whether it was the user who stopped it. */
  cancelled = false;

  /** @param {string | null} title What to call it, or null if it is never shown. */
  constructor(title) {
    const click = () => {
      this.cancelled = true;
      this.stop();
    };
    const cancel = make("button", { type: "button", click }, "Cancel");
    this.element = make("div", { class: "job", role: "status" }, make("div", {}, this.#text, this.#bar), cancel);
    this.#bar.ariaLabel = this.#text.textContent = title;
    if (title) this.#timer = setInterval(() => this.#look(title), PATIENCE);
  }

  get stopped() {
    return this.#controller.signal.aborted;
  }

  /** Call this when it is over, or to give up on it. */
  stop() {
    clearInterval(this.#timer);
    this.element.remove();
    this.#controller.abort();
  }

  /** @param {string} path @param {object} work */
  async post(path, work) {
    const request = { method: "POST", body: JSON.stringify(work), signal: this.#controller.signal };
    const response = await fetch(`${path}?job=${this.#name}`, request).catch(() => {
      throw new Error(GONE);
    });
    if (!response.ok) throw failure(response.status, await response.text());
    return response;
  }

  /** @param {string} path @param {object} work */
  async ask(path, work) {
    return decode(await (await this.post(path, work)).text());
  }

  /** Send a file, and return its key. Unlike `fetch`, this way tells how much has gone. @param {File} file @returns {Promise<string>} */
  upload(file) {
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("POST", `files?${new URLSearchParams({ name: file.name })}`);
      request.upload.onprogress = ({ loaded, total }) => this.#show(loaded < total ? loaded / total : null);
      request.onload = () =>
        request.status === 200
          ? resolve(JSON.parse(request.response).key)
          : reject(failure(request.status, request.response));
      request.onerror = request.onabort = () =>
        reject(new Error(`${file.name} could not be sent. It may be a folder, or ${GONE}`));
      this.#controller.signal.addEventListener("abort", () => request.abort());
      request.send(file);
    });
  }

  /** @param {string} title */
  async #look(title) {
    if (!this.element.isConnected) document.getElementById("jobs")?.append(this.element);
    const { task, done, total } = await fetch(`progress/${this.#name}`)
      .then((response) => response.json())
      .catch(() => ({}));
    if (!task) return;
    fill(this.#text, total || !done ? `${title}: ${task}` : `${title}: ${number(done)} nodes`);
    this.#show(total ? done / total : null);
  }

  /** @param {number | null} share */
  #show(share) {
    if (share === null) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }
}

/** @param {number} status @param {string} body */
function failure(status, body) {
  if (status === 500) return new Error("clew met a fault of its own, which it has described in its terminal.");
  return new Error(body.startsWith("{") ? JSON.parse(body).error : body);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
