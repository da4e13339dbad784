// A `moulin serve` with databases of its own, which a test may stop, suspend and bring back.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const binary =
  process.env.MOULIN_BINARY ?? fileURLToPath(new URL("../../build/moulin", import.meta.url));

/** The options that solve each database. Of `nine-100`, only three against three is solved. */
const recipes = {
  "three-end": ["--variant", "three", "--distance", "end"],
  "three-100": ["--variant", "three"],
  "five-100": ["--variant", "five"],
  "six-100": ["--variant", "six"],
  "nine-100": ["--max-stones", "6"],
  "six-mixed": [
    ...["--variant", "six", "--captures", "each-mill", "--shuttle", "banned"],
    ...["--flying", "on", "--fly-at", "4", "--endgame-limit", "10"],
  ],
  "six-odds": [
    "--variant",
    "six",
    "--stones",
    "4:6",
    "--captures",
    "each-mill",
    "--distance",
    "end",
  ],
};

export class Server {
  home = mkdtempSync(join(tmpdir(), "moulin-"));
  url;
  /** The requests that the page's answers depend on. */
  lookups = /\/api\//;
  #env = { ...process.env, MOULIN_HOME: this.home };
  #process;

  /** Solves these databases into a new home. */
  constructor(...names) {
    for (const name of names) this.run("solve", "--db", join(this.home, name), ...recipes[name]);
  }

  /** Runs the command, and returns what it prints. */
  run(...words) {
    return execFileSync(binary, words, { env: this.#env, stdio: "pipe", encoding: "utf8" });
  }

  /** Runs a line as if it were pasted into a shell. */
  paste(line) {
    const env = { ...this.#env, PATH: dirname(binary) + delimiter + process.env.PATH };
    execFileSync("sh", ["-c", line], { env, stdio: "pipe" });
  }

  /** A server finds new databases by itself. */
  publish() {}

  async ask(route, parameters) {
    const request = { method: "POST", body: JSON.stringify(parameters) };
    const send = () => fetch(`${this.url}api/${route}`, request);
    // The server may close an idle connection just as it is used again.
    return (await send().catch(send)).json();
  }

  /** After a stop, it comes back at the same address. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    this.#process = spawn(binary, ["serve", "--port", port], { env: this.#env });
    let complaint = "";
    this.#process.stderr.on("data", (text) => (complaint += text));
    for await (const line of createInterface(this.#process.stdout)) {
      this.url = line.slice(line.indexOf("http"));
      return this;
    }
    throw new Error(`the server did not start: ${complaint}`);
  }

  suspend() {
    this.#process.kill("SIGSTOP");
  }

  resume() {
    this.#process.kill("SIGCONT");
  }

  async stop() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
    this.#process = undefined;
  }

  async remove() {
    await this.stop();
    rmSync(this.home, { recursive: true, force: true });
  }
}
