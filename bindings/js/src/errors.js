/** @import {HostFault, Refusal} from "./moulin.js" */

/** A request that was refused: for a mistake in it, or for a fault in the database. */
export class MoulinError extends Error {
  name = "MoulinError";

  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.error);
    this.refusal = refusal;
    this.fault = refusal.fault;
    this.code = refusal.code;
  }
}

/** No answer came from the host, so another try may help. */
export class ConnectionError extends Error {
  name = "ConnectionError";
}

/** @type {Record<HostFault, string>} */
const problems = {
  ranges_ignored: "the host ignores requests for byte ranges; use one that serves them",
  recompressed: "the host compresses this file; turn compression off for the database's files",
  error_page: "the host sent an error or a page instead; check that the whole folder is uploaded",
  replaced: "the database has changed since it was opened; reload the page, or open it again",
  no_cors:
    "the host is down, or does not let this site read it; it must send Access-Control-Allow-Origin",
};

/** The host has answered, but not with the bytes that were asked for. */
export class HostError extends MoulinError {
  name = "HostError";

  /**
   * @param {HostFault} code
   * @param {URL} url
   * @param {number} [status] The host's.
   */
  constructor(code, url, status = undefined) {
    const plain = url.href.slice(0, url.href.length - url.search.length - url.hash.length);
    const error = `${plain}${status ? ` (status ${status})` : ""}: ${problems[code]}`;
    super({ error, fault: "io", code, arguments: { url: plain } });
    this.status = status;
  }
}
