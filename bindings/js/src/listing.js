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
 * @property {string} version
 * @property {string} manifest
 * @property {Record<string, {size: number, head: number, parts?: string[]}>} files
 * @property {number} [piece_size]
 * @property {number | null} [part_size] Instead of pieces, moulin 1.0 split files at this size.
 */

/** @typedef {{name: string, listing: string, url?: string}} Entry A database in the index. */

/**
 * @typedef {object} Offer A database of a site.
 * @property {string} name
 * @property {string} folder The address of its files.
 * @property {Listing} listing
 * @property {boolean} [elsewhere] Whether its owner put the files there, in whatever form.
 */

/**
 * @param {FileHost} host
 * @param {URL} url
 * @returns {Promise<{page: string, databases: Entry[]}>}
 */
export async function readIndex(host, url) {
  return parse(await host.whole(url), url, "moulin-site");
}

/**
 * @param {FileHost} host
 * @param {URL} site
 * @param {Entry} entry
 * @returns {Promise<Offer>}
 */
export async function offerOf(host, site, { name, listing: path, url }) {
  const address = new URL(path, site);
  const bytes = await host.whole(address, { cache: "no-store" });
  const listing = parse(bytes, address, "moulin-files");
  const spoilt = listing.piece_size && !(await fitsName(bytes, path.slice(-17, -5)));
  if (spoilt) throw new HostError("error_page", address);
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
    return parse(await host.whole(url, { cache: "no-cache", signal }), url, "moulin-files");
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

  /** @type {Source["read"]} */
  const read = async (file, offset, length, signal) => {
    if (file === manifestFile) return manifest.slice(offset, offset + length);
    const form = knownForm ?? (await listingIn(host, new URL(folder), signal)) ?? {};
    const { size, parts = [] } = listing.files[file];
    const unit = form.piece_size ?? form.part_size ?? size;
    const bytes = await readAcross(offset, length, unit, (number, offset, length) => {
      const span = { offset, length, whole: Math.min(unit, size - number * unit) };
      if (form.piece_size) {
        const part = parts[Math.floor(number / piecesInPart)];
        const piece = `${part}/${unit >> 10}-${number % piecesInPart}.bin`;
        return pieces.read(new URL(piece, folder), span, signal);
      }
      const ending = size > unit ? `.${String(number).padStart(3, "0")}` : "";
      // The query keeps a cache on the way from mixing two versions.
      return host.range(new URL(`${file}${ending}?v=${listing.version}`, folder), span, signal);
    });
    knownForm = form;
    return bytes;
  };

  return {
    name,
    location: folder,
    remote: true,
    lacksRanges: () => pieces.getsRanges === false,
    version: listing.version,
    files,
    stat: async (file) => files.get(file)?.size ?? null,
    read,
    forget: async () => pieces.forget(),
  };
}

/**
 * Reads a range of a file that is cut into units.
 *
 * @param {number} offset
 * @param {number} length
 * @param {number} unit The size of each but the last.
 * @param {(number: number, offset: number, length: number) => Promise<Uint8Array>} readUnit
 */
async function readAcross(offset, length, unit, readUnit) {
  const bytes = new Uint8Array(length);
  const reads = [];
  for (let done = 0; done < length;) {
    const [place, within] = [done, (offset + done) % unit];
    const count = Math.min(length - done, unit - within);
    const number = Math.floor((offset + done) / unit);
    reads.push(readUnit(number, within, count).then((found) => bytes.set(found, place)));
    done += count;
  }
  await Promise.all(reads);
  return bytes;
}

/**
 * @param {Uint8Array} bytes
 * @param {URL} url
 * @param {string} kind
 */
function parse(bytes, url, kind) {
  try {
    const found = JSON.parse(new TextDecoder().decode(bytes));
    // moulin 1.0 called it the format.
    if ((found.kind ?? found.format) === kind) return found;
  } catch {
    // It is no JSON.
  }
  throw new HostError("error_page", url, 200);
}
