// What `moulin site` writes, on a plain file host that a test can make misbehave.

import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { FileHost, pieces } from "../js/file_host.js";
import { Server } from "./server.js";

/** A site of the databases in a server's home. That server then gives the answers to expect. */
export class Site {
  #server;
  host;
  /** The requests that the page's answers depend on. */
  lookups = pieces;

  constructor(...names) {
    this.#server = new Server(...names);
    this.home = this.#server.home;
    this.host = new FileHost(`${this.home}-site`);
  }

  get url() {
    return this.host.url;
  }

  /** The address of the folder that holds the page's code. */
  get code() {
    return this.url + JSON.parse(readFileSync(join(this.host.folder, "site.json"))).page;
  }

  run(...words) {
    return this.#server.run(...words);
  }

  ask(route, parameters) {
    return this.#server.ask(route, parameters);
  }

  /** Writes the site anew, with `nine` first as a server has it. */
  publish(...options) {
    const [first, ...others] = readdirSync(this.home)
      .sort((a, b) => (b === "nine-100") - (a === "nine-100"))
      .map((name) => join(this.home, name))
      .filter((folder) => existsSync(join(folder, "manifest.json")));
    if (!first) return;
    const reader = process.env.MOULIN_READER ? ["--reader", process.env.MOULIN_READER] : [];
    const also = others.flatMap((folder) => ["--also", folder]);
    this.run("site", this.host.folder, "--db", first, ...also, ...reader, ...options);
  }

  /** Has the host change its replies for these files, until the test ends. */
  meddle(test, files, change) {
    this.host.meddle = async (reply, request) =>
      files.test(request.file) && Object.assign(reply, await change(reply, request));
    test.after(() => this.mend());
  }

  mend() {
    this.host.meddle = () => {};
  }

  /** Playwright's own switch does not reach a service worker, so the host hangs up on everyone. */
  switchOff(test) {
    this.meddle(test, /./, () => ({ status: 0 }));
  }

  async start() {
    this.publish();
    await Promise.all([this.host.start(), this.#server.start()]);
  }

  async remove() {
    this.host.stop();
    await this.#server.remove();
    rmSync(this.host.folder, { recursive: true, force: true });
  }
}
