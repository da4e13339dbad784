// Gives the tests of a file one back end and one headless Chromium. The back end is `moulin serve`,
// or with MOULIN_BACK_END=site what `moulin site` writes.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { setTimeout } from "node:timers/promises";
import { startBrowser } from "./browser.js";
import { Server } from "./server.js";
import { Site } from "./site.js";
import { Visitor } from "./visitor.js";

/** Only a hang should ever meet it. In milliseconds. */
const patience = Number(process.env.MOULIN_PATIENCE ?? 90_000);

/** In three men's morris the first side wins in 9 plies by b2; a corner draws and an edge loses. */
export const three = { db: "three-end" };
export const five = { db: "five-100" };
/** In five men's morris, White's e5 then closes a mill and may take b4 or c4. */
export const beforeMill = "a5 b4 c5 c4";
/** Black flies b2-c4 and wins in 3 plies: it then threatens both c3 and b4. */
export const flight = "..W/.../B../B....W/.../B../..W b 0 0 0";
export const people = { view: "play", white: "person", black: "person" };
export const markup = '<img src=x onerror="alert(1)"><b>bold</b>';

/** Waits for something that the page does not show. */
export async function until(condition) {
  for (const end = Date.now() + patience; !(await condition()); await setTimeout(50)) {
    assert(Date.now() < end, `never true: ${condition}`);
  }
}

/** The chosen back end, with these databases. */
export function backEnd(...databases) {
  const name = process.env.MOULIN_BACK_END ?? "serve";
  const BackEnd = { serve: Server, site: Site }[name];
  assert(BackEnd, `MOULIN_BACK_END is serve or site, not ${name}`);
  return new BackEnd(...databases);
}

export function serve(...databases) {
  return serveWith(backEnd(...databases));
}

/** `open` gives a test a page in a browser profile of its own. */
export function serveWith(server) {
  let browser;
  before(async () => ([browser] = await Promise.all([startBrowser(patience), server.start()])));
  after(() => Promise.all([browser?.close(), server.remove()]));

  /** The test fails on any error in a script, any dialog, and any request to another host. */
  async function open(test, fields = {}, { clock = false, prepare, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1200, height: 700 },
      locale: "en-GB",
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
      serviceWorkers: "block",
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
    if (clock) await page.clock.install();
    await prepare?.(page);
    const visitor = new Visitor(page, server.url);
    await visitor.visit(fields);
    return visitor;
  }
  return { server, open };
}
