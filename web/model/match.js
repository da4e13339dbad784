// A game in Play.

/** @import {Color, Forfeit} from "../types.js" */
import { t } from "../language.js";

/** @typedef {(typeof levels)[number] | "person"} Player */
/** @typedef {{position: string | null, pending: string | null}} Start `null` is the usual start. */

/**
 * @typedef {object} Terms All that is settled before a game.
 * @property {Record<Color, Player>} players
 * @property {Record<Color, string>} names
 * @property {number | null} seconds For each move.
 * @property {number} begun As `Date.now` gives it.
 */
/** @typedef {Terms & Start & {moves: string[], forfeit: Forfeit | null}} Match */

export const levels = /** @type {const} */ (["beginner", "easy", "medium", "hard", "perfect"]);
export const longestLimit = 3600;
export const longestName = 60;

/** @param {string | undefined} text */
export function playerOf(text) {
  return /** @type {Player[]} */ (["person", ...levels]).find((player) => player === text);
}

/** @param {string | undefined} text */
export function secondsOf(text) {
  return Number(text) > 0 ? Math.min(Number(text), longestLimit) : null;
}

/**
 * @param {Match} match
 * @param {Color} color
 */
export function nameOf({ players, names }, color) {
  const player = players[color];
  if (player !== "person") return `moulin (${t.levels[player].toLowerCase()})`;
  return names[color] || t.colors[color];
}
