// A host that is away or at fault gives a clear message, and never a wrong value.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { errorPage, pieces, withoutRange } from "../../js/file_host.js";
import { five, flight, serveWith } from "../harness.js";
import { Site } from "../site.js";

const { server: site, open } = serveWith(new Site("five-100", "six-100", "nine-100"));
const endgame = encodeURIComponent(flight);
const outage = "The site does not answer";

test("a fault that lasts is named in English and French, gives no value, and passes", async (t) => {
  const user = await open(t, five);
  await user.settled();
  const faults = [
    [() => errorPage(404), "the host sent an error or a page", "envoie une erreur ou une page"],
    [({ body }) => ({ body: body.map((byte) => ~byte) }), "is damaged", "est endommagée"],
  ];
  for (const [index, [change, english, french]] of faults.entries()) {
    site.meddle(t, pieces, change);
    if (index === 0) await user.type(`${site.url}?position=${endgame}`);
    else await user.page.locator("#language").selectOption("en");
    await user.sees(english);
    assert.deepEqual([await user.marks(), await user.texts(".verdict, code")], [{}, []]);
    await user.page.locator("#language").selectOption("fr");
    await user.sees(french);
  }
  site.mend();
  await user.sees("Les Noirs gagnent");
});

test("a host needs no ranges, and no index for a folder", async (t) => {
  const user = await open(t, five);
  site.meddle(t, /./, withoutRange);
  await user.page.route(
    ({ pathname }) => pathname.endsWith("/"),
    (route) => route.abort(),
  );
  await user.page.goto(`${site.url}index.html?position=${endgame}`);
  await user.analysed(0);
  await user.drag("b2", "c4");
  await user.analysed(1);
  await user.page.reload();
  await user.sees("White to move · 2 plies to a capture or the end");
});

test("the page starts by itself after a failure of any kind of its files", async (t) => {
  const failing = [/site\.json/, /dom\.js/, /base\.css/, /device\.js/, /catalog\.js/, /wasm\.bin/];
  // One at a time, each once.
  site.meddle(t, /./, (_, { file }) => failing[0]?.test(file) && failing.shift() && errorPage(503));
  const user = await open(t, { position: flight });
  await user.sees("Black to move · 3 plies to a capture or the end");
  assert.deepEqual(failing, []);
});

test("a missing listing holds up its own database alone", async (t) => {
  site.meddle(t, /nine-100.*json/, () => errorPage(404));
  const user = await open(t, five);
  await user.analysed(0);
  await user.visit({ db: "nine-100", position: flight });
  await user.sees("the host sent an error or a page");
  site.mend();
  await user.sees("Black to move · 3 plies to a capture or the end");
});

test("a slow first visit is not called an outage", async (t) => {
  // Together these pass the time that the page waits for an answer.
  site.meddle(t, /site\/worker\.js|catalog\.js|wasm\.bin/, () => setTimeout(3300));
  const prepare = (page) =>
    page.addInitScript(() => {
      const note = () => (window.wasDown ||= Boolean(document.querySelector(".outage button")));
      new MutationObserver(note).observe(document, { subtree: true, childList: true });
    });
  const user = await open(t, five, { prepare });
  await user.analysed(0);
  assert.equal(await user.page.evaluate(() => window.wasDown), false);
});

test("a host that is away or hangs is waited for, and no clock counts that", async (t) => {
  const match = { view: "play", white: "perfect", black: "person", seconds: 600 };
  for (const change of [() => ({ status: 0 }), () => new Promise(() => {})]) {
    site.meddle(t, pieces, change);
    const user = await open(t, { ...match, position: flight }, { clock: true });
    await user.drag("b2", "c4");
    await user.atPly(1);
    await user.sees(outage);
    await user.page.clock.fastForward("20:00");
    site.mend();
    await user.atPly(2);
    await user.seesNo(outage);
    assert.equal(await user.field("forfeit"), undefined);
  }
});

test("traps stay within a budget, and looking deeper ends at the server's", async (t) => {
  const question = { db: "six-100", moves: "a5 b4 c5 e5 c2 d2" };
  const user = await open(t, question);
  await user.analysed(6);
  const lookups = () => site.host.log.filter(({ range }) => range).length;
  const before = lookups();
  do {
    await user.press("Look deeper");
    await user.settled();
  } while (await user.button("Look deeper").isVisible());
  assert(lookups() > before);

  const { moves } = await site.ask("position", { ...question, traps: true });
  const percent = new Intl.NumberFormat("en", { style: "percent" });
  assert.deepEqual(
    await user.texts(".move-table .gauge"),
    moves.filter(({ traps }) => traps !== null).map(({ traps }) => percent.format(traps)),
  );
});
