import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { reader, root, solve } from "./support.js";

const { open } = await import(join(reader, "node.js"));

test("the last of 26 points counts", async () => {
  const board = join(root, "tests/data/ladder-board.json");
  const database = await open(solve("ladder", "--board", board, "--max-stones", "6"));
  const { moves } = await database.rate("WBB.B......../..........W.W w 0 0 0");
  assert.match(moves[0].move, /^a2-l1x/);
  assert.deepEqual([moves[0].value, moves[0].distance], ["win", 1]);
});
