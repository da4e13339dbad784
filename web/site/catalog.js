/** @import {Source} from "../reader/moulin.js" */
/** @import {Entry, Index, Offer} from "../reader/listing.js" */
/** @import {Report} from "../types.js" */
/** @import {CopyRecord} from "./copy.js" */
import { FileHost } from "../reader/http.js";
import { ConnectionError } from "../reader/index.js";
import { listedSource, offerOf, readJson } from "../reader/listing.js";
import { DownloadingCopy } from "./download.js";
import { isFirstFormOf, recordFirstCopies } from "./first_copies.js";
import { fetchUntilSilence } from "./silence.js";
import { Store } from "./store.js";

/** In milliseconds: how long a visit waits for a newer index, and a failed one for its next try. */
const [firstWait, retryDelay] = [1000, 10_000];
/** How many bytes of what lookups have fetched are kept. */
const rangeLimit = 64e6;

/**
 * The databases that the site offers, and the device's copies of those and of earlier ones. Only
 * the visitor's order removes a copy.
 */
export class Catalog {
  #site;
  #tell;
  /** So that the page does not give up on a long request that is going well. */
  progress = () => this.#tell({ report: "progress" });
  /** For lookups. The index and the downloads each have a time-out of their own. */
  fetch = fetchUntilSilence(this.progress);
  #lookupHost = new FileHost(this.fetch);
  #indexHost = new FileHost(fetchUntilSilence(this.progress));
  #downloadHost = new FileHost(fetchUntilSilence());
  /** @type {(Offer & {entry: string})[]} Each with its entry in the index, as JSON. */
  #offers = [];
  /** @type {Map<string, DownloadingCopy>} By the version of the database. */
  copies = new Map();
  /** @type {WeakMap<Offer, Source>} */
  #sources = new WeakMap();
  /** @type {Map<string | null, unknown>} Why a database's listing did not come, or the index. */
  #failures = new Map();
  /** @type {string | undefined} The page's folder, if the last request for the index brought it. */
  #page;
  /** @type {Promise<void> | undefined} */
  #refreshing;
  #timer = 0;
  #opened;
  #ready;

  /**
   * @param {URL} site
   * @param {(report: Report) => void} tell
   */
  constructor(site, tell) {
    this.#site = site;
    this.#tell = tell;
    /** If it fails, everything comes from the host. */
    this.store = new Store(`moulin ${site.pathname}`, rangeLimit);
    this.#opened = this.#load().catch(() => {});
    this.#ready = Promise.race([this.refresh(), new Promise((end) => setTimeout(end, firstWait))]);
  }

  /**
   * What can be opened. Rejects if the database that is asked for may only have failed to arrive.
   *
   * @param {string | null} name
   */
  async sources(name) {
    await Promise.all([this.#opened, this.#ready]);
    const isThere = () => this.#usable.some((offer) => offer.name === (name ?? offer.name));
    if (!isThere()) await this.refresh();
    if (!isThere() && this.#failures.has(name)) throw this.#failures.get(name);
    if (this.#usable.length === 0) throw [...this.#failures.values()][0];
    return this.#usable.map((offer) => {
      const source =
        this.#sources.get(offer) ??
        this.reporting(this.#copyOf(offer).over(listedSource(this.#lookupHost, offer)));
      this.#sources.set(offer, source);
      return source;
    });
  }

  /** @param {Source} source Each read that succeeds then counts as progress, even from the device. */
  reporting(source) {
    const { read } = source;
    source.read = async (...range) => {
      const bytes = await read(...range);
      this.progress();
      return bytes;
    };
    return source;
  }

  /** Reads the index again. */
  refresh() {
    return (this.#refreshing ??= this.#opened
      .then(() => this.#readIndex())
      .finally(() => (this.#refreshing = undefined)));
  }

  /** Whether the last request for the index brought it. */
  get isReached() {
    return this.#page !== undefined;
  }

  /** Tells the page how things stand. */
  announce() {
    const copies = [...this.copies.values()].flatMap(({ version, sizes, record, status }) => {
      const offer = this.#offerOf(version);
      const outdated = !offer && this.#offers.length > 0;
      const { name } = offer ?? record.offer;
      const checked = !record.unchecked && Boolean(record.offer.listing.piece_size);
      const report = { version, name, ...sizes, ...status, outdated, checked };
      return offer || sizes.kept > 0 ? [report] : [];
    });
    const usable = this.#usable.map(({ name, listing }) => `${name}/${listing.version}`).join();
    this.#tell({ report: "site", page: this.#page, usable, copies });
  }

  /** An earlier copy that is whole keeps its name, unless the host has something newer for that. */
  get #usable() {
    const earlier = [...this.copies.values()]
      .filter((copy) => copy.isWhole && !this.#offerOf(copy.version))
      .map((copy) => copy.record.offer);
    const standIn = (/** @type {Offer} */ offer) =>
      !this.isReached &&
      !this.#copyOf(offer).isWhole &&
      earlier.find(({ name }) => name === offer.name);
    const all = [...this.#offers.map((offer) => standIn(offer) || offer), ...earlier];
    // With no network, the page opens first what it can read.
    const rank = (/** @type {Offer} */ offer) =>
      Number(this.#failures.has(null) && !this.#copyOf(offer).isWhole);
    return all
      .filter((offer) => offer === all.find(({ name }) => name === offer.name))
      .sort((a, b) => rank(a) - rank(b));
  }

  /** @param {string} version */
  #offerOf(version) {
    return this.#offers.find(({ listing }) => listing.version === version);
  }

  /** @param {Offer} offer */
  #copyOf({ listing }) {
    return /** @type {DownloadingCopy} */ (this.copies.get(listing.version));
  }

  async #load() {
    await recordFirstCopies(this.store, this.#site).catch(() => {});
    for (const record of await this.store.listings.values(["copy"])) await this.#add(record);
    await this.#setOffers((await this.store.listings.get("offers")) ?? []);
  }

  async #readIndex() {
    const host = this.#indexHost;
    const failures = new Map();
    // The query passes the caches on the way.
    const url = new URL(`site.json?${Date.now()}`, this.#site);
    /** @type {Index | undefined} */
    const index = await readJson(host, url, "moulin-site").catch(
      (error) => void failures.set(null, error),
    );
    const find = async (/** @type {Entry} */ database) => {
      const entry = JSON.stringify(database);
      const known = this.#offers.find((offer) => offer.entry === entry);
      try {
        return [known ?? { ...(await offerOf(host, this.#site, database)), entry }];
      } catch (error) {
        failures.set(database.name, error);
        return this.#offers.filter(({ name }) => name === database.name);
      }
    };
    // An index with no page is that of moulin 1.0, from a cache.
    if (index && !index.page) failures.set(null, new ConnectionError("the index is out of date"));
    const offers = index?.page ? (await Promise.all(index.databases.map(find))).flat() : [];
    const entries = (/** @type {typeof offers} */ all) => all.map(({ entry }) => entry).join();
    if (offers.length > 0 && entries(offers) !== entries(this.#offers)) {
      await this.#setOffers(offers);
      await this.store.listings.put("offers", offers).catch(() => {});
    }
    [this.#page, this.#failures] = [index?.page, failures];
    clearTimeout(this.#timer);
    if (failures.size > 0) this.#timer = setTimeout(() => this.refresh(), retryDelay);
    this.announce();
  }

  /** @param {(Offer & {entry: string})[]} offers */
  async #setOffers(offers) {
    for (const offer of offers) {
      if (this.copies.has(offer.listing.version)) continue;
      const first = [...this.copies.values()].find((copy) =>
        isFirstFormOf(copy.record.offer.listing, offer.listing),
      );
      const copy = await this.#add({ key: ["", offer.listing.version], ...first?.record, offer });
      if (!first) continue;
      this.copies.delete(first.version);
      await copy
        .save({ wanted: first.record.wanted || first.isWhole, unchecked: true })
        .then(() => this.store.listings.delete(["copy", first.version]))
        .catch(() => {});
    }
    this.#offers = offers;
    for (const copy of this.copies.values()) {
      const offer = this.#offerOf(copy.version);
      copy.source = offer && listedSource(this.#downloadHost, offer);
      if (!offer) continue;
      copy.record.offer = offer;
      if (copy.sizes.kept > 0) await copy.save({}).catch(() => {});
      if (copy.record.wanted && copy.status.state === "idle" && isSecureContext) copy.obey("keep");
    }
  }

  /** @param {CopyRecord} record */
  async #add(record) {
    const copy = new DownloadingCopy(record, this);
    await copy.load();
    this.copies.set(copy.version, copy);
    return copy;
  }
}
