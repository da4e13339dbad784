// A server that stops, hangs and returns never leaves the page dead or wrong.

import assert from "node:assert/strict";
import { test } from "node:test";
import { five, serveWith, three } from "../harness.js";
import { Server } from "../server.js";

const { server, open } = serveWith(new Server("three-end", "five-100"));
const outage = "The server does not answer";

/** Does something while the server is stopped, and waits until the page has noticed its return. */
async function duringStop(user, action) {
  await server.stop();
  try {
    await action();
    await user.sees(outage);
  } finally {
    await server.start();
  }
  await user.seesNo(outage);
}

const opacity = (user, selector) =>
  user.page.locator(selector).evaluate((element) => Number(getComputedStyle(element).opacity));

test("the explorer dims its values, says that it retries, and catches up", async (t) => {
  const user = await open(t, three);
  await user.analysed(0);
  await duringStop(user, async () => {
    await user.click("a1");
    assert.deepEqual(await user.stones("white"), ["a1"]);
    assert.deepEqual(await user.marks(), {});
    assert((await opacity(user, ".judgement [role=status]")) < 0.5);
    assert((await opacity(user, ".scroller")) < 0.5);
    // A dimmed move belongs to the position before.
    await user.page.locator(".move-table tbody tr").first().click();
    await user.tab("Editor");
    await user.tab("Explore");
  });
  await user.analysed(1);
  assert.equal(await user.field("moves"), "a1");
  assert.match((await user.texts(".verdict"))[0], /Draw/);
});

test("a timed game goes on after a stop, and its clocks have not counted it", async (t) => {
  const match = { ...three, view: "play", white: "person", black: "perfect", seconds: 600 };
  const user = await open(t, match, { clock: true });
  await user.atPly(0);
  await duringStop(user, async () => {
    await user.click("b2");
    await user.page.clock.fastForward("20:00");
  });
  await user.atPly(2);
  // A typed move cannot even be read without the server.
  const free = (await user.stones("black")).includes("a1") ? "a3" : "a1";
  await duringStop(user, async () => {
    await user.type(free);
    await user.page.clock.fastForward("20:00");
  });
  await user.atPly(4);
  assert.equal(await user.field("forfeit"), undefined);
});

test("a puzzle goes on after a stop", async (t) => {
  const user = await open(t, { ...three, view: "puzzles", position: ".../.../... w 3 3" });
  await user.sees("Only one move wins");
  await duringStop(user, () => user.click("b2"));
  await user.sees(/Black replied \w\d/);
});

test("with the server suspended, the editor dims its verdict and asks again", async (t) => {
  const user = await open(t, { ...five, view: "editor" }, { clock: true });
  await user.sees("White to move · with best play");
  server.suspend();
  try {
    await user.click("a5");
    assert((await opacity(user, ".message")) < 0.5);
    assert(await user.button("Analyse").isDisabled());
    await user.page.clock.fastForward(6000);
    await user.sees(outage);
    const again = user.page.waitForRequest("**/api/setup*");
    await user.page.clock.fastForward(60_000);
    await again;
  } finally {
    server.resume();
  }
  await user.sees("It must be Black's move");
  await user.seesNo(outage);
  assert.equal(await opacity(user, ".message"), 1);
});

test("a proxy's 502 is waited out, and a server's own failure can be tried again", async (t) => {
  const user = await open(t, three);
  await user.analysed(0);
  const failures = [
    { status: 502, contentType: "text/html", body: "<h1>Bad Gateway</h1>" },
    { status: 500, json: { error: "out of memory" } },
  ];
  await user.page.route("**/api/game*", (route) =>
    failures.length > 0 ? route.fulfill(failures.shift()) : route.continue(),
  );
  await user.click("b2");
  await user.sees("out of memory");
  await user.press("Try again");
  await user.sees("Black to move · 8 plies to the end");
});
