// The bytes of a source that are at hand, or on their way.

/** @import {Source} from "./moulin.js" */
import { ByteCache } from "./byte_cache.js";

/** @typedef {{file: string, offset: number, length: number}} Range */

/** The module caches what it has decoded. These bridge the time until it has. */
const keptBytes = 8 << 20;
/** How much of a file to read at first, if no listing tells the length of its head. */
const usualHead = 32 << 10;

/** What all requests share of one source. */
class SharedReads {
  /** @type {Map<string, number | null>} Of a source with no list of files. */
  sizes = new Map();
  kept = new ByteCache(keptBytes);
  /** @type {Map<string, {bytes: Promise<Uint8Array>, stop: AbortController, waiters: number}>} */
  coming = new Map();
}

/**
 * One request's use of one source, which exports.cpp reads through. It holds all the bytes that it
 * was given, so each attempt at the answer gets further than the last.
 */
export class Reading {
  #shared;
  /** @type {Map<string, Uint8Array>} */
  #held = new Map();
  /** @type {Map<string, (signal: AbortSignal) => Promise<unknown>>} Each fetches a missing range. */
  lacking = new Map();
  /** @type {Set<string>} The files whose bytes have failed a check. */
  damaged = new Set();

  /**
   * @param {Source} source
   * @param {WeakMap<Source, SharedReads>} known
   */
  constructor(source, known) {
    this.source = source;
    this.#shared = known.get(source) ?? new SharedReads();
    known.set(source, this.#shared);
  }

  /** @param {string} file Its size is null if it is absent, and undefined until that is known. */
  size(file) {
    const { files } = this.source;
    return files ? (files.get(file)?.size ?? null) : this.#shared.sizes.get(file);
  }

  /**
   * As much of a range as the file has, or nothing if that is lacking.
   *
   * @param {string} file
   * @param {number} offset
   * @param {number} length
   */
  read(file, offset, length) {
    // A file's head is read twice, at two lengths, so all reads from its start share a key.
    const key = `${file} ${offset}`;
    const size = this.size(file);
    const needed = size === undefined ? Infinity : Math.min(length, (size ?? 0) - offset);
    if (needed <= 0) return new Uint8Array();
    const bytes = this.#held.get(key) ?? this.#shared.kept.get(key);
    if (bytes && bytes.length >= needed) {
      this.#held.set(key, bytes);
      return bytes.subarray(0, needed);
    }
    this.lacking.set(key, async (signal) => {
      const found = await this.#fetch({ file, offset, length }, signal);
      this.#held.set(key, found);
      this.#shared.kept.set(key, found);
    });
  }

  /** Drops all copies of the damaged files. */
  async forgetDamaged() {
    for (const file of this.damaged) {
      this.#shared.kept.drop(`${file} `);
      await this.source.forget(file);
    }
  }

  /**
   * Requests that need the same bytes wait for one read, which stops when the last of them does.
   *
   * @param {Range} range
   * @param {AbortSignal} signal
   */
  async #fetch({ file, offset, length }, signal) {
    const { sizes, coming } = this.#shared;
    if (this.size(file) === undefined) sizes.set(file, await this.source.stat(file, signal));
    const head = offset === 0 ? (this.source.files?.get(file)?.head ?? usualHead) : 0;
    const count = Math.min(Math.max(length, head), (this.size(file) ?? 0) - offset);
    if (count <= 0) return new Uint8Array();
    signal.throwIfAborted();

    const key = `${file} ${offset} ${count}`;
    const [stop, over] = [new AbortController(), new AbortController()];
    const start = () => this.source.read(file, offset, count, stop.signal);
    const read = coming.get(key) ?? { bytes: start(), stop, waiters: 0 };
    coming.set(key, read);
    read.waiters += 1;
    /** @type {Promise<never>} */
    const aborted = new Promise((_, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason), { signal: over.signal });
    });
    const bytes = await Promise.race([read.bytes, aborted]).finally(() => {
      over.abort();
      if ((read.waiters -= 1) > 0) return;
      coming.delete(key);
      if (signal.aborted) read.stop.abort();
    });
    if (bytes.length === count) return bytes;
    throw new Error(`${file}: the source gave ${bytes.length} bytes for ${count}`);
  }
}
