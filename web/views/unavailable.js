/** @import {ApiError} from "../net/requests.js" */
/** @import {DeviceSheet} from "../parts/device_sheet.js" */
/** @import {Refusal} from "../types.js" */
import { addressOf, fieldsOf } from "../address.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { mainButton } from "../parts/controls.js";
import { problem } from "../parts/problem.js";
import { device } from "../site/index.js";

/**
 * What stands in for every view when there is no database to show.
 *
 * @param {ApiError} error
 * @param {string | null} name The database that was asked for.
 * @param {{sheet?: DeviceSheet, visit: (address: string) => void, retry: () => void}} page
 */
export function unavailable({ refusal }, name, { sheet, visit, retry }) {
  const fields = Object.fromEntries(fieldsOf(location));
  const open = (/** @type {string} */ db) => visit(addressOf({ ...fields, db }));
  const first = addressOf({ ...fields, db: null });
  const actions = h(
    "div.buttons",
    mainButton(t.retry, retry),
    name !== null && h("a.button", { href: first }, t.firstDatabase),
  );
  const folder = sheet?.folderButton(open);
  return h("section.card.stack.notice", explanation(refusal, name), folder, actions);
}

/**
 * @param {Refusal} refusal
 * @param {string | null} name
 */
function explanation(refusal, name) {
  const { fault, command } = refusal;
  if (!fault && device?.isFromDisk(name ?? "")) {
    return [h("h2", t.openFolderAgain), h("p", t.folderForgotten)];
  }
  if (!fault && name !== null) return h("h2", t.noSuchDatabase(name));
  if (fault !== "no_database" || !command) return problem(refusal);
  return [h("h2", t.faults.no_database), h("p", t.makeDatabase), h("code", command)];
}
