/** @import {Context} from "../context.js" */
/** @import {Child} from "../dom.js" */
/** @import {Puzzle} from "../model/study.js" */
/** @import {Begun, Game, Rating} from "../types.js" */
import { h } from "../dom.js";
import { Job } from "../jobs.js";
import { t } from "../language.js";
import { filedGames } from "../model/collection.js";
import { pause } from "../net/pause.js";
import { ApiError, randomSeed } from "../net/requests.js";
import { movesText, numberedMoves, questionOf } from "../notation.js";
import { button, choice, mainButton } from "../parts/controls.js";
import { GameBoard, howToCapture } from "../parts/game_board.js";
import { linePreview } from "../parts/lines.js";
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
  #board;
  #entry;
  /** @type {Job<string | undefined>} Its value says why there is no puzzle at all. */
  #finding;
  /** @type {number | undefined} The length that is looked for. */
  #sought;
  /** @type {Puzzle[] | undefined} Those of the explorer's games, once they have been asked for. */
  #filed;
  /** @type {Rating | undefined} Of the position on the board, while the solver is to move. */
  #rating;
  /** @type {{words: Child, move?: string, refuted?: string} | undefined} On a wrong or a shown move. */
  #remark;
  /** @type {Puzzle | undefined} With the wrong move, while that is on the board. */
  #tried;

  /** @param {Context} context */
  constructor(context) {
    const { study, fields, drafts, closed } = context;
    this.#context = context;
    this.#history = study.puzzleOf(context.database);
    this.#finding = new Job(closed);
    const player = {
      mayMove: (/** @type {Game} */ game) => Boolean(this.#rating) && !game.ending,
      played: () => (this.#rating && this.#history.present) ?? undefined,
      play: this.#judge.bind(this),
      retract: () => this.#judge([], null),
      bothSides: false,
    };
    this.#board = new GameBoard(context, player);
    this.#entry = new MoveEntry(context, this.#board, player);
    drafts.puzzleSource ??= "database";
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
      onChange: () => {
        this.#remark = this.#tried = undefined;
        if (this.#history.present) this.#finding.cancel();
        else this.#find(undefined);
      },
    });
  }

  draw() {
    const [context, board, held] = [this.#context, this.#board, this.#history.present];
    const searching = context.opening || this.#finding.busy;
    const puzzle = searching ? undefined : (held ?? undefined);
    const { message, busy } = this.#advance(puzzle);
    const { move: suggested, refuted } = this.#remark ?? {};
    const lack = this.#finding.value;
    const news = searching ? say("", t.searching) : lack ? say("", lack) : message;
    const panel = h(
      "section.card.panel.stack",
      h("h2", held && !context.opening && goalOf(held, context.database.rules.distance)),
      h("div.message", { role: "status", stale: !news }, news),
      puzzle && refuted && linePreview(context, board, puzzle, refuted),
      h(
        "div.buttons",
        mainButton(t.nextPuzzle, () => this.#find(this.#length)),
        button(t.showMove, this.#rating && (() => this.#showMove())),
        button(t.analyse, () => this.#analyse()),
      ),
      [h("p.note", held?.origin), board.notes(), this.#sources()],
      h("div.buttons", this.#entry.draw(), undoButtons(context, this.#history)),
    );
    return h("div.split", board.draw({ suggested, busy }), panel);
  }

  /**
   * Loads the board, and sets going what comes next: the reply, or the taking back of a wrong move.
   *
   * @param {Puzzle | undefined} puzzle
   */
  #advance(puzzle) {
    const [context, tried] = [this.#context, this.#tried];
    const open = puzzle && puzzle.moves.length < (puzzle.plies ?? 1);
    const search = puzzle?.gain ? searchFor(puzzle.plies) : { horizon: 0 };
    const rated = context.answer("position", open && { ...questionOf(puzzle), ...search });
    const rating = rated.value;
    const solversTurn = open && puzzle.moves.length % 2 === 0;
    this.#rating = solversTurn && !tried ? rating : undefined;
    const game = this.#board.load(puzzle && (tried ?? puzzle));
    if (game && rating && puzzle && !this.#rating) {
      context.task("glance", [puzzle, tried], async (signal) => {
        await pause(glance, signal);
        const remark = this.#remark;
        if (tried) this.#history.amend({ ...puzzle, pending: null });
        else
          this.#history.amend({ ...puzzle, moves: [...puzzle.moves, rating.moves[0].move] }, false);
        this.#remark = remark;
      });
    }
    // The board shows the position at once, and takes a move once that can be judged.
    const busy = !game || Boolean(solversTurn && !rating);
    const error = failure(this.#finding.error ?? this.#board.error ?? rated.error);
    const status = puzzle && game && !busy && statusOf(puzzle, game, this.#board.mill);
    return { message: error ?? this.#remark?.words ?? status, busy };
  }

  #sources() {
    const { drafts } = this.#context;
    // Whatever fails here fails the search for a puzzle too, which says so.
    const { lengths = [] } = this.#context.answer("puzzle_lengths", {}).value ?? {};
    /** @type {[string, number][]} */
    const options = lengths.map((plies) => [`${plies}`, plies]);
    const chosen = this.#finding.busy ? this.#sought : this.#history.present?.plies;
    const offered = drafts.puzzleSource !== "file" && options.length > 0;
    return [
      choice(t.puzzleSource, Object.entries(t.puzzleSources), drafts.puzzleSource, (source) => {
        drafts.puzzleSource = source;
        this.#find(undefined);
      }),
      offered && choice(t.puzzleLength, options, `${chosen}`, (plies) => this.#find(Number(plies))),
    ];
  }

  /** That of the puzzle in hand, if the database can be asked for another of it. */
  get #length() {
    const puzzle = this.#history.present;
    return (puzzle && !puzzle.gain && !puzzle.origin && puzzle.plies) || undefined;
  }

  /** @param {number | undefined} length By default the shortest. */
  #find(length) {
    const context = this.#context;
    [this.#sought, this.#remark, this.#tried] = [length, undefined, undefined];
    this.#finding.run(async (signal) => {
      const last = this.#history.present;
      const fromFile = context.drafts.puzzleSource === "file";
      const none = fromFile ? t.noPuzzlesInFile : t.noPuzzles;
      try {
        const puzzle = await (fromFile ? this.#nextOfFile(signal) : this.#search(length, signal));
        if (puzzle && last) this.#history.commit(puzzle);
        // The first puzzle comes by itself, and must not take away what is said of a bad link.
        else if (puzzle) this.#history.amend(puzzle, false);
        else if (last) context.notices.complain(h("span", none));
        else return none;
      } catch (error) {
        if (!last || !(error instanceof ApiError)) throw error;
        context.notices.complain(failure(error));
      }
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

  /**
   * @param {string[]} moves One, or none.
   * @param {string | null} pending
   */
  #judge([move], pending) {
    const [puzzle, rating] = [this.#history.present, this.#rating];
    if (!puzzle || !rating) return;
    if (!move) return this.#history.commit({ ...puzzle, pending });
    const [best] = rating.moves;
    const rated = rating.moves.find((each) => each.move === move) ?? best;
    const tried = { ...puzzle, moves: [...puzzle.moves, move], pending: null };
    const measures = /** @type {const} */ (["value", "distance", "forced"]);
    if (measures.every((measure) => rated[measure] === best[measure])) {
      return this.#history.commit(tried);
    }
    const wins = rated.value === "win";
    const miss = wins ? t.tooSlow : best.value === "win" ? t.wrongMove : t.losingMove;
    const detail = `${moveInWords(this.#context.database, rated, rating)}. ${t.tryAgain}`;
    this.#remark = { words: say("wrong", miss(move), detail), refuted: wins ? undefined : move };
    this.#tried = tried;
  }

  #showMove() {
    if (!this.#rating) return;
    const [best] = this.#rating.moves;
    const detail = moveInWords(this.#context.database, best, this.#rating);
    this.#remark = { words: say("", t.moveIs(best.move), detail), move: best.move };
    this.#board.endPreview();
  }

  #analyse() {
    const puzzle = this.#history.present;
    if (!puzzle) return;
    this.#context.go("explore", { position: puzzle.position, moves: movesText(puzzle), ply: 0 });
  }
}

/**
 * @param {"" | "right" | "wrong"} mood
 * @param {string} headline
 */
function say(mood, headline, detail = "") {
  const sign = { "": "", right: "✓ ", wrong: "✗ " }[mood];
  return [h("strong", { class: mood }, sign, headline), h("span", detail)];
}

/**
 * @param {Puzzle} puzzle
 * @param {Game} game
 * @param {Begun | undefined} mill
 */
function statusOf({ value, plies, moves }, game, mill) {
  const side = game.to_move;
  if (moves.length >= (plies ?? 1)) return say("right", t.solved, t.solution(solutionOf(game)));
  if (moves.length % 2 === 1) return say("right", t.rightMove(moves[moves.length - 1]));
  if (mill) return say("", t.mustCapture(side, mill.owed), howToCapture(mill));
  const [move, reply] = moves.slice(-2);
  if (reply) return say("right", t.rightMove(move), t.replied(side, reply));
  return say("", t.toMove(side), value === "win" ? t.findTheMove : t.findTheDraw);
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
