// In three men's morris the first side wins in 9 plies by b2; a corner draws and an edge loses.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { openPage, startBrowser, startServer } from "./harness.js";

/** Black flies b2-c4 and wins in 3 plies: it then threatens both c3 and b4. */
const flight = "..W/.../B../B....W/.../B../..W b 0 0 0";
const markup = '<img src=x onerror="alert(1)"><b>bold</b>';
const three = { db: "three-end" };

let server, browser;
const open = (t, fields, options) => openPage(t, browser, server, fields, options);

before(async () => {
  server = await startServer(
    ["--max-stones", "6"],
    ["--variant", "five"],
    ["--variant", "three", "--distance", "end"],
  );
  browser = await startBrowser();
});

after(() => Promise.all([browser?.close(), server?.stop()]));

test("the explorer rates every move, on the board and in the list", async (t) => {
  const user = await open(t, three);
  await user.analysed(0);
  const marks = await user.marks();
  assert.deepEqual([marks.b2, marks.a1, marks.a2[0]], ["+9", "=", "−"]);
  assert.equal(Object.keys(marks).length, 9);
  const rows = await user.texts(".move-table tbody tr");
  assert.equal(rows.length, 9);
  assert.match(rows[0], /^b2Win in 9the only move that holds/);
  assert.match(rows[1], /Draw.*\d+%$/);
  assert.equal((await user.texts(".best-line button")).length, 9);

  await user.page.locator(".best-line button").last().click();
  await user.sees("White has won");

  await user.page.getByLabel("Database").selectOption("five-100");
  await user.analysed(0);
  assert.equal(await user.page.locator("[data-point]").count(), 16);
});

test("keys step through a game, and a URL brings back the same place", async (t) => {
  const user = await open(t, { db: "five-100", moves: "a5 b4 c5 c4" });
  await user.atPly(4);
  await user.click("e5");
  await user.sees("take a black stone");
  await user.page.reload();
  await user.sees("take a black stone");
  await user.drag("b4", "a1");
  await user.atPly(5);
  await user.keys("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  await user.atPly(2);

  const other = await open(t, new URL(user.page.url()).searchParams);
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

test("a game is played to its end, with a flight and a capture", async (t) => {
  const user = await open(t, { view: "play", position: flight });
  await user.page.getByRole("combobox", { name: "Opponent" }).selectOption("perfect");
  await user.page.getByRole("radio", { name: "Black" }).check();
  await user.page.getByLabel("Your name").fill(markup);
  await user.press("Start");
  await user.sees("Black to move");

  await user.drag("b2", "d2");
  await user.atPly(2);
  await user.press("Undo");
  await user.atPly(0);
  await user.press("Hint");
  await user.sees(/Try \w\d-\w\d Win in 3/);
  await user.drag("b2", "c4");
  await user.atPly(2);
  const white = await user.stones("white");
  await user.click(...(white.includes("c3") ? ["c5", "b4"] : ["a4", "c3"]), white[0]);
  await user.sees("White has two stones left");
  assert.deepEqual(await user.stones("white"), white.slice(1));

  assert.deepEqual(await user.texts(".seat .name"), ["moulin (perfect)", markup]);
  const record = await user.savedRecord();
  assert(record.includes(`[Black "${markup.replaceAll('"', '\\"')}"]`), record);
  assert.match(record, /\[Result "0-1"\][^]*1\.\.\. b2-c4/);
  await user.press("Analyse");
  await user.sees("No move changed the value.");
});

test("the database may move first, as Black", async (t) => {
  const user = await open(t, { ...three, view: "play" });
  await user.page.getByRole("combobox", { name: "Opponent" }).selectOption("perfect");
  await user.page.getByRole("group", { name: "First move" }).getByLabel("Black").check();
  await user.press("Start");
  await user.atPly(1);
  assert.deepEqual(await user.stones("black"), ["b2"]);
  await user.press("Resign");
  await user.sees("White resigned");
});

test("a player loses on time, and reloading wins none back", async (t) => {
  const user = await open(t, { ...three, view: "play" });
  await user.page.clock.install();
  await user.page.getByRole("combobox", { name: "Opponent" }).selectOption("person");
  await user.page.getByLabel("Seconds per move").fill("3600");
  await user.press("Start");
  await user.sees("White to move");
  await user.click("b2");
  await user.atPly(1);
  await user.page.clock.fastForward("30:05");
  await user.page.reload();
  await user.atPly(1);
  const [black, white] = await user.texts(".clock");
  assert.match(black, /^2\d:\d\d$/);
  assert.equal(white, "60:00");

  await user.page.clock.fastForward("30:00");
  await user.sees("Black ran out of time");
  await user.click("a1");
  assert.deepEqual(await user.stones("black"), []);
  assert.match(await user.savedRecord(), /time forfeit[^]*1\. b2 1-0/);
});

test("draws are called, and so is a blocked side", async (t) => {
  const people = { view: "play", white: "person", black: "person" };
  const user = await open(t, { ...people, position: flight.replace(/0$/, "99") });
  await user.atPly(0);
  await user.click("b2", "d2");
  await user.sees("The move limit has passed with no capture");

  const visit = (fields) => user.page.goto(`${server.url}?${new URLSearchParams(fields)}`);
  const moves = "b2-d2 a7-a1 d2-b2 a1-a7 ".repeat(2);
  await visit({ ...people, position: "W.W/.../B../B..W../.../B../... b 0 0", moves });
  await user.sees("The same position stands for the third time");
  await visit({ ...people, position: "WWB/.B./.../WB..../.../.B./WWB w 0 0" });
  await user.sees("White cannot move");
});

test("where nothing is solved, moves are played and a paste is taken", async (t) => {
  const user = await open(t);
  await user.sees("This part of the game is not solved yet");
  await user.click("d6");
  await user.atPly(1);
  await user.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await user.page.evaluate((text) => navigator.clipboard.writeText(text), flight);
  await user.keys("ControlOrMeta+V");
  await user.sees("Black to move · 3 plies to a capture or the end");
  assert.equal(user.field("position"), flight);
});

test("a position is set up in the editor", async (t) => {
  const user = await open(t, { view: "editor" });
  await user.press("Clear");
  await user.click("g7", "g4", "d1", "a7", "a7");
  await user.drag("d1", "g1");
  await user.sees("That cannot be used");
  assert(await user.page.getByRole("button", { name: "Analyse" }).isDisabled());
  await user.page.getByRole("group", { name: "Put on the board" }).getByLabel("Black").check();
  await user.click("c5", "a4", "b2");
  await user.page.getByRole("group", { name: "Side to move" }).getByLabel("Black").check();
  await user.sees("Black wins");
  await user.press("Analyse");
  await user.analysed(0);
  assert.equal(user.field("position"), flight);
  await user.click("b2");
  assert.equal((await user.marks()).c4, "+3");
  await user.page.goBack();
  await user.sees("Put on the board");
  assert.deepEqual(await user.stones("black"), ["a4", "b2", "c5"]);

  const fen = "*******@/*****@**/*OOO**@* b m p 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes";
  const linked = await open(t, { view: "editor", position: fen });
  await linked.sees("Black wins");
  assert.equal(linked.field("position"), flight);
});

test("a pasted record gets a graph with its mistakes, and its markup stays text", async (t) => {
  const user = await open(t, three);
  const name = markup.replaceAll('"', "'");
  const paste = user.page.getByLabel("Paste a game or a position");
  await paste.fill("1. a1 a1");
  await user.press("Import");
  await user.sees("That cannot be used");
  await paste.fill(`[White "${name}"]\n[Black "B"]\n\n1. a1 {${markup}} b2 *`);
  await user.press("Import");
  await user.sees("1. a1? throws away the win Better: b2");
  assert.deepEqual(await user.texts(".graph .flag"), ["?"]);
  assert.deepEqual(await user.texts(".caption, .comment"), [`${name} – B`, markup]);
  assert.equal(await user.page.locator("main img").count(), 0);
  assert((await user.savedRecord()).includes(`1. a1 {${markup}} b2`));
  await user.page.locator(".mistakes button").click();
  await user.atPly(0);

  const buffer = Buffer.from("\ufeff1. b2 *\r\n\r\n1. A2 B2 *\r\n", "utf16le");
  await user.page.setInputFiles("[type=file]", { name: "g.txt", mimeType: "text/plain", buffer });
  await user.page.getByLabel("2 games").selectOption({ index: 1 });
  await user.sees("1. a2?? turns a win into a loss");
});

test("language and theme follow the browser, and a choice lasts", async (t) => {
  const fields = { ...three, moves: "b2" };
  const user = await open(t, fields, { locale: "fr-FR", colorScheme: "dark" });
  const isDark = () =>
    user.page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 99);
  await user.sees("Les Blancs gagnent");
  assert(await isDark());
  await user.page.getByLabel("Langue").selectOption("en");
  await user.press("Switch between light and dark");
  await user.page.reload();
  await user.sees("Black to move · 8 plies to the end");
  assert.equal(await user.page.getAttribute("html", "lang"), "en");
  assert(!(await isDark()));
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

test("a puzzle refuses a wrong move and is solved by the right ones", async (t) => {
  const user = await open(t, { view: "puzzles", plies: 3, seed: 1 });
  const api = async (query) => (await fetch(`${server.url}api/${query}`)).json();
  const { position, line } = await api("puzzle?plies=3&seed=1");
  const { moves } = await api(`position?${new URLSearchParams({ position })}`);
  const play = (move) => user.click(...move.split(/[-x]/));
  await user.sees("Only one move wins");
  await play(moves.at(-1).move);
  await user.sees("does not win");
  await user.atPly(0);
  await play(line[0]);
  await user.atPly(2);
  await play(line[2]);
  await user.sees("Solved");
});

test("the statistics chart a sector and lead to its longest win", async (t) => {
  const user = await open(t, { view: "statistics" });
  await user.sees("2,232,160");
  assert.equal(await user.page.locator(".histogram .half.win span").count(), 27);
  await user.page.getByRole("link", { name: "Longest win: 25 plies" }).click();
  await user.sees("White to move · 25 plies to a capture or the end");
});

test("every view fits a phone, where a tap moves", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const user = await open(t, { position: flight }, { ...phone, locale: "fr-FR" });
  const width = () => user.page.evaluate(() => document.documentElement.scrollWidth);
  await user.analysed(0);
  await user.point("b2").tap();
  await user.point("c4").tap();
  await user.analysed(1);
  assert.equal(await width(), 360);
  for (const [tab, text] of [
    ["Jouer", "Adversaire"],
    ["Problèmes", "Un seul coup gagne"],
    ["Éditeur", "Camp au trait"],
    ["Statistiques", "Secteurs résolus"],
  ]) {
    await user.page.getByRole("link", { name: tab }).tap();
    await user.sees(text);
    assert.equal(await width(), 360, tab);
  }
});

test("with no database the page says which command makes one", async (t) => {
  const empty = await startServer();
  t.after(() => empty.stop());
  const user = await openPage(t, browser, empty);
  await user.sees("There is no database yet");
  assert.equal((await user.texts("code"))[0], "moulin solve");
  empty.solve(["--variant", "three"]);
  await user.press("Try again");
  await user.sees("White wins");
});
