/** @import {Context} from "../main.js" */
/** @import {Game, Rating} from "../types.js" */
/** @import {GameBoard} from "./game_board.js" */
import { ask, Latest } from "../api.js";
import { fill, html, refill } from "../dom.js";
import { t } from "../language.js";
import { splitMove, turnOf } from "../notation.js";
import { saveSetting, setting } from "../settings.js";
import { button, problem } from "./controls.js";
import { moveTable } from "./move_table.js";
import { endingBanner, signs, verdictBanner } from "./values.js";

/** What the database says of the position on the board: its value, best line and moves. */
export class AnalysisPanel {
  #database;
  #board;
  #onPlay;
  #asking;
  /** @type {Game | undefined} */
  #game;
  /** @type {Rating | undefined} */
  #rating;

  #verdict = html("div", { role: "status" });
  #line = html("div", { class: "best-line", role: "group", "aria-label": t.bestLine });
  #table = html("div", { class: "scroller" });

  /**
   * @param {Context} context
   * @param {GameBoard} board
   * @param {(moves: string[]) => void} onPlay
   */
  constructor({ database, closed }, board, onPlay) {
    this.#database = database;
    this.#board = board;
    this.#onPlay = onPlay;
    this.#asking = new Latest(closed, (error) => this.#showOnly(problem(error)));

    const toggle = html("input", { type: "checkbox", checked: setting("marks") !== "off" });
    toggle.addEventListener("change", () => {
      saveSetting("marks", toggle.checked ? "on" : "off");
      this.#markBoard();
    });
    const legend = /** @type {const} */ (["win", "draw", "loss"]).map((value) =>
      html("span", {}, html("b", { class: `sign ${value}` }, signs[value]), t.outcomes[value]),
    );
    this.element = html(
      "section",
      { class: "card analysis", "aria-busy": "true" },
      [this.#verdict, this.#line, this.#table],
      html("footer", {}, html("label", {}, toggle, t.showValues), legend),
    );
  }

  get bestMove() {
    return this.#openMoves()[0]?.move;
  }

  /** Drops what is on its way, as the position is about to change. */
  wait() {
    this.#asking.cancel();
    this.#rating = undefined;
    this.element.ariaBusy = "true";
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    if (game.ending) return this.#showOnly(endingBanner(game.ending));
    const { name, has_distances: hasLine } = this.#database;
    const question = { position: game.start, moves: game.moves.join(" ") };
    this.#asking.run(async (signal) => {
      // The values come at once; looking ahead for traps takes a moment more.
      let best = "";
      for (const traps of [false, true]) {
        this.#rating = await ask("position", name, { ...question, traps }, signal);
        best = this.#rating.moves[0].move;
        this.#markBoard();
        this.draw();
      }
      if (hasLine) {
        // Asked from the move that heads the list, so that the two agree.
        const onward = { ...question, moves: `${question.moves} ${best}`, line: true };
        const { line = [] } = await ask("position", name, onward, signal);
        this.#drawLine(game, [best, ...line], signal);
      }
      this.element.ariaBusy = "false";
    });
  }

  draw() {
    const game = this.#game;
    const rating = this.#rating;
    if (!game || !rating) return;
    const moves = this.#openMoves();
    const evaluation = this.#board.pending ? moves[0] : rating;
    fill(this.#verdict, verdictBanner(this.#database, game.to_move, evaluation));
    const suggest = this.#board.suggest.bind(this.#board);
    refill(
      this.#table,
      moveTable(this.#database, moves, (move) => this.#onPlay([move]), suggest),
    );
    this.#line.hidden = !this.#database.has_distances;
  }

  /**
   * @param {Game} game
   * @param {string[]} line
   * @param {AbortSignal} outdated
   */
  #drawLine(game, line, outdated) {
    const first = turnOf(game.to_move, game.moves.length).color;
    const moves = line.map((move, index) => {
      const { color, label } = turnOf(first, game.moves.length + index);
      const text = color === "white" || index === 0 ? `${label} ${move}` : move;
      const play = () => outdated.aborted || this.#onPlay(line.slice(0, index + 1));
      return button(text, play, { class: "ply", tabindex: index === 0 ? 0 : -1 });
    });
    refill(this.#line, html("strong", {}, t.bestLine), moves);
    this.#line.scrollTo(0, 0);
  }

  #openMoves() {
    return (this.#rating?.moves ?? []).filter(({ move }) => this.#board.allows(splitMove(move)));
  }

  #markBoard() {
    this.#board.mark(setting("marks") === "off" ? [] : (this.#rating?.moves ?? []));
  }

  /** @param {HTMLElement} content */
  #showOnly(content) {
    fill(this.#verdict, content);
    fill(this.#table);
    this.#line.hidden = true;
    this.element.ariaBusy = "false";
  }
}
