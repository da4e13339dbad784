// Answers the page of a site with the reader, from the host, the device's store or its disk.

/** @import {Source} from "../reader/index.js" */
/** @import {Order, Report} from "../types.js" */
import { FileHost } from "../reader/http.js";
import { answerMessages, blobSource } from "../reader/index.js";
import { Catalog } from "./catalog.js";
import { fetchUntilSilence } from "./silence.js";
import { Store } from "./store.js";

/** How many bytes of what lookups have fetched are kept. */
const rangeLimit = 64e6;

/** @param {Report} report */
const tell = (report) => postMessage(report);
/** So that the page does not give up on a long request that is going well. */
const progress = () => tell({ report: "progress" });

const site = new URL("../../..", import.meta.url);
const store = new Store(`moulin ${site.pathname}`, rangeLimit);
const lookups = fetchUntilSilence(progress);
const hosts = {
  index: new FileHost(fetchUntilSilence(progress)),
  lookups: new FileHost(lookups),
  downloads: new FileHost(fetchUntilSilence()),
};
/** @type {Catalog} */
const catalog = new Catalog(site, store, hosts, () => tell(catalog.report));
/** @type {Map<string, Source>} */
const fromDisk = new Map();
/** @type {WeakSet<Source>} */
const reporting = new WeakSet();

/** @param {Source} source Reads from the device count as progress too. */
function reportReads(source) {
  if (reporting.has(source)) return source;
  reporting.add(source);
  const { read } = source;
  source.read = (...range) => read(...range).then((bytes) => (progress(), bytes));
  return source;
}

const list = async (/** @type {string | null} */ name) => {
  const hosted = await catalog.sources(fromDisk.has(name ?? "") ? null : name);
  return [...hosted, ...fromDisk.values()].map(reportReads);
};
answerMessages(self, list, { fetch: lookups });

addEventListener("message", (/** @type {MessageEvent<Order>} */ { data }) => {
  if (data.order === "open") {
    fromDisk.set(data.name, blobSource(data.name, data.files));
  } else if (data.order === "refresh") {
    catalog.refresh();
  } else if (data.order === "recount") {
    for (const { copy } of catalog.downloads.values()) copy.load();
  } else if (data.order) {
    catalog.downloads.get(data.version)?.[data.order]();
  }
});
progress();
