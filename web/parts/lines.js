// Lines of best play, and the ways to step through them.

/** @import {Context} from "../context.js" */
/** @import {Played} from "../notation.js" */
/** @import {Database, Line} from "../types.js" */
/** @import {GameBoard} from "./game_board.js" */
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { Latest } from "../net/requests.js";
import { numberedMoves, questionOf } from "../notation.js";
import { button } from "./controls.js";
import { failure } from "./problem.js";
import { forcedInWords } from "./values.js";

/** @typedef {Omit<Played, "pending">} Turns */

/** Tab stops at so many plies of a line. */
const mostStops = 8;

/**
 * A move and the best play after it, by default until the winner takes a stone.
 *
 * @param {Context} context
 * @param {Turns} played
 * @param {string} move
 * @param {AbortSignal} signal
 * @param {{to_gain?: boolean, blocks?: number}} options
 */
export function askLine(context, { position, moves }, move, signal, options = { to_gain: true }) {
  const question = questionOf({ position, moves: [...moves, move] });
  return context.ask("line", { ...question, ...options }, signal);
}

/**
 * @param {Line} line
 * @param {(moves: string[]) => void} onPick Is given the line up to the ply that was picked.
 */
export function lineButtons({ plies }, onPick) {
  return numberedMoves(plies).map((text, index) => {
    const pick = () => onPick(plies.slice(0, index + 1).map(({ move }) => move));
    return button(text, pick, { class: "ply", tabindex: index < mostStops ? 0 : -1 });
  });
}

/**
 * What comes of a move in words, and its line.
 *
 * @param {Database} database
 * @param {Line} line
 * @param {(moves: string[]) => void} onPick
 */
export function refutation({ rules }, line, onPick) {
  const { value, distance, cut_at: cut } = line;
  let fate = forcedInWords(line) || t.fates[value];
  if (distance !== null) fate += ` (${t.distanceTo[rules.distance](distance)})`;
  else if (value === "loss" && line.forced === null && cut === null) fate = t.slowLoss;
  return [html("span", { class: "fate" }, fate), ...lineButtons(line, onPick), cutNote(line)];
}

/** @param {Line} line */
function cutNote({ cut_at: cut }) {
  return cut !== null && html("span", { class: "note" }, t.cutShort);
}

/** The line after a move, for a game that it must not change: its plies are only looked at. */
export class LinePreview {
  element = html("div", { class: "refutation" });
  #context;
  #board;
  #asking;

  /**
   * @param {Context} context
   * @param {GameBoard} board
   * @param {AbortSignal} closed
   */
  constructor(context, board, closed) {
    this.#context = context;
    this.#board = board;
    this.#asking = new Latest(closed, (error) => fill(this.element, failure(error)));
  }

  /**
   * @param {Turns} played
   * @param {string} move
   */
  show(played, move) {
    this.clear();
    this.#asking.run(async (signal) => {
      const line = await askLine(this.#context, played, move, signal);
      /** @param {string[]} moves */
      const look = (moves) =>
        this.#board.preview({ ...played, moves: [...played.moves, ...moves] });
      const back = button(t.endPreview, () => this.#board.endPreview(), { class: "ply back" });
      fill(this.element, lineButtons(line, look), cutNote(line), back);
    });
  }

  clear() {
    this.#asking.cancel();
    fill(this.element);
  }
}
