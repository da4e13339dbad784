// Databases on a web host.

/** @import {Index, Listing} from "./listing.js" */
import { HostError, MoulinError } from "./errors.js";
import { FileHost, isAbsence } from "./http.js";
import { listedSource, listingIn, manifestFile, offerOf, readJson } from "./listing.js";

/** @type {typeof import("./moulin.js").siteSources} */
export async function siteSources(site, { fetch } = {}) {
  const host = new FileHost(fetch);
  const folder = asFolder(site);
  /** @type {Index} */
  const { databases } = await readJson(host, new URL("site.json", folder), "moulin-site");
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
  /** @returns {Promise<Listing>} */
  const describe = async () =>
    (await listingIn(host, folder)) ?? {
      version: "",
      manifest: new TextDecoder().decode(await host.whole(new URL(manifestFile, folder))),
      files: {},
    };
  const listing = await describe();
  const source = listedSource(host, { name, folder: folder.href, listing });
  const checkVersion = async () => {
    const { version, manifest } = await describe().catch(() => listing);
    const isSame = version === listing.version && manifest === listing.manifest;
    if (!isSame) throw new HostError("replaced", folder);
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

/** @param {string | URL} address */
function asFolder(address) {
  const base = globalThis.location?.href;
  if (!URL.canParse(address, base)) throw new MoulinError({ error: `'${address}' is not a URL` });
  const url = new URL(address, base);
  return new URL(url.pathname.endsWith("/") ? "./" : `./${url.pathname.split("/").at(-1)}/`, url);
}
