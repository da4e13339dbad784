// No file holds a position with a ban, so the reader searches it, and fetches blocks as it goes.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { FileHost } from "./file_host.js";
import { moulin, nativeApi, reader, scratch, solve, writeSite } from "./support.js";

const { open } = await import(join(reader, "node.js"));

const mixed = solve(
  "mixed",
  ...["--variant", "six", "--stones", "7:6", "--flying", "on", "--fly-at", "4"],
  ...["--captures", "each-mill", "--shuttle", "banned", "--endgame-limit", "10"],
);
const smallest = join(scratch, "smallest");
cpSync(mixed, smallest, { recursive: true });
moulin("repack", "--db", smallest, "--smallest");
writeSite("site", mixed, "--also", smallest);
const host = await new FileHost(scratch).start();
after(() => host.stop());

/** White's a5 closes two mills, and d4 is in both of Black's. */
const double = ".WW/BBB/W.B./..B/W.. w 1 0 0";
/** White may not go back to c5, nor Black to c2. */
const bothBound = "W.W/WWW/..../B.B/BBB w 0 0 0 ban:c4-c5 ban:c1-c2";

/** Sampled positions with each ban that they could have. */
async function boundPositions(native) {
  const sampled = moulin("sample", "--db", mixed, "--count", "400", "--format", "jsonl");
  const positions = [bothBound];
  for (const line of sampled.match(/.+/g)) {
    const { position } = JSON.parse(line);
    const { possible_bans: bans } = await native.ask("setup", { position });
    positions.push(...bans.map(({ move }) => `${position} ban:${move}`));
  }
  return positions;
}

for (const name of ["mixed", "smallest"]) {
  test(`bans and second victims get the server's answers, from a site: ${name}`, async (t) => {
    const native = await nativeApi(join(scratch, name));
    t.after(native.stop);
    const positions = await boundPositions(native);
    const { results } = await native.ask("batch", { positions });
    const free = positions.map((position) => position.replace(/ ban:.*/, ""));
    assert.notDeepEqual((await native.ask("batch", { positions: free })).results, results);

    for (const question of [
      ["batch", { positions }],
      ["position", { position: bothBound, traps: true, line: true, blocks: 3 }],
      ["position", { position: double, moves: "a5xd4", line: true }],
      ["game", { position: double, moves: "a5" }],
      ["move", { position: bothBound, seed: 1, blocks: 2 }],
      ["review", { position: "WWW/W.W/...B/B.B/B.B w 0 0", moves: "c5-c4xe3 a1-c1 a5-a3" }],
    ]) {
      // Opened anew, so that the search finds nothing in the cache.
      const database = await open(`${host.url}site/databases/${name}`);
      assert.deepEqual(await database.ask(...question), await native.ask(...question));
    }
  });
}

test("a rating names the banned move, and the captures that are owed", async () => {
  const database = await open(mixed);
  assert.deepEqual(database.rules.stones, [7, 6]);
  const { banned, bans, moves } = await database.rate(bothBound);
  assert.deepEqual([banned.move, bans.length], ["c4-c5", 2]);
  assert(!moves.some(({ move }) => move.startsWith("c4-c5")));
  await assert.rejects(database.rate({ position: bothBound, moves: "c4-c5xb2" }), {
    code: "shuttle_banned",
  });
  const owing = await database.rate({ position: double, moves: "a5xb4" });
  assert.deepEqual([owing.captures_owed, owing.removable], [1, ["c4"]]);
});

test("symmetric positions have one canonical form", async () => {
  const database = await open(mixed);
  for (const moves of ["e1", "b4"]) {
    assert.equal(await database.canonical({ moves }), "B../.../..../.../... w 6 6 0");
  }
  assert.equal(await database.canonical({ position: double, moves: "a5" }), null);
  await assert.rejects(database.canonical("WWW/WWW/WWWW/.../... w 0 0"), { name: "MoulinError" });
});
