// The explorer's games: those of the open files, and those that links and Play have added.

/** @import {Tree} from "./game_tree.js" */
import { findLine } from "./game_tree.js";

/** @typedef {Pick<Tree, "file" | "number">} Place */
/**
 * @typedef {object} Collection
 * @property {Tree[]} games
 * @property {number} chosen
 * @property {(Place & {partly: boolean})[]} faults The games that were read in part, or not at all.
 */

/**
 * Whether it is just a position, in which nobody has put any work.
 *
 * @param {Tree} tree
 */
export function isBare({ plies, file }) {
  return plies.length === 1 && file === undefined;
}

/**
 * The games of the open files, or all if none is open.
 *
 * @param {Collection} collection
 */
export function filedGames({ games }) {
  const filed = games.filter(({ file }) => file !== undefined);
  return filed.length > 0 ? filed : games;
}

/**
 * The same games, showing a line that one of them has. A line that is a whole game is found only
 * with its result and its tags.
 *
 * @param {Collection} collection
 * @param {Tree} line
 * @returns {Collection | undefined}
 */
export function turnedTo(collection, line) {
  const { games } = collection;
  const moves = line.plies.slice(1);
  for (const chosen of [collection.chosen, ...games.keys()]) {
    const game = games[chosen];
    const path = game.start === line.start && findLine(game, moves);
    if (!path) continue;
    const sameGame =
      path.at(-1) === game.end &&
      game.result === line.result &&
      game.forfeit === line.forfeit &&
      Object.entries(line.tags).every(([name, value]) => game.tags[name] === value);
    if (line.end !== null && !sameGame) continue;
    const turned = { ...game, current: path[line.current] };
    return { ...collection, games: games.with(chosen, turned), chosen };
  }
  return undefined;
}

/**
 * @param {Collection} collection
 * @param {Tree} tree
 * @returns {Collection}
 */
export function withGameAdded({ games, faults }, tree) {
  const kept = games.filter((game) => !isBare(game));
  const number = Math.max(0, ...[...kept, ...faults].map((place) => place.number ?? 1)) + 1;
  return { games: [...kept, { ...tree, number }], chosen: kept.length, faults };
}
