// What a visit to the real page costs. Each begins with an empty browser profile.

/** @import {Browser, Page} from "playwright-core" */
/** @import {Api} from "./answers.js" */
/** @import {Nginx} from "./nginx.js" */

const plies = 40;
const valuesShown = '.analysis .scroller[aria-busy="false"] .move-table';
const settled = 'main:has(.stage):not(:has([aria-busy="true"]))';
/** @param {number} ply */
const atPly = (ply) => `main:has(.stage[data-ply="${ply}"][aria-busy="false"])`;

/**
 * Plays a game natively, with the first seed from this one on whose game lasts long enough.
 *
 * @param {Api} native
 * @param {string[]} levels White's and Black's.
 * @param {number} seed
 * @returns {Promise<string[]>}
 */
export async function gameBetween(native, levels, seed) {
  const moves = [];
  while (moves.length <= plies) {
    const question = { moves: moves.join(" "), level: levels[moves.length % 2] };
    const { move } = await native.ask("move", { ...question, seed: seed + moves.length });
    if (!move) return gameBetween(native, levels, seed + 100);
    moves.push(move);
  }
  return moves.slice(0, plies);
}

/**
 * @param {Browser} browser
 * @param {Nginx} host
 * @param {string} query
 */
async function visit(browser, host, query) {
  const page = await browser.newPage({ locale: "en-GB", reducedMotion: "reduce" });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(() => {
    window.longestTask = 0;
    new PerformanceObserver((list) => {
      for (const task of list.getEntries())
        window.longestTask = Math.max(window.longestTask, task.duration);
    }).observe({ type: "longtask" });
  });
  host.bytes = host.requests = 0;
  await page.goto(host.url + query);
  return page;
}

/**
 * The milliseconds from the event that `act` causes until the page shows other values.
 *
 * @param {Page} page
 * @param {string} event
 * @param {() => Promise<unknown>} act
 * @param {string} [within] Must match too.
 */
async function timeToValues(page, event, act, within = "main") {
  await page.evaluate(
    ([event, selector]) => {
      let outdated = false;
      window.taken = new Promise((resolve) => {
        const watch = ({ timeStamp: begun }) => {
          const observer = new MutationObserver(() => {
            const shown = document.querySelector(selector);
            outdated ||= !shown;
            if (!shown || !outdated) return;
            observer.disconnect();
            resolve(performance.now() - begun);
          });
          observer.observe(document.body, { subtree: true, childList: true, attributes: true });
        };
        addEventListener(event, watch, { once: true, capture: true });
      });
    },
    [event, `${within} ${valuesShown}`],
  );
  await act();
  const taken = await page.evaluate(() => window.taken);
  await page.locator(settled).waitFor();
  return taken;
}

/**
 * @param {Page} page
 * @param {string} move
 */
async function play(page, move) {
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
}

/** @param {number[]} numbers */
function medianOf(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/**
 * The median time to the values of positions that have nothing to do with each other. In a game,
 * the search for traps has often fetched the next position's blocks already.
 *
 * @param {Browser} browser
 * @param {Nginx} host
 * @param {string[]} positions
 */
export async function pastePositions(browser, host, positions) {
  const page = await visit(browser, host, "");
  await page.locator(valuesShown).waitFor();
  await page.locator(settled).waitFor();
  const times = [];
  for (const position of positions) {
    const paste = () =>
      page.locator("input.notation").evaluate((field, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      }, position);
    times.push(await timeToValues(page, "paste", paste));
  }
  await page.close();
  return medianOf(times);
}

/**
 * Steps through a game, and waits at each ply for the values, the traps, the line and the graph.
 *
 * @param {Browser} browser
 * @param {Nginx} host
 * @param {string[]} moves
 */
export async function explore(browser, host, moves) {
  const page = await visit(browser, host, "");
  await page.locator(valuesShown).waitFor();
  const firstVerdict = host.bytes;
  await page.locator(settled).waitFor();
  await page.evaluate(() => (window.longestTask = 0));
  const times = [];
  for (const [index, move] of moves.entries()) {
    times.push(await timeToValues(page, "keydown", () => play(page, move), atPly(index + 1)));
  }
  const longestTask = await page.evaluate(() => window.longestTask);
  await page.close();
  const { bytes, requests } = host;
  return { firstVerdict, bytes, requests, median: medianOf(times), longestTask };
}

/**
 * Plays White with the moves of the native `perfect`, against the page's.
 *
 * @param {Browser} browser
 * @param {Nginx} host
 * @param {Api} native
 */
export async function playPerfect(browser, host, native) {
  const page = await visit(browser, host, "?view=play&white=person&black=perfect");
  let ply = 0;
  for (; ply < plies; ply += 2) {
    await page.locator(`${atPly(ply)}:not(:has([aria-busy="true"]))`).waitFor();
    const moves = await page.evaluate(
      () => new URLSearchParams(location.search || location.hash.slice(1)).get("moves") ?? "",
    );
    const { move } = await native.ask("move", { moves, seed: ply });
    if (!move) break;
    await play(page, move);
  }
  await page.locator(atPly(ply)).waitFor();
  await page.close();
  return { bytes: host.bytes, requests: host.requests, plies: ply };
}
