// Puts the study's data into requests and words. Positions and moves come as data from the server.

/** @import {Color, Database, PlyNumber, State} from "./types.js" */

/**
 * A game as the study holds it.
 *
 * @typedef {object} Played
 * @property {string | null} position Where it starts.
 * @property {string[]} moves Its whole turns.
 * @property {string | null} pending A last move that has closed a mill, and lacks a capture.
 */

/** @type {Color[]} */
export const colors = ["white", "black"];

/**
 * @param {Color} color
 * @returns {Color}
 */
export function other(color) {
  return color === "white" ? "black" : "white";
}

/**
 * @param {State} state
 * @param {Color} color
 */
export function pointsOf({ stones }, color) {
  return Object.keys(stones).filter((point) => stones[point] === color);
}

/**
 * The most stones that a side can have. A set-up may give either colour the greater share of a
 * handicap.
 *
 * @param {Database} database
 */
export function mostStones({ start_state: { in_hand: hands } }) {
  return Math.max(hands.white, hands.black);
}

/**
 * The parameters that ask about a game after its last whole turn.
 *
 * @param {Omit<Played, "pending">} played
 * @param {string | null} [next] Further moves, or the beginning of one, to play first.
 */
export function questionOf({ position, moves }, next = null) {
  return { position, moves: (next ? [...moves, next] : moves).join(" ") };
}

/** @param {Played} played Gives the fields of a link or a request, with any mill that waits. */
export function linkTo(played) {
  return questionOf(played, played.pending);
}

/** @param {PlyNumber} ply */
export function numberLabel({ side, number }) {
  return side === "white" ? `${number}.` : `${number}…`;
}

/**
 * The moves of a line, with a number before the first and before each of White's.
 *
 * @param {(PlyNumber & {move: string})[]} plies
 */
export function numberedMoves(plies) {
  return plies.map((ply, index) =>
    ply.side === "white" || index === 0 ? `${numberLabel(ply)} ${ply.move}` : ply.move,
  );
}
