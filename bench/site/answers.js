// Compares a site's answers with those of the native program.

/** @import {Browser} from "playwright-core" */
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { installPackage, moulin, root } from "../../tests/js/support.js";

/** @typedef {{ask: (route: string, content: object) => Promise<any>}} Api */

export const worker = `import { answerMessages, siteSources } from "./reader/index.js";
const sources = siteSources("./");
answerMessages(self, () => sources);`;

/**
 * Each sector is drawn equally often.
 *
 * @param {string} database
 * @param {number} count
 * @returns {string[]}
 */
export function seededPositions(database, count) {
  const options = ["--count", `${count}`, "--seed", "1", "--balance-sectors", "--format", "jsonl"];
  const lines = moulin("sample", "--db", database, ...options).match(/.+/g);
  return lines.map((line) => JSON.parse(line).position);
}

/** The files of records under tests/data, and under $MOULIN_TEST_DATA. */
function sampleFiles() {
  const data = process.env.MOULIN_TEST_DATA;
  const folders = [join(root, "tests/data/inputs"), ...(data ? [join(data, "games")] : [])];
  return folders
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((file) => /\.(txt|pgn|json)$/.test(file));
}

/**
 * Throws at the first difference.
 *
 * @param {Browser} browser
 * @param {string} url Of a site that holds `worker` as bench.js, an empty bench.html, and reader/.
 * @param {string} database
 * @param {Api} native
 */
export async function compareInBrowser(browser, url, database, native) {
  const page = await browser.newPage();
  await page.goto(`${url}bench.html`);
  await page.evaluate(async () => {
    const { connect } = await import("./reader/connect.js");
    window.send = connect(() => new Worker("bench.js", { type: "module" }));
  });
  const compare = async (route, content) => {
    const isFile = content instanceof Buffer;
    const found = await page.evaluate(
      async ([route, content, isFile]) => {
        const sent = isFile ? new Blob([Uint8Array.from(content)]) : content;
        return JSON.stringify((await window.send(route, null, sent)).reply);
      },
      [route, isFile ? [...content] : content, isFile],
    );
    const expected = await native.ask(route, content);
    assert.deepEqual(
      JSON.parse(found),
      expected,
      `${route} ${isFile ? content : JSON.stringify(content)}`,
    );
    return expected;
  };

  const counts = { positions: 0, moves: 0, files: 0, games: 0, plies: 0 };
  for (const position of seededPositions(database, 1000)) {
    counts.moves += (await compare("position", { position, blocks: 0 })).moves.length;
    counts.positions += 1;
  }
  for (const file of sampleFiles()) {
    const { games = [] } = await compare("read", readFileSync(file));
    counts.files += 1;
    for (const { start, moves, pending } of games.filter((game) => game.moves)) {
      const text = [...moves.map(({ move }) => move), pending ?? ""].join(" ");
      counts.plies += (await compare("review", { position: start, moves: text })).moves.length;
      counts.games += 1;
    }
  }
  await page.close();
  return counts;
}

/**
 * Throws unless the installed package rates a position as the program does, from each place.
 *
 * @param {string[]} places
 * @param {Api} native
 */
export async function comparePackage(places, native) {
  const { run } = await installPackage();
  const game = { moves: "d6 f4 b4 g4 e4" };
  const script = `const db = await (await import("moulin")).open(process.argv[1]);
    console.log(JSON.stringify(await db.rate(${JSON.stringify(game)}, { line: true })));`;
  for (const place of places) {
    const found = await run(process.execPath, "--input-type=module", "-e", script, place);
    assert.deepEqual(JSON.parse(found), await native.ask("position", { ...game, line: true }));
  }
}
