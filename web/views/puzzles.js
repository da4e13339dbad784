/** @import {Context} from "../context.js" */
/** @import {Puzzle} from "../model/study.js" */
/** @import {Game, RatedMove, Rating} from "../types.js" */
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { filedGames } from "../model/collection.js";
import { pause } from "../net/pause.js";
import { ApiError, Latest, randomSeed } from "../net/requests.js";
import { movesText, numberedMoves, questionOf } from "../notation.js";
import { button, choice, setChoice } from "../parts/controls.js";
import { GameBoard, howToCapture } from "../parts/game_board.js";
import { LinePreview } from "../parts/lines.js";
import { MoveEntry } from "../parts/move_entry.js";
import { askText, placeInWords } from "../parts/open_games.js";
import { failure } from "../parts/problem.js";
import { undoButtons } from "../parts/undo_buttons.js";
import { moveInWords } from "../parts/values.js";
import { puzzleOf, readPuzzleLink, searchFor } from "./puzzle_link.js";

/** How long a move stays in view before it is answered or taken back, in milliseconds. */
const glance = 600;

/** Positions in which one move wins or holds. The solver plays on for the length of a win. */
export class PuzzlesView {
  #context;
  #history;
  /** @type {RatedMove[]} Best first. Empty unless the solver is to move. */
  #ratings = [];
  /** @type {{question: string, rating: Rating} | undefined} The last that the server sent. */
  #rated;
  /** @type {Puzzle[] | undefined} Those of the explorer's games, once they have been asked for. */
  #filed;
  /** Set as a wrong move is taken back, so that the word on it stays. */
  #corrected = false;

  #job;
  #board;
  #line;
  #goal = html("h2");
  #origin = html("p", { class: "note" });
  #message = html("div", { class: "message", role: "status" });
  #lengths = html("div", { class: "stack" });
  #next = button(t.nextPuzzle, () => this.#find(this.#length), {
    class: "button primary",
  });
  #show = button(t.showMove, () => this.#showMove());

  /** @param {Context} context */
  constructor(context) {
    const { study, fields, drafts, closed } = context;
    this.#context = context;
    this.#history = study.puzzleOf(context.database);
    this.#job = new Latest(closed, (error) => this.#complain(error));
    const player = {
      mayMove: (/** @type {Game} */ game) => this.#ratings.length > 0 && !game.ending,
      played: () => (this.#ratings.length > 0 && this.#history.present) || undefined,
      play: this.#judge.bind(this),
      retract: () => this.#judge([], null),
      bothSides: false,
    };
    this.#board = new GameBoard(context, player);
    this.#line = new LinePreview(context, this.#board, closed);

    const actions = [this.#next, this.#show, button(t.analyse, () => this.#analyse())];
    const entry = new MoveEntry(context, this.#board, player).element;
    drafts.puzzleSource ??= "database";
    this.#lengths.hidden = drafts.puzzleSource === "file";
    const sources = choice(
      t.puzzleSource,
      Object.entries(t.puzzleSources),
      drafts.puzzleSource,
      (source) => {
        drafts.puzzleSource = source;
        this.#lengths.hidden = source === "file";
        this.#find(undefined);
      },
    );
    this.element = html(
      "div",
      { class: "split" },
      this.#board.stage.element,
      html(
        "section",
        { class: "card panel stack" },
        [this.#goal, this.#message, this.#line.element, html("div", { class: "buttons" }, actions)],
        [this.#origin, this.#board.notes.element, sources, this.#lengths],
        html("div", { class: "buttons" }, entry, undoButtons(this.#history, closed)),
      ),
    );
    this.#say("", t.searching);
    this.#offerLengths();
    context.follow(this.#history, {
      linked: !context.revisited && ["plies", "seed", "position"].some((name) => fields.has(name)),
      fieldsFor: (puzzle) => ({
        plies: puzzle.plies,
        position: puzzle.position,
        moves: movesText(puzzle),
        seed: null,
      }),
      open: async (signal) => {
        const { puzzle, refused } = await readPuzzleLink(context, signal);
        return { show: puzzle && (() => this.#history.commit(puzzle)), refused };
      },
      draw: () => this.#draw(),
    });
  }

  /** That of the puzzle in hand, if the database can be asked for another of it. */
  get #length() {
    const puzzle = this.#history.present;
    return (puzzle && !puzzle.gain && !puzzle.origin && puzzle.plies) || undefined;
  }

  #offerLengths() {
    // Whatever fails here fails the search for a puzzle too, which says so.
    new Latest(this.#context.closed, () => {}).run(async (signal) => {
      const { lengths } = await this.#context.ask("puzzle_lengths", {}, signal);
      /** @type {[string, number][]} */
      const options = lengths.map((plies) => [`${plies}`, plies]);
      const chosen = `${this.#history.present?.plies}`;
      const find = (/** @type {string} */ plies) => this.#find(Number(plies));
      fill(this.#lengths, options.length > 0 && choice(t.puzzleLength, options, chosen, find));
    });
  }

  /** @param {number | undefined} length By default the shortest. */
  #find(length) {
    const context = this.#context;
    this.#ratings = [];
    this.#board.freeze();
    this.#say("", t.searching);
    this.#job.run(async (signal) => {
      const last = this.#history.present;
      const fromFile = context.drafts.puzzleSource === "file";
      try {
        const puzzle = await (fromFile ? this.#nextOfFile(signal) : this.#search(length, signal));
        // The first puzzle comes by itself, and must not take away what is said of a bad link.
        if (puzzle) return last ? this.#history.commit(puzzle) : this.#history.amend(puzzle, false);
        const none = fromFile ? t.noPuzzlesInFile : t.noPuzzles;
        if (!last) return this.#say("", none);
        context.notices.complain(html("span", {}, none));
      } catch (error) {
        if (!last || !(error instanceof ApiError)) throw error;
        context.notices.complain(failure(error));
      }
      this.#draw();
    });
  }

  /**
   * @param {number | undefined} length
   * @param {AbortSignal} signal
   */
  async #search(length, signal) {
    const context = this.#context;
    const plies = length ?? (await context.ask("puzzle_lengths", {}, signal)).lengths[0];
    const question = { plies, seed: randomSeed(), except: this.#history.present?.position };
    return plies === undefined
      ? undefined
      : puzzleOf(await context.ask("puzzle", question, signal));
  }

  /**
   * They come in the order of the games, and begin again after the last.
   *
   * @param {AbortSignal} signal
   * @returns {Promise<Puzzle | undefined>}
   */
  async #nextOfFile(signal) {
    const context = this.#context;
    if (!this.#filed) {
      const games = filedGames(context.study.explorer.present);
      const text = await askText(context, games, true, signal);
      const { puzzles } = await context.ask("puzzles", text, signal);
      this.#filed = puzzles.map((found, index) => {
        const { game = 1, number = 1, variation = false } = found.record ?? {};
        const place = t.moveOf(placeInWords(games[game - 1]), number, variation);
        return { ...puzzleOf(found), origin: t.puzzleOf(index + 1, puzzles.length, place) };
      });
    }
    const last = this.#history.present?.position;
    const index = this.#filed.findIndex(({ position }) => position === last);
    return this.#filed[index + 1] ?? this.#filed[0];
  }

  #draw() {
    const puzzle = this.#history.present;
    if (!puzzle) return this.#find(undefined);
    const context = this.#context;
    const { plies, moves } = puzzle;
    this.#ratings = [];
    this.#goal.textContent = goalOf(puzzle, context.database.rules.distance);
    this.#origin.textContent = puzzle.origin ?? "";
    setChoice(this.#lengths, `${plies}`);
    const corrected = this.#corrected;
    this.#corrected = false;
    this.#message.ariaBusy = `${!corrected}`;
    this.#show.ariaDisabled = "true";
    this.#job.run(async (signal) => {
      const solved = moves.length >= (plies ?? 1);
      if (!solved && moves.length % 2 === 0) return this.#handOver(puzzle, signal, corrected);
      const game = await this.#board.show(puzzle, signal);
      if (solved) return this.#say("right", t.solved, t.solution(solutionOf(game)));
      this.#say("right", t.rightMove(moves[moves.length - 1]));
      const answers = await this.#rate(puzzle, signal);
      await pause(glance, signal);
      this.#history.amend({ ...puzzle, moves: [...moves, answers.moves[0].move] }, false);
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {AbortSignal} signal
   */
  #rate(puzzle, signal) {
    const search = puzzle.gain ? searchFor(puzzle.plies) : { horizon: 0 };
    return this.#context.ask("position", { ...questionOf(puzzle), ...search }, signal);
  }

  /**
   * Gives the solver the move.
   *
   * @param {Puzzle} puzzle
   * @param {AbortSignal} signal
   * @param {boolean} quietly Leaves the message as it is.
   */
  async #handOver(puzzle, signal, quietly) {
    const question = JSON.stringify(questionOf(puzzle));
    if (this.#rated?.question !== question) {
      // The board shows the position at once, and takes a move once that can be judged.
      await this.#board.show(puzzle, signal);
      this.#board.freeze();
      this.#rated = { question, rating: await this.#rate(puzzle, signal) };
    }
    this.#ratings = this.#rated.rating.moves;
    const { to_move: side } = await this.#board.show(puzzle, signal);
    this.#show.ariaDisabled = "false";
    if (quietly) return;
    const [move, reply] = puzzle.moves.slice(-2);
    const { mill } = this.#board;
    if (mill) this.#say("", t.mustCapture(side, mill.owed), howToCapture(mill));
    else if (reply) this.#say("right", t.rightMove(move), t.replied(side, reply));
    else this.#say("", t.toMove(side), puzzle.value === "win" ? t.findTheMove : t.findTheDraw);
  }

  /**
   * @param {string[]} moves One, or none.
   * @param {string | null} pending
   */
  #judge([move], pending) {
    const puzzle = this.#history.present;
    if (!puzzle || !this.#rated) return;
    if (!move) return this.#history.commit({ ...puzzle, pending });
    const [best] = this.#ratings;
    const rated = this.#ratings.find((each) => each.move === move) ?? best;
    const tried = { ...puzzle, moves: [...puzzle.moves, move], pending: null };
    if (
      rated.value === best.value &&
      rated.distance === best.distance &&
      rated.forced === best.forced
    ) {
      return this.#history.commit(tried);
    }
    this.#ratings = [];
    const miss = best.value === "win" ? t.wrongMove : t.losingMove;
    const words = moveInWords(this.#context.database, rated, this.#rated.rating);
    this.#say("wrong", (rated.value === "win" ? t.tooSlow : miss)(move), `${words}. ${t.tryAgain}`);
    if (rated.value !== "win") this.#line.show(puzzle, move);
    this.#job.run(async (signal) => {
      await this.#board.show(tried, signal);
      await pause(glance, signal);
      this.#corrected = true;
      this.#history.amend({ ...puzzle, pending: null });
    });
  }

  #showMove() {
    const [best] = this.#ratings;
    if (!best || !this.#rated) return;
    this.#board.endPreview();
    this.#board.suggest(best.move);
    this.#say(
      "",
      t.moveIs(best.move),
      moveInWords(this.#context.database, best, this.#rated.rating),
    );
  }

  #analyse() {
    const puzzle = this.#history.present;
    if (!puzzle) return;
    this.#context.go("explore", { position: puzzle.position, moves: movesText(puzzle), ply: 0 });
  }

  /** @param {ApiError} error */
  #complain(error) {
    fill(this.#message, failure(error));
    this.#message.ariaBusy = "false";
  }

  /**
   * @param {"" | "right" | "wrong"} mood
   * @param {string} headline
   */
  #say(mood, headline, detail = "") {
    this.#line.clear();
    const sign = { "": "", right: "✓ ", wrong: "✗ " }[mood];
    fill(this.#message, html("strong", { class: mood }, sign, headline), html("span", {}, detail));
    this.#message.ariaBusy = "false";
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {"capture" | "end"} distanceTo
 */
function goalOf({ value, plies, gain }, distanceTo) {
  if (plies === null) return value === "win" ? t.keepTheWin : t.holdTheDraw;
  return gain ? t.forcedGoal(gain, plies) : t.puzzleGoal[distanceTo](plies);
}

/** @param {Game} game */
function solutionOf({ moves, numbering }) {
  return numberedMoves(moves.map((move, ply) => ({ ...numbering[ply], move }))).join(" ");
}
