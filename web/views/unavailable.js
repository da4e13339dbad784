/** @import {DeviceSheet} from "../parts/device_sheet.js" */
/** @import {Refusal} from "../types.js" */
import { addressOf, fieldsOf, reopen, visit } from "../address.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { button, primary } from "../parts/controls.js";
import { problem } from "../parts/problem.js";
import { device } from "../site/index.js";

/**
 * What stands in for every view when there is no database to show.
 *
 * @param {Refusal} refusal
 * @param {DeviceSheet | undefined} sheet
 */
export function unavailable(refusal, sheet) {
  const fields = fieldsOf(location);
  const first = h("a.button", { href: addressOf({ ...fields, db: null }) }, t.firstDatabase);
  return h(
    "section.card.stack.notice",
    explanation(refusal, fields.db),
    sheet?.folderButton((db) => visit({ ...fields, db })),
    h("div.buttons", button(t.retry, reopen, primary), fields.db && first),
  );
}

/** @param {Refusal} refusal */
function explanation(refusal, name = "") {
  const { fault, command } = refusal;
  if (!fault && device?.isFromDisk(name)) {
    return [h("h2", t.openFolderAgain), h("p", t.folderForgotten)];
  }
  if (!fault && name) return h("h2", t.noSuchDatabase(name));
  if (fault !== "no_database" || !command) return problem(refusal);
  return [h("h2", t.faults.no_database), h("p", t.makeDatabase), h("code", command)];
}
