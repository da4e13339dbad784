/** @import {Source} from "../reader/moulin.js" */
/** @import {Offer} from "../reader/listing.js" */
/** @import {Catalog} from "./catalog.js" */
/** @import {CopyKey, PartKey, RangeKey} from "./store.js" */
import { cut, fitsName, piecesInPart } from "../reader/listing.js";

/**
 * @typedef {object} CopyRecord What the store knows of a copy, beside its parts.
 * @property {CopyKey} key
 * @property {Offer} offer The database, as the site last offered it.
 * @property {boolean} [wanted] Whether its download is to go on at the next visit.
 * @property {boolean} [unchecked] Whether it has parts that moulin 1.0 kept, with no checksum.
 */

/** @typedef {{key: PartKey, file: string, offset: number, length: number, name: string}} Part */

/** What the device has of one version of a database: whole parts, and what lookups have fetched. */
export class Copy {
  #store;
  /** @type {Part[]} */
  #parts;
  /** @type {Set<string>} The keys of the parts in the store. */
  #kept = new Set();

  /**
   * @param {CopyRecord} record
   * @param {Catalog} catalog
   */
  constructor(record, catalog) {
    const { version, files, piece_size: pieceSize = 1 << 16 } = record.offer.listing;
    this.record = record;
    this.catalog = catalog;
    this.version = version;
    this.pieceSize = pieceSize;
    this.#store = catalog.store;
    const partSize = piecesInPart * pieceSize;
    this.#parts = Object.entries(files).flatMap(([file, { size, parts }]) =>
      cut(0, size, partSize).map(({ number, length }) => {
        const name = parts?.[number] ?? "";
        return {
          key: [...record.key, file, number],
          file,
          offset: number * partSize,
          length,
          name,
        };
      }),
    );
  }

  /** Finds out which parts the store has. Another tab may change that, and so may the browser. */
  async load() {
    const keys = await this.#store.parts.keys(this.record.key).catch(() => []);
    this.#kept = new Set(keys.map(String));
    this.catalog.announce();
  }

  /** @param {Partial<CopyRecord>} changes */
  save(changes) {
    return this.#store.listings.put(["copy", this.version], Object.assign(this.record, changes));
  }

  get isWhole() {
    return this.#kept.size === this.#parts.length;
  }

  get missing() {
    return this.#parts.filter(({ key }) => !this.#kept.has(`${key}`));
  }

  /** In bytes. */
  get sizes() {
    const sum = (/** @type {Part[]} */ parts) => parts.reduce((all, { length }) => all + length, 0);
    return { whole: sum(this.#parts), kept: sum(this.#parts) - sum(this.missing) };
  }

  /**
   * A source that reads from the device where it can. The reader checks bytes from either alike.
   *
   * @param {Source} host
   * @returns {Source}
   */
  over(host) {
    /** @type {Source["read"]} */
    const read = async (file, offset, length, signal) => {
      if (file === "manifest.json") return host.read(file, offset, length, signal);
      /** @type {RangeKey} */
      const key = [...this.record.key, file, offset, length];
      const kept = (await this.#readParts(key)) ?? (await this.#store.range(key));
      if (kept) return kept;
      const bytes = await host.read(file, offset, length, signal);
      this.#store.addRange(key, bytes);
      return bytes;
    };
    const forget = async (/** @type {string} */ file) => {
      const ranges = this.#store.deleteRanges([...this.record.key, file]);
      await Promise.allSettled([ranges, this.dropSpoilt(file), host.forget(file)]);
    };
    // Until the database is kept whole, searches stay within a budget.
    return Object.defineProperty({ ...host, read, forget }, "remote", { get: () => !this.isWhole });
  }

  /**
   * Stores a part if it passes its checksum, and returns whether it did.
   *
   * @param {Part} part
   * @param {Blob} blob A slice of it can be read without the rest.
   */
  async add({ key, name }, blob) {
    const bytes = await blob.arrayBuffer();
    if (!(await fitsName(bytes, name))) return false;
    // In a private window, WebKit stores no Blob.
    await this.#store.parts.put(key, blob).catch(() => this.#store.parts.put(key, bytes));
    this.#kept.add(`${key}`);
    this.catalog.announce();
    return true;
  }

  /**
   * Deletes the parts that fail their checksums.
   *
   * @param {string} [file] By default, those of every file.
   * @param {AbortSignal} [signal]
   */
  async dropSpoilt(file = undefined, signal = undefined) {
    for (const { key, name } of this.#parts.filter((each) => each.file === (file ?? each.file))) {
      signal?.throwIfAborted();
      const blob = await this.#store.parts.get(key);
      const bytes = blob && (await new Blob([blob]).arrayBuffer());
      if (bytes && !(await fitsName(bytes, name))) await this.#store.parts.delete(key);
    }
    await this.load();
  }

  async remove() {
    const { key } = this.record;
    await Promise.all([this.#store.deleteRanges(key), this.#store.parts.delete(key)]);
    Object.assign(this.record, { wanted: false, unchecked: false });
    await this.#store.listings.delete(["copy", this.version]);
    await this.load();
  }

  /** @param {RangeKey} range */
  async #readParts([, , file, offset, length]) {
    const ranges = cut(offset, length, piecesInPart * this.pieceSize);
    const keys = ranges.map(({ number }) => [...this.record.key, file, number]);
    if (!keys.every((key) => this.#kept.has(`${key}`))) return undefined;
    try {
      const blobs = await Promise.all(keys.map(this.#store.parts.get));
      const slice = new Blob(blobs).slice(ranges[0].offset, ranges[0].offset + length);
      if (blobs.every(Boolean)) return new Uint8Array(await slice.arrayBuffer());
    } catch {
      // As if the parts were gone.
    }
    await this.load();
    return undefined;
  }
}
