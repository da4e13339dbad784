/** @import {Device} from "../site/device.js" */
/** @import {CopyReport, Database} from "../types.js" */
import { fill, html, refill } from "../dom.js";
import { formatBytes, t } from "../language.js";
import { button } from "./controls.js";
import { problem } from "./problem.js";
import { titleOf } from "./rules.js";

/**
 * What a site keeps on this device, and the ways to keep more.
 *
 * @param {Device} device
 * @param {Database[]} databases
 * @param {(name: string) => void} open Shows a database.
 * @param {AbortSignal} closed
 */
export function deviceSheet(device, databases, open, closed) {
  /** @type {Map<string, CopyRow>} */
  const rows = new Map();
  const list = html("div", { class: "stack" });
  const install = button(t.install, () => device.install?.());
  const unpromised = html("p", { class: "note" }, t.notPromised);
  const draw = () => {
    for (const copy of device.copies) {
      const row = rows.get(copy.version) ?? new CopyRow(device);
      if (!rows.has(copy.version)) list.append(row.element);
      rows.set(copy.version, row);
      const database = !copy.outdated && databases.find(({ name }) => name === copy.name);
      row.show(copy, database ? titleOf(database) : copy.name);
    }
    for (const [version, { element }] of rows) {
      element.hidden = !device.copies.some((copy) => copy.version === version);
    }
    unpromised.hidden = device.promised || device.copies.every(({ kept }) => kept === 0);
    install.hidden = !device.install;
  };
  device.addEventListener("change", draw, { signal: closed });
  draw();
  const note = html("p", { class: "note" }, isSecureContext ? t.deviceExplained : t.needsHttps);
  return [html("h2", {}, t.device), note, list, unpromised, folderButton(device, open), install];
}

/**
 * @param {Device} device
 * @param {(name: string) => void} open
 */
export function folderButton(device, open) {
  const complaint = html("div", { class: "stack" });
  const input = html("input", { type: "file", webkitdirectory: true, hidden: true });
  input.addEventListener("change", () => {
    const name = device.openFolder([...(input.files ?? [])]);
    input.value = "";
    fill(complaint, !name && problem({ error: "" }, { heading: t.noDatabaseInFolder }));
    if (name) open(name);
  });
  const choose = button(t.openFolder, () => input.click());
  return html("div", { class: "stack" }, choose, input, complaint);
}

/**
 * What is wrong with a copy or its download, if anything.
 *
 * @param {CopyReport} copy
 */
export function copyProblem({ name, refusal, outdated, whole, kept }) {
  const own = (/** @type {string} */ heading) => problem({ error: "" }, { heading });
  if (outdated) return own(t.copyOutdated(name));
  if (refusal?.code === "no_room") return own(t.noRoom(name, formatBytes(whole - kept)));
  if (refusal?.code === "no_store") return own(t.noStore);
  return refusal && problem(refusal, { heading: t.downloadFailed(name) });
}

/** One database's copy. Its buttons stay while the figures change, so that a click is not lost. */
class CopyRow {
  #device;
  #title = html("h3");
  #progress = html("progress", { "aria-label": t.keepOffline });
  #status = html("p", { class: "note" });
  #complaint = html("div", { class: "stack" });
  #buttons = html("div", { class: "buttons" });
  #shown = "";
  element = html("div", { class: "copy", role: "group" });

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
    fill(this.element, this.#title, this.#progress, this.#status, this.#complaint, this.#buttons);
  }

  /**
   * @param {CopyReport} copy
   * @param {string} title
   */
  show(copy, title) {
    const { name, state, whole, kept, checked, outdated } = copy;
    const active = state !== "idle";
    const done = kept === whole && checked && !active;
    this.#title.textContent = outdated ? t.earlierCopy(title) : title;
    this.element.setAttribute("aria-label", outdated ? t.earlierCopy(name) : name);
    [this.#progress.max, this.#progress.value] = [whole, kept];
    this.#progress.hidden = done || (kept === 0 && !active);
    let status = formatBytes(whole);
    if (!this.#progress.hidden) status = t.keptSoFar(formatBytes(kept), status);
    else if (done && !outdated) {
      status = this.#device.pageKept ? t.keptWhole(status) : t.keptWithoutPage(status);
    }
    this.#status.textContent = state === "waiting" ? `${status} · ${t.downloadWaits}` : status;

    const shown = JSON.stringify([active || [kept, done], outdated, name, copy.refusal]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#offerActions(copy, done);
  }

  /**
   * @param {CopyReport} copy
   * @param {boolean} done
   */
  #offerActions(copy, done) {
    const { version, state, kept, outdated } = copy;
    const device = this.#device;
    const askToRemove = () => {
      fill(this.#complaint, html("p", { role: "alert" }, t.reallyRemove(formatBytes(kept))));
      refill(
        this.#buttons,
        button(t.keepCopy, () => this.#offerActions(copy, done)),
        button(t.confirmRemoval, () => device.order({ order: "remove", version })),
      );
    };
    const mayKeep = state === "idle" && !done && !outdated && isSecureContext;
    fill(this.#complaint, copyProblem(copy));
    refill(
      this.#buttons,
      state !== "idle" && button(t.pauseDownload, () => device.order({ order: "pause", version })),
      mayKeep && button(kept > 0 ? t.goOn : t.keepOffline, () => device.keep(version)),
      state === "idle" && kept > 0 && button(t.removeCopy, askToRemove),
    );
  }
}
