// Reads from the small files that `moulin site` cuts a database into, with or without byte ranges.

/** @import {FileHost, Span} from "./http.js" */
import { ByteCache } from "./byte_cache.js";
import { HostError } from "./errors.js";

/** How many bytes of pieces that came whole are kept for the reads that follow. */
const keptBytes = 32 << 20;

export class Pieces {
  #host;
  #kept = new ByteCache(keptBytes);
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

  /** @param {Span} span */
  async read(span) {
    const { url, offset, length, whole } = span;
    if (length === whole) return this.#fetchWhole(span);
    // Or a host with no ranges would send the piece once for each of its blocks.
    while (!this.getsRanges && this.#coming.has(url.href)) await this.#coming.get(url.href);
    let bytes = this.#kept.get(url.href);
    if (!bytes) {
      const fetching = this.#fetch(span).finally(() => this.#coming.delete(url.href));
      this.#coming.set(url.href, Promise.allSettled([fetching]));
      bytes = await fetching;
    }
    return bytes.length === whole ? bytes.slice(offset, offset + length) : bytes;
  }

  forget() {
    this.#kept.drop("");
  }

  /** @param {Span} span If the whole piece comes instead, that is kept and returned. */
  async #fetch(span) {
    // A browser may report a compressed range as it does a lost connection.
    const fallBack = async (/** @type {unknown} */ error) => {
      span.signal.throwIfAborted();
      if (error instanceof HostError && error.code === "error_page") throw error;
      const bytes = await this.#fetchWhole(span);
      if (error instanceof HostError) this.#asksForRanges = false;
      return bytes;
    };
    const bytes = await (this.#asksForRanges
      ? this.#host.range({ ...span, orWhole: true }).catch(fallBack)
      : this.#fetchWhole(span));
    this.getsRanges = bytes.length !== span.whole;
    if (!this.getsRanges) this.#kept.set(span.url.href, bytes);
    return bytes;
  }

  /** @param {Span} span */
  async #fetchWhole({ url, whole, signal }) {
    const bytes = await this.#host.whole(url, { cache: "no-store", signal });
    if (bytes.length !== whole) throw new HostError("error_page", url);
    return bytes;
  }
}
