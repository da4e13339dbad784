// The program, the built reader, and databases in a folder that lasts as long as a test file.

import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = resolve(process.env.MOULIN_BINARY ?? join(root, "build/moulin"));
export const reader = resolve(process.env.MOULIN_READER ?? join(root, "build/reader"));
assert(existsSync(reader), "build the reader first, with scripts/build-reader");

export const scratch = mkdtempSync(join(tmpdir(), "moulin-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function moulin(...words) {
  return execFileSync(binary, words, { stdio: "pipe", encoding: "utf8", maxBuffer: 1 << 28 });
}

export function solve(name, ...options) {
  const folder = join(scratch, name);
  moulin("solve", "--db", folder, ...options);
  return folder;
}

export function writeSite(name, database, ...options) {
  const folder = join(scratch, name);
  moulin("site", folder, "--db", database, "--reader", reader, ...options);
  return folder;
}

/** Packs the reader and installs it in a new project, in which `run` then runs a program. */
export async function installPackage() {
  const app = mkdtempSync(join(scratch, "app-"));
  const run = async (program, ...words) =>
    (await promisify(execFile)(program, words, { cwd: app })).stdout;
  writeFileSync(join(app, "package.json"), '{"type": "module"}');
  const archive = (await run("npm", "pack", "--silent", reader)).trim();
  await run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${archive}`);
  return { app, run };
}

/** `moulin serve`, whose answers are the reference for the reader's. */
export async function nativeApi(database) {
  const server = spawn(binary, ["serve", "--db", database, "--port", "0"]);
  const stop = () => server.kill();
  process.on("exit", stop);
  for await (const line of createInterface(server.stdout)) {
    const ask = async (route, content) => {
      const body = content.constructor === Object ? JSON.stringify(content) : content;
      const url = `${line.slice(line.indexOf("http"))}api/${route}`;
      const request = () => fetch(url, { method: "POST", body });
      // The server may close an idle connection just as it is used again.
      return (await request().catch(request)).json();
    };
    return { ask, stop };
  }
  throw new Error("moulin serve did not start");
}

/** Numbers from 0 up to `limit`, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** The moves of a game between players who choose at random. */
export async function randomGame(native, seed, plies, position = undefined) {
  const below = seeded(seed);
  const moves = [];
  while (moves.length < plies) {
    const { legal } = await native.ask("game", { position, moves: moves.join(" ") });
    if (legal.length === 0) break;
    moves.push(legal[below(legal.length)].move);
  }
  return moves;
}
