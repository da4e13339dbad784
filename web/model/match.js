// A game in Play, and its form in a link.

/** @import {Fields} from "../address.js" */
/** @import {Color, Forfeit, Level} from "../types.js" */
import { colors, movesText } from "../notation.js";

/** @typedef {Level | "person"} Player */
/** @typedef {{position: string | null, pending: string | null}} Start `null` is the usual start. */

/**
 * @typedef {object} Terms All that is settled before a game.
 * @property {Record<Color, Player>} players
 * @property {Record<Color, string>} names
 * @property {number | null} seconds For each move.
 * @property {number} begun As `Date.now` gives it.
 */
/** @typedef {Terms & Start & {moves: string[], forfeit: Forfeit | null}} Match */

/** @type {Level[]} */
export const levels = ["beginner", "easy", "medium", "hard", "perfect"];
export const longestLimit = 3600;
export const longestName = 60;

/** @param {string | null} text */
export function playerOf(text) {
  return /** @type {Player[]} */ (["person", ...levels]).find((player) => player === text);
}

/** @param {string | null} text */
export function secondsOf(text) {
  return Number(text) > 0 ? Math.min(Number(text), longestLimit) : null;
}

/**
 * @param {URLSearchParams} fields
 * @returns {Terms | undefined}
 */
export function readTerms(fields) {
  const [white, black] = colors.map((color) => playerOf(fields.get(color)));
  if (!white || !black) return undefined;
  /** @param {Color} color */
  const name = (color) => (fields.get(`${color}_name`) ?? "").slice(0, longestName);
  return {
    players: { white, black },
    names: { white: name("white"), black: name("black") },
    seconds: secondsOf(fields.get("seconds")),
    begun: Date.now(),
  };
}

/**
 * Whether a link shows a game that has begun, and that has since become this match.
 *
 * @param {Match} linked
 * @param {Match} match
 */
export function leadsTo(linked, match) {
  /** @param {Match} each */
  const terms = (each) => JSON.stringify([each.players, each.names, each.seconds, each.position]);
  return (
    terms(linked) === terms(match) &&
    linked.moves.length > 0 &&
    movesText(match).startsWith(movesText(linked)) &&
    [null, match.forfeit].includes(linked.forfeit)
  );
}

/**
 * @param {Match} match
 * @returns {Fields}
 */
export function matchFields(match) {
  const { players, names, seconds, position, forfeit } = match;
  const terms = { ...players, white_name: names.white, black_name: names.black, seconds };
  return { ...terms, position, moves: movesText(match), forfeit };
}
