// The page's main paths in Firefox and in WebKit, against the chosen back end.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { backEnd, beforeMill, five, three, until } from "../harness.js";
import { startFirefox, startWebKit } from "../other_browsers.js";
import { kept } from "../site/sheet.js";

const server = backEnd(three.db, five.db);
before(() => server.start());
after(() => server.remove());

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`the main paths in ${name}`, async (t) => {
    const browser = await start();
    t.after(() => browser.close());
    const text = () => browser.run(() => document.body.innerText);
    const explain = async () => assert.fail(`it never came; the page has:\n${await text()}`);
    const sees = (words) => until(async () => (await text()).includes(words)).catch(explain);
    const has = (selector) =>
      until(() => browser.run((all) => document.querySelector(all) !== null, selector)).catch(
        explain,
      );
    const settled = (ply) =>
      has(`main:has(.stage[data-ply="${ply}"]):not(:has([aria-busy="true"]))`);
    const visit = (fields) => browser.goto(`${server.url}?${new URLSearchParams(fields)}`);
    const point = (name) => browser.click(`[data-point="${name}"]`);

    await t.test(
      "the explorer closes a mill by clicks, and keeps the game through a reload",
      async () => {
        await visit({ ...five, moves: beforeMill });
        await settled(4);
        await point("e5");
        await has('[data-point="b4"].pressable');
        await point("b4");
        await settled(5);
        const { value } = await server.ask("position", { ...five, moves: `${beforeMill} e5xb4` });
        await sees({ win: "Black wins", draw: "Draw", loss: "White wins" }[value]);
        await visit(five);
        await settled(5);
      },
    );

    await t.test("the computer answers a move", async () => {
      await visit({ ...three, view: "play", white: "person", black: "perfect" });
      await settled(0);
      await point("a2");
      await settled(2);
      assert.match(await browser.run(() => location.search), /moves=a2\+b2/);
    });

    await t.test("the puzzles, the editor and the statistics open", async () => {
      await browser.click("#tab-puzzles");
      await sees("Only one move wins");
      await browser.click("#tab-editor");
      await sees("Swap colours");
      await browser.click("#tab-statistics");
      await sees("Longest wins");
    });

    if (!server.host) return;
    await t.test("a kept database works with no network", async (t) => {
      await visit(five);
      await has(".stage");
      await browser.click('[aria-label="Offline and on this device"]');
      await browser.click(`.copy[aria-label="${five.db}"] button`);
      await sees(kept);
      server.switchOff(t);
      await visit({ ...five, moves: "a5 b4" });
      await settled(2);
      await sees("White wins");
    });
  });
}
