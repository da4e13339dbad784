// What a site keeps on the device, and databases from the user's own disk.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { errorPage, pieces } from "../../js/file_host.js";
import { five, people, serveWith, three, until } from "../harness.js";
import { Site } from "../site.js";
import { asApp, copyOf, kept } from "./sheet.js";

const { server: site, open } = serveWith(new Site("three-end", "five-100", "six-100"));
const six = { db: "six-100" };

test("with the network off, a kept `six` plays a whole game after a reload", async (t) => {
  const user = await open(t, { ...six, view: "play" }, asApp);
  const copy = await copyOf(user, six);
  await copy.press("Keep offline");
  await copy.sees(kept);
  site.switchOff(t);
  await user.page.reload();

  await user.page.getByRole("combobox", { name: "Opponent" }).selectOption("perfect");
  await user.press("Start");
  for (let plies = 0; ; plies += 2) {
    await user.analysed(plies);
    const { moves = [] } = await site.ask("position", { ...six, moves: await user.field("moves") });
    if (moves.length === 0) break;
    await user.type(moves.at(-1).move);
  }
  await user.sees("Black has won");
  const review = await site.ask("review", { ...six, moves: await user.field("moves") });
  assert.deepEqual(
    review.moves.filter(({ side, mistake }) => side === "black" && mistake),
    [],
  );

  await user.press("Analyse");
  await user.page.locator(".graph").waitFor();
  await user.keys("Home");
  await user.analysed(0);
  assert(await user.button("Look deeper").isHidden());
  await user.tab("Puzzles");
  await user.sees("Only one move wins");
  await user.tab("Statistics");
  await user.sees("Longest wins");
});

test("the page is an app, keeps what it has fetched, and says what it lacks", async (t) => {
  const user = await open(t, { ...three, moves: "b2" }, asApp);
  await user.analysed(1);
  await user.page.evaluate(() => navigator.serviceWorker.ready);
  const session = await user.page.context().newCDPSession(user.page);
  const { errors, manifest } = await session.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl], [[], `${site.url}index.html`]);

  site.switchOff(t);
  await user.page.reload();
  await user.sees("Black to move · 8 plies to the end");
  await user.settled();
  await user.page.getByLabel("Database", { exact: true }).selectOption(five.db);
  await user.sees("this is not kept on the device");
  assert.deepEqual(await user.marks(), {});
});

test("of what was fetched, the oldest goes when the limit is reached", async (t) => {
  const user = await open(t, three);
  const left = await user.page.evaluate(async (address) => {
    const store = new (await import(address)).Store("limited", 250);
    const keys = [0, 1, 2, 3].map((offset) => ["db", "1", "file", offset, 100]);
    for (const key of keys) store.addRange(key, new Uint8Array(100));
    while (!(await store.range(keys[3])));
    return Promise.all(keys.map(async (key) => (await store.range(key))?.length ?? 0));
  }, `${site.code}site/store.js`);
  assert.deepEqual(left, [0, 0, 100, 100]);
});

test("a range that spans the parts of a large file is read from them", async (t) => {
  const user = await open(t, three);
  const found = await user.page.evaluate(async (folder) => {
    const [{ Copy }, { Store }] = await Promise.all(
      ["copy.js", "store.js"].map((file) => import(folder + file)),
    );
    const bytes = Uint8Array.from({ length: 2_500_000 }, (_, at) => at % 251);
    const offer = { listing: { files: { a: { size: bytes.length } } } };
    const copy = new Copy(
      { key: ["db", "1"], offer },
      { store: new Store("parts", 0), announce() {} },
    );
    for (const part of copy.missing) {
      await copy.add(part, new Blob([bytes.slice(part.offset, part.offset + part.length)]));
    }
    const source = copy.over({});
    const ranges = [1_048_574, 2_499_996].map(async (at) => [...(await source.read("a", at, 4))]);
    return [source.remote, ...(await Promise.all(ranges))];
  }, `${site.code}site/`);
  assert.deepEqual(found, [false, [147, 148, 149, 150], [36, 37, 38, 39]]);
});

test("a read that fails does not put off the time-outs of other requests", async (t) => {
  const user = await open(t, three);
  const counts = await user.page.evaluate(async (address) => {
    const { reporting } = (await import(address)).Catalog.prototype;
    const reports = async (read) => {
      let count = 0;
      await Promise.allSettled([reporting.call({ progress: () => (count += 1) }, { read }).read()]);
      return count;
    };
    return Promise.all([async () => new Uint8Array(1), () => Promise.reject()].map(reports));
  }, `${site.code}site/catalog.js`);
  assert.deepEqual(counts, [1, 0]);
});

test("a download fetches the parts that it skipped while the site hid its database", async (t) => {
  const user = await open(t, three);
  const sizes = await user.page.evaluate(async (folder) => {
    const [{ DownloadingCopy }, { Store }] = await Promise.all(
      ["download.js", "store.js"].map((file) => import(folder + file)),
    );
    const offer = { listing: { version: "1", files: { a: { size: 1 }, b: { size: 1 } } } };
    const { promise: ended, resolve } = Promise.withResolvers();
    const announce = () => copy.status.state === "idle" && resolve();
    const catalog = { store: new Store("skipped", 0), announce };
    const copy = new DownloadingCopy({ key: ["db", "1"], offer }, catalog);
    const source = {
      async read() {
        copy.source = undefined;
        copy.source = await source;
        return new Uint8Array(1);
      },
    };
    copy.source = source;
    copy.obey("keep");
    await ended;
    return copy.sizes;
  }, `${site.code}site/`);
  assert.deepEqual(sizes, { whole: 2, kept: 2 });
});

test("an installed app has its game again after it was closed", async (t) => {
  const asInstalled = () => {
    const match = matchMedia;
    window.matchMedia = (query) => match(query.includes("standalone") ? "all" : query);
  };
  const prepare = (page) => page.context().addInitScript(asInstalled);
  const user = await open(t, { ...three, ...people }, { prepare });
  await user.click("b2");
  await user.atPly(1);
  await user.tab("Statistics");
  await user.page.goto("about:blank");
  user.page = await user.page.context().newPage();
  await user.page.goto(`${site.url}index.html`);
  await user.sees("Longest wins");
  await user.tab("Play");
  await user.atPly(1);
});

test("a site behind a password has a manifest, and is kept", async (t) => {
  const httpCredentials = { username: "ann", password: "sesame" };
  const refusal = { ...errorPage(401), headers: { "WWW-Authenticate": 'Basic realm="site"' } };
  site.meddle(t, /./, (_, { headers }) => !headers.authorization && refusal);
  const user = await open(t, three, { ...asApp, httpCredentials });
  const copy = await copyOf(user, three);
  await copy.press("Keep offline");
  await copy.sees(kept);
  const session = await user.page.context().newCDPSession(user.page);
  assert.equal(JSON.parse((await session.send("Page.getAppManifest")).data).name, "moulin");
});

test("the page is kept after an outage, and is not called kept before", async (t) => {
  let failures = 0;
  site.meddle(t, /service_worker|app\.webmanifest/, () => ++failures && errorPage(200));
  const user = await open(t, three, asApp);
  const copy = await copyOf(user, three);
  await copy.press("Keep offline");
  await copy.sees("not yet the page itself");
  await user.sees("The browser has not promised to keep this");
  await until(() => failures > 1);
  site.mend();
  await copy.sees(kept);
});

test("a download outlasts a lost connection, a pause and a reload, and repeats nothing", async (t) => {
  const user = await open(t, { ...five, view: "play" }, asApp);
  let copy = await copyOf(user, five);
  const sent = [];
  let [allowed, failures] = [10, 0];
  site.meddle(t, pieces, (_, { file }) => {
    if (sent.length >= allowed) return errorPage([0, 200, 500, 521][failures++ % 4]);
    sent.push(file);
    return {};
  });
  await copy.press("Keep offline");
  await copy.sees(/kB of .* kB · waiting for the network/);
  allowed = 20;
  await until(() => sent.length === allowed);
  await copy.press("Pause");
  await copy.press("Go on");
  await copy.sees("waiting for the network");
  assert((await copy.bytes()) > 0);

  await user.page.reload();
  allowed = Infinity;
  copy = await copyOf(user, five);
  await copy.sees(kept);
  const sectors = readdirSync(join(site.home, five.db)).filter((name) => name.endsWith(".mdb"));
  assert.equal(new Set(sent).size, sectors.length);
  // Only what was on its way at the pause may come twice.
  assert(sent.length <= sectors.length + 5, `${sent.length}`);

  await copy.press("Remove");
  await copy.press("No, keep");
  await copy.sees(kept);
  await copy.press("Remove");
  await copy.press("Yes, remove");
  await copy.sees("Keep offline");
  await user.page.reload();
  await (await copyOf(user, five)).sees("Keep offline");
});

test("with no room the download says so, and goes on once there is", async (t) => {
  const { origin } = new URL(site.url);
  let session;
  const prepare = async (page) => {
    session = await page.context().newCDPSession(page);
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 500_000 });
  };
  const user = await open(t, { ...six, view: "play" }, { prepare });
  const copy = await copyOf(user, six);
  await copy.press("Keep offline");
  await copy.sees(/There is no room on this device for six-100, which needs [\d.]+ kB more/);
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await copy.press(/Keep offline|Go on/);
  await copy.sees("The database is here");
});

test("a part that is spoilt on its way is not kept, and is fetched again", async (t) => {
  const user = await open(t, { ...three, view: "play" }, asApp);
  const copy = await copyOf(user, three);
  let victim;
  site.meddle(t, pieces, ({ body }, { file }) =>
    file === (victim ??= file) ? { body: body.map((byte) => ~byte) } : {},
  );
  await copy.press("Keep offline");
  await copy.sees("fail their checksum");
  site.mend();
  await copy.sees(kept);
  site.switchOff(t);
  await user.visit({ ...three, view: "statistics" });
  await user.sees("Longest wins");
});

test("a folder on the user's disk is opened, and asked for again after a reload", async (t) => {
  const user = await open(t, three);
  const choose = (folder) => user.page.locator("[webkitdirectory]").last().setInputFiles(folder);
  const [mine, other] = ["mine", "other"].map((name) => join(site.home, "disk", name));
  cpSync(join(site.home, five.db), mine, { recursive: true });
  mkdirSync(other);
  writeFileSync(join(other, "notes.txt"), "no database");
  await user.analysed(0);
  await user.press("Offline and on this device");
  await choose(other);
  await user.sees("This folder holds no database");

  site.meddle(t, pieces, () => ({ status: 0 }));
  await choose(mine);
  await user.sees("White to move · with best play");
  await user.type("a5 b4");
  await user.sees("White wins");
  await user.page.reload();
  await user.sees("Open the database's folder again");
  await choose(mine);
  await user.analysed(2);
  await user.sees("White wins");
  assert.deepEqual(await user.fields(), { db: "disk/mine", moves: "a5 b4" });

  for (const name of readdirSync(mine)) appendFileSync(join(mine, name), " ");
  await user.tab("Statistics");
  await user.sees("open the folder again");
});
