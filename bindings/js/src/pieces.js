// Reads from the small files that `moulin site` cuts a database into, with or without byte ranges.

/** @import {FileHost, Span} from "./http.js" */
import { HostError } from "./errors.js";

/** How many bytes of pieces that came whole are kept for the reads that follow. */
const keptBytes = 32 << 20;

export class Pieces {
  #host;
  /** @type {Map<string, Uint8Array>} By address, the oldest first. */
  #kept = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  #coming = new Map();
  /** @type {boolean | undefined} Whether the last answer to a range was that range. */
  getsRanges;
  /** False once the host has spoilt a range of a piece that it does send whole. */
  #asksForRanges = true;

  /** @param {FileHost} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * @param {URL} url
   * @param {Required<Span>} span
   * @param {AbortSignal} signal
   */
  async read(url, span, signal) {
    const { offset, length, whole } = span;
    if (length === whole) return this.#fetchWhole(url, whole, signal);
    // Or a host with no ranges would send the piece once for each of its blocks.
    while (!this.getsRanges && this.#coming.has(url.href)) await this.#coming.get(url.href);
    let bytes = this.#kept.get(url.href);
    if (!bytes) {
      const fetching = this.#fetch(url, span, signal).finally(() => this.#coming.delete(url.href));
      this.#coming.set(url.href, Promise.allSettled([fetching]));
      bytes = await fetching;
    }
    return bytes.length === whole ? bytes.slice(offset, offset + length) : bytes;
  }

  forget() {
    this.#kept.clear();
  }

  /**
   * The span, or else the whole piece, which is then kept.
   *
   * @param {URL} url
   * @param {Required<Span>} span
   * @param {AbortSignal} signal
   */
  async #fetch(url, span, signal) {
    const fetchWhole = () => this.#fetchWhole(url, span.whole, signal);
    // A browser may report a compressed range as it does a lost connection.
    const fallBack = async (/** @type {unknown} */ error) => {
      signal.throwIfAborted();
      if (error instanceof HostError && error.code === "error_page") throw error;
      const bytes = await fetchWhole();
      if (error instanceof HostError) this.#asksForRanges = false;
      return bytes;
    };
    const bytes = await (this.#asksForRanges
      ? this.#host.range(url, span, signal, true).catch(fallBack)
      : fetchWhole());
    this.getsRanges = bytes.length < span.whole;
    if (this.getsRanges) return bytes;
    this.#kept.set(url.href, bytes);
    let size = [...this.#kept.values()].reduce((sum, { length }) => sum + length, 0);
    for (const [oldest, { length }] of this.#kept) {
      if (size <= keptBytes) break;
      this.#kept.delete(oldest);
      size -= length;
    }
    return bytes;
  }

  /**
   * @param {URL} url
   * @param {number} length
   * @param {AbortSignal} signal
   */
  async #fetchWhole(url, length, signal) {
    const bytes = await this.#host.whole(url, { cache: "no-store", signal });
    if (bytes.length !== length) throw new HostError("error_page", url);
    return bytes;
  }
}
