/** @import {Attributes, Child} from "../dom.js" */
/** @import {Color, Database, State} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { colors, mostStones, other, stonesOf } from "../notation.js";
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

/**
 * The two colours, for a `choice`.
 *
 * @returns {[Color, Child][]}
 */
export function colorOptions() {
  return colors.map((color) => [color, [chip(color), t.colors[color]]]);
}

/**
 * A board between the strips of its two players, which say who each is and what it holds.
 *
 * @param {Database} database
 * @param {Child} board
 * @param {{state?: State, task: string, busy: boolean} & Seating} game The task is the mover's.
 * @param {Attributes} [attributes]
 */
export function stage(database, board, game, attributes = {}) {
  const { state, task, busy, near = "white", nameOf, clockOf } = game;
  /** @param {Color} color */
  const seat = (color) => {
    const held = Math.max(0, Math.min(state?.in_hand[color] ?? 0, mostStones(database)));
    const chips = Array.from({ length: held }, () => chip(color));
    const count = state && (held > 0 ? t.inHand(held) : t.onBoard(stonesOf(state, color)));
    return h(
      "div.seat",
      chip(color),
      h("bdi.name", nameOf?.(color) ?? t.colors[color]),
      h("span.task", { role: "status" }, color === state?.to_move && task),
      h("span.hand.note", h("span.chips", chips), count),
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
