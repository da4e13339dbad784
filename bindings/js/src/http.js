// Requests to a plain file host, and the ways in which its answers can be wrong.

/** @import {Fetch} from "./moulin.js" */
import { ConnectionError, HostError } from "./errors.js";

/** With these, as with any from 500 on, a host says that it cannot answer just now. */
const passingStatuses = [408, 429];
/** Some hosts will not tell a stranger that a file is absent, and say 403. */
const absentStatuses = [403, 404, 410];

/** @typedef {{offset: number, length: number, whole?: number}} Span `whole` is the file's length. */

export class FileHost {
  #fetch;
  /** @type {Set<string>} The origins that have let us read an answer. */
  #readable = new Set();

  /** @param {Fetch} [fetch] */
  constructor(fetch = (url, options) => globalThis.fetch(url, options)) {
    this.#fetch = fetch;
  }

  /**
   * @param {URL} url
   * @param {RequestInit} [options]
   */
  async whole(url, options = { cache: "no-cache" }) {
    const response = await this.#request(url, options);
    if (!response.ok || isPage(response)) throw refuse(response, "error_page", url);
    return body(response, url, options.signal);
  }

  /**
   * The file's length, or null if it is absent.
   *
   * @param {URL} url
   * @param {AbortSignal} signal
   */
  async size(url, signal) {
    const response = await this.#request(url, { ...rangeOptions(0, 1), signal });
    if (absentStatuses.includes(response.status)) return discard(response);
    checkRanged(response, url);
    discard(response);
    // Another origin hides Content-Range, unless it is set up to show it.
    const whole = statedRange(response)?.whole;
    if (whole !== undefined) return whole;
    const head = await this.#request(url, { method: "HEAD", cache: "no-store", signal });
    const length = head.headers.get("Content-Length");
    if (!head.ok) throw refuse(head, "error_page", url);
    if (length === null) throw refuse(head, "recompressed", url);
    return Number(length);
  }

  /**
   * @param {URL} url
   * @param {Span} span
   * @param {AbortSignal} signal
   * @param {boolean} [orWhole] Whether to return the whole file, if that is what the host sends.
   */
  async range(url, { offset, length, whole }, signal, orWhole = length === whole) {
    const response = await this.#request(url, { ...rangeOptions(offset, length), signal });
    if (response.status === 416) throw refuse(response, "replaced", url);
    const entire = response.status === 200 && orWhole && !isPage(response);
    if (!entire) checkRanged(response, url);
    const stated = statedRange(response);
    if (stated?.whole !== undefined && stated.whole !== (whole ?? stated.whole)) {
      throw refuse(response, "replaced", url);
    }
    if (stated && stated.offset !== offset) throw refuse(response, "ranges_ignored", url);
    const bytes = await body(response, url, signal);
    if (bytes.length === (entire ? whole : length)) return bytes;
    throw new HostError(entire || !stated ? "replaced" : "ranges_ignored", url);
  }

  /**
   * @param {URL} url
   * @param {RequestInit} options
   */
  async #request(url, options) {
    let response;
    try {
      response = await this.#fetch(url, options);
    } catch (cause) {
      options.signal?.throwIfAborted();
      if (await this.#lacksCors(url, options.signal)) throw new HostError("no_cors", url);
      if (await this.#compressesRange(url, options)) throw new HostError("recompressed", url);
      throw new ConnectionError(`${url}: no answer`, { cause });
    }
    this.#readable.add(url.origin);
    if (response.status < 500 && !passingStatuses.includes(response.status)) return response;
    discard(response);
    throw new ConnectionError(`${url}: status ${response.status}`);
  }

  /**
   * Chromium reports a compressed answer to a range as it does a lost connection. So that is the
   * cause if the host answers other requests for the file, compressed, and the range fails again.
   *
   * @param {URL} url
   * @param {RequestInit} failed
   */
  async #compressesRange(url, failed) {
    if (!new Headers(failed.headers).has("Range")) return false;
    const attempt = (/** @type {RequestInit} */ options) =>
      this.#fetch(url, options).catch(() => failed.signal?.throwIfAborted());
    const head = await attempt({ method: "HEAD", cache: "no-store", signal: failed.signal });
    // Another origin hides its Content-Encoding.
    if (!head?.ok || (head.type !== "cors" && !head.headers.has("Content-Encoding"))) return false;
    const again = await attempt(failed);
    if (again) discard(again);
    return !again;
  }

  /**
   * A browser reports a refusal across origins as it does a lost connection. Only the refusal lets
   * a request through whose answer we ask not to see.
   *
   * @param {URL} url
   * @param {AbortSignal | null | undefined} signal
   */
  async #lacksCors(url, signal) {
    if (url.origin === (globalThis.location?.origin ?? url.origin)) return false;
    // A host that is down sends its errors with no CORS header.
    if (this.#readable.has(url.origin)) return false;
    const passes = (/** @type {RequestMode} */ mode) =>
      this.#fetch(url, { method: "HEAD", mode, cache: "no-store", signal }).then(
        () => true,
        () => false,
      );
    return (await passes("no-cors")) && !(await passes("cors"));
  }
}

/** @param {unknown} error */
export function isAbsence(error) {
  if (!(error instanceof HostError)) return false;
  // Hosts seldom send their CORS header with a 404, and some answer any path with their home page.
  return error.code === "no_cors" || [200, ...absentStatuses].includes(error.status ?? 0);
}

/**
 * Through its cache, Chromium would send the requests for one file one after another.
 *
 * @param {number} offset
 * @param {number} length
 * @returns {RequestInit}
 */
function rangeOptions(offset, length) {
  return { cache: "no-store", headers: { Range: `bytes=${offset}-${offset + length - 1}` } };
}

/**
 * @param {Response} response
 * @param {URL} url
 */
function checkRanged(response, url) {
  if (!response.ok || isPage(response)) throw refuse(response, "error_page", url);
  if ((response.headers.get("Content-Encoding") ?? "identity") !== "identity") {
    throw refuse(response, "recompressed", url);
  }
  if (response.status !== 206) throw refuse(response, "ranges_ignored", url);
}

/** @param {Response} response */
function statedRange(response) {
  const found = /^bytes (\d+)-\d+\/(\d+)?/.exec(response.headers.get("Content-Range") ?? "");
  return found && { offset: Number(found[1]), whole: found[2] ? Number(found[2]) : undefined };
}

/** @param {Response} response */
function isPage(response) {
  return response.headers.get("Content-Type")?.startsWith("text/html") ?? false;
}

/**
 * @param {Response} response
 * @param {URL} url
 * @param {AbortSignal | null | undefined} signal
 */
async function body(response, url, signal) {
  try {
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    signal?.throwIfAborted();
    throw new ConnectionError(`${url}: the answer broke off`, { cause });
  }
}

/**
 * Stops the download, which may be of a whole sector.
 *
 * @param {Response} response
 */
function discard(response) {
  response.body?.cancel().catch(() => {});
  return null;
}

/**
 * @param {Response} response
 * @param {import("./moulin.js").HostFault} code
 * @param {URL} url
 */
function refuse(response, code, url) {
  discard(response);
  return new HostError(code, url, code === "error_page" ? response.status : undefined);
}
