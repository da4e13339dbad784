// How a mistake is shown to lose, and puzzles from the placing phase and the open file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { beforeMill, five, people, serve } from "./harness.js";

const { open } = serve("three-100", "five-100");
/** As solved by default, with no distances while stones are placed. */
const three = { db: "three-100" };
/** Black's last move has left White's mill at e5 open. */
const loss = "loses a stone by force in 2 plies";

test("a losing move says how it loses, in the list and in the review", async (t) => {
  const user = await open(t, { ...five, moves: "a5 b4 c5" });
  await user.analysed(3);
  const row = user.page.locator(".move-table tbody tr", { hasText: /^c4/ });
  assert.match(await row.textContent(), new RegExp(`^c4Loss${loss}[^%]*$`));
  await row.getByText("How?").dblclick();
  await user.page.locator(".explained").getByText("3. e5x").click();
  await user.analysed(5);
  assert.match(await user.field("moves"), /^a5 b4 c5 c4 e5x[bc]4$/);

  const mistake = user.page.locator(".mistakes li", { hasText: "2… c4??" });
  assert.match(await mistake.textContent(), new RegExp(`${loss}2… c43\\. e5x`));
  await mistake.getByRole("button", { name: "2… c4", exact: true }).click();
  await user.analysed(4);
  await user.sees("White to move · wins a stone at once");
  await user.page.getByLabel("Language").selectOption("fr");
  await user.sees("perd un pion de force en 2 demi-coups");
});

test("the best line meets a threat, and takes the plies that the game takes", async (t) => {
  const user = await open(t, three);
  await user.analysed(0);
  assert.equal((await user.texts(".best-line button")).length, 9);
  await user.click("b2");
  await user.analysed(1);
  await user.click("a3");
  await user.sees("White to move · wins the game by force in 7 plies");
});

test("a hint's line is looked at without changing the game", async (t) => {
  const user = await open(t, { ...five, ...people, moves: beforeMill });
  await user.analysed(4);
  await user.press("Hint");
  await user.page.locator(".refutation").getByText("3. e5x").click();
  await user.sees("preview");
  assert.equal((await user.stones("black")).length, 1);
  assert.equal(await user.field("moves"), beforeMill);
  await user.press("Back to the position");
  assert.deepEqual(await user.stones("black"), ["b4", "c4"]);

  await user.click("e5");
  await user.page.locator(".board .mill").waitFor({ state: "attached" });
  await user.press("Resign");
  await user.sees("White resigned");
  assert.deepEqual(await user.stones("white"), ["a5", "c5", "e5"]);
});

test("puzzles come from the open file's side lines, and a wrong answer is refuted", async (t) => {
  const user = await open(t, five);
  await user.import("1. a5 b4 2. c4 (2. c5) *");
  await user.atPly(3);
  await user.tab("Puzzles");
  await user.sees("Only one move wins");
  await user.choose("Take puzzles from", "The open games");
  await user.sees("game 1, move 2, in a side line");
  await user.sees("Only one move holds");
  await user.click("c4");
  await user.sees("c4 loses");
  await user.analysed(0);
  await user.page.locator(".refutation").getByText("2. e5x").click();
  await user.sees("preview");
  await user.keys("Escape");
  await user.click("e5");
  await user.sees("The solution: 1… e5");
});

test("a link to a placing puzzle has its length, and one to no puzzle is refused", async (t) => {
  const user = await open(t, {
    ...three,
    view: "puzzles",
    position: ".../.../... w 3 3",
    plies: 9,
  });
  await user.sees("Win the game by force in 9 plies");
  await user.click("b2");
  await user.sees(/Black replied \w\d/);
  // Either stone may be taken.
  await user.visit({ ...five, view: "puzzles", position: "WW./BB./..../.../... w 3 3" });
  await user.sees("Its position is no puzzle");
});
