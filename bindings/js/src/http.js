// Requests to a plain file host, and the ways in which its answers can be wrong.

/** @import {Fetch, HostFault} from "./moulin.js" */
import { ConnectionError, HostError } from "./errors.js";

/** With these, as with any from 500 on, a host says that it cannot answer just now. */
const passingStatuses = [408, 429];
/** Some hosts will not tell a stranger that a file is absent, and say 403. */
const absentStatuses = [403, 404, 410];

/**
 * @typedef {object} Span A request for a range of a file.
 * @property {URL} url
 * @property {number} offset
 * @property {number} length
 * @property {number} [whole] The file's length.
 * @property {boolean} [orWhole] Whether the whole file will do, if that is what the host sends.
 * @property {AbortSignal} signal
 */

export class FileHost {
  /** @type {Fetch} */
  #fetch;
  /** @type {Set<string>} The origins that have let us read an answer. */
  #readable = new Set();

  /** @param {Fetch} [fetch] A browser's own must not be called as a method of ours. */
  constructor(fetch = undefined) {
    this.#fetch = async (url, options) => (fetch ?? globalThis.fetch)(url, options);
  }

  /**
   * @param {URL} url
   * @param {RequestInit} [options]
   */
  async whole(url, options = { cache: "no-cache" }) {
    return (await this.#get(url, options)).bytes;
  }

  /**
   * The file's length, or null if it is absent.
   *
   * @param {URL} url
   * @param {AbortSignal} signal
   */
  async size(url, signal) {
    try {
      // Another origin hides Content-Range, unless it is set up to show it.
      const { headers } = await this.#getSpan({ url, offset: 0, length: 1, signal });
      const { whole } = statedRange(headers);
      if (whole !== undefined) return whole;
    } catch (error) {
      if (error instanceof HostError && absentStatuses.includes(error.status ?? 0)) return null;
      throw error;
    }
    const { headers } = await this.#get(url, { method: "HEAD", cache: "no-store", signal });
    if (!headers.has("Content-Length")) throw new HostError("recompressed", url);
    return Number(headers.get("Content-Length"));
  }

  /** @param {Span} span */
  async range(span) {
    const { status, headers, bytes } = await this.#getSpan(span);
    if (bytes.length === (status === 200 ? span.whole : span.length)) return bytes;
    const isStated = status === 206 && headers.has("Content-Range");
    throw new HostError(isStated ? "ranges_ignored" : "replaced", span.url);
  }

  /** @param {Span} span */
  #getSpan(span) {
    const { url, offset, length, signal } = span;
    const headers = { Range: `bytes=${offset}-${offset + length - 1}` };
    // Through its cache, Chromium would send the requests for one file one after another.
    return this.#get(url, { cache: "no-store", headers, signal }, span);
  }

  /**
   * @param {URL} url
   * @param {RequestInit} options
   * @param {Span} [span]
   */
  async #get(url, options, span = undefined) {
    const response = await this.#fetch(url, options).catch(async (cause) => {
      options.signal?.throwIfAborted();
      const fault = await this.#hiddenFault(url, options);
      throw fault ? new HostError(fault, url) : new ConnectionError(`${url}: no answer`, { cause });
    });
    this.#readable.add(url.origin);
    const { status, headers } = response;
    const fault = faultOf(response, span);
    if (fault) {
      discard(response);
      const passes = status >= 500 || passingStatuses.includes(status);
      if (passes) throw new ConnectionError(`${url}: status ${status}`);
      throw new HostError(fault, url, fault === "error_page" ? status : undefined);
    }
    const body = await response.arrayBuffer().catch((cause) => {
      options.signal?.throwIfAborted();
      throw new ConnectionError(`${url}: the answer broke off`, { cause });
    });
    return { status, headers, bytes: new Uint8Array(body) };
  }

  /**
   * A browser reports two faults of a host as it does a lost connection. More requests tell.
   *
   * @param {URL} url
   * @param {RequestInit} failed
   */
  async #hiddenFault(url, failed) {
    const attempt = (/** @type {RequestInit} */ options) =>
      this.#fetch(url, options).then(discard, () => failed.signal?.throwIfAborted());
    const head = (/** @type {RequestMode} */ mode) =>
      attempt({ method: "HEAD", mode, cache: "no-store", signal: failed.signal });

    // A refusal across origins lets a request through whose answer we ask not to see. A host that
    // was readable is merely down, and sends its errors with no CORS header.
    const isForeign = url.origin !== (globalThis.location?.origin ?? url.origin);
    const mayRefuse = isForeign && !this.#readable.has(url.origin);
    if (mayRefuse && (await head("no-cors")) && !(await head("cors"))) return "no_cors";

    // Chromium fails again and again on a compressed range, while other requests for the file pass.
    // Another origin hides its Content-Encoding.
    const plain = new Headers(failed.headers).has("Range") && (await head("cors"));
    if (!plain || !plain.ok) return undefined;
    const mayCompress = plain.type === "cors" || plain.headers.has("Content-Encoding");
    return mayCompress && !(await attempt(failed)) ? "recompressed" : undefined;
  }
}

/** @param {unknown} error */
export function isAbsence(error) {
  if (!(error instanceof HostError)) return false;
  // Hosts seldom send their CORS header with a 404, and some answer any path with their home page.
  return error.code === "no_cors" || [200, ...absentStatuses].includes(error.status ?? 0);
}

/**
 * @param {Response} response
 * @param {Span} [span] None if the whole file was asked for.
 * @returns {HostFault | undefined}
 */
function faultOf({ ok, status, headers }, span) {
  if (status === 416 && span?.whole) return "replaced";
  if (!ok || headers.get("Content-Type")?.startsWith("text/html")) return "error_page";
  if (!span || (status === 200 && (span.orWhole || span.length === span.whole))) return undefined;
  if ((headers.get("Content-Encoding") ?? "identity") !== "identity") return "recompressed";
  if (status !== 206) return "ranges_ignored";
  const { offset = span.offset, whole = span.whole } = statedRange(headers);
  if (whole !== (span.whole ?? whole)) return "replaced";
  return offset === span.offset ? undefined : "ranges_ignored";
}

/** @param {Headers} headers */
function statedRange(headers) {
  const found = /^bytes (\d+)-\d+\/(\d+)?/.exec(headers.get("Content-Range") ?? "") ?? [];
  const [, offset, whole] = found.map((digits) => (digits ? Number(digits) : undefined));
  return { offset, whole };
}

/** @param {Response} response Its download, which may be of a whole sector, is stopped. */
function discard(response) {
  response.body?.cancel().catch(() => {});
  return response;
}
