// Databases on a web host.

/** @import {Source} from "./moulin.js" */
import { HostError, MoulinError } from "./errors.js";
import { FileHost, isAbsence } from "./http.js";
import { listedSource, listingIn, manifestFile, offerOf, readIndex } from "./listing.js";

/** @type {typeof import("./moulin.js").siteSources} */
export async function siteSources(site, { fetch } = {}) {
  const host = new FileHost(fetch);
  const folder = asFolder(site);
  const { databases } = await readIndex(host, new URL("site.json", folder));
  const offers = await Promise.allSettled(databases.map((entry) => offerOf(host, folder, entry)));
  const found = offers.filter((offer) => offer.status === "fulfilled");
  if (found.length === 0 && offers[0]?.status === "rejected") throw offers[0].reason;
  return found.map(({ value }) => listedSource(host, value));
}

/** @type {typeof import("./moulin.js").urlSource} */
export async function urlSource(url, { fetch } = {}) {
  const host = new FileHost(fetch);
  const folder = asFolder(url);
  const name = folder.pathname.split("/").at(-2) || folder.host;
  const listing = await listingIn(host, folder);
  if (!listing) return plainSource(host, name, folder);
  const source = listedSource(host, { name, folder: folder.href, listing });
  const checkVersion = async () => {
    const now = await listingIn(host, folder).catch(() => undefined);
    if (now && now.version !== listing.version) throw new HostError("replaced", folder);
  };
  return {
    ...source,
    read: (...range) =>
      source.read(...range).catch(async (error) => {
        if (isAbsence(error)) await checkVersion();
        throw error;
      }),
    forget: (file) => source.forget(file).then(checkVersion),
  };
}

/**
 * A database's folder, uploaded as it is.
 *
 * @param {FileHost} host
 * @param {string} name
 * @param {URL} folder
 * @returns {Promise<Source>}
 */
async function plainSource(host, name, folder) {
  const manifest = await host.whole(new URL(manifestFile, folder));
  /** @type {Map<string, number | null>} */
  const sizes = new Map([[manifestFile, manifest.length]]);
  return {
    name,
    location: folder.href,
    remote: true,
    version: null,
    files: null,
    async stat(file, signal) {
      if (!sizes.has(file)) sizes.set(file, await host.size(new URL(file, folder), signal));
      return sizes.get(file) ?? null;
    },
    async read(file, offset, length, signal) {
      if (file === manifestFile) return manifest.slice(offset, offset + length);
      const whole = sizes.get(file) ?? undefined;
      return host.range(new URL(file, folder), { offset, length, whole }, signal);
    },
    async forget() {
      const now = await host.whole(new URL(manifestFile, folder)).catch(() => manifest);
      if (now.join() !== manifest.join()) throw new HostError("replaced", folder);
    },
  };
}

/** @param {string | URL} address */
function asFolder(address) {
  const base = globalThis.location?.href;
  if (!URL.canParse(address, base)) throw new MoulinError({ error: `'${address}' is not a URL` });
  const url = new URL(address, base);
  return new URL(url.pathname.endsWith("/") ? "./" : `./${url.pathname.split("/").at(-1)}/`, url);
}
