/** Telling the user that something could not be done. Their work stays as it was. */

import { make, sentence } from "./dom.js";
import { optionFields } from "./settings.js";

/** @import { Setting, Source } from "./types.js" */

/**
 * @param {string} title @param {string} message
 * @param {{settings: Setting[], source: Source, retry: (source: Source) => void}} [reading] For a file that other
 *   options might open.
 */
export function tell(title, message, reading) {
  let source = reading?.source;
  const change = (/** @type {Source} */ changed) => {
    source = changed;
  };
  const helpful = (reading?.settings ?? []).flatMap((setting) => {
    const flag = `--${setting.name.replace("_", "-")}`;
    const relevant = setting.name === "kind" || setting.name in (reading?.source.options ?? {});
    return message.includes(flag) ? [{ ...setting, label: `${setting.label} (${flag})` }] : relevant ? [setting] : [];
  });
  const fields = reading ? optionFields(helpful, reading.source, change) : [];
  const retry = () => {
    dialog.close();
    if (source) reading?.retry(source);
  };
  /** @type {HTMLDialogElement} */
  const dialog = make(
    "dialog",
    { role: "alertdialog", "aria-labelledby": "trouble", "aria-describedby": "cause", close: () => dialog.remove() },
    make("h2", { id: "trouble" }, title),
    make("p", { id: "cause" }, sentence(message)),
    make("div", { class: "fields" }, ...fields),
    make(
      "div",
      { class: "row" },
      make("button", { type: "button", autofocus: true, click: () => dialog.close() }, "Close"),
      fields.length > 0 && make("button", { type: "button", class: "primary", click: retry }, "Read it this way"),
    ),
  );
  document.querySelector("dialog")?.remove();
  document.body.append(dialog);
  dialog.showModal();
}
