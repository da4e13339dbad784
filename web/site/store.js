// What a site keeps on the device, in IndexedDB. A call may reject if the browser forbids that.

/** @typedef {[string, string]} CopyKey */
/** @typedef {[...CopyKey, file: string, number: number]} PartKey */
/** @typedef {[...CopyKey, file: string, offset: number, length: number]} RangeKey */

/**
 * - `listings`: the databases that the site last offered, and the record of each copy.
 * - `ranges`: what lookups have fetched, by the count of all bytes that were kept before it. So the
 *   oldest are first, and a key tells how much has come since.
 * - `parts`: the parts of each copy, by its key, the file and their number.
 * - `downloads`: those that moulin 1.0 had begun.
 *
 * @typedef {"listings" | "ranges" | "parts" | "downloads"} Table
 */

/** Ranges are written together after this many milliseconds, since a write holds up the reads. */
const writingDelay = 300;

export class Store {
  #database;
  #rangeLimit;
  /** @type {{key: RangeKey, bytes: Uint8Array}[]} */
  #unwritten = [];

  /**
   * @param {string} name
   * @param {number} rangeLimit How many bytes of ranges to keep.
   */
  constructor(name, rangeLimit) {
    this.#rangeLimit = rangeLimit;
    this.#database = open(name);
  }

  /**
   * @param {Table} table
   * @param {IDBValidKey} key
   */
  get(table, key) {
    return this.#use(table, "readonly", (rows) => result(rows.get(key)));
  }

  /**
   * @param {Table} table
   * @param {IDBValidKey} key
   * @param {unknown} value
   */
  put(table, key, value) {
    return this.#use(table, "readwrite", (rows) => result(rows.put(value, key)));
  }

  /**
   * @param {Table} table
   * @param {string[]} prefix
   * @returns {Promise<any[]>} The keys that begin so.
   */
  keys(table, prefix) {
    return this.#use(table, "readonly", (rows) => result(rows.getAllKeys(beginning(prefix))));
  }

  /**
   * @param {Table} table
   * @param {string[]} prefix Of their keys.
   */
  values(table, prefix) {
    return this.#use(table, "readonly", (rows) => result(rows.getAll(beginning(prefix))));
  }

  /**
   * @param {Table} table
   * @param {(string | number)[]} prefix Of the keys.
   */
  delete(table, prefix) {
    return this.#use(table, "readwrite", (rows) => result(rows.delete(beginning(prefix))));
  }

  /**
   * @param {RangeKey} key
   * @returns {Promise<Uint8Array | undefined>}
   */
  range(key) {
    const find = async (/** @type {IDBObjectStore} */ rows) =>
      (await result(rows.index("key").get(key)))?.bytes;
    return this.#use("ranges", "readonly", find).catch(() => undefined);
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
    return this.#use("ranges", "readwrite", async (rows) => {
      const last = await result(rows.openCursor(null, "prev"));
      let count = last ? Number(last.key) + last.value.bytes.length : 0;
      for (const range of ranges) {
        rows.put(range, count);
        count += range.bytes.length;
      }
      rows.delete(IDBKeyRange.upperBound(count - this.#rangeLimit, true));
    });
  }

  /** @param {string[]} prefix Of their keys. */
  deleteRanges(prefix) {
    this.#unwritten = [];
    return this.#use("ranges", "readwrite", async (rows) => {
      for (const key of await result(rows.index("key").getAllKeys(beginning(prefix)))) {
        rows.delete(key);
      }
    });
  }

  /**
   * Resolves when the transaction has ended, since only then does a lack of room show.
   *
   * @template Result
   * @param {Table} table
   * @param {IDBTransactionMode} mode
   * @param {(rows: IDBObjectStore) => Promise<Result>} work
   */
  async #use(table, mode, work) {
    const transaction = (await this.#database).transaction(table, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(transaction.objectStore(table)), ended]))[0];
  }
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

/** @param {(string | number)[]} prefix An array sorts after every string and number. */
function beginning(prefix) {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}
