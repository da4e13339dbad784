// Statistics, rules, and databases that hold values only.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { five, serve } from "./harness.js";

const { server, open } = serve("nine-100", "five-100");
const statistics = { view: "statistics" };

test("the statistics chart a sector, say what they count, and lead to its longest win", async (t) => {
  const user = await open(t, statistics, { hasTouch: true });
  await user.sees("2,232,160");
  await user.sees("counts turned and mirrored boards apart");
  assert.equal(await user.page.locator(".histogram .half.win span").count(), 27);
  await user.page.locator(".histogram > div").tap({ position: { x: 1, y: 50 } });
  await user.sees("At 0 plies: 0 won, 0 lost");
  await user.page.getByRole("link", { name: "Longest win: 25 plies" }).click();
  await user.sees("White to move · 25 plies to a capture or the end");
});

test("a sector is named as the command names it, and a wrong name is said to be", async (t) => {
  const user = await open(t, { ...five, ...statistics, sector: "4-3" });
  await user.page.getByRole("heading", { name: "4 against 3", exact: true }).waitFor();
  await user.visit({ ...five, ...statistics, sector: "4-3-1" });
  await user.sees("No solved sector is called “4-3-1”");
  await user.visit({ ...five, ...statistics, sector: "2-2-3-3" });
  await user.sees("There is no histogram: while stones are being placed");
  await user.tab("Editor");
  await user.tab("Statistics");
  await user.page.getByRole("heading", { name: "2 against 2 (3 and 3 in hand)" }).waitFor();
});

test("the menu states the rules, and the statistics name the move limit's cap", async (t) => {
  const house = ["--variant", "five", "--flying", "on", "--move-limit", "6"];
  server.run("solve", ...house, "--db", join(server.home, "house"));
  server.publish();
  const user = await open(t, { db: "house", ...statistics });
  await user.sees("The move limit of 6 plies caps these lengths");
  assert.deepEqual(await user.texts("#database :checked"), [
    "Five men's morris · flying with three stones, a move limit of 6 plies, distances to a capture",
  ]);
  await user.press("Rules of this game");
  await user.sees("5 stones a side");
});

test("a database of values only works in every tab, or says what it lacks", async (t) => {
  const folder = ["--db", join(server.home, "values")];
  server.run("solve", "--variant", "five", "--move-limit", "none", ...folder);
  server.run("repack", "--values-only", ...folder);
  server.publish();
  const user = await open(t, { db: "values" });
  await user.analysed(0);
  assert.match((await user.texts("#database :checked"))[0], /values only$/);
  assert(await user.page.locator(".best-line").isHidden());
  await user.tab("Puzzles");
  await user.sees("This database holds no distances");
  await user.tab("Statistics");
  await user.sees("Sectors solved");
  await user.tab("Play");
  await user.press("Start");
  await user.sees("White to move");
  await user.click("a5");
  await user.atPly(2);
});
