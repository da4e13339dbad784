// A capture for each mill, the shuttle ban, an endgame limit, flying at four and a handicap.

import assert from "node:assert/strict";
import { test } from "node:test";
import { people, serve } from "./harness.js";

const { open } = serve("six-mixed", "six-odds");
const db = "six-mixed";
/**
 * White's a5 closes two mills. Black's stones form two mills that share d4, so any may be taken
 * first; the second victim must be one that the first has left loose.
 */
const double = { db, position: ".WW/BBB/W.B./..B/W.. w 1 1 0" };
/** White's c5-c4 goes from the mill on the fifth rank into one on the fourth. */
const shuttle = { db, position: "WWW/W.W/...B/B.B/B.B w 0 0 0" };
const bound = { db, position: "W.W/WWW/..../B.B/.BB w 0 0 1 ban:c4-c5" };
const reason = "White may not play c4-c5 next: that stone has just gone from one mill into another";
const phone = { hasTouch: true, viewport: { width: 320, height: 640 } };

async function labelled(user, words) {
  await user.settled();
  const points = user.page.locator(`[data-point][aria-label*="${words}"]`);
  return (await points.evaluateAll((all) => all.map(({ dataset }) => dataset.point))).sort();
}
const victims = (user) => labelled(user, "can be captured");
const positionField = (user) => user.page.getByLabel("Position", { exact: true }).inputValue();

test("two victims are clicked in a legal order, and each step can be taken back", async (t) => {
  const user = await open(t, double);
  await user.click("a5");
  await user.sees("White must take 2 stones");
  assert.deepEqual(await victims(user), ["b4", "c4", "d2", "d3", "d4"]);
  await user.click("b4");
  assert.deepEqual(await victims(user), ["c4"]);
  assert.deepEqual(Object.keys(await user.marks()), ["c4"]);
  assert.equal((await user.texts(".move-table tbody th")).length, 1);
  assert.equal(await positionField(user), "WWW/.BB/W.B./..B/W.. w 0 1 0 x");
  await user.click("d4");
  assert.equal(await user.field("moves"), "a5xb4");

  await user.keys("Escape");
  assert.equal(await user.field("moves"), "a5");
  await user.click("d4");
  await user.page.reload();
  assert.deepEqual(await victims(user), ["b4", "c4", "d2", "d3"]);
  await user.press("Undo");
  assert.equal(await user.field("moves"), "a5");
  await user.settled();
  await user.keys("Escape");
  assert.equal(await user.field("moves"), undefined);

  await user.click("a5", "d4", "b4");
  await user.analysed(1);
  assert.deepEqual(await user.stones("black"), ["c4", "d2", "d3"]);
});

test("either order, clicked, typed or pasted, is one move", async (t) => {
  const user = await open(t, double);
  await user.click("a5", "c4", "b4");
  await user.analysed(1);
  const name = await user.field("moves");
  const ways = [
    () => user.click("a5", "b4", "c4"),
    () => user.type("a5xc4xb4"),
    () =>
      user
        .click("a5", "b4")
        .then(() => user.settled())
        .then(() => user.type("xc4")),
    () =>
      user
        .click("a5", "b4")
        .then(() => user.settled())
        .then(() => user.type("a5xb4xc4")),
  ];
  for (const play of ways) {
    await user.press("Back");
    await user.analysed(0);
    await play();
    await user.analysed(1);
    assert.deepEqual(await user.texts(".move-list .ply"), [name]);
  }
  await user.press("Back");
  await user.type("a5xb4xd4");
  await user.sees("d4 stands in a mill");
});

test("on a phone a double tap takes one stone, and the cross puts it back", async (t) => {
  const user = await open(t, { ...people, ...double }, phone);
  await user.settled();
  await user.point("a5").tap();
  await user.sees("take 2 black stones");
  await user.point("d4").dblclick();
  await user.sees("the cross to put the last one back");
  assert.deepEqual(await user.stones("black"), ["b4", "c4", "d2", "d3"]);
  await user.page.waitForTimeout(600); // Or the tap would be part of the double one.
  await user.point("d4").tap();
  assert.equal(await user.field("moves"), "a5");
  for (const point of ["d2", "d3"]) {
    await user.settled();
    await user.point(point).press("Enter");
  }
  await user.atPly(1);
  assert.match(await user.savedRecord(), /1\. a5xd[23]xd[23]/);
});

test("a shuttle's way back is shown as banned, and says why when it is tried", async (t) => {
  const user = await open(t, shuttle);
  await user.click("c5", "c4");
  await user.settled();
  assert.equal(await positionField(user), "W.W/WWW/...B/B.B/B.B w 0 0 0 ban:c4-c5 x");
  await user.click("e3", "a1", "c1");
  await user.analysed(2);
  assert.equal(await positionField(user), bound.position);
  assert.deepEqual(await labelled(user, "c4-c5 is banned"), ["c4", "c5"]);
  assert.deepEqual(await user.texts(".move-table .banned > *"), [
    "c4-c5",
    "Banned",
    "straight back between two mills",
  ]);

  const alert = user.page.getByRole("alert").filter({ hasText: reason });
  for (const attempt of [() => user.click("c4", "c5"), () => user.drag("c4", "c5")]) {
    assert.equal(await alert.count(), 0);
    await attempt();
    await alert.waitFor();
    assert.equal(await user.field("moves"), "c5-c4xe3 a1-c1");
    await user.click("c4");
  }
  await user.type("c4-c5xb2");
  await user.sees("may not go straight back");
  await user.click("a5", "c5");
  await user.analysed(3);
  await user.seesNo(reason);
});

test("a ban goes with its position into play, a record and the editor", async (t) => {
  const user = await open(t, { ...bound, moves: "a5-a3", ply: 0 });
  await user.analysed(0);
  const record = await user.savedRecord();
  await user.press("Start position");
  await user.import(record);
  await user.analysed(1);
  assert.equal(await user.field("position"), bound.position);
  await user.press("Back");
  await user.press("Play from here");
  await user.press("Start");
  await user.sees(reason);

  await user.visit({ ...bound, view: "editor" });
  await user.settled();
  await user.page.getByLabel("Banned for Black").selectOption("c1-c2");
  assert.equal(await user.field("position"), `${bound.position} ban:c1-c2`);
  await user.press("Swap colours");
  assert.match(await user.field("position"), / b 0 0 1 ban:c1-c2 ban:c4-c5$/);
  await user.choose("Put on the board", "Erase");
  await user.click("c1");
  assert.match(await user.field("position"), / 1 ban:c4-c5$/);
  await user.click("a5");
  await user.sees("A banned move must be one that would close a mill");
  await user.press("Lift that ban");
  await user.page.locator(".verdict").waitFor();
});

test("at 1280 by 800 the notes on rules and a hint leave Play's buttons in view", async (t) => {
  const user = await open(t, { ...people, ...bound }, { viewport: { width: 1280, height: 800 } });
  await user.sees(reason);
  await user.press("Hint");
  await user.sees(/^Try /);
  assert(await user.inView(".panel .primary"));
});

test("the editor counts the captures that are owed", async (t) => {
  const user = await open(t, { ...double, moves: "a5", view: "editor" });
  await user.sees("White must take 2 stones");
  const owed = user.page.getByLabel("Stones to take");
  await owed.fill("3");
  await user.sees("can have closed so many mills");
  await owed.fill("2");
  await user.settled();
  await user.press("Analyse");
  await user.click("d3", "d2");
  await user.analysed(1);
});

test("four stones fly, and three bring in the endgame limit", async (t) => {
  const user = await open(t, { db, position: "WW./..W/W.../B.B/.BB w 0 0 7" });
  await user.sees("Plies with no capture: 7. A draw at 100.");
  await user.click("d4", "e5", "c1");
  await user.sees("Plies with no capture: 0. A draw at 10.");
  await user.visit({ db, position: "WWW/.../W.../B.B/..B b 0 0 9" });
  await user.click("e1", "c4");
  await user.sees("The endgame limit has passed");
  await user.visit({ db, view: "statistics", sector: "3-3" });
  await user.sees("The endgame limit of 10 plies caps these lengths");
});

test("the program takes two stones, and a puzzle judges a move that takes two", async (t) => {
  // With four stones left, Black loses at once.
  const position = ".WW/B.B/WB../..B/W.. w 1 0 0";
  const user = await open(t, { db, position, view: "play", white: "perfect", black: "person" });
  await user.sees("White has won");
  assert.equal((await user.stones("black")).length, 2);

  // Only c2 wins, though a5 closes two mills.
  await user.visit({ db, view: "puzzles", position: ".WW/BB./WB../B../WB. w 1 0 0" });
  await user.sees("Only one move wins");
  await user.click("a5");
  await user.sees("White must take 2 stones");
  await user.click("c1", "c4");
  await user.sees("a5xc4xc1 does not win");
});

test("a handicap gives each side its own hand, whoever begins", async (t) => {
  const user = await open(t, { db: "six-odds", view: "play" });
  await user.choose("First move", "Black");
  await user.press("Start");
  await user.analysed(1);
  assert.deepEqual(await user.texts(".seat .hand"), ["5 in hand", "4 in hand"]);

  await user.tab("Editor");
  await user.press("Clear");
  await user.choose("Phase", "Placing");
  assert.match(await user.field("position"), / w 4 6 0$/);
  await user.press("Swap colours");
  assert.equal(await user.page.getByLabel("White in hand").inputValue(), "6");
  await user.page.locator(".verdict").waitFor();
});

test("the rules are stated in both languages", async (t) => {
  const user = await open(t, { ...bound, moves: "c4-c5xb2" }, { locale: "fr-FR" });
  await user.sees("ne peut pas y revenir aussitôt");
  await user.sees("Les Blancs ne peuvent pas jouer c4-c5");
  const limits = "limite de 100 demi-coups sans prise, distances jusqu’à une prise";
  assert.deepEqual(await user.texts("#database option"), [
    `Moulin à six pions · saut à quatre pions ou moins, ${limits}, une prise par moulin, va-et-vient interdit, limite de 10 demi-coups en finale`,
    `Moulin à six pions · 4 pions pour les Blancs et 6 pour les Noirs, sans limite de coups, distances jusqu’à la fin, une prise par moulin`,
  ]);
  await user.page.getByLabel("Langue").selectOption("en");
  await user.press("Rules of this game");
  await user.sees("A shuttle takes a stone out of one mill");
  assert.equal((await user.texts(".sheet li")).filter((rule) => /flying/.test(rule)).length, 1);
});
