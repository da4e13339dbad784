/** @import {ApiError} from "../net/requests.js" */
/** @import {Refusal} from "../types.js" */
import { addressOf, fieldsOf } from "../address.js";
import { html } from "../dom.js";
import { t } from "../language.js";
import { button } from "../parts/controls.js";
import { folderButton } from "../parts/device_sheet.js";
import { problem } from "../parts/problem.js";
import { device } from "../site/index.js";

/**
 * What stands in for every view when there is no database to show.
 *
 * @param {ApiError} error
 * @param {string | null} name The database that was asked for.
 * @param {(address: string) => void} visit
 * @param {() => void} retry
 */
export function unavailable({ refusal }, name, visit, retry) {
  const fields = Object.fromEntries(fieldsOf(location));
  const open = (/** @type {string} */ db) => visit(addressOf({ ...fields, db }));
  const first = addressOf({ ...fields, db: null });
  const actions = html(
    "div",
    { class: "buttons" },
    button(t.retry, retry, { class: "button primary" }),
    name !== null && html("a", { class: "button", href: first }, t.firstDatabase),
  );
  const folder = device && folderButton(device, open);
  return html(
    "section",
    { class: "card stack notice" },
    explanation(refusal, name),
    folder,
    actions,
  );
}

/**
 * @param {Refusal} refusal
 * @param {string | null} name
 */
function explanation(refusal, name) {
  const { fault, command } = refusal;
  if (!fault && device?.isFromDisk(name ?? "")) {
    return [html("h2", {}, t.openFolderAgain), html("p", {}, t.folderForgotten)];
  }
  if (!fault && name !== null) return html("h2", {}, t.noSuchDatabase(name));
  if (fault !== "no_database" || !command) return problem(refusal);
  return [
    html("h2", {}, t.faults.no_database),
    html("p", {}, t.makeDatabase),
    html("code", {}, command),
  ];
}
