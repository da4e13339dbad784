// The copies that visitors kept with moulin 1.0. Their parts stay where they are in the store.

/** @import {Listing} from "../reader/listing.js" */
/** @import {Store} from "./store.js" */

/**
 * Gives each such copy a record, once.
 *
 * @param {Store} store
 * @param {URL} site
 */
export async function recordFirstCopies(store, site) {
  const index = new URL("site.json", site).href;
  const { databases = [] } = (await store.listings.get(index)) ?? {};
  for (const { name, listing: path, url } of databases) {
    const listing = await store.listings.get(new URL(path, site).href);
    if (!listing) continue;
    const key = [name, listing.version];
    const wanted = Boolean(await store.downloads.get(key));
    if (!wanted && (await store.parts.keys(key)).length === 0) continue;
    const offer = { name, folder: new URL(url, site).href, listing };
    await store.listings.put(["copy", listing.version], { key, offer, wanted, unchecked: true });
  }
  await store.listings.put(index, undefined);
}

/**
 * Whether a listing of moulin 1.0 has the same files as a later one, in parts of the same size.
 *
 * @param {Listing} first
 * @param {Listing} later
 */
export function isFirstFormOf(first, later) {
  const outline = (/** @type {Listing} */ { manifest, files }) =>
    JSON.stringify([manifest, Object.entries(files).map(([file, { size }]) => [file, size])]);
  return !first.piece_size && later.piece_size === 1 << 16 && outline(first) === outline(later);
}
