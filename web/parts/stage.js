/** @import {Color, Database, State} from "../types.js" */
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { colors, mostStones, other, stonesOf } from "../notation.js";

/** @param {Color} color */
function chip(color) {
  return html("span", { class: `chip ${color}`, "aria-hidden": "true" });
}

/**
 * The two colours, for a `choice`.
 *
 * @returns {[Color, (HTMLElement | string)[]][]}
 */
export function colorOptions() {
  return colors.map((color) => [color, [chip(color), t.colors[color]]]);
}

/** One side's strip: who it is, whether it is to act, and what it holds. */
class Seat {
  name = html("bdi", { class: "name" });
  task = html("span", { class: "task", role: "status" });
  hand = html("span", { class: "hand" });

  /** @param {Color} color */
  constructor(color) {
    this.name.textContent = t.colors[color];
    const parts = [chip(color), this.name, this.task, this.hand];
    this.element = html("div", { class: "seat", "data-color": color }, parts);
  }
}

/** A board between the strips of its two players. */
export class Stage {
  seats = { white: new Seat("white"), black: new Seat("black") };
  #stones;
  #board;

  /**
   * @param {Database} database
   * @param {SVGElement} board
   */
  constructor(database, board) {
    this.#stones = mostStones(database);
    this.#board = board;
    this.element = html("section", { class: "stage", "aria-busy": "true" });
    this.face("white");
  }

  /** On a phone, what changes the board may lie far below it. */
  reveal() {
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Color} near The side that sits below the board. */
  face(near) {
    fill(this.element, this.seats[other(near)].element, this.#board, this.seats[near].element);
  }

  /**
   * @param {State} state
   * @param {string | null} task What the side to move is to do; null once the game is over.
   */
  show(state, task) {
    for (const color of colors) {
      const seat = this.seats[color];
      const text = color === state.to_move ? (task ?? "") : "";
      if (seat.task.textContent !== text) seat.task.textContent = text;
      const held = Math.max(0, Math.min(state.in_hand[color], this.#stones));
      const chips = Array.from({ length: held }, () => chip(color));
      const count = held > 0 ? t.inHand(held) : t.onBoard(stonesOf(state, color));
      fill(seat.hand, html("span", { class: "chips" }, chips), count);
    }
  }
}
