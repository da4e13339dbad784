// What the reader asks of a host, and what it does when the host is at fault.

import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { errorPage, FileHost, pieces, withoutRange } from "./file_host.js";
import { moulin, reader, scratch, seeded, solve, writeSite } from "./support.js";

const { open, siteSources, urlSource, ConnectionError } = await import(join(reader, "node.js"));

const five = solve("five", "--variant", "five");
const site = writeSite("site", five);
/** White can place with or without a capture, so the moves lead to two sectors. */
const game = { moves: "a5 b4 c5 d2" };
const rating = JSON.parse(moulin("query", "--db", five, "--moves", game.moves, "--json"));

async function hosted(t, folder = join(site, "databases/five")) {
  const host = await new FileHost(folder).start();
  t.after(() => host.stop());
  return { host, database: await open(host.url) };
}

const onSectors = (change) => (reply, request) =>
  (pieces.test(request.file) || request.file.endsWith(".mdb")) &&
  Object.assign(reply, change(reply, request));

const faults = [
  [
    "ignores ranges",
    "ranges_ignored",
    (_, { whole }) => ({ status: 200, headers: {}, body: Buffer.concat([whole, whole]) }),
  ],
  [
    "answers with another range",
    "ranges_ignored",
    (_, { whole }) => ({ headers: { "Content-Range": `bytes 1-9/${whole.length}` } }),
  ],
  [
    "compresses whole files",
    "recompressed",
    (_, { whole }) => ({
      status: 200,
      headers: { "Content-Encoding": "gzip" },
      body: gzipSync(whole),
    }),
  ],
  [
    "gives ranges of the compressed file",
    "recompressed",
    (_, { whole }) => ({
      headers: { "Content-Encoding": "gzip" },
      body: gzipSync(whole).subarray(5, 25),
    }),
  ],
  ["lacks a file", "error_page", () => errorPage(404)],
  ["answers every path with its home page", "error_page", () => errorPage(200)],
  [
    "holds a file of another length",
    "replaced",
    (_, { range, whole }) => ({
      headers: { "Content-Range": `bytes ${range.join("-")}/${whole.length + range[1]}` },
    }),
  ],
];
for (const [title, code, change] of faults) {
  test(`a host that ${title} is named as such, until it is mended`, async (t) => {
    // A site can do without ranges. In a plain folder, an absent file is an unsolved sector.
    const { host, database } = await hosted(t, code === "error_page" ? undefined : five);
    host.meddle = onSectors(change);
    await assert.rejects(database.rate(game), (error) => {
      assert.deepEqual([error.fault, error.code], ["io", code]);
      return error.message.startsWith(host.url);
    });
    host.meddle = () => {};
    assert.deepEqual(await database.rate(game), rating);
  });
}

for (const [title, change] of [
  ["has no ranges", withoutRange],
  ...faults.slice(1, 4).map(([title, , change]) => [title, change]),
]) {
  test(`a site's host that ${title} gives the right answers`, async (t) => {
    const { host, database } = await hosted(t);
    host.meddle = onSectors((reply, request) => request.range && change(reply, request));
    assert.deepEqual(await database.rate(game), rating);
    if (change !== withoutRange) return;
    // No piece comes twice.
    const again = await open(host.url);
    host.log.length = 0;
    await again.ask("stats");
    await Promise.all([again.rate(game, { traps: true }), again.bestLine(game)]);
    const files = host.log.map(({ file }) => file);
    assert.deepEqual(files, [...new Set(files)]);
  });
}

test("a site opens without the databases whose listings are missing or spoilt", async (t) => {
  const other = solve("three", "--variant", "three");
  const host = await new FileHost(writeSite("both", five, "--also", other)).start();
  t.after(() => host.stop());
  const spoil = ({ body }) => ({ body: Buffer.from(`${body}`.replace('"head":', '"head":1')) });
  for (const change of [() => errorPage(404), spoil]) {
    host.meddle = (reply, { file }) =>
      file.includes("five/") && Object.assign(reply, change(reply));
    assert.deepEqual(
      (await siteSources(host.url)).map(({ name }) => name),
      ["three"],
    );
  }
  host.meddle = (reply, { file }) => file !== "site.json" && Object.assign(reply, errorPage(404));
  await assert.rejects(siteSources(host.url), { code: "error_page" });
});

test("a lost connection and a busy host are errors that another try gets past", async (t) => {
  const { host, database } = await hosted(t);
  for (const change of [0, 500, 503, 521].map((status) => () => errorPage(status))) {
    host.meddle = onSectors(change);
    await assert.rejects(database.rate(game), ConnectionError);
  }
  host.meddle = () => {};
  assert.deepEqual(await database.rate(game), rating);
});

function flipped(body, below) {
  const copy = Buffer.from(body);
  copy[below(copy.length)] ^= 1 << below(8);
  return { body: copy };
}

test("a wrong bit in any reply gives an error or the right answer", async (t) => {
  const { host } = await hosted(t);
  const below = seeded(1);
  const outcomes = new Set();
  host.meddle = onSectors(({ body }) => (below(4) === 0 ? flipped(body, below) : {}));
  for (let round = 0; round < 25; round += 1) {
    const found = await (await open(host.url)).rate(game).catch((error) => error);
    if (found instanceof Error) assert.equal(found.fault, "damaged", found.message);
    else assert.deepEqual(found, rating);
    outcomes.add(found instanceof Error);
  }
  assert.equal(outcomes.size, 2);
});

test("a block that was spoilt on its way is fetched again", async (t) => {
  const { host, database } = await hosted(t);
  let spoilt = 0;
  host.meddle = onSectors(({ body }, { range }) =>
    range?.[0] > 0 && spoilt++ === 0 ? flipped(body, seeded(1)) : {},
  );
  assert.deepEqual(await database.rate(game), rating);
  assert(spoilt > 1);
});

test("a database that is replaced while it is open is refused, and opens anew", async (t) => {
  const other = join(scratch, "other/five");
  cpSync(five, other, { recursive: true });
  moulin("repack", "--db", other, "--smallest");
  const otherRules = solve("rules/five", "--variant", "five", "--move-limit", "4");
  for (const [before, after, sameRules] of [
    [undefined, join(writeSite("repacked", other), "databases/five"), true],
    [undefined, join(writeSite("limited", otherRules), "databases/five"), false],
    [five, otherRules, false],
  ]) {
    const { host, database } = await hosted(t, before);
    host.folder = after;
    await assert.rejects(database.rate(game), { code: "replaced" });
    if (sameRules) assert.deepEqual(await (await open(host.url)).rate(game), rating);
  }
});

/** A round begins with a read while no other is under way. */
async function countingRounds(url) {
  const source = await urlSource(url);
  const count = { rounds: 0, running: 0 };
  const read = async (...range) => {
    count.rounds += count.running++ === 0 ? 1 : 0;
    return source.read(...range).finally(() => count.running--);
  };
  const database = await open({ ...source, read });
  count.rounds = 0;
  return { database, count };
}

test("the heads of a rating, a review or the statistics come together, then the blocks", async (t) => {
  const { host } = await hosted(t);
  const moves = "a5 b4 c5 d2 e5xb4 b4 a3 d4 e1 e3";
  for (const [route, parameters, expected] of [
    ["position", { ...game, horizon: 0 }, 2],
    ["review", { moves, horizon: 0 }, 2],
    ["stats", {}, 1],
  ]) {
    const { database, count } = await countingRounds(host.url);
    await database.ask(route, parameters);
    assert.equal(count.rounds, expected, route);
    await database.ask(route, parameters);
    assert.equal(count.rounds, expected, `${route} again`);
  }
});

test("a sector that is absent does not break up the reads of a batch", async (t) => {
  const partial = join(scratch, "partial");
  cpSync(five, partial, { recursive: true });
  rmSync(join(partial, "0-0-5-5.mdb"));
  const { host } = await hosted(t, join(writeSite("lacking", partial), "databases/partial"));
  const sampled = moulin("sample", "--db", partial, "--count", "100", "--format", "jsonl");
  const expected = sampled.match(/.+/g).map((line) => JSON.parse(line));
  const { database, count } = await countingRounds(host.url);
  const [start, ...rest] = await database.values([
    database.start,
    ...expected.map(({ position }) => position),
  ]);
  assert.equal(start.fault, "not_solved");
  assert.deepEqual(
    rest,
    expected.map(({ value, distance }) => ({ value, distance })),
  );
  assert.equal(count.rounds, 2);
});

test("requests share a read, which outlives the abort of one of them", async (t) => {
  const { host, database } = await hosted(t);
  const stop = new AbortController();
  host.log.length = 0;
  host.meddle = () => stop.abort();
  const aborted = database.rate(game, { signal: stop.signal });
  const kept = database.rate(game);
  await assert.rejects(aborted, { name: "AbortError" });
  assert.deepEqual(await kept, rating);
  assert.equal(new Set(host.log.map((each) => JSON.stringify(each))).size, host.log.length);
});

test("a read that hangs ends with its request, and holds up no later one", async (t) => {
  const { host, database } = await hosted(t);
  const stop = new AbortController();
  host.meddle = () => new Promise(() => stop.abort());
  await assert.rejects(database.rate(game, { signal: stop.signal }), { name: "AbortError" });
  host.meddle = () => {};
  assert.deepEqual(await database.rate(game), rating);
});
