// Measures a site of `nine` in headless Chromium against nginx, and fails past a limit:
//   node bench/site/main.js [--only answers|visits|bytes] [--no-ranges] DATABASE...

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { nativeApi, reader, scratch, writeSite } from "../../tests/js/support.js";
import { startBrowser } from "../../tests/web/browser.js";
import { compareInBrowser, comparePackage, seededPositions, worker } from "./answers.js";
import { Nginx } from "./nginx.js";
import { explore, gameBetween, pastePositions, playPerfect } from "./visits.js";

const limits = { firstVerdict: 1e6, game: 15e6, gameWithNoRanges: 40e6, median: 400 };
const addedDelay = 50;

/**
 * @param {string} title
 * @param {number} figure
 * @param {"MB" | "ms"} unit
 * @param {number} [limit]
 */
function report(title, figure, unit, limit = Infinity) {
  const text = (number) =>
    `${unit === "MB" ? (number / 1e6).toFixed(2) : Math.round(number)} ${unit}`;
  console.log(`  ${title}: ${text(figure)}${figure > limit ? `, OVER ${text(limit)}` : ""}`);
  if (figure > limit) process.exitCode = 1;
}

/**
 * Whether the sectors are coded with zstd, by the method in a head (docs/format.md).
 *
 * @param {string} database
 */
function isAsSolved(database) {
  const files = readdirSync(database).filter((name) => /^[34]-[34]-0-0\.mdb$/.test(name));
  return files.every((name) => readFileSync(join(database, name))[44] === 0);
}

const { values, positionals } = parseArgs({
  options: { only: { type: "string" }, "no-ranges": { type: "boolean" } },
  allowPositionals: true,
});
if (positionals.length === 0 || ![undefined, "answers", "visits", "bytes"].includes(values.only)) {
  console.error(
    "usage: node bench/site/main.js [--only answers|visits|bytes] [--no-ranges] DATABASE...",
  );
  process.exit(2);
}

const ranges = !values["no-ranges"];
const timed = values.only !== "bytes";
const gameLimit = ranges ? limits.game : limits.gameWithNoRanges;
const browser = await startBrowser();
for (const database of positionals.map((path) => resolve(path))) {
  console.log(database);
  const site = writeSite("site", database);
  cpSync(reader, join(site, "reader"), { recursive: true });
  writeFileSync(join(site, "bench.js"), worker);
  writeFileSync(join(site, "bench.html"), "<!doctype html>");
  const [host, native] = await Promise.all([
    new Nginx(site, scratch, ranges).start(),
    nativeApi(database),
  ]);

  if ((values.only ?? "answers") === "answers") {
    const { positions, moves, files, games, plies } = await compareInBrowser(
      browser,
      host.url,
      database,
      native,
    );
    console.log(`  equal to native: ${positions} positions with ${moves} moves`);
    console.log(
      `  equal to native: ${files} files, and reviews of ${games} games with ${plies} plies`,
    );
    await comparePackage([database, `${host.url}databases/${basename(database)}/`], native);
    console.log("  equal to native: the packed package, from a folder and from a URL");
  }
  if (values.only !== "answers") {
    host.delay = timed ? addedDelay : 0;
    const limit = ranges && isAsSolved(database) ? limits.median : Infinity;
    for (const levels of [
      ["perfect", "perfect"],
      ["hard", "medium"],
    ]) {
      const found = await explore(browser, host, await gameBetween(native, levels, 1));
      console.log(`  the explorer, through a game of ${levels.join(" against ")}`);
      report("  first verdict", found.firstVerdict, "MB", limits.firstVerdict);
      report(`  40 plies, in ${found.requests} requests`, found.bytes, "MB", gameLimit);
      if (!timed) continue;
      report(`  median time to the values, with ${addedDelay} ms added`, found.median, "ms", limit);
      report("  longest task of the page, if over 50 ms", found.longestTask, "ms");
    }
    if (timed) {
      const median = await pastePositions(browser, host, seededPositions(database, 41));
      report(`median time to a pasted position's values, likewise`, median, "ms", limit);
    }
    const { bytes, requests, plies } = await playPerfect(browser, host, native);
    report(`${plies} plies against perfect, in ${requests} requests`, bytes, "MB", gameLimit);
  }
  native.stop();
  host.stop();
  rmSync(site, { recursive: true });
}
await browser.close();
