// What a site keeps on the device, in IndexedDB. A call may reject if the browser forbids that.

/** @typedef {[string, string]} CopyKey */
/** @typedef {[...CopyKey, file: string, number: number]} PartKey */
/** @typedef {[...CopyKey, file: string, offset: number, length: number]} RangeKey */
/** @typedef {(string | number)[]} Prefix It stands for all the keys that begin so. */

/** Ranges are written together after this many milliseconds, since a write holds up the reads. */
const writingDelay = 300;

export class Store {
  #ranges;
  #rangeLimit;
  /** @type {{key: RangeKey, bytes: Uint8Array}[]} */
  #unwritten = [];

  /**
   * @param {string} name
   * @param {number} rangeLimit How many bytes of ranges to keep.
   */
  constructor(name, rangeLimit) {
    const database = open(name);
    /** The databases that the site last offered, and the record of each copy. */
    this.listings = table(database, "listings");
    /** The parts of each copy. */
    this.parts = table(database, "parts");
    /** Those that moulin 1.0 had begun. */
    this.downloads = table(database, "downloads");
    // What lookups have fetched, by the count of all bytes that were kept before it. So the oldest
    // are first, and a key tells how much has come since.
    this.#ranges = table(database, "ranges");
    this.#rangeLimit = rangeLimit;
  }

  /**
   * @param {RangeKey} key
   * @returns {Promise<Uint8Array | undefined>}
   */
  async range(key) {
    const finding = this.#ranges.use("readonly", (rows) => rows.index("key").get(key));
    return (await finding.catch(() => undefined))?.bytes;
  }

  /**
   * @param {RangeKey} key
   * @param {Uint8Array} bytes The oldest ranges make room for them.
   */
  addRange(key, bytes) {
    if (this.#unwritten.push({ key, bytes }) > 1) return;
    setTimeout(() => this.#writeRanges().catch(() => {}), writingDelay);
  }

  #writeRanges() {
    const ranges = this.#unwritten.splice(0);
    return this.#ranges.use("readwrite", async (rows) => {
      const last = await result(rows.openCursor(null, "prev"));
      let count = last ? Number(last.key) + last.value.bytes.length : 0;
      for (const range of ranges) {
        rows.put(range, count);
        count += range.bytes.length;
      }
      rows.delete(IDBKeyRange.upperBound(count - this.#rangeLimit, true));
    });
  }

  /** @param {Prefix} prefix */
  deleteRanges(prefix) {
    this.#unwritten = [];
    return this.#ranges.use("readwrite", async (rows) => {
      const keys = await result(rows.index("key").getAllKeys(within(prefix)));
      for (const key of keys) rows.delete(key);
    });
  }
}

/**
 * @param {Promise<IDBDatabase>} database
 * @param {string} name
 */
function table(database, name) {
  /**
   * Resolves when the transaction has ended, since only then does a lack of room show.
   *
   * @param {IDBTransactionMode} mode
   * @param {(rows: IDBObjectStore) => IDBRequest | Promise<void>} work
   */
  const use = async (mode, work) => {
    const transaction = (await database).transaction(name, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [request] = await Promise.all([work(transaction.objectStore(name)), ended]);
    return request?.result;
  };
  return {
    use,
    get: (/** @type {IDBValidKey} */ key) => use("readonly", (rows) => rows.get(key)),
    put: (/** @type {IDBValidKey} */ key, /** @type {unknown} */ value) =>
      use("readwrite", (rows) => rows.put(value, key)),
    keys: (/** @type {Prefix} */ all) => use("readonly", (rows) => rows.getAllKeys(within(all))),
    values: (/** @type {Prefix} */ all) => use("readonly", (rows) => rows.getAll(within(all))),
    delete: (/** @type {Prefix} */ all) => use("readwrite", (rows) => rows.delete(within(all))),
  };
}

/** @param {string} name */
async function open(name) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("ranges").createIndex("key", "key");
    for (const table of ["listings", "parts", "downloads"]) request.result.createObjectStore(table);
  };
  return result(request);
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {Prefix} prefix An array sorts after every string and number. */
function within(prefix) {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}
