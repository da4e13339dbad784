// A field in which moves are typed, in any spelling that the server reads.

/** @import {Job} from "../jobs.js" */
/** @import {View} from "../view.js" */
/** @import {GameBoard} from "./game_board.js" */
import { followLink } from "../address.js";
import { h, redraw } from "../dom.js";
import { t } from "../language.js";
import { questionOf } from "../notation.js";
import { drafted, textLine } from "./controls.js";
import { complaint, failure } from "./problem.js";

/**
 * @param {View} view
 * @param {string} text Is put in the field, for Enter to play.
 */
export function proposeMove({ drafts }, text) {
  drafts.move = text;
  redraw();
  // After that drawing, since a paste in another view has only just opened this one.
  const field = () => /** @type {HTMLElement} */ (document.querySelector(".move-entry input"));
  queueMicrotask(() => field()?.focus());
}

/**
 * @param {View} view
 * @param {GameBoard} board
 * @param {boolean} bothSides Whether the person moves for the other side too.
 */
export function moveEntry(view, board, bothSides) {
  const { drafts, database } = view;
  /** @type {Job<string | undefined>} Its value says why the text was not played. */
  const reading = view.task("typing", [board]);
  const clear = () => reading.busy || reading.cancel();
  // A refusal is about the position in which the text was typed.
  view.keep("typed in", [JSON.stringify(board.waiting)], clear);

  /** All of the text is played, or none of it. */
  const send = () => {
    const [text, played] = [drafts.move?.trim(), board.waiting];
    if (!text) return;
    drafts.move = followLink(text) ? "" : text;
    if (!drafts.move) return;
    reading.run(async (signal) => {
      if (!played) return t.notYourMove;
      // A turn that is typed out whole names its victims anew, in any order.
      const step = played.pending && board.mill?.step;
      const whole = step && text.toLowerCase().startsWith(step);
      const before = questionOf(played, whole ? step : played.pending).moves;
      const question = { position: played.position ?? database.start, moves: `${before} ${text}` };
      const { moves, pending } = await view.ask("game", question, signal);
      if (JSON.stringify(board.waiting) !== JSON.stringify(played)) return t.positionChanged;
      const added = moves.slice(played.moves.length);
      if (added.length === 0 && pending === played.pending) return t.noMoveInText;
      if (added.length + (pending ? 1 : 0) > 1 && !bothSides) return t.oneMoveOnly;
      if (drafts.move.trim() === text) drafts.move = "";
      board.player.play(added, pending);
    });
  };
  const look = { "aria-label": t.typeMove, placeholder: t.typeMove };
  const input = textLine(send, { ...look, ...drafted(drafts, "move", clear), onblur: clear });
  const refusal = reading.value ? complaint(reading.value) : failure(reading.error);
  return h("div.move-entry", input, refusal);
}
