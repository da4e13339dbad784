// The reader's answers equal those of the native program, from every kind of source.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { FileHost } from "./file_host.js";
import {
  moulin,
  nativeApi,
  randomGame,
  reader,
  root,
  scratch,
  solve,
  writeSite,
} from "./support.js";

const { open, blobSource, MoulinError } = await import(join(reader, "node.js"));

const five = solve("five", "--variant", "five");
const smallest = join(scratch, "smallest");
cpSync(five, smallest, { recursive: true });
moulin("repack", "--db", smallest, "--smallest");
const searched = join(scratch, "searched");
cpSync(five, searched, { recursive: true });
moulin("repack", "--db", searched, "--smallest", "--search", "3");
const endgames = solve("endgames", "--max-stones", "8");
writeSite("site", five, "--also", smallest, "--also", searched);
const host = await new FileHost(scratch).start();
after(() => host.stop());

const refusalOf = (error) => (error instanceof MoulinError ? error.refusal : Promise.reject(error));
const filesOf = (folder) =>
  readdirSync(folder).map((name) => new File([readFileSync(join(folder, name))], name));

async function questionsOn(native) {
  const sampled = moulin("sample", "--db", five, "--count", "200", "--format", "jsonl");
  const positions = sampled.match(/.+/g).map((line) => JSON.parse(line).position);
  const questions = [
    ["batch", { positions: [...positions, "no position"] }],
    ["puzzle", { plies: 3, seed: 2 }],
    ["puzzle", { plies: 5, seed: 2, blocks: 50 }],
    ["puzzle_lengths", {}],
    ["openings", { plies: 3, repertoire: "white" }],
    ["position", { merge_symmetric: true }],
    ["zugzwangs", { sector: "3-3" }],
    ["stats", {}],
    ["position", { moves: "a5 a5" }],
    ["no_route", {}],
  ];
  for (const seed of [1, 2, 3]) {
    const game = await randomGame(native, seed, 30);
    const moves = game.slice(0, 4 * seed).join(" ");
    questions.push(
      ["position", { moves, traps: true, line: true, blocks: seed }],
      ["position", { moves, traps: true, line: true, seed }],
      ["move", { moves, seed, blocks: 2 }],
      ["move", { moves, seed, level: "medium" }],
      ["review", { moves: game.join(" ") }],
      ["line", { moves, to_gain: true, blocks: seed }],
      ["record", { game: { moves: game.map((move) => ({ move })), tags: { White: "Zoë" } } }],
    );
  }
  return questions;
}

for (const [title, folder, place] of [
  ["a folder", five, five],
  ["a folder in its smallest form", smallest, smallest],
  ["a site", five, `${host.url}site/databases/five`],
  ["a site in its smallest form", smallest, new URL(`${host.url}site/databases/smallest/`)],
  ["a site with three plies left out", searched, `${host.url}site/databases/searched`],
  ["a folder that was uploaded as it is", five, `${host.url}five/`],
  ["a browser's files", five, blobSource("five", filesOf(five))],
]) {
  test(`every route answers as the server does, from ${title}`, async (t) => {
    const native = await nativeApi(folder);
    t.after(native.stop);
    const database = await open(place);
    const questions = await questionsOn(native);
    // All at once, so that their reads interleave.
    const answers = await Promise.all(
      questions.map((each) => database.ask(...each).catch(refusalOf)),
    );
    for (const [index, question] of questions.entries()) {
      assert.deepEqual(answers[index], await native.ask(...question), JSON.stringify(question));
    }
  });
}

test("large files read alike as pieces, and as moulin 1.0 split them", async (t) => {
  writeSite("pieces", endgames);
  const split = join(scratch, "split");
  const listed = readFileSync(join(scratch, "pieces/databases/endgames/files.json"));
  const { manifest, files } = JSON.parse(listed);
  mkdirSync(split);
  for (const [name, file] of Object.entries(files)) {
    delete file.parts;
    const bytes = readFileSync(join(endgames, name));
    for (let number = 0; number * 1e5 < bytes.length; number += 1) {
      const ending = bytes.length > 1e5 ? `.${`${number}`.padStart(3, "0")}` : "";
      writeFileSync(join(split, name + ending), bytes.subarray(number * 1e5, (number + 1) * 1e5));
    }
  }
  assert(readdirSync(split).includes("5-3-0-0.mdb.001"));
  const listing = { format: "moulin-files", version: "1", part_size: 1e5, manifest, files };
  writeFileSync(join(split, "files.json"), JSON.stringify(listing));
  const native = await nativeApi(endgames);
  t.after(native.stop);
  const sampled = moulin("sample", "--db", endgames, "--count", "2000", "--format", "jsonl");
  const positions = sampled.match(/.+/g).map((line) => JSON.parse(line).position);
  const { results } = await native.ask("batch", { positions });
  for (const place of [`${host.url}pieces/databases/endgames/`, `${host.url}split/`]) {
    assert.deepEqual(await (await open(place)).values(positions), results);
  }
});

test("the methods give what the rules of three men's morris say", async () => {
  const database = await open(solve("three", "--variant", "three", "--distance", "end"));
  assert.deepEqual(await database.value(), { value: "win", distance: 9 });
  assert.equal((await database.rate()).moves[0].move, "b2");
  assert.equal(await database.move(), "b2");
  assert.equal((await database.bestLine({ moves: ["b2"] })).length, 8);
  const { games } = await database.readGames("1. a2 b2");
  const [first] = (await database.review({ moves: games[0].moves.map(({ move }) => move) })).moves;
  assert.deepEqual([first.before, first.after, first.best], ["win", "loss", ["b2"]]);
  await assert.rejects(database.value("WWW"), MoulinError);
  await assert.rejects(database.readGames(" ".repeat(2 ** 20 + 1)), /longer than 1 MiB/);
  await assert.rejects(database.ask("x".repeat(2 ** 22)), /name is too long/);
});

test("what is not solved, and what is no database, are errors that say so", async () => {
  for (const place of [endgames, `${host.url}endgames/`]) {
    const database = await open(place);
    await assert.rejects(database.value(), { fault: "not_solved" });
    const searched = await database.chooseMove({ moves: "a7 b2 d7" });
    assert.deepEqual(searched, { move: "g7", exact: false });
    const flight = await database.value("..W/.../B../B....W/.../B../..W b 0 0");
    assert.deepEqual(flight, { value: "win", distance: 3 });
  }
  await assert.rejects(open(join(scratch, "absent")), { fault: "no_database" });
  await assert.rejects(open(root), { fault: "no_database" });
  await assert.rejects(open(`${host.url}absent/`), /absent\/manifest.json \(status 404\)/);
});
