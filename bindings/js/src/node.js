// The package in Node, where `open` takes a folder too.

/** @import {LocalFile} from "./local_source.js" */
import fs from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { openDatabase } from "./database.js";
import { MoulinError } from "./errors.js";
import { isDatabaseFile, localSource } from "./local_source.js";
import { moduleUrl } from "./module_bytes.js";
import { Reader } from "./reader.js";
import { urlSource } from "./url_source.js";

export * from "./index.js";

/** @type {typeof import("./moulin.js").open} */
export async function open(place, options = {}) {
  const reader = new Reader(async () => new Uint8Array(await fs.readFile(moduleUrl)));
  if (typeof place !== "string" && !(place instanceof URL)) return openDatabase(reader, place);
  if (/^https?:\/\//i.test(`${place}`)) return openDatabase(reader, urlSource(place, options));
  const folder = `${place}`.startsWith("file:") ? fileURLToPath(place) : `${place}`;
  return openDatabase(reader, folderSource(path.resolve(folder)));
}

/** @param {string} folder */
async function folderSource(folder) {
  /** @type {Map<string, LocalFile>} */
  const files = new Map();
  try {
    for (const name of (await fs.readdir(folder)).filter(isDatabaseFile)) {
      const file = path.join(folder, name);
      const { size, mtimeMs: changed } = await fs.stat(file);
      files.set(name, { size, changed, read: (...range) => readRange(file, ...range) });
    }
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    const fault = code === "ENOENT" || code === "ENOTDIR" ? "no_database" : "io";
    throw new MoulinError({ error: `${folder}: cannot open the database (${message})`, fault });
  }
  return localSource(path.basename(folder), folder, files);
}

/**
 * It keeps no descriptor, since a game can have more sectors than a process may have open files.
 *
 * @param {string} file
 * @param {number} offset
 * @param {number} length
 */
async function readRange(file, offset, length) {
  const handle = await fs.open(file);
  try {
    const { buffer, bytesRead } = await handle.read(new Uint8Array(length), 0, length, offset);
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}
