// Solves three small databases, serves them, and opens the page in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const binary =
  process.env.MOULIN_BINARY ?? fileURLToPath(new URL("../../build/moulin", import.meta.url));

/** Only a hang should ever meet it. In milliseconds. */
const patience = 90_000;

/** Solves into a new home with each list of options, and serves that home. */
export async function startServer(...solves) {
  const home = mkdtempSync(join(tmpdir(), "moulin-"));
  const env = { ...process.env, MOULIN_HOME: home };
  const solve = (options) => execFileSync(binary, ["solve", ...options], { env, stdio: "pipe" });
  solves.forEach(solve);
  const server = spawn(binary, ["serve", "--port", "0"], { env });
  const ended = once(server, "exit");
  let complaint = "";
  server.stderr.on("data", (text) => (complaint += text));
  for await (const line of createInterface(server.stdout)) {
    return {
      url: line.slice(line.indexOf("http")),
      solve,
      async stop() {
        server.kill();
        await ended;
        rmSync(home, { recursive: true, force: true });
      },
    };
  }
  throw new Error(`the server did not start: ${complaint}`);
}

export function startBrowser() {
  const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath);
  const executablePath = process.env.MOULIN_CHROMIUM ?? candidates.find(existsSync);
  assert(executablePath, "install Chromium, or name it in MOULIN_CHROMIUM");
  const args = ["--disable-gpu", "--disable-quic"];
  return chromium.launch({ executablePath, args, timeout: patience });
}

/**
 * Opens the page for one test, which then fails on any error in a script, any dialog, and any
 * request to another host.
 */
export async function openPage(test, browser, server, fields = {}, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1360, height: 860 },
    locale: "en-GB",
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(patience);
  const page = await context.newPage();
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("dialog", (dialog) => trouble.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("console", (line) => /Content.Security/.test(line.text()) && trouble.push(line.text()));
  page.on(
    "request",
    (request) => request.url().includes(server.url) || trouble.push(request.url()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(`${server.url}?${new URLSearchParams(fields)}`);
  return new Visitor(page);
}

/** What a person does on the page, and sees there. */
class Visitor {
  constructor(page) {
    this.page = page;
  }

  point(name) {
    return this.page.locator(`[data-point="${name}"]`);
  }

  /** Waits until the board has caught up with that many moves. */
  atPly(plies) {
    return this.page.locator(`.stage[data-ply="${plies}"][aria-busy="false"]`).waitFor();
  }

  async analysed(plies) {
    await this.atPly(plies);
    await this.page.locator('.analysis[aria-busy="false"]').waitFor();
  }

  async click(...points) {
    for (const point of points) await this.point(point).click();
  }

  drag(from, to) {
    return this.point(from).dragTo(this.point(to));
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  sees(text) {
    return this.page.getByText(text).first().waitFor();
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  /** The points on which that colour stands, as a screen reader is told them. */
  async stones(color) {
    const points = this.page.locator(`[data-point][aria-label*="${color} stone"]`);
    return (await points.evaluateAll((all) => all.map(({ dataset }) => dataset.point))).sort();
  }

  /** The signs on the board, by their point or slide. */
  marks() {
    return this.page
      .locator("[data-mark]")
      .evaluateAll((all) => Object.fromEntries(all.map((m) => [m.dataset.mark, m.textContent])));
  }

  async savedRecord() {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.press("Save record"),
    ]);
    return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  }

  field(name) {
    return new URL(this.page.url()).searchParams.get(name);
  }
}
