// Games as text, which the server writes: for a file, the summary and the puzzles.

/** @import {Context} from "../context.js" */
/** @import {Place} from "../model/collection.js" */
/** @import {Tree} from "../model/game_tree.js" */
import { t } from "../language.js";
import { movesOf, recordOf } from "../model/records.js";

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

/**
 * The games as one text, which the server writes. It has no remarks, so that it stays short.
 *
 * @param {Context} context
 * @param {Tree[]} games
 * @param {boolean} withSideLines
 * @param {AbortSignal} signal
 */
export async function askText(context, games, withSideLines, signal) {
  let text = "";
  for (let from = 0; from < games.length; from += requestsAtOnce) {
    const requests = games.slice(from, from + requestsAtOnce).map((tree) => {
      const game = { start: tree.start, tags: tagsOf(tree), moves: movesOf(tree, withSideLines) };
      return context.ask("record", { game }, signal);
    });
    for (const { record } of await Promise.all(requests)) text += record;
  }
  return text;
}

/**
 * @param {Context} context
 * @param {Tree} tree
 * @param {AbortSignal} signal
 */
export async function saveRecord(context, tree, signal) {
  const { record } = await context.ask("record", { game: recordOf(tree) }, signal);
  const href = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: "moulin.pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
