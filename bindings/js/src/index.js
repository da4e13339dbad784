// The package in a browser or a worker. moulin.d.ts describes it.

import { openDatabase } from "./database.js";
import { moduleBytes } from "./module_bytes.js";
import { Reader } from "./reader.js";
import { urlSource } from "./url_source.js";

export { connect } from "./connect.js";
export { ConnectionError, HostError, MoulinError } from "./errors.js";
export { blobSource } from "./local_source.js";
export { answerMessages } from "./messages.js";
export { siteSources, urlSource } from "./url_source.js";

/** @type {typeof import("./moulin.js").open} */
export async function open(place, options = {}) {
  const isUrl = typeof place === "string" || place instanceof URL;
  const reader = new Reader(() => moduleBytes(options.fetch));
  return openDatabase(reader, isUrl ? urlSource(place, options) : place);
}
