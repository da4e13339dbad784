// The edits of a position. Whether the result can arise is for the server to say.

/** @import {Color, Setup} from "../types.js" */
import { colors, other, stonesOf } from "../notation.js";

/** @type {Setup} */
export const emptySetup = {
  stones: {},
  to_move: "white",
  in_hand: { white: 0, black: 0 },
  quiet_plies: 0,
  move_limit: null,
  captures_owed: 0,
  bans: [],
};

/**
 * The parameters from which the server puts the set-up together.
 *
 * @param {Setup} setup
 */
export function partsOf({ stones, to_move, in_hand: hands, quiet_plies, bans, captures_owed }) {
  const [white, black] = colors.map((color) =>
    Object.keys(stones)
      .filter((point) => stones[point] === color)
      .sort()
      .join(" "),
  );
  const counts = { white_in_hand: hands.white, black_in_hand: hands.black, quiet_plies };
  const banned = bans.map(({ move }) => move).join(" ");
  return { white, black, to_move, ...counts, bans: banned, captures_owed };
}

/** @param {Setup} setup */
export function isPlacing({ in_hand: hands }) {
  return hands.white + hands.black > 0;
}

/**
 * While stones are being placed, they come from the hand and go back to it.
 *
 * @param {Setup} setup
 * @param {string} point
 * @param {Color | undefined} color
 * @returns {Setup}
 */
export function withStone(setup, point, color) {
  const { [point]: removed, ...stones } = setup.stones;
  const hands = { ...setup.in_hand };
  if (removed && isPlacing(setup)) hands[removed] += 1;
  if (color) [stones[point], hands[color]] = [color, Math.max(hands[color] - 1, 0)];
  return { ...setup, stones, in_hand: hands, bans: bansClearOf(setup, point) };
}

/**
 * A ban goes with its stone, and when its point is filled.
 *
 * @param {Setup} setup
 * @param {string} point
 */
function bansClearOf({ bans }, point) {
  return bans.filter(({ from, to }) => from !== point && to !== point);
}

/**
 * @param {Setup} setup
 * @param {string} from
 * @param {string | undefined} to A stone that is dropped on no point leaves the board.
 * @returns {Setup}
 */
export function withStoneMoved(setup, from, to) {
  const cleared = withStone(setup, to ?? from, undefined);
  const { [from]: color, ...stones } = cleared.stones;
  return to
    ? { ...cleared, stones: { ...stones, [to]: color }, bans: bansClearOf(cleared, from) }
    : cleared;
}

/**
 * Gives each side in hand the stones that it lacks on the board.
 *
 * @param {Setup} setup
 * @param {Record<Color, number>} shares How many each side has in all.
 * @returns {Setup}
 */
export function withHandsFilled(setup, shares) {
  // The board may show that the colours have exchanged their shares of a handicap.
  const exchanged = colors.some((color) => stonesOf(setup, color) > shares[color]);
  const [white, black] = colors.map((color) =>
    Math.max(shares[exchanged ? other(color) : color] - stonesOf(setup, color), 0),
  );
  return { ...setup, in_hand: { white, black } };
}

/**
 * @param {Setup} setup
 * @returns {Setup}
 */
export function withColorsSwapped(setup) {
  const stones = Object.entries(setup.stones).map(([point, color]) => [point, other(color)]);
  return {
    ...setup,
    stones: Object.fromEntries(stones),
    in_hand: { white: setup.in_hand.black, black: setup.in_hand.white },
    to_move: other(setup.to_move),
    bans: setup.bans.map((ban) => ({ ...ban, side: other(ban.side) })).reverse(),
  };
}
