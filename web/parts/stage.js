/** @import {Attributes, Child} from "../dom.js" */
/** @import {Color, Database, State} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { colors, mostStones, other, pointsOf } from "../notation.js";
import { reveal } from "./controls.js";

/**
 * @typedef {object} Seating
 * @property {Color} [near] The side that sits below the board.
 * @property {(color: Color) => string} [nameOf]
 * @property {(color: Color) => Child} [clockOf]
 */

/** @param {Color} color */
function chip(color) {
  return h("span.chip", { class: color, "aria-hidden": true });
}

/** @returns {[Color, Child][]} The two colours, for a `choice`. */
export function colorOptions() {
  return colors.map((color) => [color, [chip(color), t.colors[color]]]);
}

/**
 * A board between the strips of its two players, which say who each is and what it holds.
 *
 * @param {Database} database
 * @param {Child} board
 * @param {{state?: State, owed?: number, task?: string | null, busy: boolean} & Seating} game By default,
 *   the mover's task is to take the stones that are owed, or to move.
 * @param {Attributes} [attributes]
 */
export function stage(database, board, game, attributes = {}) {
  const { state, owed = 0, task, busy, near = "white", nameOf, clockOf } = game;
  /** @param {Color} color */
  const seat = (color) => {
    const held = Math.max(0, Math.min(state?.in_hand[color] ?? 0, mostStones(database)));
    const chips = Array.from({ length: held }, () => chip(color));
    const count = state && (held > 0 ? t.inHand(held) : t.onBoard(pointsOf(state, color).length));
    const usual = owed > 0 ? t.captureNow(other(color), owed) : t.turn;
    const own = color === state?.to_move && (task ?? usual);
    return h(
      "div.seat.inline",
      chip(color),
      h("bdi.name", nameOf?.(color) ?? t.colors[color]),
      h("span.task", { role: "status", class: own && "pill" }, own),
      h("span.hand.inline.note", h("span.chips", chips), count),
      clockOf?.(color),
    );
  };
  const look = { "aria-busy": `${busy}`, ...attributes };
  return h("section.stage", look, seat(other(near)), board, seat(near));
}

/** On a phone, what changes the board may lie far below it. */
export function revealStage() {
  document.querySelectorAll(".stage").forEach(reveal);
}
