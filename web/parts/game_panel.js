/** @import {Context} from "../context.js" */
/** @import {Ply, Tree} from "../model/game_tree.js" */
/** @import {Collection} from "../model/collection.js" */
/** @import {PlyNumber, ReviewedMove} from "../types.js" */
import { fill, html, refill } from "../dom.js";
import { t } from "../language.js";
import { currentLine, deepest, depthOf, playedTo } from "../model/game_tree.js";
import { Latest } from "../net/requests.js";
import { questionOf } from "../notation.js";
import { button, field, iconButton, menu, onFirstClick } from "./controls.js";
import { askLine, refutation } from "./lines.js";
import { MoveList } from "./move_list.js";
import { failure } from "./problem.js";
import { valueGraph } from "./value_graph.js";
import { blameOf, resultInWords } from "./values.js";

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
  #reviewing;
  #explaining;
  /** Settles when the game and the line on show have been reviewed. */
  reviewed = Promise.resolve();
  /** @type {WeakMap<Ply, ReviewedMove>} */
  #reviews = new WeakMap();
  /** @type {WeakMap<Ply, HTMLElement>} Each is empty until the mistake's line has come. */
  #refutations = new WeakMap();
  /** @type {PlyNumber[]} The longest that the server has sent for the side that begins. */
  #numbering = [];
  /** @type {Ply | undefined} The last of the line whose review was last asked for. */
  #asked;
  /** @type {Tree | undefined} */
  #tree;
  #titles = "";

  #menu = html("div", { class: "file-menu" });
  #caption = html("p", { class: "caption" });
  #graph = html("div", { class: "review" });
  #complaint = html("div", { class: "review" });
  #list;
  #bin;

  /**
   * @param {Context} context
   * @param {GameActions} actions
   */
  constructor(context, actions) {
    this.#context = context;
    this.#actions = actions;
    this.#reviewing = new Latest(context.closed, (error) => {
      fill(this.#complaint, failure(error));
      this.#graph.ariaBusy = "false";
    });
    // The marks stand without their lines, and choosing a mistake asks again and says what fails.
    this.#explaining = new Latest(context.closed, () => (this.#graph.ariaBusy = "false"));
    this.#list = new MoveList(t.howToExplore, actions.goTo, (ply) => this.blame(ply));
    this.#bin = iconButton("cut", t.deleteMove, onFirstClick(actions.cut));
    this.element = html(
      "section",
      { class: "card game" },
      html("header", {}, html("h2", {}, t.game), this.#bin, this.#menu, this.#caption),
      [this.#list.element, this.#graph, this.#complaint],
    );
  }

  /** Whether the numbers of all the game's plies are known. */
  get numbered() {
    const tree = this.#tree;
    const sameSide = tree && this.#numbering[0]?.side === tree.first;
    return sameSide && this.#numbering.length >= depthOf(tree, deepest(tree));
  }

  /** @param {PlyNumber[]} numbering Of one of the game's lines. */
  number(numbering) {
    const known = this.numbered;
    if (known && numbering.length <= this.#numbering.length) return;
    this.#numbering = numbering;
    if (!known) this.#drawMoves();
  }

  /** @param {Ply} ply */
  reviewOf(ply) {
    return this.#reviews.get(ply);
  }

  /** @param {Ply} ply */
  blame(ply) {
    return blameOf(this.reviewOf(ply));
  }

  /**
   * How a mistake is met, with a line that can be played through.
   *
   * @param {Tree} tree
   * @param {number} at
   * @param {AbortSignal} signal
   */
  async refute(tree, at, signal) {
    const ply = tree.plies[at];
    const line = await askLine(this.#context, playedTo(tree, ply.parent), ply.move, signal);
    /** @param {string[]} moves */
    const play = (moves) =>
      this.#tree?.plies.includes(ply) && this.#actions.playFrom(ply.parent, moves);
    return refutation(this.#context.database, line, play);
  }

  /** @param {Collection} collection */
  show(collection) {
    const tree = (this.#tree = collection.games[collection.chosen]);
    this.#drawMenu(collection);
    this.#caption.textContent = captionOf(tree);
    this.#bin.ariaDisabled = `${tree.current === 0}`;
    this.#drawMoves();
    this.#review(tree);
  }

  /**
   * Left alone while its titles stay, since it may be open or have the focus.
   *
   * @param {Collection} collection
   */
  #drawMenu({ games, chosen, faults }) {
    /** @type {[string, string][]} */
    const options = games.map((game, index) => [
      `${index}`,
      `${game.file ? `${game.file}: ` : ""}${game.number ?? 1}. ${captionOf(game) || t.game}`,
    ]);
    const titles = games.length + faults.length > 1 ? `${options}` : "";
    if (this.#titles !== titles) {
      this.#titles = titles;
      const choose = (/** @type {string} */ index) => this.#actions.choose(Number(index));
      fill(
        this.#menu,
        titles && [
          field(t.gamesFound(games.length), menu(options, "", choose)),
          button(t.summary, this.#actions.summarize),
        ],
      );
    }
    for (const select of this.#menu.querySelectorAll("select")) select.selectedIndex = chosen;
  }

  /** @param {Tree} tree */
  #review(tree) {
    const lines = [wholeTurns(tree), wholeTurns({ ...tree, current: 0 })];
    const last = tree.plies[lines[0].at(-1) ?? 0];
    if (this.#asked === last) return;
    this.#asked = last;
    this.#explaining.cancel();
    this.#graph.ariaBusy = "true";
    this.reviewed = this.#reviewing.run(async (signal) => {
      fill(this.#complaint);
      for (const line of lines) {
        if (line.every((at) => this.#reviews.has(tree.plies[at]))) continue;
        const question = { ...questionOf(playedTo(tree, line.at(-1))), horizon: 0 };
        const { moves } = await this.#context.ask("review", question, signal);
        line.forEach((at, ply) => this.#reviews.set(tree.plies[at], moves[ply]));
        this.#drawMoves();
      }
      this.#explain(tree, lines[0]);
    });
  }

  /**
   * @param {Tree} tree
   * @param {number[]} line
   */
  #explain(tree, line) {
    const away = (/** @type {number} */ at) =>
      Math.abs(depthOf(tree, at) - depthOf(tree, tree.current));
    const mistakes = line.filter((at) => this.blame(tree.plies[at]));
    this.#explaining.run(async (signal) => {
      for (const at of mistakes.sort((a, b) => away(a) - away(b)).slice(0, mostExplained)) {
        const element = this.#refutationOf(tree.plies[at]);
        if (!element.hasChildNodes()) fill(element, await this.refute(tree, at, signal));
      }
      this.#graph.ariaBusy = "false";
    });
  }

  /** @param {Ply} ply */
  #refutationOf(ply) {
    const element = this.#refutations.get(ply) ?? html("div", { class: "refutation" });
    this.#refutations.set(ply, element);
    return element;
  }

  #drawMoves() {
    const tree = this.#tree;
    if (!tree) return;
    const line = wholeTurns(tree);
    const unknown = line.findIndex((at) => !this.#reviews.has(tree.plies[at]));
    const known = unknown < 0 ? line : line.slice(0, unknown);
    const reviews = known.flatMap((at) => this.#reviews.get(tree.plies[at]) ?? []);
    const depth = Math.min(depthOf(tree, tree.current), line.length);
    const aside = line.at(-1) !== wholeTurns({ ...tree, current: 0 }).at(-1);
    const refutationOf = (/** @type {number} */ ply) => this.#refutationOf(tree.plies[line[ply]]);
    const scrolled = this.#graph.querySelector(".mistakes")?.scrollTop ?? 0;
    refill(
      this.#graph,
      reviews.length > 0 &&
        valueGraph(
          { reviews, length: line.length, depth, aside, refutationOf },
          (plies) => this.#actions.goTo(line[plies - 1] ?? 0),
          (ply) => this.#actions.showMistake(line[ply]),
        ),
    );
    this.#graph.querySelector(".mistakes")?.scrollTo(0, scrolled);
    if (this.numbered) this.#list.show(tree, this.#numbering);
    else fill(this.#list.element);
  }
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
