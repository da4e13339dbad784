// A plain web host for a folder, which a test can make misbehave.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".json": "application/json",
};

/** The files that hold a database's bytes in a site. */
export const pieces = /\d\.bin$/;

export class FileHost {
  /** Ends in a slash, and has a prefix that the site does not know of. */
  url;
  /** Every request: `{file, range}`. */
  log = [];
  /** May change `{status, headers, body}` before it is sent. It gets `{file, range, whole}` too,
   * and the request's `headers`. A status of 0 hangs up. */
  meddle = async () => {};

  #server = createServer((request, response) => this.#serve(request, response));

  constructor(folder) {
    this.folder = folder;
  }

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}/some/prefix/`;
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #serve(request, response) {
    const path = decodeURIComponent(new URL(request.url, this.url).pathname);
    const file = path.slice(new URL(this.url).pathname.length) || "index.html";
    const range = /^bytes=(\d+)-(\d+)$/.exec(request.headers.range)?.slice(1).map(Number);
    this.log.push({ file, range });
    const whole = await readFile(join(this.folder, file)).catch(() => null);
    const reply = replyFor(file, range, whole);
    await this.meddle(reply, { file, range, whole, headers: request.headers });
    if (reply.status === 0) return response.destroy();
    response.writeHead(reply.status, { "Content-Length": reply.body.length, ...reply.headers });
    response.end(reply.body);
  }
}

function replyFor(file, range, whole) {
  if (!whole) return errorPage(404);
  const headers = { "Content-Type": types[extname(file)] ?? "application/octet-stream" };
  if (!range) return { status: 200, headers, body: whole };
  if (range[0] >= whole.length) return errorPage(416);
  const body = whole.subarray(range[0], range[1] + 1);
  headers["Content-Range"] = `bytes ${range[0]}-${range[0] + body.length - 1}/${whole.length}`;
  return { status: 206, headers, body };
}

/** What a host with no byte ranges sends instead. */
export function withoutRange({ headers }, { whole, range }) {
  const type = { "Content-Type": headers["Content-Type"] };
  return range && whole ? { status: 200, headers: type, body: whole } : {};
}

export function errorPage(status) {
  return { status, headers: { "Content-Type": "text/html" }, body: Buffer.from("<h1>Sorry</h1>") };
}
