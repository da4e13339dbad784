/** @import {Game} from "../types.js" */
/** @import {Context} from "../main.js" */
/** @import {GameBoard} from "./game_board.js" */
import { ask, Latest } from "../api.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { problem, textLine } from "./controls.js";

/**
 * A field in which a move is typed, in any spelling that the server reads.
 *
 * @param {Context} context
 * @param {GameBoard} board
 * @param {() => Game | undefined} playable The game, while it waits for a person's move.
 * @param {(move: string) => void} onMove
 */
export function moveEntry({ database, closed }, board, playable, onMove) {
  const complaint = html("div");
  const reading = new Latest(closed, (error) => fill(complaint, problem(error)));
  const input = textLine({ "aria-label": t.typeMove, placeholder: t.typeMove }, (text) => {
    const game = playable();
    if (!game || text.trim() === "") return;
    reading.run(async (signal) => {
      const begun = /^\s*[x×]/i.test(text) ? (board.pending ?? "") : "";
      const moves = [...game.moves, begun, text].join(" ");
      const next = await ask("game", database.name, { position: game.start, moves }, signal);
      if (playable() !== game) return;
      input.value = "";
      const move = next.moves[game.moves.length];
      if (move) onMove(move);
      else if (next.pending) board.begin(next.pending);
    });
  });
  input.addEventListener("input", () => fill(complaint));
  input.addEventListener("blur", () => fill(complaint));
  return html("div", { class: "move-entry" }, input, complaint);
}
