// A seeded walk, in which the host fails, stalls, serves stale files and is updated at any moment.
// No copy may shrink, what is called kept must work offline, and the page must come right unaided.

import { appendFileSync, cpSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { errorPage, withoutRange } from "../../js/file_host.js";
import { reader, scratch, seeded } from "../../js/support.js";
import { serveWith, three, until } from "../harness.js";
import { Site } from "../site.js";
import { asApp, kept } from "./sheet.js";

export function testHostWalk(seed, rounds) {
  const { server: site, open } = serveWith(new Site(three.db));
  test(`${rounds} rounds with a failing host, from the seed ${seed}`, (t) =>
    walk(t, site, open, seed, rounds));
}

/** The ways in which a host can be, each as a change to a reply. */
function weathers(below, cleared) {
  const faults = [0, 200, 404, 500, 503, 521].map((status) => () => errorPage(status));
  faults.push(({ body }) => ({ body: body.map((byte) => ~byte) }));
  return {
    flaky: (reply) => below(4) === 0 && faults[below(faults.length)](reply),
    down: () => errorPage(0),
    portal: () => errorPage(200),
    stalling: () => below(3) === 0 && cleared(),
    rangeless: withoutRange,
    stale: (reply, { cached }) => cached,
  };
}

async function walk(t, site, open, seed, rounds) {
  const below = seeded(seed);
  const oneOf = (options) => options[below(options.length)];
  const user = await open(t, { moves: "b2" }, asApp);
  const { page } = user;

  let [weather, clear, clearing] = [];
  const setWeather = (next) => {
    clear?.();
    clearing = new Promise((resolve) => (clear = resolve));
    weather = next;
  };
  t.after(() => clear?.());
  // The replies have a generator of their own, since their order varies from run to run.
  const kinds = weathers(seeded(seed + 1), () => clearing);
  const cache = new Map();
  site.meddle(t, /./, async (reply, request) => {
    // Without its first file, a page can do nothing.
    if (request.headers["sec-fetch-mode"] === "navigate") return {};
    const key = `${request.file} ${request.range}`;
    if (weather !== "stale" || !cache.has(key)) cache.set(key, { ...reply });
    return kinds[weather]?.(reply, { ...request, cached: cache.get(key) });
  });

  let [folder, edition] = [join(site.home, three.db), 0];
  const ownReader = join(scratch, "walk-reader");
  cpSync(reader, ownReader, { recursive: true });
  const publish = () => site.run("site", site.host.folder, "--db", folder, "--reader", ownReader);
  const forms = [["--smallest"], ["--level", "19"], ["--level", "1"]];
  const button = (name) => page.locator(".device button", { hasText: name }).first();
  /** Presses it if it is there. The sheet may be closed, and the page may be reloading. */
  const press = (name) => () =>
    button(name)
      .dispatchEvent("click", {}, { timeout: 2000 })
      .catch(() => {});
  const events = {
    newPage: () => (appendFileSync(join(ownReader, "site/main.js"), "//\n"), publish()),
    newData: () => (site.run("repack", "--db", folder, ...forms[edition++ % 3]), publish()),
    newName: () => (renameSync(folder, (folder += "x")), publish()),
    reload: () => user.visit({ moves: "b2" }).catch(() => {}),
    keep: press(/Keep offline|Go on/),
    pause: press("Pause"),
  };
  const keptBytes = () =>
    page
      .locator(".device .copy:not([hidden]) progress")
      .evaluateAll((bars) => bars.reduce((sum, { value }) => sum + value, 0));
  const isKept = async () => (await page.locator(".device").getByText(kept).count()) > 0;
  const worksOffline = async () => {
    const before = weather;
    setWeather("down");
    await user.visit({ view: "statistics" });
    await user.sees("Longest wins");
    await user.visit({ moves: "a2 b2" });
    await user.analysed(2);
    await user.sees("Black wins");
    await user.visit({ moves: "b2" });
    setWeather(before);
  };

  let least = 0;
  for (let round = 0; round < rounds; round += 1) {
    const story = [];
    for (let step = 0; step < 4; step += 1) {
      if (step % 2 === 0) setWeather(oneOf(Object.keys(kinds)));
      const event = oneOf(["keep", ...Object.keys(events)]);
      story.push(`${weather}: ${event}`);
      await events[event]();
      await setTimeout(below(800));
    }
    t.diagnostic(story.join(", "));
    if (await isKept().catch(() => false)) await worksOffline();

    setWeather("fair");
    await user.analysed(1);
    await user.sees("Black to move · 8 plies to the end");
    await until(async () => (await keptBytes()) >= least);
    least = await keptBytes();
  }

  // In the end, the site's latest database can be kept.
  await user.visit({ db: basename(folder), moves: "b2" });
  await user.analysed(1);
  await until(async () => (await events.keep(), isKept()));
  await worksOffline();
}
