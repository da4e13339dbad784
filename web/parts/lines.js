// Lines of best play, and the ways to step through them.

/** @import {View} from "../view.js" */
/** @import {Played} from "../notation.js" */
/** @import {Line} from "../types.js" */
/** @import {GameBoard} from "./game_board.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { numberedMoves, questionOf } from "../notation.js";
import { button } from "./controls.js";
import { failure } from "./problem.js";
import { forcedInWords } from "./values.js";

/** Tab stops at so many plies of a line. */
const mostStops = 8;

/**
 * The parameters that ask for a move and the best play after it, by default until the winner takes
 * a stone.
 *
 * @param {Played} played
 * @param {string} move
 * @param {{to_gain?: boolean, blocks?: number}} options
 */
export function lineQuestion({ position, moves }, move, options = { to_gain: true }) {
  return { ...questionOf({ position, moves: [...moves, move] }), ...options };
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
 * @param {View} view
 * @param {Line} line
 * @param {(moves: string[]) => void} onPick
 */
export function refutation({ database: { rules } }, line, onPick) {
  const { value, distance, cut_at: cut } = line;
  let fate = forcedInWords(line) || t.fates[value];
  if (distance !== null) fate += ` (${t.distanceTo[rules.distance](distance)})`;
  else if (value === "loss" && line.forced === null && cut === null) fate = t.slowLoss;
  return [h("span.fate", fate), lineButtons(line, onPick), cutNote(line)];
}

/** @param {Line} line */
function cutNote({ cut_at: cut }) {
  return cut !== null && h("span.note", t.cutShort);
}

/**
 * The line after a move, for a game that it must not change: its plies are only looked at.
 *
 * @param {View} view
 * @param {GameBoard} board
 * @param {Played} played
 * @param {string} move
 */
export function linePreview(view, board, played, move) {
  const { value: line, error } = view.answer("line", lineQuestion(played, move));
  /** @param {string[]} moves */
  const look = (moves) => board.preview({ ...played, moves: [...played.moves, ...moves] });
  const back = button(t.endPreview, () => board.endPreview(), { class: "ply back" });
  const content = line && [lineButtons(line, look), cutNote(line), back];
  return h("div.refutation", content ?? failure(error));
}
