// Merged moves, the summary of a file, and the printed page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { five, flight, markup, serve, three } from "./harness.js";

const { server, open } = serve("three-end", "five-100", "nine-100", "six-100");
const rows = (user) => user.texts(".move-table tbody th");

test("symmetric moves can be merged, and the board keeps every sign", async (t) => {
  const user = await open(t, three);
  await user.analysed(0);
  assert.equal((await rows(user)).length, 9);
  await user.page.getByLabel("Merge symmetric moves").check();
  await user.sees("the same as c3 a1 c1");
  await user.settled();
  assert.deepEqual(await rows(user), ["b2", "a3", "b3"]);
  assert.equal(Object.keys(await user.marks()).length, 9);
  await user.page.reload();
  await user.analysed(0);
  await user.click("b2");
  await user.analysed(1);
  assert.deepEqual((await rows(user)).sort(), ["a3", "b3"]);
});

test("a picked stone shows its own moves, though another's stand for them", async (t) => {
  const user = await open(t, { ...five, position: "W.W/.../..../BBB/.W. w 0 0" });
  await user.page.getByLabel("Merge symmetric moves").check();
  await user.sees("the same as e5-c5");
  await user.settled();
  await user.click("e5");
  await user.seesNo("the same as");
  assert.deepEqual((await rows(user)).sort(), ["e5-c5", "e5-e3"]);
});

test("a file of games has a summary, which leads to where most went wrong", async (t) => {
  const user = await open(t, three, { viewport: { width: 360, height: 640 } });
  const name = markup.replaceAll('"', '\\"');
  const game = (white, black, moves) => `[White "${white}"]\n[Black "${black}"]\n${moves} *\n\n`;
  await user.import(
    game("Bo", name, "1. b2 a1") + game(name, "Bo", "1. a1 b2") + game(name, "Bo", "1. c3 b2"),
  );
  await user.button("Summary").dblclick();
  await user.sees(`2 mistakes, the first in game 2: 1. a1 by ${markup}`);
  await user.sees("Played: a3? (2×). Better: b2");
  const table = await user.page
    .locator(".summary tbody tr")
    .evaluateAll((all) => all.map(({ children }) => [...children].map((cell) => cell.textContent)));
  assert.deepEqual(table, [
    ["Bo", "100%", "3", "3", "0", "0", "0", "0"],
    [markup, "0%", "2", "3", "2", "2", "0", "0"],
  ]);
  assert.equal(await user.page.locator("main img").count(), 0);
  assert(await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  const scroller = user.page.locator(".summary > .scroller");
  assert(await scroller.evaluate((box) => box.scrollWidth <= box.clientWidth));

  await user.page.locator(".pitfalls button").dblclick();
  await user.analysed(0);
  assert.deepEqual(await user.texts(".side-line"), []);
  assert.deepEqual(await user.texts(".move-list > .ply"), ["a1?", "b2"]);
  await user.sees("Where most went wrong");
  await user.press("Start position");
  await user.seesNo("Where most went wrong");
});

test("a summary of several files counts its positions, and leads to a player's mistakes", async (t) => {
  const user = await open(t, three, { locale: "fr-FR" });
  // Games in which nobody takes the centre.
  const rim = ["a3", "b3", "c3", "c2", "c1", "b1", "a1", "a2"];
  const games = rim.slice(0, 2).flatMap((first) =>
    [...Array(12).keys()].map((seed) => {
      const free = rim.filter((point) => point !== first);
      const later = [1, 2, 3].map((step) => free.splice((seed * step) % free.length, 1));
      return `1. ${first} ${later.join(" ")} *\n\n`;
    }),
  );
  const club =
    '[Variant "nine"]\n1. d6 *\n\n[White "Ann"]\n1. b2 a1 *\n\n[White "Ann"]\n1. c3 b2 *';
  await user.openFiles({ "club.pgn": club, "all.pgn": games.join("") });
  await user.press("Bilan");
  await user.sees(/laissées de côté.: partie 1 de club\.pgn\./);
  assert.deepEqual((await user.texts(".summary tbody th")).sort(), ["Ann", "Blancs", "Noirs"]);
  const all = await user.page.locator(".pitfalls li").count();
  await user.sees(`10 positions sur ${all}`);
  await user.sees(`En afficher ${all - 10} de plus`);

  await user.press("Ann");
  await user.page.getByRole("button", { name: /^partie 3 de club\.pgn.: 1\. c3/ }).click();
  await user.page
    .locator(".position-note", { hasText: "1. c3? laisse échapper le gain" })
    .waitFor();
  assert.match((await user.texts(".file-menu :checked"))[0], /^club\.pgn: 3\. Ann/);

  await user.page.getByLabel("Regrouper les coups symétriques").check();
  await user.page.emulateMedia({ media: "print" });
  await user.sees("comme c3 a1 c1");
  await user.sees("Là où l’on s’est le plus trompé");
});

test("a puzzle of an even length is played to the loser's last ply", async (t) => {
  const sectors = ["--sector", "6-6", "5-6", "6-5", "5-5"];
  const found = server.run("puzzles", "--variant", "six", "--plies", "2", "--json", ...sectors);
  const { position } = JSON.parse(found.split("\n")[0]);
  const { line } = await server.ask("position", { db: "six-100", position, line: true });
  const user = await open(t, { db: "six-100", view: "puzzles", position });
  await user.sees("Keep the win for 2 plies; the last is the loser’s");
  await user.sees("Only one move wins");
  await user.type(line[0]);
  await user.sees(`The solution: 1. ${line[0]} ${line[1]}`);
});

for (const format of ["A4", "Letter"]) {
  test(`a position with many moves is printed on one page of ${format}`, async (t) => {
    const user = await open(t, { db: "nine-100", position: flight }, { colorScheme: "dark" });
    await user.analysed(0);
    const pages = (await user.page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g);
    assert.equal(pages.length, 1);
    await user.page.emulateMedia({ media: "print" });
    await user.sees("Black wins");
    await user.seesNo("Save record");
  });
}

test("a worksheet is printed with six puzzles a page, and the answers on another", async (t) => {
  const { page } = await open(t, three);
  const sheet = await page.context().newPage();
  await sheet.setContent(server.run("puzzles", "--variant", "five", "--count", "12", "--html"));
  const printed = (await sheet.pdf({ preferCSSPageSize: true })).toString("latin1");
  assert.equal(printed.match(/\/Type \/Page\b/g).length, 3);
});
