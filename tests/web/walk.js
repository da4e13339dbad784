// A seeded random walk of clicks, keys, links, reloads and failed requests.

import assert from "node:assert/strict";
import { test } from "node:test";
import { beforeMill, five, people, serve } from "./harness.js";

const { server, open } = serve("five-100");
const points = "a5 c5 e5 b4 c4 d4 a3 b3 d3 e3 b2 c2 d2 a1 c1 e1".split(" ");

/** All that undo must restore. */
async function snapshot(user) {
  const { fields, list, stones, verdict } = await user.page.evaluate(() => ({
    fields: Object.fromEntries(new URLSearchParams(location.search)),
    list: [...document.querySelectorAll(".move-list .ply")].map((ply) =>
      ply.textContent.replace(/\?/g, ""),
    ),
    stones: [...document.querySelectorAll("[data-point]")].map(({ ariaLabel }) =>
      /white stone/.test(ariaLabel) ? "W" : /black stone/.test(ariaLabel) ? "B" : ".",
    ),
    verdict: document.querySelector(".verdict strong, .advice, .message > strong")?.textContent,
  }));
  return { fields, list, stones: stones.join(""), verdict };
}

/** Every game that the study holds: those of the explorer with their side lines, and of Play. */
function gamesKept(user) {
  return user.page.evaluate(() => {
    dispatchEvent(new Event("pagehide")); // The page then saves its study.
    const key = Object.keys(sessionStorage).find((name) => name.startsWith("moulin.session"));
    const [{ explorer, match, setAside }] = Object.values(JSON.parse(sessionStorage[key]).studies);
    const trees = explorer.present.games.filter(({ plies }) => plies.length > 1);
    const matches = [match, ...setAside].filter(({ present }) => present?.moves.length > 0);
    return {
      explorer: trees.map(({ start, plies, end }) => JSON.stringify([start, plies, end])),
      play: matches.map(({ present }) => JSON.stringify(present)),
      inHand: JSON.stringify(match.present),
    };
  });
}

/** What the page must show at this address, from the API's text and not from its data. */
async function expected({ view, position, moves = "", ply }) {
  const played = moves.split(" ").slice(0, ply === undefined ? undefined : Number(ply));
  const question = { position, moves: played.join(" ") };
  const game = await server.ask("game", question);
  const letters = (text) => [...text.split(" ")[0].replaceAll("/", "")];
  const stones = letters(view === "editor" ? position : game.position);
  if (game.error) return { stones: stones.join(""), verdict: /^(?!.*(wins|Draw))/ };

  const [mover, other] = game.to_move === "white" ? ["White", "Black"] : ["Black", "White"];
  if (game.pending && view !== "editor") {
    const [to, from] = game.pending.split("-").reverse();
    stones[points.indexOf(to)] = mover[0];
    if (from) stones[points.indexOf(from)] = ".";
  }
  const { value } = await server.ask("position", question);
  let verdict = { win: `${mover} wins`, draw: "Draw", loss: `${other} wins` }[value];
  if (view === "play") verdict = `${mover} ${game.pending ? "must take a stone" : "to move"}`;
  if (game.ending)
    verdict = { win: `${mover} has won`, draw: "drawn", loss: `${other} has won` }[value];
  return { stones: stones.join(""), verdict: new RegExp(verdict) };
}

export function testWalk(seed, steps) {
  test(`board, address and verdict agree, and no game changes unasked, in walk ${seed}`, (t) =>
    walk(t, seed, steps));
}

async function walk(t, seed, steps) {
  // Park and Miller's generator.
  let state = seed;
  const below = (count) =>
    Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * count);
  const oneOf = (options) => options[below(options.length)];

  const user = await open(t, { ...five, ...people, moves: beforeMill });
  const { page } = user;
  await user.settled();
  await user.visit({ ...five, moves: beforeMill });
  await user.settled();

  let failures = 0;
  await page.route(server.lookups, (route) => (failures-- > 0 ? route.abort() : route.continue()));
  const clickBoard = async () => {
    const inviting = await page
      .locator(".pressable")
      .evaluateAll((all) => all.map(({ dataset }) => dataset.point));
    await user.click(oneOf(inviting.length > 0 && below(8) > 0 ? inviting : points));
  };
  const key = (name) => () => user.keys(name);
  const press = (name) => () => user.press(name);
  const paste = (text) => async () => {
    await user.import(text);
    await page.waitForFunction(() => document.querySelector("textarea").value === "");
  };
  const edits = {
    explore: {
      clickBoard,
      space: key("Space"),
      delete: key("Delete"),
      restart: press("Start position"),
      import: paste(`${beforeMill} (2... a1) e5 *\n\n1. c4 c2 *`),
    },
    play: { clickBoard },
    editor: {
      clickBoard,
      swap: press("Swap colours"),
      clear: press("Clear"),
      restart: press("Start position"),
    },
  };
  const others = {
    step: () => user.keys(oneOf(["Home", "ArrowLeft", "ArrowLeft", "ArrowRight", "End"])),
    undo: key("Control+z"),
    redo: key("Control+y"),
  };
  const addresses = [page.url()];
  const travel = (way) => async () => {
    const possible = await page.evaluate((name) => navigation[`canGo${name}`], way);
    if (possible) await page[`go${way}`]();
  };
  const travels = {
    tab: () => user.tab(oneOf(["Explore", "Explore", "Play", "Editor"])),
    reload: () => page.reload(),
    back: travel("Back"),
    forward: travel("Forward"),
    link: () => user.paste(oneOf(addresses)),
  };

  let before = await snapshot(user);
  for (let step = 0; step < steps; step++) {
    const view = before.fields.view ?? "explore";
    const editing = below(2) === 0;
    const [name, act] =
      editing && below(3) > 0
        ? ["clickBoard", clickBoard]
        : oneOf(Object.entries(editing ? edits[view] : below(3) > 0 ? travels : others));
    const where = `step ${step}: ${name} at ${JSON.stringify(before.fields)}`;
    failures = below(5) === 0 ? 1 + below(2) : 0;
    const kept = await gamesKept(user);
    await act();
    await user.settled();
    addresses.push(page.url());

    const left = await gamesKept(user);
    const lost = ["explorer", "play"].flatMap((part) =>
      kept[part].filter((game) => !left[part].includes(game)),
    );
    const offered = await user.button("Bring back").isVisible();
    if (name in travels) assert.deepEqual(lost, [], where);
    if (name in travels && name !== "link") assert.equal(left.inHand, kept.inHand, where);
    const displaced = left.inHand !== kept.inHand && kept.play.includes(kept.inHand);
    if (name === "link" && displaced) assert(offered, where);
    if (["restart", "import"].includes(name) && lost.length > 0) assert(offered, where);

    const now = await snapshot(user);
    const { stones, verdict } = await expected(now.fields);
    assert.equal(now.stones, stones, where);
    assert.match(now.verdict, verdict, where);
    if (name === "reload") assert.deepEqual(now, before, where);
    if (editing && JSON.stringify(now.fields) !== JSON.stringify(before.fields)) {
      for (const [keys, wanted] of [
        ["Control+z", before],
        ["Control+y", now],
      ]) {
        await user.keys(keys);
        await user.settled();
        assert.deepEqual(await snapshot(user), wanted, `${where}, then ${keys}`);
      }
    }
    before = now;
  }
}
