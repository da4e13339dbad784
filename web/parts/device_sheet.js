/** @import {Device} from "../site/device.js" */
/** @import {CopyReport, Database} from "../types.js" */
import { h } from "../dom.js";
import { formatBytes, t } from "../language.js";
import { button, fileButton } from "./controls.js";
import { complaint, problem } from "./problem.js";
import { titleOf } from "./rules.js";

/** What a site keeps on this device, and the ways to keep more. */
export class DeviceSheet {
  #device;
  /** @type {string | undefined} The version of the copy whose removal is to be confirmed. */
  #removing;
  #wrongFolder = false;

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
  }

  /**
   * @param {Database[]} databases
   * @param {(name: string) => void} open Shows a database.
   */
  draw(databases, open) {
    const { copies, promised, install } = this.#device;
    const rows = copies.map((copy) => {
      const database = !copy.outdated && databases.find(({ name }) => name === copy.name);
      return this.#row(copy, database ? titleOf(database) : copy.name);
    });
    return [
      h("h2", t.device),
      h("p.note", isSecureContext ? t.deviceExplained : t.needsHttps),
      h("div.stack", rows),
      !promised && copies.some(({ kept }) => kept > 0) && h("p.note", t.notPromised),
      this.folderButton(open),
      install && button(t.install, install),
    ];
  }

  /** @param {(name: string) => void} open */
  folderButton(open) {
    const choose = fileButton(t.openFolder, { webkitdirectory: true }, (files) => {
      const name = this.#device.openFolder(files);
      this.#wrongFolder = !name;
      if (name) open(name);
    });
    return h("div.stack", choose, this.#wrongFolder && complaint(t.noDatabaseInFolder));
  }

  /**
   * @param {CopyReport} copy
   * @param {string} title
   */
  #row(copy, title) {
    const { version, name, state, whole, kept, checked, outdated } = copy;
    const device = this.#device;
    const idle = state === "idle";
    const done = kept === whole && checked && idle;
    const begun = !done && (kept > 0 || !idle);
    let status = formatBytes(whole);
    if (begun) status = t.keptSoFar(formatBytes(kept), status);
    else if (done && !outdated)
      status = (device.pageKept ? t.keptWhole : t.keptWithoutPage)(status);

    const asking = idle && kept > 0 && this.#removing === version;
    const remove = () => {
      this.#removing = undefined;
      device.order({ order: "remove", version });
    };
    const mayKeep = idle && !done && !outdated && isSecureContext;
    const actions = asking
      ? [button(t.keepCopy, () => (this.#removing = undefined)), button(t.confirmRemoval, remove)]
      : [
          !idle && button(t.pauseDownload, () => device.order({ order: "pause", version })),
          mayKeep && button(kept > 0 ? t.goOn : t.keepOffline, () => device.keep(version)),
          idle && kept > 0 && button(t.removeCopy, () => (this.#removing = version)),
        ];
    return h(
      "div.copy",
      { key: version, role: "group", "aria-label": outdated ? t.earlierCopy(name) : name },
      h("h3", outdated ? t.earlierCopy(title) : title),
      h("progress", { "aria-label": t.keepOffline, max: whole, value: kept, hidden: !begun }),
      h("p.note", state === "waiting" ? `${status} · ${t.downloadWaits}` : status),
      asking ? h("p", { role: "alert" }, t.reallyRemove(formatBytes(kept))) : copyProblem(copy),
      // With no gaps, so that the focus passes from one action to the next.
      h("div.buttons", actions.filter(Boolean)),
    );
  }
}

/**
 * What is wrong with a copy or its download, if anything.
 *
 * @param {CopyReport} copy
 */
export function copyProblem({ name, refusal, outdated, whole, kept }) {
  if (outdated) return complaint(t.copyOutdated(name));
  if (refusal?.code === "no_room") return complaint(t.noRoom(name, formatBytes(whole - kept)));
  if (refusal?.code === "no_store") return complaint(t.noStore);
  return refusal && problem(refusal, { heading: t.downloadFailed(name) });
}
