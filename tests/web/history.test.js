// Nothing is lost: undo and redo, and what outlasts a change of tab, language or database.

import assert from "node:assert/strict";
import { test } from "node:test";
import { beforeMill, five, people, serve, three, until } from "./harness.js";

const { server, open } = serve("three-end", "three-100", "five-100");
const game = "b2 a1 a2 c2";

test("undo and redo cover deleting, importing and starting anew, also after a reload", async (t) => {
  const user = await open(t, { ...three, moves: game, ply: 1 });
  await user.atPly(1);
  await user.keys("Delete");
  await user.sees("Deleted 4 plies.");
  await user.press("Bring back");
  assert.deepEqual(await user.fields(), { ...three, moves: game, ply: "1" });
  await user.keys("Control+y");
  assert.deepEqual(await user.fields(), three);
  await user.keys("Control+z");

  await user.import("1. a1 b2");
  await user.sees("The game was replaced.");
  await user.press("Start position");
  await user.page.reload();
  await user.atPly(0);
  await user.press("Undo");
  assert.equal(await user.field("moves"), "a1 b2");
  await user.keys("Control+z");
  assert.equal(await user.field("moves"), game);
  await user.press("Redo");
  assert.equal(await user.field("moves"), "a1 b2");
});

test("a page that Back wakes shows what a later page has made of the study", async (t) => {
  const user = await open(t, { ...three, ...people });
  await user.click("b2");
  await user.analysed(1);
  // Playwright has no back-forward cache, so this page is told that it sleeps while a frame, which
  // shares its storage, plays on.
  const tell = (type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true }));
  await user.page.evaluate(tell, "pagehide");
  await user.page.evaluate(() => {
    const frame = Object.assign(document.createElement("iframe"), { name: "later", src: location });
    document.documentElement.append(frame);
  });
  const later = user.page.frameLocator("iframe");
  await later.locator('.stage[aria-busy="false"]').waitFor();
  await later.locator('[data-point="a1"]').press("Enter");
  await later.getByText("Last move: a1").waitFor();
  await user.page.frame("later").evaluate(tell, "pagehide");
  assert.deepEqual(await user.stones("black"), []);

  await user.page.evaluate(tell, "pageshow");
  await user.sees("Last move: a1");
  assert.equal(await user.field("moves"), "b2 a1");
});

test("Enter in the unchanged position field and a stray paste leave the game", async (t) => {
  const user = await open(t, { ...three, moves: game });
  await user.analysed(4);
  await user.page.getByLabel("Position", { exact: true }).press("Enter");
  await user.keys("Escape");
  for (const move of ["c3?", "3. c3!!", "c3 {a corner}"]) {
    await user.paste(move);
    await until(async () => (await user.page.getByLabel("Type a move").inputValue()) === move);
    assert.equal(await user.field("moves"), game);
    await user.keys("Escape");
  }
  await user.paste("c3");
  assert.equal(await user.page.getByLabel("Type a move").inputValue(), "c3");
  await user.keys("Enter");
  await user.atPly(5);
  assert.equal(await user.field("moves"), `${game} c3`);
});

test("undo covers every edit of a set-up", async (t) => {
  const user = await open(t, { ...five, view: "editor" });
  await user.settled();
  const edits = [
    () => user.click("a5"),
    () => user.drag("a5", "c5"),
    () => user.choose("Side to move", "Black"),
    () => user.press("Swap colours"),
    () => user.page.getByLabel("Quiet plies").fill("7"),
    () => user.choose("Phase", "Moving"),
    () => user.press("Clear"),
    () => user.press("Start position"),
  ];
  const before = [];
  for (const edit of edits) {
    before.push(await user.field("position"));
    await edit();
    assert.notEqual(await user.field("position"), before.at(-1));
  }
  for (const position of before.reverse()) {
    await user.keys("Control+z");
    assert.equal(await user.field("position"), position);
  }
});

test("tabs, language and database keep the game, the set-up and a half-filled form", async (t) => {
  const user = await open(t, { ...three, moves: game });
  await user.page.getByLabel("Paste a game or a position").fill("1. a1");
  await user.atPly(4);
  await user.tab("Editor");
  await user.click("c1");
  await user.tab("Play");
  await user.page.getByLabel("Your name").fill("Ada");
  await user.choose("Your colour", "Black");

  await user.page.getByLabel("Database").selectOption("five-100");
  await user.page.getByLabel("Database").selectOption("three-100");
  await user.page.getByLabel("Language").selectOption("fr");
  await user.page.reload();
  assert.equal(await user.page.getByLabel("Votre nom").inputValue(), "Ada");
  assert(
    await user.page.getByRole("group", { name: "Votre couleur" }).getByLabel("Noirs").isChecked(),
  );
  await user.tab("Éditeur");
  assert.equal(await user.field("position"), ".../.../..W w 2 3 0");
  await user.tab("Explorer");
  assert.deepEqual(await user.fields(), { db: "three-100", moves: game });
  assert.equal(await user.page.locator("textarea").inputValue(), "1. a1");
});

test("a game in Play outlasts a look at Puzzles, and at the form for another", async (t) => {
  const user = await open(t, { ...three, ...people });
  await user.click("b2");
  await user.tab("Puzzles");
  await user.sees("Only one move wins");
  await user.tab("Play");
  await user.sees("Last move: b2");
  await user.press("New game");
  await user.press("Back to the game in hand");
  await user.sees("Last move: b2");
  await user.press("New game");
  await user.press("Start");
  await user.atPly(0);
  assert(await user.button("Undo").isDisabled());
  await user.press("Bring back");
  await user.sees("Last move: b2");
  await user.press("New game");
  await user.press("Start");
  await user.press("New game");
  await user.page.getByText("Games set aside").click();
  await user.press("White – Black · 1 ply");
  await user.sees("Last move: b2");
});

test("a mill that waits is in the link, the record and the editor, and goes back alone", async (t) => {
  const waiting = `${beforeMill} e5`;
  const user = await open(t, { ...five, moves: beforeMill });
  await user.click("e5");
  await user.page.reload();
  await user.sees("White must take a stone");
  assert.equal(await user.field("moves"), waiting);
  assert.match(await user.savedRecord(), /3\. e5 \*/);
  for (const takeBack of ["Undo", "Delete this move and what follows"]) {
    await user.press(takeBack);
    assert.equal(await user.field("moves"), beforeMill);
    await user.press(takeBack === "Undo" ? "Redo" : "Undo");
    assert.equal(await user.field("moves"), waiting);
  }

  await user.press("Edit");
  await user.sees("Put on the board");
  await user.settled();
  await user.page.reload();
  await user.sees("White must take a stone");
  assert.deepEqual(await user.stones("white"), ["a5", "c5", "e5"]);
  await user.press("Analyse");
  await user.click("b4");
  await user.atPly(1);
  assert.deepEqual(await user.stones("black"), ["c4"]);
});

test("in Play too a waiting mill is in the link, and undo takes back just the mill", async (t) => {
  const user = await open(t, { ...five, ...people, black: "easy", moves: beforeMill });
  await user.click("e5");
  await user.sees("White must take a stone");
  assert.match(await user.savedRecord(), /3\. e5 \*/);

  const other = await open(t, await user.fields());
  await other.sees("White must take a stone");
  await other.press("Undo");
  assert.equal(await other.field("moves"), beforeMill);
  await other.press("Undo");
  assert.equal(await other.field("moves"), "a5 b4");
});

test("Back twice leaves a game that was lost on time as it ended", async (t) => {
  const user = await open(t, { ...three, ...people, seconds: 600 }, { clock: true });
  await user.click("b2");
  await user.press("Analyse");
  await user.sees("Best line");
  await user.tab("Play");
  await user.click("a1");
  await user.analysed(2);
  await user.page.clock.fastForward("11:00");
  await user.sees("White ran out of time");
  await user.page.goBack();
  await user.page.goBack();
  await user.sees("White ran out of time");
  assert.match(await user.savedRecord(), /1\. b2 a1\s0-1/);

  await user.visit({ ...three, ...people, seconds: 600, moves: "b2" });
  await user.sees("White ran out of time");
  await user.visit({ ...three, ...people, moves: "c3" });
  await user.sees("The game before this one was set aside.");
  await user.press("Bring back");
  await user.sees("White ran out of time");
});

test("undo and redo win no time back", async (t) => {
  const user = await open(t, { ...three, ...people, seconds: 3600 }, { clock: true });
  await user.click("b2");
  await user.analysed(1);
  await user.page.clock.fastForward("30:05");
  await user.press("Undo");
  await user.analysed(0);
  await user.press("Redo");
  await user.analysed(1);
  assert.match((await user.texts(".clock"))[0], /^2\d:\d\d$/);
});

test("a link, Back and Analyse add to an open file or move within it", async (t) => {
  const user = await open(t, { ...three, moves: "c1" });
  await user.analysed(1);
  await user.tab("Explore");
  await user.import("1. b2 a1 {mine} *\n\n1. a1 b2 2. c3 *");
  await user.sees("2 games");
  await user.paste(`${server.url}?db=three-end&moves=a1+b2`);
  await user.sees("throws away the win");
  assert.deepEqual(await user.fields(), { ...three, moves: "a1 b2 c3", ply: "2" });
  await user.page.goBack();
  await user.sees("mine");
  await user.page.goBack();
  await user.sees("The game that was here is kept in the menu of games.");
  await user.sees("3 games");

  await user.visit({ ...three, ...people, moves: "b3" });
  await user.press("Analyse");
  await user.sees("4 games");
  await user.press("Bring back");
  await user.page.getByLabel("3 games").selectOption({ index: 0 });
  await user.sees("mine");
});

test("a paste takes one path wherever the focus is", async (t) => {
  const user = await open(t, three);
  const fields = ["Position", "Type a move", "Paste a game or a position", "Language"];
  for (const [index, label] of fields.entries()) {
    await user.settled();
    await user.page.getByLabel(label, { exact: true }).focus();
    await user.paste(`1. b2 ; remark ${index}\r\n1... a1 2. a2 *`);
    await user.sees(`remark ${index}`);
    assert.equal(await user.field("moves"), "b2 a1 a2", label);
  }
  // As a phone's keyboard puts it in.
  await user.page.getByLabel("Position", { exact: true }).focus();
  await user.page.keyboard.insertText("1. b2 ; typed\n1... c1 *");
  await user.sees("typed");
  assert.equal(await user.field("moves"), "b2 c1");
  await user.tab("Statistics");
  await user.paste("1. c3 {elsewhere} b2 *");
  await user.sees("elsewhere");
});

test("a move that is pasted in another view waits for Enter in the explorer", async (t) => {
  const user = await open(t, { ...three, view: "statistics" });
  await user.sees("Longest wins");
  await user.paste("1. b2");
  await user.page.locator(".move-entry input:focus").waitFor();
  await user.keys("Enter");
  await user.atPly(1);
});

test("a refusal goes when the user goes on, and a button copies the link", async (t) => {
  const user = await open(t, { ...three, moves: "b2 b2" });
  await user.sees("b2 is not empty");
  await user.click("a1");
  await user.seesNo("b2 is not empty");
  await user.press("Copy the link");
  await user.sees("The link was copied.");
  assert.equal(await user.page.evaluate(() => navigator.clipboard.readText()), user.page.url());
});

test("a study that an earlier version has stored opens, with its steps", async (t) => {
  const user = await open(t, three);
  await user.analysed(0);
  await user.page.evaluate(() => {
    dispatchEvent(new Event("pagehide"));
    const session = JSON.parse(sessionStorage["moulin.session.2"]);
    const [study] = Object.values(session.studies);
    const { start } = study.explorer.present.games[0];
    const collection = (...moves) => {
      const plies = ["", ...moves].map((move, at) => ({ parent: at - 1, move }));
      const record = { end: null, tags: {}, result: "*", forfeit: null };
      const games = [{ start, first: "white", plies, current: moves.length, ...record }];
      return { games, chosen: 0, faults: [] };
    };
    const [past, future] = [[collection("b2")], [collection("b2", "a1", "a2")]];
    study.explorer = { past, present: collection("b2", "a1"), future };
    sessionStorage["moulin.session.2"] = JSON.stringify(session);
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
  });
  await user.analysed(2);
  await user.press("Redo");
  await user.analysed(3);
  await user.keys("Control+z", "Control+z");
  await user.analysed(1);
});

test("a page that was left does not save again over a later one's work", async (t) => {
  const user = await open(t, { ...three, moves: "b2" }, { clock: true });
  await user.analysed(1);
  await user.button("Undo").evaluate((undo) => {
    undo.click();
    dispatchEvent(new Event("pagehide"));
    sessionStorage["moulin.session.2"] = "later";
  });
  await user.page.clock.runFor(2000);
  assert.equal(await user.page.evaluate(() => sessionStorage["moulin.session.2"]), "later");
});
