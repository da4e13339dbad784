// A site that changes under its visitors, who lose neither their copies nor their games.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pieces } from "../../js/file_host.js";
import { five, serveWith, three, until } from "../harness.js";
import { Site } from "../site.js";
import { asApp, copyOf, kept } from "./sheet.js";

const { server: site, open } = serveWith(new Site("three-end", "five-100"));
const afterB2 = "Black to move · 8 plies to the end";
const piecesFetched = () => site.host.log.filter(({ file }) => pieces.test(file)).length;

/** Offers a copy of a database under that name, until the test ends. */
function offer(t, db, { db: original } = three) {
  const folder = join(site.home, db);
  cpSync(join(site.home, original), folder, { recursive: true });
  // Other bytes than the original's, so that the device keeps them apart.
  site.run("repack", "--level", "19", "--db", folder);
  site.publish();
  t.after(() => {
    for (const name of readdirSync(site.home).filter((name) => name.startsWith(db))) {
      rmSync(join(site.home, name), { recursive: true });
    }
    site.publish();
  });
  return folder;
}

async function keeping(t, fields) {
  const user = await open(t, fields, asApp);
  const copy = await copyOf(user, fields);
  await copy.press("Keep offline");
  await copy.sees(kept);
  await user.keys("Escape");
  return user;
}

test("a copy follows its database to another name, and an old link keeps its moves", async (t) => {
  const folder = offer(t, "a");
  const user = await keeping(t, { db: "a", moves: "b2" });
  renameSync(folder, `${folder}2`);
  site.publish("--max-file-size", "25M");
  const before = piecesFetched();
  await user.page.evaluate(() => dispatchEvent(new Event("online")));
  await until(async () => (await user.field("db")) === "a2");
  await (await copyOf(user, { db: "a2" })).sees(kept);

  await user.visit({ db: "a", moves: "a3 b2" });
  await user.tab("Open the first database");
  await user.analysed(2);
  assert.equal(piecesFetched(), before);
});

test("a copy outlasts a new version and a withdrawal, until its visitor removes it", async (t) => {
  const fields = { db: "a", moves: "b2" };
  const folder = offer(t, fields.db);
  const user = await keeping(t, fields);
  site.run("repack", "--smallest", "--db", folder);
  site.publish();
  site.meddle(t, /\.json$/, () => setTimeout(3300));
  await user.page.reload();
  const notice = user.page.locator(".notices").getByText("The site has replaced or withdrawn a.");
  await notice.waitFor();
  // Once closed, the notice does not come back with the next news of a copy.
  await user.page.locator(".notices").getByRole("button", { name: "Close" }).click();
  await user.page.evaluate(async (address) => {
    (await import(address)).device.dispatchEvent(new Event("change"));
  }, `${site.code}site/index.js`);
  assert.equal(await notice.count(), 0);
  await (await copyOf(user, fields)).sees("Keep offline");

  site.switchOff(t);
  await user.visit({ ...fields, view: "puzzles" });
  await user.sees("Only one move wins");

  site.mend();
  rmSync(folder, { recursive: true });
  site.publish();
  await user.visit(fields);
  await user.sees(afterB2);
  await user.visit(five);
  const earlier = await copyOf(user, { db: "Earlier copy (a)" });
  await earlier.press("Remove");
  await earlier.press("Yes, remove");
  await user.page.locator('#database option[value="a"]').waitFor({ state: "detached" });
});

test("an open page goes on with a database that was replaced, and keeps its game", async (t) => {
  const folder = offer(t, "a", five);
  const user = await open(t, { db: "a", view: "play", white: "person", black: "person" });
  await user.click("a5", "b4");
  await user.atPly(2);
  site.run("repack", "--smallest", "--db", folder);
  site.publish();
  site.publish();
  await user.press("Analyse");
  await user.analysed(2);
  await user.sees("White wins");
});

test("a copy in the store of moulin 1.0 is checked, and only its spoilt part is fetched", async (t) => {
  const folder = join(site.home, three.db);
  const names = readdirSync(folder).filter((name) => name.endsWith(".mdb"));
  const parts = names.map((name) => [name, [...readFileSync(join(folder, name))]]);
  parts[0][1][60] ^= 1;
  const { manifest, files } = await (
    await fetch(`${site.url}databases/three-end/files.json`)
  ).json();
  for (const file of Object.values(files)) delete file.parts;
  const listing = { format: "moulin-files", version: "1", part_size: null, manifest, files };

  const user = await open(t, { ...five, view: "play" }, asApp);
  await user.page.evaluate(
    async ([code, home, listing, parts]) => {
      const store = new (await import(`${code}site/store.js`)).Store(`moulin ${location.pathname}`);
      const entry = { name: "old", listing: "databases/old/files.json", url: "databases/old/" };
      await store.listings.put(`${home}site.json`, { databases: [entry] });
      await store.listings.put(home + entry.listing, listing);
      for (const [name, bytes] of parts) {
        await store.parts.put(["old", "1", name, 0], new Blob([Uint8Array.from(bytes)]));
      }
    },
    [site.code, site.url, listing, parts],
  );
  const before = piecesFetched();
  await user.page.reload();
  await user.sees("Opponent");
  await (await copyOf(user, three)).sees(kept);
  assert.equal(piecesFetched(), before + 1);
});

const firstRelease = process.env.MOULIN_FIRST_RELEASE;

test("a visitor of moulin 1.0's own page keeps the copy", { skip: !firstRelease }, async (t) => {
  const fields = { ...three, moves: "b2" };
  rmSync(site.host.folder, { recursive: true });
  execFileSync(firstRelease, ["site", site.host.folder, "--db", join(site.home, three.db)]);
  const user = await keeping(t, fields);
  site.publish();
  const before = piecesFetched();
  await user.page.reload();
  await user.page.locator("link[rel=apple-touch-icon]").waitFor({ state: "attached" });
  await user.analysed(1);
  await (await copyOf(user, three)).sees(kept);
  assert.equal(piecesFetched(), before);
  site.switchOff(t);
  await user.visit({ ...three, view: "puzzles" });
  await user.sees("Only one move wins");
});
