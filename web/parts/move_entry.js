/** @import {Context} from "../context.js" */
/** @import {Played} from "../notation.js" */
/** @import {GameBoard} from "./game_board.js" */
import { h, redraw } from "../dom.js";
import { Job } from "../jobs.js";
import { t } from "../language.js";
import { movesText } from "../notation.js";
import { drafted, textLine } from "./controls.js";
import { complaint, failure } from "./problem.js";

/** A field in which moves are typed, in any spelling that the server reads. */
export class MoveEntry {
  #context;
  #board;
  #player;
  /** @type {Job<string | undefined>} Its value says why the text was not played. */
  #reading;
  #proposals = 0;

  /**
   * @param {Context} context
   * @param {GameBoard} board
   * @param {object} player
   * @param {() => Played | undefined} player.played The game, while it waits for a person's move.
   * @param {(moves: string[], pending: string | null) => void} player.play
   * @param {boolean} player.bothSides Whether the person moves for the other side too.
   */
  constructor(context, board, player) {
    this.#context = context;
    this.#board = board;
    this.#player = player;
    this.#reading = new Job(context.closed);
  }

  /** @param {string} text Is put in the field, for Enter to play. */
  propose(text) {
    this.#context.drafts.move = text;
    this.#proposals += 1;
    redraw();
  }

  draw() {
    const reading = this.#reading;
    const clear = () => reading.busy || reading.cancel();
    // A refusal is about the position in which the text was typed.
    this.#context.keep("typed in", [JSON.stringify(this.#player.played())], clear);
    const input = textLine(
      {
        ...drafted(this.#context.drafts, "move", clear),
        "aria-label": t.typeMove,
        placeholder: t.typeMove,
        onblur: clear,
        effect: this.#proposals > 0 && ((field) => field.focus()),
        when: this.#proposals,
      },
      () => this.#read(),
    );
    const refusal = reading.value ? complaint(reading.value) : failure(reading.error);
    return h("div.move-entry", input, refusal);
  }

  /** All of the text is played, or none of it. */
  #read() {
    const { drafts, database } = this.#context;
    const text = drafts.move?.trim();
    if (!text) return;
    drafts.move = this.#context.goToLink(text) ? "" : text;
    if (!drafts.move) return;
    const played = this.#player.played();

    this.#reading.run(async (signal) => {
      if (!played) return t.notYourMove;
      const position = played.position ?? database.start;
      // A turn that is typed out whole names its victims anew, in any order.
      const step = played.pending && this.#board.mill?.step;
      const before =
        step && text.toLowerCase().startsWith(step) ? { ...played, pending: step } : played;
      const question = { position, moves: `${movesText(before)} ${text}` };
      const { moves, pending } = await this.#context.ask("game", question, signal);
      if (JSON.stringify(this.#player.played()) !== JSON.stringify(played))
        return t.positionChanged;
      const added = moves.slice(played.moves.length);
      if (added.length === 0 && pending === played.pending) return t.noMoveInText;
      if (added.length + (pending ? 1 : 0) > 1 && !this.#player.bothSides) return t.oneMoveOnly;
      if (drafts.move.trim() === text) drafts.move = "";
      this.#player.play(added, pending);
    });
  }
}
