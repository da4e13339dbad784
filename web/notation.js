// Takes the server's own spellings apart, for drawing. What is legal is for the server to say.

/** @import {Board, Color} from "./types.js" */

/**
 * @typedef {object} Position
 * @property {Map<string, Color>} stones By the name of their point.
 * @property {Color} toMove
 * @property {Record<Color, number>} inHand
 * @property {number} quietPlies
 */

/** @typedef {{text: string, from?: string, to: string, victim?: string}} Move */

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
 * @param {Board} board
 * @param {string} text
 * @returns {Position}
 */
export function splitPosition(board, text) {
  const [ranks, side, white, black, quiet] = text.split(" ");
  const letters = ranks.replaceAll("/", "");
  const stones = new Map();
  board.points.forEach(({ name }, index) => {
    if (letters[index] === "W") stones.set(name, "white");
    if (letters[index] === "B") stones.set(name, "black");
  });
  return {
    stones,
    toMove: side === "b" ? "black" : "white",
    inHand: { white: Number(white) || 0, black: Number(black) || 0 },
    quietPlies: Number(quiet) || 0,
  };
}

/**
 * @param {Board} board
 * @param {Position} position
 */
export function joinPosition({ points }, { stones, toMove, inHand, quietPlies }) {
  const letters = points.map(({ name, rank }, index) => {
    const slash = index > 0 && points[index - 1].rank !== rank ? "/" : "";
    return slash + (stones.get(name)?.[0].toUpperCase() ?? ".");
  });
  return `${letters.join("")} ${toMove[0]} ${inHand.white} ${inHand.black} ${quietPlies}`;
}

/**
 * @param {string} text
 * @returns {Move}
 */
export function splitMove(text) {
  // A board may have a file called x, so the text cannot simply be cut there.
  const [, from, to, victim] = /^(?:([a-z]\d+)-)?([a-z]\d+)(?:x([a-z]\d+))?$/.exec(text) ?? [];
  return { text, from, to, victim };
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
