// Games against a person or the database, and puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { flight, markup, people, serve, three } from "./harness.js";

const { server, open } = serve("three-end", "nine-100");
const opponent = (user) => user.page.getByRole("combobox", { name: "Opponent" });

test("where the database lacks the position, the hint and the reply come from a search", async (t) => {
  const user = await open(t, { view: "play", position: "BB./.../.../....../..W/W../... w 7 7 0" });
  await opponent(user).selectOption("perfect");
  await user.press("Start");
  await user.sees("White to move");
  await user.press("Hint");
  await user.sees("Try g7");
  await user.sees("may not be the best");
  await user.click("g7");
  await user.atPly(2);
});

test("a game is played to its end, with a flight and a capture", async (t) => {
  const user = await open(t, { view: "play", position: flight });
  await opponent(user).selectOption("perfect");
  await user.choose("Your colour", "Black");
  await user.page.getByLabel("Your name").fill(markup);
  await user.press("Start");
  await user.sees("Black to move");

  await user.drag("b2", "d2");
  await user.atPly(2);
  await user.press("Undo");
  await user.atPly(0);
  await user.press("Hint");
  await user.sees("Win · 3 plies to a capture or the end");
  await user.type("b2-c4 g7-c3");
  await user.sees("One move at a time");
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

test("the database may begin as Black, and either colour may begin the next game", async (t) => {
  const user = await open(t, { ...three, view: "play" });
  await opponent(user).selectOption("perfect");
  await user.choose("First move", "Black");
  await user.press("Start");
  await user.atPly(1);
  assert.deepEqual(await user.stones("black"), ["b2"]);
  await user.press("Resign");
  await user.sees("White resigned");

  await user.press("New game");
  await user.choose("First move", "White");
  await user.press("Start");
  await user.sees("White to move");
  assert.deepEqual(await user.stones("black"), []);
});

test("the colour to move in a position that is played from begins the game", async (t) => {
  const user = await open(t, { ...three, view: "play" });
  await user.choose("First move", "Black");
  await user.tab("Explore");
  await user.analysed(0);
  await user.press("Play from here");
  await opponent(user).selectOption("person");
  await user.press("Start");
  await user.sees("White to move");
});

test("a player loses on time, and reloading wins none back", async (t) => {
  const user = await open(t, { ...three, view: "play" }, { clock: true });
  await opponent(user).selectOption("person");
  await user.page.getByLabel("Seconds per move").fill("3600");
  await user.press("Start");
  await user.sees("White to move");
  await user.click("b2");
  await user.analysed(1);
  await user.page.clock.fastForward("30:05");
  await user.page.reload();
  await user.analysed(1);
  const [black, white] = await user.texts(".clock");
  assert.match(black, /^2\d:\d\d$/);
  assert.equal(white, "60:00");

  await user.page.clock.fastForward("30:00");
  await user.sees("Black ran out of time");
  await user.click("a1");
  assert.deepEqual(await user.stones("black"), []);
  assert.match(await user.savedRecord(), /time forfeit[^]*1\. b2\s1-0/);
});

test("draws are called, and so is a blocked side", async (t) => {
  const user = await open(t, { ...people, position: flight.replace(/0$/, "99") });
  await user.click("b2", "d2");
  await user.sees("The move limit has passed with no capture");

  const moves = "b2-d2 a7-a1 d2-b2 a1-a7 ".repeat(2);
  await user.visit({ ...people, position: "W.W/.../B../B..W../.../B../... b 0 0", moves });
  await user.sees("The same position stands for the third time");
  await user.visit({ ...people, position: "WWB/.B./.../WB..../.../.B./WWB w 0 0" });
  await user.sees("White cannot move");
});

test("a puzzle refuses a wrong move, and names the reply and the solution", async (t) => {
  const user = await open(t, { view: "puzzles", plies: 3, seed: 1 });
  await user.sees("Only one move wins");
  const position = await user.field("position");
  const { moves, line } = await server.ask("position", { position, line: true });
  const play = (move) => user.click(...move.split(/[-x]/));
  await play(moves.at(-1).move);
  await user.sees("does not win");
  await user.atPly(0);
  await user.press("Show the move");
  await user.sees(`The move is ${line[0]}`);
  await play(line[0]);
  await user.sees(`Black replied ${line[1]}`);

  const linked = await open(t, await user.fields());
  await linked.sees(`Black replied ${line[1]}`);
  await play(line[2]);
  await user.sees(`The solution: 1. ${line[0]} ${line[1]} 2. ${line[2]}`);
});

test("only lengths that the game has are offered, and the next puzzle is another", async (t) => {
  const user = await open(t, { ...three, view: "puzzles" });
  await user.sees("Length in plies");
  const offered = await user.texts(".choice label");
  // No win of this game takes more than the 9 plies of its start.
  assert(offered.includes("9") && !offered.includes("13"), `${offered}`);
  for (let round = 0; round < 5; round++) {
    await user.sees("Only one move wins");
    const before = await user.field("position");
    await user.press("Next puzzle");
    await user.sees("Only one move wins");
    assert.notEqual(await user.field("position"), before);
  }
});
