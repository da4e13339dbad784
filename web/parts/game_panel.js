/** @import {Ply, Tree} from "../model/game_tree.js" */
/** @import {Line, ReviewedMove} from "../types.js" */
/** @import {View} from "../view.js" */
import { h, redraw } from "../dom.js";
import { t } from "../language.js";
import { withMarks } from "../model/records.js";
import { questionOf } from "../notation.js";
import { button, field, iconButton, menu, onFirstClick } from "./controls.js";
import { refutation } from "./lines.js";
import { moveList } from "./move_list.js";
import { failure } from "./problem.js";
import { valueGraph } from "./value_graph.js";
import { blameOf, mistakeInWords, resultInWords } from "./values.js";

/** Only so many mistakes are shown, around the current move. */
const mostMistakes = 100;
/** So many of a line's mistakes, those nearest to the board, are explained without being asked. */
const mostExplained = 20;

/** The explorer's game: the menu of its file, its moves, and their review. */
export class GamePanel {
  #view;
  #explorer;
  /** Settles when the game and the line on show have been reviewed. */
  #reviewed = Promise.resolve();
  /** @type {WeakMap<Ply, ReviewedMove>} */
  #reviews = new WeakMap();
  /** @type {WeakMap<Ply, Line>} The lines that refute mistakes. */
  #lines = new WeakMap();
  /** @param {Ply} ply */
  #blame = (ply) => blameOf(this.#reviews.get(ply));

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
    this.#explorer = view.study.explorer;
  }

  /** The game with the database's marks. */
  async marked(tree = this.#explorer.tree) {
    await this.#reviewed;
    return withMarks(tree, this.#blame);
  }

  /** @param {{cut: () => void, summarize: () => void}} actions */
  draw({ cut, summarize }) {
    const [view, { tree, goTo }] = [this.#view, this.#explorer];
    if (view.opening) return h("section.card.pane.game");
    const [line, main] = [tree.turnsThrough(), tree.turnsThrough(0)];
    const last = tree.plies[line.at(-1) ?? 0];
    const review = view.task("review", [last], (signal) => this.#review(tree, signal));
    this.#reviewed = review.done;
    // The marks stand without their lines, and choosing a mistake asks again and says what fails.
    const ready = !review.busy && !review.error;
    const explaining = view.task("explain", [last], ready && ((end) => this.#explain(tree, end)));
    // The review takes room from the list of moves as it comes.
    const when = view.keep("layout", [tree, review.busy, explaining.busy], () => ({}));
    const graph = this.#graph(line, line.at(-1) === main.at(-1) ? t.noMistakes : t.noMistakesAside);
    return h(
      "section.card.pane.game",
      h(
        "header",
        h("h2", t.game),
        iconButton("deleteMove", tree.current > 0 && onFirstClick(cut)),
        h("div.file-menu.inline", this.#menu(summarize)),
        h("p.caption.note", captionOf(tree)),
      ),
      moveList(tree, t.howToExplore, { onPick: goTo, blame: this.#blame, when }),
      h("div.review", { "aria-busy": review.busy || explaining.busy }, graph),
      h("div.review", failure(review.error)),
    );
  }

  /** @param {number} at A mistake, which is put in words with how it is met. */
  noteOn(at) {
    const { tree } = this.#explorer;
    const review = this.#reviews.get(tree.plies[at]);
    const question = { ...questionOf(tree.playedTo(at)), to_gain: true };
    const { value: line, error } = this.#view.answer("line", question, "mistake");
    return review && [mistakeInWords(review), this.#refutation(at, line), failure(error)];
  }

  /** @param {number} at */
  #refutation(at, line = this.#lines.get(this.#explorer.tree.plies[at])) {
    const { tree, play } = this.#explorer;
    const pick = (/** @type {string[]} */ moves) => play(moves, null, tree.plies[at].parent);
    return line && h("div.refutation", refutation(this.#view, line, pick));
  }

  /** @param {() => void} summarize */
  #menu(summarize) {
    const { present } = this.#explorer;
    const { games, chosen, faults } = present;
    if (games.length + faults.length < 2) return null;
    const options = games.map((game, index) => [
      `${index}`,
      `${game.file ? `${game.file}: ` : ""}${game.number ?? 1}. ${captionOf(game) || t.game}`,
    ]);
    const choose = (/** @type {string} */ at) => this.#explorer.amend({ ...present, chosen: +at });
    const select = menu(options, `${chosen}`, choose);
    return [field(t.gamesFound(games.length), select), button(t.summary, summarize)];
  }

  /**
   * The graph of a line, as far as it is reviewed, and below it the mistakes.
   *
   * @param {number[]} line
   * @param {string} faultless Is said if there is none.
   */
  #graph(line, faultless) {
    const explorer = this.#explorer;
    // A review covers a line from its start, so those that are known come first.
    const reviews = line.flatMap((at) => this.#reviews.get(explorer.tree.plies[at]) ?? []);
    if (reviews.length === 0) return null;
    const depth = Math.min(explorer.tree.depthOf(), line.length);
    const all = [...reviews.keys()].filter((ply) => reviews[ply].mistake);
    const passed = all.filter((ply) => ply < depth).length;
    const from = Math.max(0, Math.min(passed - mostMistakes / 2, all.length - mostMistakes));
    const mistakes = all.slice(from, from + mostMistakes);
    const entries = mistakes.map((ply) => {
      const onclick = () => explorer.chooseMistake(line[ply]);
      const words = h("button", { onclick }, mistakeInWords(reviews[ply]));
      return h("li", words, this.#refutation(line[ply]));
    });
    const game = { reviews, length: line.length, depth, mistakes };
    return [
      valueGraph(game, (count) => explorer.goTo(line[count - 1] ?? 0)),
      reviews.length === line.length && all.length === 0 && h("p.note", faultless),
      all.length > mostMistakes && h("p.note", t.someMistakes(mostMistakes, all.length)),
      all.length > 0 && h("ul.mistakes", { "aria-label": t.mistakes }, entries),
    ];
  }

  /**
   * @param {Tree} tree Its line on show is reviewed first, and then the game's own.
   * @param {AbortSignal} signal
   */
  async #review(tree, signal) {
    for (const line of [tree.turnsThrough(), tree.turnsThrough(0)]) {
      if (line.every((at) => this.#reviews.has(tree.plies[at]))) continue;
      const question = { ...questionOf(tree.playedTo(line.at(-1))), horizon: 0 };
      const { moves } = await this.#view.ask("review", question, signal);
      line.forEach((at, ply) => this.#reviews.set(tree.plies[at], moves[ply]));
      redraw();
    }
  }

  /**
   * @param {Tree} tree
   * @param {AbortSignal} signal
   */
  async #explain(tree, signal) {
    const away = (/** @type {number} */ at) => Math.abs(tree.depthOf(at) - tree.depthOf());
    const mistakes = tree.turnsThrough().filter((at) => this.#blame(tree.plies[at]));
    for (const at of mistakes.sort((a, b) => away(a) - away(b)).slice(0, mostExplained)) {
      if (this.#lines.has(tree.plies[at])) continue;
      const question = { ...questionOf(tree.playedTo(at)), to_gain: true };
      this.#lines.set(tree.plies[at], await this.#view.ask("line", question, signal));
      redraw();
    }
  }
}

/** @param {Tree} tree Says who played, where and with what result, as far as the record does. */
function captionOf(tree) {
  const { tags } = tree;
  const players = (tags.White || tags.Black) && `${tags.White ?? "?"} – ${tags.Black ?? "?"}`;
  const parts = [players, resultInWords(tree), tags.Event, tags.Date];
  // A record writes what it does not know as question marks.
  return parts.filter((part) => part && /[^?. –]/.test(part)).join(" · ");
}
