/** @import {Editor} from "../model/setup.js" */
/** @import {Setup, SetupProblem} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { isPlacing } from "../model/setup.js";
import { colors } from "../notation.js";
import { button } from "../parts/controls.js";
import { causeOf } from "../parts/problem.js";

/** With these a board is only unfinished: further stones will mend it. */
const unfinished = ["too_few_stones", "uneven_hands"];

/**
 * Why a set-up cannot arise, and a button for each cure. It is advice and no error, since most
 * boards pass through such states on their way.
 *
 * @param {Editor} editor
 * @param {SetupProblem} problem
 */
export function adviceOn(editor, problem) {
  const { code = "", arguments: facts = {}, cure, other_cures: others } = problem;
  const cause = Object.hasOwn(t.counts, code) ? t.counts[code](facts) : causeOf(problem);
  // Stones in hand would make up the number, but nobody who sets up two stones means that.
  const cures = cure && code !== "too_few_stones" ? [cure, ...others] : [];
  const filling = unfinished.includes(code) && cures.every(isPlacing);
  const undoable = cures.length === 0 && !filling && editor.past.length > 0;
  return h(
    "div.advice.rows",
    h("strong", filling ? t.keepFilling : cause),
    filling && h("span", cause),
    cures.map((each) => button(changeInWords(editor.present, each), () => editor.edit(each))),
    undoable && button(t.undoLastEdit, editor.undo),
  );
}

/**
 * @param {Setup} before
 * @param {Setup} after
 */
function changeInWords(before, after) {
  const hands = colors.some((color) => before.in_hand[color] !== after.in_hand[color]);
  const changes = [
    hands &&
      (isPlacing(after) ? t.setHands(after.in_hand.white, after.in_hand.black) : t.allPlaced),
    before.to_move !== after.to_move && t.giveMove(after.to_move),
    before.captures_owed !== after.captures_owed && t.setCaptures(after.captures_owed),
    before.bans.length !== after.bans.length && t.liftBans,
  ];
  return changes.filter(Boolean).join(" · ");
}
