// The explorer's values, keys and fields.

import assert from "node:assert/strict";
import { test } from "node:test";
import { beforeMill, five, flight, serve, three } from "./harness.js";

const { server, open } = serve("three-end", "five-100", "nine-100");

test("the explorer rates every move, on the board and in the list", async (t) => {
  const user = await open(t, three);
  await user.analysed(0);
  const marks = await user.marks();
  assert.deepEqual([marks.b2, marks.a1, marks.a2[0]], ["+9", "=", "−"]);
  assert.equal(Object.keys(marks).length, 9);
  const rows = await user.texts(".move-table tbody tr");
  assert.equal(rows.length, 9);
  assert.match(rows[0], /^b2Win in 9the only move that wins/);
  // Only the best moves have traps to compare.
  assert.match(rows[1], /Draw$/);
  assert.equal((await user.texts(".best-line button")).length, 9);

  await user.page.locator(".best-line button").last().click();
  await user.sees("White has won");

  await user.page.getByLabel("Database").selectOption("five-100");
  await user.analysed(0);
  assert.equal(await user.page.locator("[data-point]").count(), 16);
});

test("keys step through a game, and a link brings back the same place", async (t) => {
  const user = await open(t, { ...five, moves: beforeMill });
  await user.click("e5");
  await user.drag("b4", "a1");
  await user.atPly(5);
  await user.keys("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  await user.atPly(2);

  const other = await open(t, await user.fields());
  await other.atPly(2);
  assert.deepEqual([await other.stones("white"), await other.stones("black")], [["a5"], ["b4"]]);
  await other.keys("End");
  await other.atPly(5);
  assert.deepEqual(await other.stones("black"), ["c4"]);

  // Another move makes a side line, and the game is kept.
  await user.click("a1");
  await user.atPly(3);
  await user.page.reload();
  await user.atPly(3);
  assert.match((await user.texts(".side-line"))[0], /^2\. a1/);
  await user.sees("e5xb4");
});

test("where nothing is solved, moves are played and a paste is taken", async (t) => {
  const user = await open(t);
  await user.sees("This part of the game is not solved yet");
  await user.click("d6");
  await user.atPly(1);
  await user.paste(flight);
  await user.sees("Black to move · 3 plies to a capture or the end");
  assert.equal(await user.field("position"), flight);
});

test("the keyboard alone plays on the board", async (t) => {
  const user = await open(t, three);
  await user.analysed(0);
  const focus = () => user.page.evaluate(() => document.activeElement.ariaLabel);
  for (let tabs = 0; tabs < 12 && !(await focus())?.startsWith("a3"); tabs++)
    await user.keys("Tab");
  await user.keys("ArrowRight", "ArrowDown");
  assert.equal(await focus(), "b2, empty, Win in 9");
  await user.keys("Enter");
  await user.atPly(1);
  await user.page.getByLabel("Type a move").focus();
  await user.keys("A", "1", "Enter");
  await user.analysed(2);
  await user.keys("Escape", "Space");
  await user.analysed(3);
  await user.sees("Black to move · 6 plies to the end");
});

test("the focus and a half-typed text outlast the drawing of the next position", async (t) => {
  const user = await open(t, three);
  await user.analysed(0);
  const focus = () => user.page.evaluate(() => document.activeElement.textContent);
  await user.page.getByLabel("Type a move").fill("c");
  await user.page.locator(".move-table th button").first().press("Enter");
  await user.analysed(1);
  assert.equal(await focus(), (await user.texts(".move-table th button"))[0]);
  await user.page.locator(".move-list .ply").focus();
  await user.keys("Space");
  await user.analysed(2);
  assert.equal(await focus(), (await user.texts(".move-list .ply"))[1]);
  assert.equal(await user.page.getByLabel("Type a move").inputValue(), "c");
});

test("Space plays the best move wherever the focus is", async (t) => {
  const user = await open(t, three);
  for (const selector of [
    ".move-table tr:last-child button",
    '[data-point="a2"]',
    ".steps button",
    ".move-entry input",
    "#language",
    "[type=checkbox]",
  ]) {
    await user.analysed(0);
    await user.page.locator(selector).first().focus();
    await user.keys("Space");
    await user.analysed(1);
    assert.equal(await user.field("moves"), "b2", selector);
    await user.press("Undo");
  }
});

test("Space plays the best move even when another stone is picked", async (t) => {
  const user = await open(t, { position: flight });
  await user.analysed(0);
  await user.click("a4");
  await user.keys("Space");
  await user.analysed(1);
  await user.sees("White to move · 2 plies to a capture or the end");
});

test("a double click on a victim takes it and plays nothing more", async (t) => {
  const user = await open(t, { ...five, moves: beforeMill });
  await user.atPly(4);
  // No time passes between two clicks, even if the second waits until the board is ready for it.
  await user.page.evaluate(() => (performance.now = () => 1e9));
  await user.point("e5").dblclick();
  await user.click("b4");
  await user.analysed(5);
  await user.click("b4");
  assert.equal(await user.field("moves"), `${beforeMill} e5xb4`);

  await user.press("Undo");
  await user.analysed(4);
  const row = user.page.locator(".move-table tbody tr").first();
  await row.click();
  await user.analysed(5);
  await row.dispatchEvent("click", { detail: 2 });
  assert.equal((await user.field("moves")).split(" ").length, 5);
});

test("the list of legal moves returns to its top on each position", async (t) => {
  const user = await open(t, five);
  await user.analysed(0);
  await user.page.locator(".move-table tbody th").last().click();
  await user.analysed(1);
  assert.equal(await user.page.locator(".scroller").evaluate((list) => list.scrollTop), 0);
});

test("the current move stays in view as the review takes room from its list", async (t) => {
  const [black, white] = ["b2 d2 f2 f4 f6 d6 b6 b4 c4 c3 d3", "a7 a1 d1 g1 g4 e3 e5 d5 d7 a7 a1"]
    .map((tour) => tour.split(" "))
    .map((tour) => tour.slice(1).map((to, index) => `${tour[index]}-${to}`));
  const moves = black.map((move, index) => `${move} ${white[index]}`).join(" ");
  const user = await open(t, { position: "W.W/.../B../B..W../.../B../... b 0 0", moves });
  await user.analysed(20);
  assert(await user.inView(".move-list [aria-current]"));
});

test("several moves can be typed, or the page's own link, and the rest is refused", async (t) => {
  const user = await open(t, five);
  await user.type("1. a5 b4 2. c5");
  await user.atPly(3);
  await user.type("c4 zz9");
  await user.sees(/zz9.* is not a move/);
  assert.equal(await user.field("moves"), "a5 b4 c5");
  assert.equal(await user.page.getByLabel("Type a move").inputValue(), "c4 zz9");
  await user.type("{a remark}");
  await user.sees("This text holds no move");

  await user.type(`${server.url}?db=three-end&moves=b2+a1`);
  await user.sees("White to move · 7 plies to the end");
  await user.paste(`${server.url}?db=five-100&moves=a1`);
  await user.atPly(1);
  assert.deepEqual(await user.stones("white"), ["a1"]);
});

test("a link with a bad move keeps its good ones and its address", async (t) => {
  const link = { ...three, moves: "b2 a1 a1 c3" };
  const user = await open(t, link);
  await user.sees("a1 is not empty");
  await user.analysed(2);
  assert.deepEqual(await user.fields(), link);
  await user.click("c3");
  assert.equal(await user.field("moves"), "b2 a1 c3");

  await user.visit({ db: "", view: "editor" });
  await user.sees("Put on the board");
});

test("a field of a link that cannot be used is named", async (t) => {
  const user = await open(t, three);
  for (const [name, value, others] of [
    ["ply", "3", { moves: "b2 a1" }],
    ["forfeit", "mill", { moves: "b2" }],
    ["view", "puzzle", {}],
    ["black", "best", { view: "play", white: "person" }],
  ]) {
    await user.visit({ ...three, ...others, [name]: value });
    await user.sees(`Its field “${name}” cannot be “${value}”.`);
    await user.settled();
  }
});
