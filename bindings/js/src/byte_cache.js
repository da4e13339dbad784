/** Keeps bytes by a key, up to a limit. The oldest make room for the newest. */
export class ByteCache {
  /** @type {Map<string, Uint8Array>} */
  #kept = new Map();
  #room;

  /** @param {number} limit */
  constructor(limit) {
    this.#room = limit;
  }

  /** @param {string} key */
  get(key) {
    return this.#kept.get(key);
  }

  /**
   * @param {string} key
   * @param {Uint8Array} bytes
   */
  set(key, bytes) {
    this.#room += (this.get(key)?.length ?? 0) - bytes.length;
    this.#kept.set(key, bytes);
    for (const [oldest, { length }] of this.#kept) {
      if (this.#room >= 0) break;
      this.#kept.delete(oldest);
      this.#room += length;
    }
  }

  /** @param {string} prefix Of the keys that are to go. */
  drop(prefix) {
    for (const [key, { length }] of this.#kept) {
      if (key.startsWith(prefix) && this.#kept.delete(key)) this.#room += length;
    }
  }
}
