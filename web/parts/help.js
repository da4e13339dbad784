import { h } from "../dom.js";
import { t } from "../language.js";
import { device } from "../site/index.js";
import { icon, icons } from "./controls.js";

/** The explorer's buttons and keys, for those who have no pointer to rest on them. */
export function help() {
  /** @type {Record<string, string>} */
  const keys = { ...t.keyNames, back: "←", forward: "→", undo: "Ctrl+Z", redo: "Ctrl+Y" };
  const names = /** @type {(keyof typeof icons)[]} */ (Object.keys(icons));
  const buttons = names
    .filter((name) => name !== "close" && (device || name !== "device"))
    .map((name) => [[icon(name), keys[name]], t[name]]);
  const list = [...buttons, ...t.keys].map(([key, use]) => [h("dt.inline", key), h("dd", use)]);
  return h("details.help", h("summary", t.buttonsAndKeys), h("dl", list));
}
