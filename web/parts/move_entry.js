/** @import {Context} from "../context.js" */
/** @import {Played} from "../notation.js" */
/** @import {GameBoard} from "./game_board.js" */
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { Latest } from "../net/requests.js";
import { movesText } from "../notation.js";
import { drafted, textLine } from "./controls.js";
import { failure, problem } from "./problem.js";

/** A field in which moves are typed, in any spelling that the server reads. */
export class MoveEntry {
  #context;
  #board;
  #player;
  #reading;
  #complaint = html("div");
  #input = textLine({ "aria-label": t.typeMove, placeholder: t.typeMove }, () => this.#read());
  element = html("div", { class: "move-entry" }, this.#input, this.#complaint);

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
    this.#reading = new Latest(context.closed, (error) => fill(this.#complaint, failure(error)));
    drafted(this.#input, context.drafts, "move");
    this.#input.addEventListener("input", () => this.clearComplaint());
    this.#input.addEventListener("blur", () => this.clearComplaint());
  }

  /** A refusal is about the position in which the text was typed. */
  clearComplaint() {
    fill(this.#complaint);
  }

  /** @param {string} text Is put in the field, for Enter to play. */
  propose(text) {
    this.#write(text);
    this.#input.focus();
  }

  /** @param {string} text */
  #write(text) {
    this.#input.value = this.#context.drafts.move = text;
  }

  /** @param {string} reason */
  #refuse(reason) {
    fill(this.#complaint, problem({ error: "" }, { heading: reason }));
  }

  /** All of the text is played, or none of it. */
  #read() {
    const text = this.#input.value.trim();
    if (text === "") return;
    this.#write("");
    if (this.#context.goToLink(text)) return;
    this.#write(text);
    const played = this.#player.played();
    if (!played) return this.#refuse(t.notYourMove);

    this.#reading.run(async (signal) => {
      const position = played.position ?? this.#context.database.start;
      // A turn that is typed out whole names its victims anew, in any order.
      const step = played.pending && this.#board.mill?.step;
      const before =
        step && text.toLowerCase().startsWith(step) ? { ...played, pending: step } : played;
      const question = { position, moves: `${movesText(before)} ${text}` };
      const { moves, pending } = await this.#context.ask("game", question, signal);
      if (JSON.stringify(this.#player.played()) !== JSON.stringify(played)) {
        return this.#refuse(t.positionChanged);
      }
      const added = moves.slice(played.moves.length);
      if (added.length === 0 && pending === played.pending) return this.#refuse(t.noMoveInText);
      if (added.length + (pending ? 1 : 0) > 1 && !this.#player.bothSides) {
        return this.#refuse(t.oneMoveOnly);
      }
      if (this.#input.value.trim() === text) this.#write("");
      this.#player.play(added, pending);
    });
  }
}
