// Databases on the user's own disk.

import { MoulinError } from "./errors.js";

/**
 * @typedef {Pick<File, "name" | "size" | "lastModified">
 *   & {slice(start: number, end: number): Pick<Blob, "arrayBuffer">}} LocalFile
 */

/** @param {string} name */
export function isDatabaseFile(name) {
  return /^(manifest\.json|[\d-]+\.mdb)$/.test(name);
}

/**
 * @param {string} name
 * @param {Iterable<LocalFile>} folder
 * @param {string} [location]
 * @returns {import("./moulin.js").Source}
 */
export function localSource(name, folder, location = name) {
  const stored = [...folder].filter((file) => isDatabaseFile(file.name));
  if (stored.filter((file) => file.name === "manifest.json").length > 1) {
    const error = `${name}: this folder holds several databases; choose one of them`;
    throw new MoulinError({ error, fault: "no_database", code: "several_databases" });
  }
  const files = new Map(stored.map((file) => [file.name, file]));
  const bytes = stored.reduce((sum, { size }) => sum + size, 0);
  return {
    name,
    location,
    remote: false,
    version: `${bytes}-${Math.max(0, ...stored.map(({ lastModified }) => lastModified))}`,
    files,
    stat: async (file) => files.get(file)?.size ?? null,
    async read(file, offset, length) {
      try {
        const slice = files.get(file)?.slice(offset, offset + length);
        const found = await slice?.arrayBuffer();
        if (found?.byteLength !== length) throw new Error("it has changed");
        return new Uint8Array(found);
      } catch (cause) {
        const why = cause instanceof Error ? cause.message : cause;
        const error = `${location}/${file}: cannot read (${why}); open the folder again`;
        throw new MoulinError({ error, fault: "io", code: "file_changed" });
      }
    },
    forget: async () => {},
  };
}
