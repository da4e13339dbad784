/** @import {Context} from "../context.js" */
/** @import {ApiError} from "../net/requests.js" */
/** @import {Played} from "../notation.js" */
/** @import {Game, Line, Rating} from "../types.js" */
/** @import {GameBoard} from "./game_board.js" */
import { fill, html, refill } from "../dom.js";
import { t } from "../language.js";
import { mergedAgain, unmerged } from "../model/symmetric_moves.js";
import { Latest } from "../net/requests.js";
import { questionOf } from "../notation.js";
import { saveSetting, setting } from "../settings.js";
import { button } from "./controls.js";
import { askLine, lineButtons, refutation } from "./lines.js";
import { moveTable } from "./move_table.js";
import { failure } from "./problem.js";
import { endingBanner, limitIn, signs, verdictBanner } from "./values.js";

/** By how much "Look deeper" multiplies the budget of blocks. */
const deepening = 8;

const showsMarks = () => setting("marks") !== "off";
const merges = () => setting("merge") === "on";

/**
 * A box whose choice is kept as a setting.
 *
 * @param {string} label
 * @param {string} name
 * @param {boolean} checked
 * @param {() => void} onChange
 */
function toggle(label, name, checked, onChange) {
  const box = html("input", { type: "checkbox", checked });
  box.addEventListener("change", () => {
    saveSetting(name, box.checked ? "on" : "off");
    onChange();
  });
  // Space plays the best move.
  box.addEventListener("keydown", ({ key }) => key === "Enter" && box.click());
  return html("label", {}, box, label);
}

/** What the database says of the position on the board: its value, best line and moves. */
export class AnalysisPanel {
  /** Apart from the rest, since a phone shows it right under the board. */
  verdict = html("div", { role: "status", "aria-busy": "true" });

  #context;
  #board;
  #onPlay;
  #asking;
  #explaining;
  /** @type {{played: Played, rating: Rating} | undefined} Never outdated. */
  #shown;
  /** @type {{move: string, element: HTMLElement} | undefined} The move whose line is open. */
  #explained;
  /** @type {(() => void) | undefined} For the position on the board. */
  #askAgain;

  #line = html("div", { class: "best-line", role: "group", "aria-label": t.bestLine });
  #table = html("div", { class: "scroller" });
  #deeper = html("div", { class: "deeper" });

  /**
   * @param {Context} context
   * @param {GameBoard} board
   * @param {(moves: string[]) => void} onPlay
   */
  constructor(context, board, onPlay) {
    this.#context = context;
    this.#board = board;
    this.#onPlay = onPlay;
    this.#asking = new Latest(context.closed, (error) => this.#complain(error));
    this.#explaining = new Latest(context.closed, (error) => {
      if (this.#explained) fill(this.#explained.element, failure(error));
    });

    const toggles = [
      toggle(t.showValues, "marks", showsMarks(), () => this.#markBoard()),
      toggle(t.mergeSymmetric, "merge", merges(), () => this.#askAgain?.()),
    ];
    const legend = /** @type {const} */ (["win", "draw", "loss"]).map((value) =>
      html("span", {}, html("b", { class: `sign ${value}` }, signs[value]), t.outcomes[value]),
    );
    const { has_distances: hasDistances, rules } = context.database;
    const meanings = html(
      "details",
      {},
      html("summary", {}, t.meanings),
      html("p", {}, hasDistances ? t.valueExplained[rules.distance] : t.valuesOnly),
      html("p", {}, t.forcedExplained),
      html("p", {}, t.trapsExplained),
    );
    this.element = html(
      "section",
      { class: "card analysis", "aria-busy": "true" },
      [board.notes.element, this.#line, this.#table, this.#deeper],
      html("footer", {}, toggles, html("div", { class: "legend" }, legend), meanings),
    );
  }

  get bestMove() {
    return this.#board.best(this.#shown?.rating.moves ?? [])?.move;
  }

  /** Dims what is on show and drops what is on its way, as the position is about to change. */
  wait() {
    this.#asking.cancel();
    this.#explaining.cancel();
    this.#shown = this.#askAgain = this.#explained = undefined;
    this.#setBusy(true);
  }

  /**
   * @param {Played} played
   * @param {Game} game
   */
  show(played, game) {
    const limit = limitIn(this.#context.database, game.state);
    if (game.ending) return this.showOnly(endingBanner(game.ending, limit));
    this.#askAgain = () => {
      this.#setBusy(true);
      this.show(played, game);
    };
    this.#asking.run(async (signal) => {
      // The values come at once; the search for forced gains and traps takes a moment more.
      await this.#rate(played, { horizon: 0 }, signal);
      this.#table.scrollTo(0, 0);
      await this.#search(played, undefined, signal);
    });
  }

  /**
   * @param {Played} played
   * @param {{traps?: boolean, horizon?: number, blocks?: number}} options
   * @param {AbortSignal} signal
   */
  async #rate(played, options, signal) {
    const rating = await this.#context.ask(
      "position",
      { ...questionOf(played), ...options, merge_symmetric: merges() },
      signal,
    );
    this.#shown = { played, rating: { ...rating, moves: unmerged(rating.moves) } };
    this.#markBoard();
    this.draw();
    return rating;
  }

  /**
   * Finds forced gains, traps and the best line. If a budget cuts any short, a larger one is offered.
   *
   * @param {Played} played
   * @param {number | undefined} blocks By default the transport's own budget, if it has one.
   * @param {AbortSignal} signal
   */
  async #search(played, blocks, signal) {
    const context = this.#context;
    let { cut_at: cut } = await this.#rate(played, { traps: true, blocks }, signal);
    const best = this.bestMove;
    if (best && context.database.has_distances) {
      // Asked from the move that heads the list, so that the two agree.
      const line = await askLine(context, played, best, signal, { blocks });
      this.#drawLine(line, signal);
      cut ??= line.cut_at;
    }
    const more = deepening * (cut ?? 0);
    const deepen = () => {
      this.element.ariaBusy = this.#line.ariaBusy = this.#deeper.ariaBusy = "true";
      this.#asking.run((next) => this.#search(played, more, next));
    };
    const act = () => signal.aborted || deepen();
    const offer = [html("span", {}, t.cutShort), button(t.lookDeeper, act)];
    refill(this.#deeper, more > 0 && offer);
    this.#setBusy(false);
  }

  draw() {
    if (!this.#shown) return;
    const { played, rating } = this.#shown;
    const { database } = this.#context;
    const moves = this.#board.stillOpen(rating.moves);
    const evaluation = played.pending ? moves[0] : rating;
    const owed = this.#board.mill?.owed ?? 0;
    fill(this.verdict, verdictBanner(database, rating, evaluation, owed));
    const table = moveTable(mergedAgain(moves), {
      ban: this.#board.banned,
      limit: limitIn(database, rating),
      explained: this.#explained,
      onPlay: (move) => this.#shown && this.#onPlay([move]),
      onExplain: (move) => this.#explain(move),
      onPoint: (move) => this.#shown && this.#board.suggest(move),
    });
    refill(this.#table, table);
    this.#line.hidden = !database.has_distances;
    this.verdict.ariaBusy = this.#table.ariaBusy = "false";
  }

  /** @param {string} move Opens the line that refutes it, or closes that again. */
  #explain(move) {
    if (!this.#shown) return;
    const { played } = this.#shown;
    const element = html("div", { class: "refutation" }, "…");
    this.#explaining.cancel();
    this.#explained = this.#explained?.move === move ? undefined : { move, element };
    this.draw();
    if (!this.#explained) return;
    this.#explaining.run(async (signal) => {
      const line = await askLine(this.#context, played, move, signal);
      const play = (/** @type {string[]} */ moves) => signal.aborted || this.#onPlay(moves);
      fill(element, refutation(this.#context.database, line, play));
      element.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {HTMLElement} content Stands in for the verdict and the moves. */
  showOnly(content) {
    fill(this.verdict, content);
    fill(this.#table);
    fill(this.#deeper);
    this.#line.hidden = true;
    this.#setBusy(false);
  }

  /** @param {ApiError} error Values that have come stay, though traps or the line are lacking. */
  #complain(error) {
    if (!this.#shown) return this.showOnly(failure(error));
    fill(this.#line, failure(error));
    fill(this.#deeper);
    this.#line.hidden = false;
    this.#setBusy(false);
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    for (const part of [this.element, this.verdict, this.#table, this.#line, this.#deeper])
      part.ariaBusy = `${busy}`;
  }

  /**
   * @param {Line} line
   * @param {AbortSignal} outdated
   */
  #drawLine(line, outdated) {
    const moves = lineButtons(line, (picked) => outdated.aborted || this.#onPlay(picked));
    refill(this.#line, html("strong", {}, t.bestLine), moves);
    this.#line.scrollTo(0, 0);
  }

  #markBoard() {
    this.#board.mark(showsMarks() ? (this.#shown?.rating.moves ?? []) : []);
  }
}
