import { h } from "../dom.js";
import { t } from "../language.js";
import { device } from "../site/index.js";
import { icon } from "./controls.js";

/** The explorer's buttons and keys, for those who have no pointer to rest on them. */
export function help() {
  const buttons = /** @type {const} */ ([
    ["first", t.first, t.keyNames.home],
    ["back", t.back, "←"],
    ["forward", t.forward, "→"],
    ["last", t.last, t.keyNames.end],
    ["undo", t.undo, "Ctrl+Z"],
    ["redo", t.redo, "Ctrl+Y"],
    ["cut", t.deleteMove, t.keyNames.delete],
    ["rules", t.rules, ""],
    ...(device ? [/** @type {const} */ (["device", t.device, ""])] : []),
    ["link", t.copyLink, ""],
    ["theme", t.switchTheme, ""],
  ]).map(([name, use, key]) => [h("dt", icon(name), key), h("dd", use)]);
  const keys = t.keys.map(([key, use]) => [h("dt", key), h("dd", use)]);
  const list = h("dl", buttons, keys);
  return h("details.help", h("summary", t.buttonsAndKeys), list);
}
