/** @import {Child} from "../dom.js" */
/** @import {Puzzle} from "../model/study.js" */
/** @import {Begun, Evaluation, Game, Rating} from "../types.js" */
import { h } from "../dom.js";
import { Job } from "../jobs.js";
import { t } from "../language.js";
import { pause } from "../net/pause.js";
import { randomSeed } from "../net/requests.js";
import { linkTo, numberedMoves, questionOf } from "../notation.js";
import { button, choice, primary, undoButtons } from "../parts/controls.js";
import { GameBoard } from "../parts/game_board.js";
import { message, say, sayMill } from "../parts/message.js";
import { moveEntry } from "../parts/move_entry.js";
import { allMoves, askText, placeInWords } from "../parts/open_games.js";
import { failure, problem } from "../parts/problem.js";
import { moveInWords } from "../parts/values.js";
import { View } from "../view.js";

/** How long a move stays in view before it is answered or taken back, in milliseconds. */
const glance = 600;
const horizons = { usual: 7, most: 25 };
/** A move cannot be judged without its forced gain, so that search gets more than a site's budget. */
const blocks = 2000;

/** Positions in which one move wins or holds. The solver plays on for the length of a win. */
export class PuzzlesView extends View {
  #history = this.study.puzzleOf(this.database);
  #board = new GameBoard(this, {
    mayMove: (game) => this.#rating && !game?.ending,
    play: ([move], pending) => this.#judge(move, pending),
  });
  /** @type {Job<string | undefined>} Its value says why there is no puzzle at all. */
  #finding = new Job(this.closed, ({ refusal }) => {
    if (this.#history.present) this.notices.complain(problem(refusal));
  });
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

  start() {
    const { plies, seed, position } = this.fields;
    this.drafts.puzzleSource ??= "database";
    this.follow(this.#history, {
      linked: !this.revisited && (plies || seed || position),
      fieldsFor: (puzzle) => ({ plies: puzzle.plies, ...linkTo(puzzle), seed: null }),
      open: (signal) => this.#openLink(signal),
      onChange: () => {
        this.#remark = this.#tried = undefined;
        if (this.#history.present) this.#finding.cancel();
        else this.#find();
      },
    });
  }

  /**
   * A link names a puzzle by its seed or its position. Of its moves, the right ones are kept.
   *
   * @param {AbortSignal} signal
   */
  async #openLink(signal) {
    const { fields } = this;
    if (!fields.position) {
      const question = { plies: fields.plies ?? 3, seed: fields.seed ?? randomSeed() };
      const found = await this.ask("puzzle", question, signal);
      return { show: () => this.#history.commit(puzzleOf(found)) };
    }
    const question = { position: fields.position, moves: fields.moves, partial: true };
    const game = await this.ask("game", question, signal);
    const position = game.start;
    const search = searchFor(parseInt(fields.plies ?? ""));
    const rating = await this.ask("position", { position, ...search }, signal);
    if (!rating.moves[0]?.reasons.includes("only_move"))
      return { refused: { error: t.notAPuzzle } };

    const puzzle = puzzleOf(rating);
    const played = questionOf({ position, moves: game.moves.slice(0, puzzle.plies ?? 1) });
    const review = await this.ask("review", { ...played, ...search }, signal);
    const wrong = review.moves.findIndex(
      (ply) =>
        ply.mistake ||
        ply.distance_before !== ply.distance_after ||
        ply.forced_before !== ply.forced_after,
    );
    const moves = game.moves.slice(0, wrong < 0 ? review.moves.length : wrong);
    const whole = moves.length === game.moves.length && moves.length % 2 === 0;
    const pending = whole ? game.pending : null;
    return {
      show: () => this.#history.commit({ ...puzzle, moves, pending }),
      refused: game.refused,
    };
  }

  draw() {
    const [board, held] = [this.#board, this.#history.present];
    const searching = this.opening || this.#finding.busy;
    const puzzle = searching ? undefined : (held ?? undefined);
    const { words, busy, rating } = this.#advance(puzzle);
    const { move: suggested, refuted } = this.#remark ?? {};
    // The next puzzle has the length of this one, if the database can be asked for that.
    const length = (held && !held.gain && !held.origin && held.plies) || undefined;
    const news = searching ? t.searching : this.#finding.value;
    const panel = h(
      "section.card.panel.stack",
      h("h2", held && !this.opening && goalOf(held, this.database.rules.distance)),
      message(news ? say(news) : words),
      puzzle && refuted && board.linePreview(puzzle, refuted),
      h(
        "div.buttons",
        button(t.nextPuzzle, () => this.#find(length), primary),
        button(t.showMove, rating && (() => this.#showMove(rating))),
        button(t.analyse, () => held && this.go({ view: "explore", ...linkTo(held), ply: 0 })),
      ),
      [h("p.note", held?.origin), board.notes(), this.#sources()],
      h("div.buttons", moveEntry(this, board, false), undoButtons(this, this.#history)),
    );
    return h("div.split", board.draw({ suggested, busy }), panel);
  }

  /**
   * Loads the board, and sets going what comes next: the reply, or the taking back of a wrong move.
   *
   * @param {Puzzle | undefined} puzzle
   */
  #advance(puzzle) {
    const tried = this.#tried;
    const open = puzzle && puzzle.moves.length < (puzzle.plies ?? 1);
    const search = puzzle?.gain ? searchFor(puzzle.plies) : { horizon: 0 };
    const rated = this.answer("position", open && { ...questionOf(puzzle), ...search });
    const rating = rated.value;
    const solversTurn = open && puzzle.moves.length % 2 === 0;
    this.#rating = solversTurn && !tried ? rating : undefined;
    const game = this.#board.load(puzzle && (tried ?? puzzle));
    if (game && rating && puzzle && !this.#rating) {
      this.task("glance", [puzzle, tried], async (signal) => {
        await pause(glance, signal);
        const remark = this.#remark;
        const moves = tried ? puzzle.moves : [...puzzle.moves, rating.moves[0].move];
        this.#history.amend({ ...puzzle, moves, pending: null }, Boolean(tried));
        this.#remark = remark;
      });
    }
    // The board shows the position at once, and takes a move once that can be judged.
    const busy = !game || Boolean(solversTurn && !rating);
    const error = failure(puzzle ? (this.#board.error ?? rated.error) : this.#finding.error);
    const status = puzzle && game && !busy && statusOf(puzzle, game, this.#board.mill);
    return { words: error ?? this.#remark?.words ?? status, busy, rating: this.#rating };
  }

  #sources() {
    const { drafts } = this;
    // Whatever fails here fails the search for a puzzle too, which says so.
    const { lengths = [] } = this.answer("puzzle_lengths", {}).value ?? {};
    const options = lengths.map((plies) => /** @type {[number, Child]} */ ([plies, plies]));
    const chosen = this.#finding.busy ? this.#sought : this.#history.present?.plies;
    const offered = drafts.puzzleSource !== "file" && options.length > 0;
    return [
      choice(t.puzzleSource, Object.entries(t.puzzleSources), drafts.puzzleSource, (source) => {
        drafts.puzzleSource = source;
        this.#find();
      }),
      offered && choice(t.puzzleLength, options, chosen, (plies) => this.#find(plies)),
    ];
  }

  /** @param {number} [length] By default the shortest. */
  #find(length) {
    [this.#sought, this.#remark, this.#tried] = [length, undefined, undefined];
    this.#finding.run(async (signal) => {
      const last = this.#history.present;
      const fromFile = this.drafts.puzzleSource === "file";
      const none = fromFile ? t.noPuzzlesInFile : t.noPuzzles;
      const puzzle = await (fromFile ? this.#nextOfFile(signal) : this.#search(signal));
      if (puzzle && last) this.#history.commit(puzzle);
      // The first puzzle comes by itself, and must not take away what is said of a bad link.
      else if (puzzle) this.#history.amend(puzzle, false);
      else if (last) this.notices.complain(h("span", none));
      else return none;
    });
  }

  /** @param {AbortSignal} signal */
  async #search(signal) {
    const plies = this.#sought ?? (await this.ask("puzzle_lengths", {}, signal)).lengths[0];
    if (plies === undefined) return undefined;
    const question = { plies, seed: randomSeed(), except: this.#history.present?.position };
    return puzzleOf(await this.ask("puzzle", question, signal));
  }

  /**
   * They come in the order of the games, and begin again after the last.
   *
   * @param {AbortSignal} signal
   * @returns {Promise<Puzzle | undefined>}
   */
  async #nextOfFile(signal) {
    if (!this.#filed) {
      const games = this.study.explorer.filed;
      const text = await askText(this, games, allMoves, signal);
      const { puzzles } = await this.ask("puzzles", text, signal);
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
   * @param {string | undefined} move
   * @param {string | null} pending
   */
  #judge(move, pending) {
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
    const detail = `${moveInWords(this.database, rated, rating)}. ${t.tryAgain}`;
    this.#remark = { words: say(miss(move), detail, "loss"), refuted: wins ? undefined : move };
    this.#tried = tried;
  }

  /** @param {Rating} rating */
  #showMove(rating) {
    const [best] = rating.moves;
    const detail = moveInWords(this.database, best, rating);
    this.#remark = { words: say(t.moveIs(best.move), detail), move: best.move };
    this.#board.endPreview();
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {Game} game
 * @param {Begun | undefined} mill
 */
function statusOf({ value, plies, moves }, { to_move: side, moves: played, numbering }, mill) {
  const solution = numberedMoves(played.map((move, ply) => ({ ...numbering[ply], move })));
  if (moves.length >= (plies ?? 1)) return say(t.solved, t.solution(solution.join(" ")), "win");
  if (moves.length % 2 === 1) return say(t.rightMove(moves[moves.length - 1]), "", "win");
  if (mill) return sayMill(side, mill);
  const [move, reply] = moves.slice(-2);
  if (reply) return say(t.rightMove(move), t.replied(side, reply), "win");
  return say(t.toMove(side), value === "win" ? t.findTheMove : t.findTheDraw);
}

/**
 * @param {Puzzle} puzzle
 * @param {"capture" | "end"} distanceTo
 */
function goalOf({ value, plies, gain }, distanceTo) {
  if (plies === null) return value === "win" ? t.keepTheWin : t.holdTheDraw;
  if (gain) return t.forcedGoal(gain, plies);
  if (distanceTo === "end") return t.winIn(plies);
  return plies % 2 === 1 ? t.forceCapture(plies) : t.keepWinFor(plies);
}

/**
 * The parameters of a search that finds a forced gain of this length.
 *
 * @param {number | null} plies
 */
function searchFor(plies) {
  return { horizon: Math.min(Math.max(plies || 0, horizons.usual), horizons.most), blocks };
}

/**
 * @param {Omit<Evaluation, "spoilt"> & {position: string}} found
 * @returns {Puzzle}
 */
function puzzleOf({ position, value, distance, forced, gain }) {
  return { position, value, plies: forced ?? distance, gain, moves: [], pending: null };
}
