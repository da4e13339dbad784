// Writes positions and move lists for the server. Nothing here reads them: they come as data.

/** @import {Board, Color, Database, State} from "./types.js" */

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
 * How many stones of a colour stand on the board.
 *
 * @param {State} state
 * @param {Color} color
 */
export function stonesOf({ stones }, color) {
  return Object.values(stones).filter((each) => each === color).length;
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
 * @param {Board} board
 * @param {State & {capture_pending?: boolean, captures_owed?: number}} state
 */
export function positionText({ points }, state) {
  const letters = points.map(({ name, rank }, index) => {
    const slash = index > 0 && points[index - 1].rank !== rank ? "/" : "";
    return slash + (state.stones[name]?.[0].toUpperCase() ?? ".");
  });
  const { to_move: side, in_hand: hands, quiet_plies: quiet } = state;
  const bans = (state.bans ?? []).map(({ move }) => `ban:${move}`);
  const owed = state.capture_pending ? ["x".repeat(state.captures_owed || 1)] : [];
  return [letters.join(""), side[0], hands.white, hands.black, quiet, ...bans, ...owed].join(" ");
}

/** @param {Omit<Played, "position">} played */
export function movesText({ moves, pending }) {
  return (pending ? [...moves, pending] : moves).join(" ");
}

/**
 * The parameters that ask about a game after its last whole turn.
 *
 * @param {Omit<Played, "pending">} played
 */
export function questionOf({ position, moves }) {
  return { position, moves: moves.join(" ") };
}

/**
 * Who plays a ply, and under which number it is written.
 *
 * @param {Color} first
 * @param {number} ply Counting from 0.
 */
export function turnOf(first, ply) {
  const half = ply + (first === "black" ? 1 : 0);
  const color = colors[half % 2];
  const number = Math.floor(half / 2) + 1;
  return { color, number, label: color === "white" ? `${number}.` : `${number}…` };
}
