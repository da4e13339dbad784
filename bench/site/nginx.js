// nginx as it comes, behind a relay that counts bytes and delays requests.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export class Nginx {
  url = "";
  /** Of the replies, with their headers. */
  bytes = 0;
  requests = 0;
  /** Added to each request, in milliseconds. */
  delay = 0;

  #socket;
  #process;
  #relay = createServer({ noDelay: true }, (client) => this.#pass(client));

  /**
   * @param {string} folder Is served under a prefix.
   * @param {string} scratch
   * @param {boolean} ranges If not, it answers a range with the whole file.
   */
  constructor(folder, scratch, ranges) {
    const work = mkdtempSync(join(scratch, "nginx-"));
    this.#socket = join(work, "socket");
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    const settings = `
      daemon off; user ${userInfo().username}; pid pid; error_log stderr notice; events {}
      http {
        types { text/html html; text/css css; text/javascript js; application/json json; image/svg+xml svg; }
        default_type application/octet-stream;
        access_log off;
        ${ranges ? "" : "max_ranges 0;"}
        ${temporary.map((name) => `${name}_temp_path ${name};`).join(" ")}
        server { listen unix:${this.#socket}; location /mill/ { alias "${folder}/"; } }
      }`;
    writeFileSync(join(work, "nginx.conf"), settings);
    const env = { PATH: `${process.env.PATH}:/usr/sbin` };
    this.#process = spawn("nginx", ["-p", work, "-c", "nginx.conf", "-e", "stderr"], { env });
    process.on("exit", () => this.stop());
  }

  async start() {
    let log = "";
    for await (const line of createInterface(this.#process.stderr)) {
      log += `${line}\n`;
      if (!line.includes("start worker process")) continue;
      await once(this.#relay.listen(0, "127.0.0.1"), "listening");
      this.url = `http://127.0.0.1:${this.#relay.address().port}/mill/`;
      return this;
    }
    throw new Error(`nginx did not start:\n${log}`);
  }

  stop() {
    this.#process.kill();
    this.#relay.close();
  }

  /** @param {import("node:net").Socket} client */
  #pass(client) {
    const server = connect(this.#socket);
    // No request has a body, so each comes in one piece.
    client.on("data", (request) => {
      this.requests += 1;
      setTimeout(() => server.write(request), this.delay);
    });
    server.on("data", (reply) => (this.bytes += reply.length)).pipe(client);
    client.on("close", () => server.destroy()).on("error", () => {});
    server.on("error", () => client.destroy());
  }
}
