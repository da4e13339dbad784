/** @import {Context} from "../main.js" */
/** @import {Game, RatedMove} from "../types.js" */
import { ask, Latest, pause, randomSeed } from "../api.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { button, choice, problem } from "../parts/controls.js";
import { GameBoard } from "../parts/game_board.js";
import { moveEntry } from "../parts/move_entry.js";
import { reasonsInWords, valuePill } from "../parts/values.js";

/** In plies. */
const lengths = [3, 5, 7, 9, 13];
/** How long a move stays in view before it is answered or taken back, in milliseconds. */
const glance = 600;

/** Positions in which one move wins. The solver plays on until the win is brought home. */
export class PuzzlesView {
  #context;
  #plies;
  #position = "";
  /** @type {Game | undefined} Set while the solver is to move. */
  #game;
  /** @type {RatedMove[]} */
  #ratings = [];
  /** @type {string[]} */
  #played = [];

  #job;
  #board;
  #goal = html("h2");
  #message = html("div", { class: "message", role: "status" });

  /** @param {Context} context */
  constructor(context) {
    const { database, fields, closed, go } = context;
    this.#context = context;
    this.#plies = Number(fields.get("plies")) || lengths[0];
    this.#job = new Latest(closed, (error) => fill(this.#message, problem(error)));
    this.#board = new GameBoard(database, (move) => this.#judge(move));

    const entry = moveEntry(
      context,
      this.#board,
      () => this.#game,
      (move) => this.#judge(move),
    );
    const analyse = () => go("explore", { ...this.#question(), ply: 0 });
    const actions = [
      button(t.nextPuzzle, () => this.#load(), { class: "button primary" }),
      button(t.showMove, () => this.#board.suggest(this.#game && this.#ratings[0].move)),
      button(t.analyse, analyse),
    ];
    /** @type {[string, number][]} */
    const options = lengths.map((plies) => [`${plies}`, plies]);
    this.element = html(
      "div",
      { class: "split" },
      this.#board.stage.element,
      html(
        "section",
        { class: "card panel stack" },
        [this.#goal, this.#message, html("div", { class: "buttons" }, actions)],
        choice(t.puzzleLength, options, `${this.#plies}`, (plies) => {
          this.#plies = Number(plies);
          this.#load();
        }),
        entry,
      ),
    );
    this.#load(fields.get("seed") ?? undefined);
  }

  #question(moves = this.#played) {
    return { position: this.#position, moves: moves.join(" ") };
  }

  /** @param {string | number} seed */
  #load(seed = randomSeed()) {
    const { database, remember } = this.#context;
    const plies = this.#plies;
    this.#game = undefined;
    this.#board.freeze();
    this.#goal.textContent = t.puzzleGoal[database.rules.distance](plies);
    this.#say("", t.searching);
    remember({ plies, seed });
    this.#job.run(async (signal) => {
      this.#position = (await ask("puzzle", database.name, { plies, seed }, signal)).position;
      this.#played = [];
      await this.#handOver(signal);
      this.#say("", t.toMove("white"), t.findTheMove);
    });
  }

  /**
   * Gives the solver the move.
   *
   * @param {AbortSignal} signal
   */
  async #handOver(signal) {
    const { name } = this.#context.database;
    const [game, rating] = await Promise.all([
      ask("game", name, this.#question(), signal),
      ask("position", name, this.#question(), signal),
    ]);
    [this.#game, this.#ratings] = [game, rating.moves];
    this.#board.show(game);
  }

  /** @param {string} move */
  #judge(move) {
    const { name } = this.#context.database;
    const [best] = this.#ratings;
    const rated = this.#ratings.find((each) => each.move === move) ?? best;
    const moves = [...this.#played, move];
    this.#game = undefined;
    this.#job.run(async (signal) => {
      this.#board.show(await ask("game", name, this.#question(moves), signal), false);
      if (rated.value !== best.value || rated.distance !== best.distance) {
        const verdict = rated.value === "win" ? t.tooSlow(move) : t.wrongMove(move);
        this.#say("wrong", verdict, [valuePill(rated), ` ${t.tryAgain}`]);
      } else if (moves.length + 2 > this.#plies) {
        this.#played = moves;
        return this.#say("right", t.solved, reasonsInWords(rated));
      } else {
        this.#say("right", t.rightMove(move), t.keepGoing);
        const answers = await ask("position", name, this.#question(moves), signal);
        this.#played = [...moves, answers.moves[0].move];
      }
      await pause(glance, signal);
      await this.#handOver(signal);
    });
  }

  /**
   * @param {"" | "right" | "wrong"} mood
   * @param {string} headline
   * @param {string | (HTMLElement | string)[]} [detail]
   */
  #say(mood, headline, detail = "") {
    const sign = { "": "", right: "✓ ", wrong: "✗ " }[mood];
    fill(this.#message, html("strong", { class: mood }, sign, headline), html("span", {}, detail));
  }
}
