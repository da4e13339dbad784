// The editor names what is wrong with a set-up, and cures it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { flight, serve } from "./harness.js";

const { open } = serve("nine-100", "five-100");
const editor = { view: "editor" };

test("a position is set up, and a board that is still being filled is no error", async (t) => {
  const user = await open(t, editor);
  await user.press("Clear");
  await user.click("g7", "g4", "d1", "a7", "a7");
  await user.drag("d1", "g1");
  await user.sees("Black needs at least 3 stones, and has 0");
  assert.equal(await user.page.getByRole("alert").count(), 0);
  assert(await user.button("Analyse").isDisabled());
  await user.choose("Put on the board", "Black");
  await user.click("c5", "a4", "b2");
  await user.choose("Side to move", "Black");
  await user.sees("Black wins");
  await user.press("Analyse");
  await user.analysed(0);
  assert.equal(await user.field("position"), flight);
  await user.click("b2");
  assert.equal((await user.marks()).c4, "+3");
  await user.page.goBack();
  await user.sees("Put on the board");
  assert.deepEqual(await user.stones("black"), ["a4", "b2", "c5"]);
});

test("each cause is named, and one click cures it", async (t) => {
  const user = await open(t, { ...editor, db: "five-100" });
  await user.click("a5");
  await user.sees("It must be Black's move");
  assert.equal(await user.page.getByRole("alert").count(), 0);
  await user.press("Give Black the move");
  await user.sees("Black to move · with best play");
  assert(await user.page.evaluate(() => document.activeElement.matches(".message")));

  await user.page.getByLabel("White in hand").fill("5");
  await user.sees("White has 6 stones; the most is 5");
  await user.press("Put 4 in White's hand and 5 in Black's");
  await user.sees("Black to move · with best play");

  await user.page.getByLabel("A mill has just closed").check();
  await user.sees("The side to move has no mill");
  await user.press("No stone is to be taken");
  await user.sees("Black to move · with best play");
});

test("placing or moving is a plain choice", async (t) => {
  const user = await open(t, editor);
  await user.click("g7", "d3", "a1");
  await user.choose("Put on the board", "Black");
  await user.click("e5", "c3", "e3");
  assert.match(await user.field("position"), / w 6 6 0$/);
  await user.choose("Phase", "Moving");
  assert.match(await user.field("position"), / w 0 0 0$/);
  await user.page.locator(".verdict").waitFor();
  await user.choose("Phase", "Placing");
  assert.match(await user.field("position"), / w 6 6 0$/);
});

test("a pasted position counts without Enter, in any spelling", async (t) => {
  const fen = "*******@/*****@**/*OOO**@* b m p 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes";
  const user = await open(t, editor);
  await user.settled();
  await user.page.getByLabel("Position", { exact: true }).focus();
  await user.paste(fen);
  await user.sees("Black wins");
  assert.equal(await user.field("position"), flight);
  await user.paste("not a position");
  await user.sees("That cannot be used");
  assert.equal(await user.field("position"), flight);
  await user.seesNo("Black wins");
  assert(await user.button("Analyse").isDisabled());
  await user.press("Keep the board as it is");
  await user.sees("Black wins");

  const linked = await open(t, { ...editor, position: fen });
  await linked.sees("Black wins");
  assert.equal(await linked.field("position"), flight);
});

test("an endgame that is clicked in on the first screen is first offered empty hands", async (t) => {
  const user = await open(t, { ...editor, db: "five-100" });
  await user.click("a5", "c5", "b4", "d4", "a3");
  await user.choose("Put on the board", "Black");
  await user.click("b2", "c1", "e1");
  await user.settled();
  await user.seesNo("Go on placing stones");
  await user.page.locator(".advice button").first().click();
  assert.equal(await user.field("position"), "WW./W.W/W.../B../.BB w 0 0 0");
});
