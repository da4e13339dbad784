/** @import {Ban, Database, State} from "../types.js" */
import { fill, html } from "../dom.js";
import { t } from "../language.js";

/** What binds the players though the stones do not show it: a ban, and the endgame's count. */
export class RuleNotes {
  element = html("div", { class: "rule-notes" });
  #shown = "";
  #counts;

  /** @param {Database} database */
  constructor({ rules }) {
    this.#counts = Boolean(rules.endgame_limit);
  }

  /**
   * @param {State | undefined} state
   * @param {Ban[]} bans
   * @param {Ban} [tried] The one that the player has just run into.
   */
  show(state, bans, tried = undefined) {
    const { move_limit: limit, quiet_plies: quiet = 0, in_hand: hands } = state ?? {};
    const placed = hands?.white === 0 && hands.black === 0;
    const count = this.#counts && limit && placed && t.quietCount(quiet, limit);
    // A screen reader would read the alert again each time that it was drawn.
    const content = JSON.stringify([count, bans, tried]);
    if (content === this.#shown) return;
    this.#shown = content;
    const notes = bans.map(({ side, move }) =>
      html(
        "p",
        { class: "ban-note", role: move === tried?.move && "alert" },
        t.banExplained(side, move),
      ),
    );
    fill(this.element, notes, count && html("p", { class: "quiet-count" }, count));
    this.element.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  }
}
