// The index and the listings that `moulin site` writes (docs/site.md), and reads by a listing.

/** @import {FileHost} from "./http.js" */
/** @import {Source} from "./moulin.js" */
import { HostError } from "./errors.js";
import { isAbsence } from "./http.js";
import { Pieces } from "./pieces.js";

export const manifestFile = "manifest.json";
export const piecesInPart = 16;

/**
 * @typedef {object} Listing
 * @property {string} version Empty for a plain folder, whose files are found by asking for them.
 * @property {string} manifest
 * @property {Record<string, {size: number, head: number, parts?: string[]}>} files
 * @property {number} [piece_size]
 * @property {number | null} [part_size] Instead of pieces, moulin 1.0 split files at this size.
 */

/** @typedef {{name: string, listing: string, url?: string}} Entry A database in the index. */
/** @typedef {{page: string, databases: Entry[]}} Index */

/**
 * @typedef {object} Offer A database of a site.
 * @property {string} name
 * @property {string} folder The address of its files.
 * @property {Listing} listing
 * @property {boolean} [elsewhere] Whether its owner put the files there, in whatever form.
 */

/**
 * An index or a listing. One that is named by its contents is checked against that name.
 *
 * @param {FileHost} host
 * @param {URL} url
 * @param {"moulin-site" | "moulin-files"} kind
 * @param {RequestInit} [options]
 */
export async function readJson(host, url, kind, options = undefined) {
  const bytes = await host.whole(url, options);
  const hash = /\/([\da-f]{12})\.json$/.exec(url.pathname)?.[1];
  try {
    const found = JSON.parse(new TextDecoder().decode(bytes));
    // moulin 1.0 called it the format.
    if ((found.kind ?? found.format) === kind && (await fitsName(bytes, hash ?? ""))) return found;
  } catch {
    // It is no JSON.
  }
  throw new HostError("error_page", url, 200);
}

/**
 * @param {FileHost} host
 * @param {URL} site
 * @param {Entry} entry
 * @returns {Promise<Offer>}
 */
export async function offerOf(host, site, { name, listing: path, url }) {
  const address = new URL(path, site);
  const listing = await readJson(host, address, "moulin-files", { cache: "no-store" });
  const folder = url ? new URL(url, site) : new URL(".", address);
  return { name, folder: folder.href, listing, elsewhere: Boolean(url && listing.piece_size) };
}

/**
 * The listing of a folder, if `moulin site` wrote that.
 *
 * @param {FileHost} host
 * @param {URL} folder
 * @param {AbortSignal} [signal]
 * @returns {Promise<Listing | undefined>}
 */
export async function listingIn(host, folder, signal = undefined) {
  const url = new URL("files.json", folder);
  try {
    return await readJson(host, url, "moulin-files", { cache: "no-cache", signal });
  } catch (error) {
    if (!isAbsence(error)) throw error;
  }
}

/**
 * False if these are not the bytes that have this name. A page that came without HTTPS cannot tell.
 *
 * @param {BufferSource} bytes
 * @param {string} name The first hex digits of a SHA-256.
 */
export async function fitsName(bytes, name) {
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.startsWith(name);
}

/**
 * @param {FileHost} host
 * @param {Offer} offer
 * @returns {Source}
 */
export function listedSource(host, { name, folder, listing, elsewhere }) {
  const manifest = new TextEncoder().encode(listing.manifest);
  /** @type {Map<string, {size: number, head?: number}>} */
  const files = new Map(Object.entries(listing.files));
  files.set(manifestFile, { size: manifest.length });
  const pieces = new Pieces(host);
  /** @type {Partial<Listing> | undefined} How the files elsewhere are cut, once a read has shown it. */
  let knownForm = elsewhere ? undefined : listing;

  /** @type {Source["stat"]} */
  const stat = async (file, signal) => {
    if (listing.version || files.has(file)) return files.get(file)?.size ?? null;
    const size = await host.size(new URL(file, folder), signal);
    if (size !== null) files.set(file, { size });
    return size;
  };

  /** @type {Source["read"]} */
  const read = async (file, offset, length, signal) => {
    if (file === manifestFile) return manifest.slice(offset, offset + length);
    const form = knownForm ?? (await listingIn(host, new URL(folder), signal)) ?? {};
    const size = await stat(file, signal);
    if (!size) throw new HostError("error_page", new URL(file, folder));
    const unit = form.piece_size ?? form.part_size ?? size;
    const address = (/** @type {number} */ number) => {
      const part = listing.files[file]?.parts?.[Math.floor(number / piecesInPart)];
      if (form.piece_size) return `${part}/${unit >> 10}-${number % piecesInPart}.bin`;
      const ending = size > unit ? `.${String(number).padStart(3, "0")}` : "";
      // The query keeps a cache on the way from mixing two versions.
      return file + ending + (listing.version && `?v=${listing.version}`);
    };
    const bytes = new Uint8Array(length);
    const reads = cut(offset, length, unit).map(async ({ number, ...range }) => {
      const whole = Math.min(unit, size - number * unit);
      const span = { ...range, url: new URL(address(number), folder), whole, signal };
      const found = await (form.piece_size ? pieces.read(span) : host.range(span));
      bytes.set(found, number * unit + range.offset - offset);
    });
    await Promise.all(reads);
    knownForm = form;
    return bytes;
  };

  return {
    name,
    location: folder,
    remote: true,
    lacksRanges: () => pieces.getsRanges === false,
    version: listing.version || null,
    files: listing.version ? files : null,
    stat,
    read,
    forget: async () => pieces.forget(),
  };
}

/**
 * A range of a file that is cut into units, as a range of each unit that it touches.
 *
 * @param {number} start
 * @param {number} length
 * @param {number} unit
 */
export function cut(start, length, unit) {
  const ranges = [];
  for (let at = start; at < start + length; at += unit - (at % unit)) {
    const [number, offset] = [Math.floor(at / unit), at % unit];
    ranges.push({ number, offset, length: Math.min(start + length - at, unit - offset) });
  }
  return ranges;
}
