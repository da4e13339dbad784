// Lines of best play, and the ways to step through them.

/** @import {Line} from "../types.js" */
/** @import {View} from "../view.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { numberedMoves } from "../notation.js";
import { button } from "./controls.js";
import { forcedInWords } from "./values.js";

/** Tab stops at so many plies of a line. */
const mostStops = 8;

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
export function cutNote({ cut_at: cut }) {
  return cut !== null && h("span.note", t.cutShort);
}
