// Databases on the user's own disk.

/** @import {Source} from "./moulin.js" */
import { MoulinError } from "./errors.js";

/**
 * @typedef {object} LocalFile
 * @property {number} size
 * @property {number} changed In milliseconds.
 * @property {(offset: number, length: number) => Promise<Uint8Array>} read
 */

/** @type {typeof import("./moulin.js").blobSource} */
export function blobSource(name, files) {
  /** @type {Map<string, LocalFile>} */
  const found = new Map();
  for (const file of files) {
    if (file.name === "manifest.json" && found.has(file.name)) {
      const error = `${name}: this folder holds several databases; choose one of them`;
      throw new MoulinError({ error, fault: "no_database", code: "several_databases" });
    }
    found.set(file.name, {
      size: file.size,
      changed: file.lastModified,
      read: async (offset, length) =>
        new Uint8Array(await file.slice(offset, offset + length).arrayBuffer()),
    });
  }
  return localSource(name, name, found);
}

/** @param {string} name */
export function isDatabaseFile(name) {
  return /^(manifest\.json|[\d-]+\.mdb)$/.test(name);
}

/**
 * @param {string} name
 * @param {string} location
 * @param {Map<string, LocalFile>} stored The folder's files.
 * @returns {Source}
 */
export function localSource(name, location, stored) {
  const whole = new Map([...stored].filter(([file]) => isDatabaseFile(file)));
  const entries = [...whole.values()];
  const bytes = entries.reduce((sum, { size }) => sum + size, 0);
  return {
    name,
    location,
    remote: false,
    version: `${bytes}-${Math.max(0, ...entries.map(({ changed }) => changed))}`,
    files: new Map([...whole].map(([file, { size }]) => [file, { size }])),
    stat: async (file) => whole.get(file)?.size ?? null,
    async read(file, offset, length) {
      try {
        const found = await whole.get(file)?.read(offset, length);
        if (found?.length !== length) throw new Error("it has changed");
        return found;
      } catch (cause) {
        const why = cause instanceof Error ? cause.message : cause;
        const error = `${location}/${file}: cannot read (${why}); open the folder again`;
        throw new MoulinError({ error, fault: "io", code: "file_changed" });
      }
    },
    forget: async () => {},
  };
}
