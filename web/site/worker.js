// Answers the page of a site with the reader, from the host, the device's store or its disk.

/** @import {Source} from "../reader/moulin.js" */
/** @import {Order} from "../types.js" */
import { answerMessages, blobSource } from "../reader/index.js";
import { Catalog } from "./catalog.js";

const catalog = new Catalog(new URL("../../..", import.meta.url), (report) => postMessage(report));
/** @type {Map<string, Source>} */
const fromDisk = new Map();

const list = async (/** @type {string | null} */ name) => {
  const hosted = await catalog.sources(fromDisk.has(name ?? "") ? null : name);
  return [...hosted, ...fromDisk.values()];
};
answerMessages(self, list, { fetch: catalog.fetch });

addEventListener("message", (/** @type {MessageEvent<Order>} */ { data }) => {
  if (data.order === "open") {
    fromDisk.set(data.name, catalog.reporting(blobSource(data.name, data.files)));
  } else if (data.order === "refresh") {
    catalog.refresh();
  } else if (data.order === "recount") {
    for (const copy of catalog.copies.values()) copy.load();
  } else if (data.order) {
    catalog.copies.get(data.version)?.obey(data.order);
  }
});
catalog.progress();
