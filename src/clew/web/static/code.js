/** The Python and the command that give the same answer. */

import { fill, icon, iconButton, make } from "./dom.js";

/** @import { Code } from "./types.js" */

export class CodeBox {
  /** @type {"python" | "command"} */
  #language = "python";
  /** @type {Code | undefined} */
  #code;
  #text = make("code");
  #files = make("p", { class: "note" });
  #copy = iconButton("copy", "Copy the code", () => this.#copyText());
  #tabs = /** @type {const} */ (["python", "command"]).map((language) => {
    const click = () => {
      this.#language = language;
      this.show(this.#code);
    };
    return make("button", { type: "button", value: language, click }, language === "python" ? "Python" : "Command");
  });

  element = make(
    "section",
    { "aria-label": "The same in code" },
    make(
      "div",
      { class: "heading" },
      make("h3", {}, "As code"),
      make("div", { class: "segments" }, ...this.#tabs),
      this.#copy,
    ),
    make("pre", {}, this.#text),
    this.#files,
  );

  /** @param {(file: string) => void} download */
  constructor(download) {
    this.download = download;
  }

  /** @param {Code | undefined} code */
  show(code) {
    this.#code = code;
    this.element.hidden = !code;
    if (!code) return;
    for (const tab of this.#tabs) tab.ariaPressed = String(tab.value === this.#language);
    const text = code[this.#language];
    fill(this.#text, text);
    const needed = code.downloads.some((file) => text.includes(file)) ? code.downloads : [];
    const links = needed.map((file) =>
      make("button", { type: "button", class: "link", click: () => this.download(file) }, file),
    );
    fill(
      this.#files,
      links.length > 0 && "First download ",
      ...links.flatMap((link, place) => [place > 0 && " and ", link]),
    );
  }

  /** A page that is reached over the network has no `navigator.clipboard`, but this way works everywhere. */
  #copyText() {
    getSelection()?.selectAllChildren(this.#text);
    if (!document.execCommand("copy")) return;
    getSelection()?.removeAllRanges();
    fill(this.#copy, icon("check"));
    setTimeout(() => fill(this.#copy, icon("copy")), 1200);
  }
}
