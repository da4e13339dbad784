/** @import {Color, Setup} from "../types.js" */
import { colors, other, pointsOf } from "../notation.js";
import { History } from "./history.js";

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

/** @param {Setup} setup Gives the parameters from which the server puts it together. */
export function partsOf(setup) {
  const { to_move, in_hand: hands, quiet_plies, bans, captures_owed } = setup;
  const [white, black] = colors.map((color) => pointsOf(setup, color).sort().join(" "));
  const counts = { white_in_hand: hands.white, black_in_hand: hands.black, quiet_plies };
  const banned = bans.map(({ move }) => move).join(" ");
  return { white, black, to_move, ...counts, bans: banned, captures_owed };
}

/** @param {Setup} setup */
export function isPlacing({ in_hand: hands }) {
  return hands.white + hands.black > 0;
}

/**
 * A set-up with its edits. Whether the result can arise is for the server to say.
 *
 * @extends {History<Setup>}
 */
export class Editor extends History {
  /** @param {Partial<Setup>} change If it makes no difference, it is no step. */
  edit(change) {
    const setup = { ...this.present, ...change, text: undefined };
    const [before, after] = [this.present, setup].map((each) => JSON.stringify(partsOf(each)));
    if (before === after) this.amend(this.present, false);
    else this.commit(setup);
  }

  /**
   * While stones are being placed, they come from the hand and go back to it.
   *
   * @param {string} point
   * @param {{color?: Color, from?: string}} [stone] A new one, one from another point, or none.
   */
  put(point, { color, from = point } = {}) {
    const setup = this.present;
    const { [point]: removed, [from]: moved, ...stones } = setup.stones;
    const hands = { ...setup.in_hand };
    if (removed && isPlacing(setup)) hands[removed] += 1;
    if (color) [stones[point], hands[color]] = [color, Math.max(hands[color] - 1, 0)];
    if (from !== point) stones[point] = moved;
    // A ban goes with its stone, and when its point is filled.
    const ends = [point, from];
    const bans = setup.bans.filter((ban) => !ends.includes(ban.from) && !ends.includes(ban.to));
    this.edit({ stones, in_hand: hands, bans });
  }

  /** @param {Record<Color, number>} shares Each side gets in hand what it lacks of its share. */
  fillHands(shares) {
    const placed = (/** @type {Color} */ color) => pointsOf(this.present, color).length;
    // The board may show that the colours have exchanged their shares of a handicap.
    const exchanged = colors.some((color) => placed(color) > shares[color]);
    const [white, black] = colors.map((color) =>
      Math.max(shares[exchanged ? other(color) : color] - placed(color), 0),
    );
    this.edit({ in_hand: { white, black } });
  }

  swapColors() {
    const { stones, in_hand: hands, to_move: side, bans } = this.present;
    this.edit({
      stones: Object.fromEntries(Object.keys(stones).map((point) => [point, other(stones[point])])),
      in_hand: { white: hands.black, black: hands.white },
      to_move: other(side),
      bans: bans.map((ban) => ({ ...ban, side: other(ban.side) })).reverse(),
    });
  }
}
