// The reader in a browser's worker, as a site's page uses it.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { startBrowser } from "../web/browser.js";
import { errorPage, FileHost } from "./file_host.js";
import { moulin, reader, solve, writeSite } from "./support.js";

const five = solve("five", "--variant", "five");
const moves = "a5 b4 c5 d2";
const rating = JSON.parse(moulin("query", "--db", five, "--moves", moves, "--json"));
const browser = await startBrowser();
after(() => browser.close());

const worker = `import { answerMessages, siteSources } from "./reader/index.js";
let sources;
answerMessages(self, async () => (sources ??= await siteSources("./")));`;

async function started(t, folder) {
  const host = await new FileHost(folder).start();
  t.after(() => host.stop());
  return host;
}

/** `send` gives the answer, or the name of the error. */
async function visit(t, ...options) {
  const site = writeSite("site", five, ...options);
  cpSync(reader, join(site, "reader"), { recursive: true });
  writeFileSync(join(site, "test.js"), worker);
  writeFileSync(join(site, "test.html"), "<!doctype html>");
  const host = await started(t, site);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(`${host.url}test.html`, { timeout: 0 });
  await page.evaluate(async () => {
    const { connect } = await import("./reader/connect.js");
    window.send = connect(() => new Worker("test.js", { type: "module" }));
  });
  const send = (...words) =>
    page.evaluate((all) => window.send(...all).catch(({ name }) => name), words);
  return { host, page, send };
}

test("a worker answers, after it and its module have each failed to load", async (t) => {
  const { host, page, send } = await visit(t);
  for (const lost of ["test.js", "reader/wasm.bin"]) {
    host.meddle = (reply, { file }) => file === lost && Object.assign(reply, errorPage(503));
    assert.equal(await send("position", null, { moves }), "ConnectionError");
  }
  host.meddle = () => {};
  // Over a network the searches have a budget, which this reply has no use for.
  const reply = { ...rating, cut_at: null };
  assert.deepEqual(await send("position", "five", { moves }), { status: 200, reply });
  const cut = await send("position", null, { moves, traps: true, blocks: 0 });
  assert.equal(cut.reply.cut_at, 0);
  assert.match(
    (await send("game", "nine", {})).reply.error,
    /no database 'nine'; on offer are five/,
  );

  const names = await page.evaluate(async () => {
    const text = '[White "Zoë"]\n\n1. a5 b4';
    const utf16 = Uint16Array.from(`\ufeff${text}`, (letter) => letter.charCodeAt(0));
    const windows = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
    const answers = [text, new Blob([text]), new Blob([utf16]), new Blob([windows])].map((file) =>
      window.send("read", null, file),
    );
    return (await Promise.all(answers)).map(({ reply }) => reply.games[0].tags.White);
  });
  assert.deepEqual(names, ["Zoë", "Zoë", "Zoë", "Zoë"]);
});

test("a database on another origin needs one header, and says so", async (t) => {
  const elsewhere = await started(t, five);
  const { page, send } = await visit(t, "--db-url", elsewhere.url);
  assert.equal((await send("position", null, { moves })).reply.code, "no_cors");

  elsewhere.meddle = ({ status, headers }) =>
    status < 400 && (headers["Access-Control-Allow-Origin"] = "*");
  assert.deepEqual((await send("position", null, { moves })).reply.moves, rating.moves);
  const direct = await page.evaluate(
    async ([url, moves]) => {
      const { open } = await import("./reader/index.js");
      return (await open(url)).rate({ moves });
    },
    [elsewhere.url, moves],
  );
  assert.deepEqual(direct, rating);

  // Such a host's own errors have no CORS header.
  elsewhere.meddle = (reply) => Object.assign(reply, errorPage(503));
  assert.equal(await send("stats", null, {}), "ConnectionError");
});

test("a database at another address may be in the pieces of a second site", async (t) => {
  const elsewhere = await started(t, join(writeSite("second", five), "databases/five"));
  elsewhere.meddle = ({ headers }) => (headers["Access-Control-Allow-Origin"] = "*");
  const { send } = await visit(t, "--db-url", elsewhere.url, "--max-file-size", "25M");
  assert.deepEqual((await send("position", null, { moves })).reply.moves, rating.moves);
});

test("the caller's fetch makes every request", async (t) => {
  const { host, page } = await visit(t);
  const fetched = await page.evaluate(async () => {
    const { open } = await import("./reader/index.js");
    const urls = [];
    const counting = (url, options) => urls.push(url.href) && fetch(url, options);
    await (await open("databases/five/", { fetch: counting })).value();
    return urls;
  });
  const served = host.log.filter(({ file }) => /\.(bin|json)$/.test(file));
  assert.deepEqual(fetched.sort(), served.map(({ file }) => host.url + file).sort());
  assert(fetched.includes(`${host.url}reader/wasm.bin`));
});

test("the caller's fetch may be the browser's own", async (t) => {
  const { page } = await visit(t);
  const { value } = await page.evaluate(async () => {
    const { open } = await import("./reader/index.js");
    return (await open("databases/five/", { fetch })).value();
  });
  assert.equal(value, "draw");
});
