// Games as text, which the server writes: for a file, the summary and the puzzles.

/** @import {View} from "../view.js" */
/** @import {Place} from "../model/explorer.js" */
/** @import {Tree} from "../model/game_tree.js" */
import { t } from "../language.js";
import { recordOf } from "../model/records.js";

const requestsAtOnce = 24;

/** @param {Place} place */
export function placeInWords({ file, number }) {
  return file && !number ? file : t.gameOf(number ?? 1, file ?? "");
}

/**
 * The tags that a summary reads. A side with no name is called by its colour, in the page's
 * language.
 *
 * @param {Tree} tree
 */
function tagsOf({ tags }) {
  const found = new Map(Object.entries(tags).map(([name, text]) => [name.toLowerCase(), text]));
  /** @param {string} color */
  const nameOf = (color) => found.get(color)?.trim().replace(/^\?$/, "") || t.colors[color];
  const opening = found.get("openingplies") ?? "0";
  return { White: nameOf("white"), Black: nameOf("black"), OpeningPlies: opening };
}

/** @param {Tree} tree Its moves alone, with no side line. */
export function mainMoves(tree) {
  return tree.turnsThrough(0).map((at) => ({ move: tree.plies[at].move }));
}

/** @param {Tree} tree Its moves with their side lines. */
export function allMoves(tree) {
  const plies = tree.plies.map(({ parent, move, pending }) => ({ parent, move, pending }));
  return recordOf(tree.with({ plies })).moves;
}

/**
 * The games as one text, which the server writes. It has no remarks, so that it stays short.
 *
 * @param {View} view
 * @param {Tree[]} games
 * @param {typeof allMoves} movesOf
 * @param {AbortSignal} signal
 */
export async function askText(view, games, movesOf, signal) {
  let text = "";
  for (let from = 0; from < games.length; from += requestsAtOnce) {
    const requests = games.slice(from, from + requestsAtOnce).map((tree) => {
      const game = { start: tree.start, tags: tagsOf(tree), moves: movesOf(tree) };
      return view.ask("record", { game }, signal);
    });
    for (const { record } of await Promise.all(requests)) text += record;
  }
  return text;
}

/**
 * @param {View} view
 * @param {(signal: AbortSignal) => Promise<Tree>} getTree
 */
export function saveRecord(view, getTree) {
  view.errand(async (signal) => {
    const { record } = await view.ask("record", { game: recordOf(await getTree(signal)) }, signal);
    const href = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: "moulin.pgn" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
