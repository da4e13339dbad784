// What the page shows while an answer is on its way, and what it does with one that comes late.

import assert from "node:assert/strict";
import { test } from "node:test";
import { beforeMill, five, flight, serveWith } from "../harness.js";
import { Server } from "../server.js";

const { open } = serveWith(new Server("five-100", "nine-100"));

/** Holds back the chosen requests to a route, until the function that it returns is called. */
async function hold(user, route, chosen = () => true) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await user.page.route(`**/api/${route}?*`, async (each) => {
    if (chosen(each.request().postDataJSON())) await released;
    await each.continue().catch(() => {});
  });
  return release;
}

test("the values come before the search, and a search that was cut short says so", async (t) => {
  const user = await open(t, { ...five, moves: "a5 b4" });
  await user.analysed(2);
  const release = await hold(user, "position", ({ horizon }) => horizon !== 0);
  await user.click("c5");
  await user.sees("Black to move");
  assert.equal((await user.marks()).c4, "−");
  await user.seesNo("by force");
  release();
  await user.sees("loses a stone by force in 2 plies");

  await user.page.route("**/api/position?*", async (route) => {
    const json = await (await route.fetch()).json();
    const spoilt = { by: "repetition", value: "win", distance: 9, proved: false };
    await route.fulfill({ json: { ...json, value: "draw", spoilt, cut_at: 24 } });
  });
  await user.click("e5");
  await user.sees("The search was cut short");
  await user.sees("Draw or win");
});

test("a mill and its capture are played and drawn while no answer comes", async (t) => {
  const user = await open(t, { ...five, moves: beforeMill });
  await user.analysed(4);
  const release = await hold(user, "game");
  await user.click("e5");
  assert.equal(await user.page.locator(".board .mill").count(), 1);
  await user.click("b4");
  assert.deepEqual(await user.stones("black"), ["c4"]);
  await user.sees("e5xb4");
  release();
  await user.analysed(5);
});

test("Analyse waits for a text that was typed and not sent", async (t) => {
  const user = await open(t, { view: "editor", position: flight });
  await user.sees("Black wins");
  const release = await hold(user, "setup");
  const field = user.page.getByLabel("Position", { exact: true });
  await field.focus();
  await field.evaluate((input, at) => input.setSelectionRange(at, at + 1), flight.indexOf("b"));
  await user.keys("w");
  await user.press("Analyse");
  release();
  await user.analysed(0);
  assert.equal(await user.field("position"), flight.replace("b", "w"));
});

test("the statistics say that they are on their way", async (t) => {
  const user = await open(t, five);
  const release = await hold(user, "stats");
  await user.tab("Statistics");
  await user.sees("Reading the sectors…");
  release();
  await user.sees("Sectors solved");
});
