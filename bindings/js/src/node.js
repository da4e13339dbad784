// The package in Node, where `open` takes a folder too.

/** @import * as moulin from "./moulin.js" */
import { createReadStream } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { arrayBuffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { open as openSource } from "./database.js";
import { MoulinError } from "./errors.js";
import { isDatabaseFile, localSource } from "./local_source.js";
import { moduleUrl } from "./module_bytes.js";

export * from "./index.js";

/** @type {typeof moulin.open} */
export async function open(place, { fetch: fetchUrl = fetch } = {}) {
  /** @type {moulin.Fetch} Node's own reads no file. */
  const fetchOrRead = async (url, options) =>
    url === moduleUrl ? new Response(await fs.readFile(url)) : fetchUrl(url, options);
  if ((typeof place === "string" || place instanceof URL) && !/^https?:\/\//i.test(`${place}`)) {
    const folder = `${place}`.startsWith("file:") ? fileURLToPath(place) : `${place}`;
    place = await folderSource(path.resolve(folder));
  }
  return openSource(place, { fetch: fetchOrRead });
}

/** @param {string} folder */
async function folderSource(folder) {
  try {
    const names = (await fs.readdir(folder)).filter(isDatabaseFile);
    const files = await Promise.all(names.map((name) => fileAt(path.join(folder, name))));
    return localSource(path.basename(folder), files, folder);
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    const fault = code === "ENOENT" || code === "ENOTDIR" ? "no_database" : "io";
    throw new MoulinError({ error: `${folder}: cannot open the database (${message})`, fault });
  }
}

/**
 * It keeps no descriptor, since a game can have more sectors than a process may have open files.
 *
 * @param {string} file
 * @returns {Promise<import("./local_source.js").LocalFile>}
 */
async function fileAt(file) {
  const { size, mtimeMs } = await fs.stat(file);
  return {
    name: path.basename(file),
    size,
    lastModified: mtimeMs,
    slice: (start, end) => ({
      arrayBuffer: () => arrayBuffer(createReadStream(file, { start, end: end - 1 })),
    }),
  };
}
