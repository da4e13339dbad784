// Records keep what they hold.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { markup, people, serve, three } from "./harness.js";

const { server, open } = serve("three-end");
const resigned = '[White "Ada"]\n[Black "Bo"]\n[Result "1-0"]\n\n1. b2 a1 2. a2 1-0';

/** The moves of a record, on one line. */
const movesOf = (record) => record.split("\n\n")[1].replace(/\s+/g, " ");

test("a pasted record gets a graph with its mistakes, and its markup stays text", async (t) => {
  const user = await open(t, three);
  const name = markup.replaceAll('"', "'");
  await user.import("1. a1 a1");
  await user.sees("That cannot be used");
  await user.import(`[White "${name}"]\n[Black "B"]\n\n1. a1 {${markup}} b2 *`);
  await user.sees(`${name} – B`);
  await user.sees("1. a1? throws away the win. Better: b2");
  assert.deepEqual(await user.texts(".graph .flag"), ["?"]);
  assert.deepEqual(await user.texts(".comment"), [markup]);
  assert.equal(await user.page.locator("main img").count(), 0);
  assert((await user.savedRecord()).includes(`1. a1? {${markup}} b2`));
  await user.page.locator(".mistakes li > button").click();
  await user.atPly(0);
});

test("variations, marks and remarks are shown, saved and read back", async (t) => {
  const user = await open(t, three);
  await user.import("{Before} 1. b2! {centre} ({or} 1. a1?! b2 {holds} (1... c3 2. b2)) 1... a1 *");
  await user.atPly(2);
  const shown = async () => ({
    plies: await user.texts(".move-list > .ply"),
    remarks: await user.texts(".comment, .side-line i"),
    sideLines: await user.texts(".side-line"),
  });
  const first = await shown();
  assert.deepEqual(first, {
    plies: ["b2!", "a1"],
    remarks: ["Before", "centre", "or", "holds"],
    sideLines: ["or1. a1?!b2holds(1… c32. b2)"],
  });
  const saved = await user.savedRecord();
  await user.press("Start position");
  await user.import(saved);
  await user.atPly(2);
  assert.deepEqual(await shown(), first);
  assert.equal(await user.savedRecord(), saved);
});

test("moves after a record's end are a side line, and a changed game loses the result", async (t) => {
  const user = await open(t, three);
  await user.import(resigned);
  await user.atPly(3);
  await user.click("c2");
  await user.atPly(4);
  assert.deepEqual(await user.texts(".side-line"), ["2… c2"]);
  const saved = await user.savedRecord();
  assert.equal(movesOf(saved), "1. b2 a1 2. a2? (2. a2 c2) 1-0");
  await user.import(saved);
  await user.atPly(3);
  assert.deepEqual(await user.texts(".side-line"), ["2… c2"]);

  await user.press("Delete this move and what follows");
  assert.match(await user.savedRecord(), /\[Result "\*"\][^]*1\. b2 a1\s\*/);
  await user.press("Undo");
  assert.equal(await user.savedRecord(), saved);
});

test("a forfeit stays with the game in the explorer, its link, its record and analyze", async (t) => {
  const user = await open(t, { ...three, ...people, moves: "b2" });
  await user.press("Resign");
  await user.press("Analyse");
  await user.sees("1-0 · Black resigned");
  const linked = await open(t, await user.fields());
  await linked.sees("1-0 · Black resigned");

  const saved = await user.savedRecord();
  const file = join(server.home, "saved.pgn");
  writeFileSync(file, saved);
  assert.match(server.run("analyze", "--variant", "three", "--distance", "end", file), /resign/);
  await user.import(saved.replace(/resignation/, "time forfeit"));
  await user.sees("1-0 · Black ran out of time");
});

test("a file's menu outlasts a reload, and each game keeps its side lines", async (t) => {
  const user = await open(t, three);
  const buffer = Buffer.from("\ufeff1. b2 *\r\n\r\n1. A2 B2 *\r\n", "utf16le");
  await user.page.setInputFiles("main [type=file]", {
    name: "g.txt",
    mimeType: "text/plain",
    buffer,
  });
  await user.atPly(1);
  await user.keys("Home");
  await user.click("c3");
  await user.page.getByLabel("2 games").selectOption({ index: 1 });
  await user.page.reload();
  await user.sees("1. a2?? turns a win into a loss");
  assert.deepEqual(await user.texts(".side-line"), []);
  await user.page.getByLabel("2 games").selectOption({ index: 0 });
  assert.match((await user.texts(".side-line"))[0], /^1\. c3/);
});

test("accents in Windows-1252 are read", async (t) => {
  const user = await open(t, three);
  await user.page.setInputFiles("main [type=file]", {
    name: "g.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("1. b2 {très bien} *\r\n", "latin1"),
  });
  await user.atPly(1);
  await user.sees("très bien");
});

test("deleting a record's last move does not make a side line the players' game", async (t) => {
  const user = await open(t, three);
  await user.import('[White "Ada"]\n1. b2 a1 2. a2 (2. c3) 1-0\n\n1. b2 *');
  await user.atPly(3);
  await user.keys("Delete");
  await user.analysed(2);
  assert.deepEqual(await user.texts(".move-list > .ply"), ["b2", "a1"]);
  assert.match((await user.texts(".side-line"))[0], /^2\. c3/);
  await user.press("Summary");
  await user.sees("No position led to a mistake");
  assert.equal((await user.texts(".summary tbody tr:has-text('Ada') td"))[1], "1");
});

test("the database's marks show beside a record's own, outlast a reload, and are saved", async (t) => {
  const user = await open(t, three);
  await user.import("1. a2! (1. b2) b2 *");
  await user.sees("a2?? (!)");
  await user.page.locator(".side-line .ply").click();
  await user.page.reload();
  await user.sees("a2?? (!)");
  await user.sees("In this side line, every move keeps the value.");
  assert.match(movesOf(await user.savedRecord()), /^1\. a2\?\? {\[%mark !]}/);
});
