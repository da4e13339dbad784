/** @import {Setup, SetupProblem, State} from "../types.js" */
import { html } from "../dom.js";
import { t } from "../language.js";
import { colors } from "../notation.js";
import { button } from "../parts/controls.js";
import { causeOf } from "../parts/problem.js";

/** With these a board is only unfinished: further stones will mend it. */
const unfinished = ["too_few_stones", "uneven_hands"];

/**
 * Why a set-up cannot arise, and a button that cures it. It is advice and no error, since most
 * boards pass through such states on their way.
 *
 * @param {Setup} setup
 * @param {SetupProblem} problem
 * @param {object} cures
 * @param {(change: Partial<Setup>) => void} cures.edit
 * @param {(() => void) | false} cures.undo
 */
export function adviceOn(setup, problem, { edit, undo }) {
  const { code = "", arguments: facts = {}, cure } = problem;
  const cause = Object.hasOwn(t.counts, code) ? t.counts[code](facts) : causeOf(problem);
  const filling = unfinished.includes(code);
  let remedy;
  if (code === "bad_ban") remedy = button(t.liftBans, () => edit({ bans: [] }));
  else if (setup.capture_pending)
    remedy = button(t.dropCapture, () => edit({ capture_pending: false }));
  // Stones in hand would make up the number, but nobody who sets up three stones means that.
  else if (cure && code !== "too_few_stones")
    remedy = button(changeInWords(setup, cure), () => edit(cure));
  else if (undo && !filling) remedy = button(t.undoLastEdit, undo);
  return html(
    "div",
    { class: "advice" },
    html("strong", {}, filling ? t.keepFilling : cause),
    filling && html("span", {}, cause),
    remedy,
  );
}

/**
 * @param {State} before
 * @param {State} after
 */
function changeInWords(before, after) {
  const hands = colors.some((color) => before.in_hand[color] !== after.in_hand[color]);
  const turn = before.to_move !== after.to_move;
  const changes = [
    hands && t.setHands(after.in_hand.white, after.in_hand.black),
    turn && t.giveMove(after.to_move),
  ];
  return changes.filter(Boolean).join(" · ");
}
