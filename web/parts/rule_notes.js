/** @import {Ban, Database, State} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { reveal } from "./controls.js";

/**
 * What binds the players though the stones do not show it: a ban, and the endgame's count.
 *
 * @param {Database} database
 * @param {State | undefined} state
 * @param {Ban[]} bans
 * @param {Ban} [tried] The one that the player has just run into.
 */
export function ruleNotes({ rules }, state, bans = [], tried = undefined) {
  const { move_limit: limit, quiet_plies: quiet = 0, in_hand: hands } = state ?? {};
  const placed = hands?.white === 0 && hands.black === 0;
  const count = placed && limit && rules.endgame_limit && h("p", t.quietCount(quiet, limit));
  // A screen reader reads an alert as it appears, so that has an element of its own.
  const alert = { key: "alert", role: "alert", effect: reveal, when: true };
  const notes = bans.map(({ side, move }) =>
    h("p.ban-note", move === tried?.move ? alert : {}, t.banExplained(side, move)),
  );
  return h("div.rule-notes.note", notes, count);
}
