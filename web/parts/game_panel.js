/** @import {Context} from "../context.js" */
/** @import {Ply, Tree} from "../model/game_tree.js" */
/** @import {Collection} from "../model/collection.js" */
/** @import {Line, ReviewedMove} from "../types.js" */
import { h, redraw } from "../dom.js";
import { t } from "../language.js";
import { currentLine, depthOf, playedTo } from "../model/game_tree.js";
import { questionOf } from "../notation.js";
import { button, field, iconButton, menu, onFirstClick } from "./controls.js";
import { lineQuestion, refutation } from "./lines.js";
import { moveList } from "./move_list.js";
import { failure } from "./problem.js";
import { valueGraph } from "./value_graph.js";
import { blameOf, mistakeInWords, resultInWords } from "./values.js";

/**
 * @typedef {object} GameActions
 * @property {(at: number) => void} goTo
 * @property {(at: number) => void} showMistake
 * @property {(at: number, moves: string[]) => void} playFrom
 * @property {(index: number) => void} choose A game of the file.
 * @property {() => void} cut
 * @property {() => void} summarize
 */

/** So many of a line's mistakes, those nearest to the board, are explained without being asked. */
const mostExplained = 20;

/** The explorer's game: the menu of its file, its moves, and their review. */
export class GamePanel {
  #context;
  #actions;
  /** Settles when the game and the line on show have been reviewed. */
  reviewed = Promise.resolve();
  /** @type {WeakMap<Ply, ReviewedMove>} */
  #reviews = new WeakMap();
  /** @type {WeakMap<Ply, Line>} The lines that refute mistakes. */
  #lines = new WeakMap();

  /**
   * @param {Context} context
   * @param {GameActions} actions
   */
  constructor(context, actions) {
    this.#context = context;
    this.#actions = actions;
  }

  /** @param {Ply} ply */
  blame(ply) {
    return blameOf(this.#reviews.get(ply));
  }

  /** @param {Collection} collection */
  draw(collection) {
    const context = this.#context;
    if (context.opening) return h("section.card.game");
    const { goTo, cut } = this.#actions;
    const tree = collection.games[collection.chosen];
    const [line, main] = [wholeTurns(tree), wholeTurns({ ...tree, current: 0 })];
    const last = tree.plies[line.at(-1) ?? 0];
    const review = context.task("review", [last], (signal) =>
      this.#review(tree, [line, main], signal),
    );
    this.reviewed = review.done;
    // The marks stand without their lines, and choosing a mistake asks again and says what fails.
    const explain = (/** @type {AbortSignal} */ signal) => this.#explain(tree, line, signal);
    const explaining = context.task("explain", [last], !review.busy && !review.error && explain);
    // The review takes room from the list of moves as it comes.
    const when = context.keep("layout", [tree, review.busy, explaining.busy], () => ({}));
    return h(
      "section.card.game",
      h(
        "header",
        h("h2", t.game),
        iconButton("cut", t.deleteMove, tree.current > 0 && onFirstClick(cut)),
        h("div.file-menu", this.#menu(collection)),
        h("p.caption.note", captionOf(tree)),
      ),
      moveList(tree, t.howToExplore, { onPick: goTo, blame: (ply) => this.blame(ply), when }),
      h(
        "div.review",
        { "aria-busy": review.busy || explaining.busy },
        this.#graph(tree, line, line.at(-1) !== main.at(-1)),
      ),
      h("div.review", failure(review.error)),
    );
  }

  /**
   * A mistake in words, and how it is met.
   *
   * @param {Tree} tree
   * @param {number} at
   */
  noteOn(tree, at) {
    const review = this.#reviews.get(tree.plies[at]);
    const { value: line, error } = this.#context.answer("line", lineAfter(tree, at), "mistake");
    return (
      review && [mistakeInWords(review), this.#refutation(tree.plies[at], line), failure(error)]
    );
  }

  /**
   * @param {Ply} ply
   * @param {Line | undefined} line
   */
  #refutation({ parent }, line) {
    const play = (/** @type {string[]} */ moves) => this.#actions.playFrom(parent, moves);
    return line && h("div.refutation", refutation(this.#context.database, line, play));
  }

  /** @param {Collection} collection */
  #menu({ games, chosen, faults }) {
    if (games.length + faults.length < 2) return null;
    /** @type {[string, string][]} */
    const options = games.map((game, index) => [
      `${index}`,
      `${game.file ? `${game.file}: ` : ""}${game.number ?? 1}. ${captionOf(game) || t.game}`,
    ]);
    const select = menu(options, `${chosen}`, (index) => this.#actions.choose(Number(index)));
    return [field(t.gamesFound(games.length), select), button(t.summary, this.#actions.summarize)];
  }

  /**
   * @param {Tree} tree
   * @param {number[]} line
   * @param {boolean} aside
   */
  #graph(tree, line, aside) {
    const plies = line.map((at) => tree.plies[at]);
    const unknown = plies.findIndex((ply) => !this.#reviews.has(ply));
    const known = unknown < 0 ? plies : plies.slice(0, unknown);
    const reviews = known.flatMap((ply) => this.#reviews.get(ply) ?? []);
    if (reviews.length === 0) return null;
    const depth = Math.min(depthOf(tree, tree.current), line.length);
    /** @param {number} ply */
    const refutationOf = (ply) => this.#refutation(plies[ply], this.#lines.get(plies[ply]));
    return valueGraph(
      { reviews, length: line.length, depth, aside, refutationOf },
      (count) => this.#actions.goTo(line[count - 1] ?? 0),
      (ply) => this.#actions.showMistake(line[ply]),
    );
  }

  /**
   * @param {Tree} tree
   * @param {number[][]} lines
   * @param {AbortSignal} signal
   */
  async #review(tree, lines, signal) {
    for (const line of lines) {
      if (line.every((at) => this.#reviews.has(tree.plies[at]))) continue;
      const question = { ...questionOf(playedTo(tree, line.at(-1))), horizon: 0 };
      const { moves } = await this.#context.ask("review", question, signal);
      line.forEach((at, ply) => this.#reviews.set(tree.plies[at], moves[ply]));
      redraw();
    }
  }

  /**
   * @param {Tree} tree
   * @param {number[]} line
   * @param {AbortSignal} signal
   */
  async #explain(tree, line, signal) {
    const away = (/** @type {number} */ at) =>
      Math.abs(depthOf(tree, at) - depthOf(tree, tree.current));
    const mistakes = line.filter((at) => this.blame(tree.plies[at]));
    for (const at of mistakes.sort((a, b) => away(a) - away(b)).slice(0, mostExplained)) {
      if (this.#lines.has(tree.plies[at])) continue;
      this.#lines.set(tree.plies[at], await this.#context.ask("line", lineAfter(tree, at), signal));
      redraw();
    }
  }
}

/**
 * @param {Tree} tree
 * @param {number} at
 */
function lineAfter(tree, at) {
  const { parent, move } = tree.plies[at];
  return lineQuestion(playedTo(tree, parent), move);
}

/** @param {Tree} tree */
function wholeTurns(tree) {
  return currentLine(tree).filter((at) => !tree.plies[at].pending);
}

/**
 * Who played, where and with what result, as far as the record says.
 *
 * @param {Tree} tree
 */
function captionOf(tree) {
  const { tags } = tree;
  const players = (tags.White || tags.Black) && `${tags.White ?? "?"} – ${tags.Black ?? "?"}`;
  const parts = [players, resultInWords(tree), tags.Event, tags.Date];
  // A record writes what it does not know as question marks.
  return parts.filter((part) => part && /[^?. –]/.test(part)).join(" · ");
}
