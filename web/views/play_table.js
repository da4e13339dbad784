/** @import {Context} from "../context.js" */
/** @import {Match} from "../model/match.js" */
/** @import {Color, Forfeit, Game, Level} from "../types.js" */
import { download, fill, html } from "../dom.js";
import { t } from "../language.js";
import { treeOf } from "../model/game_tree.js";
import { recordOf } from "../model/records.js";
import { pause } from "../net/pause.js";
import { Latest, randomSeed } from "../net/requests.js";
import { colors, questionOf } from "../notation.js";
import { Clock } from "../parts/clock.js";
import { button } from "../parts/controls.js";
import { GameBoard, howToCapture } from "../parts/game_board.js";
import { LinePreview } from "../parts/lines.js";
import { MoveEntry } from "../parts/move_entry.js";
import { MoveList } from "../parts/move_list.js";
import { failure } from "../parts/problem.js";
import { undoButtons } from "../parts/undo_buttons.js";
import { endingBanner, limitIn, moveInWords } from "../parts/values.js";
import { showInExplorer } from "./explore_link.js";

/** A reply with no delay would hide the move before it. In milliseconds. */
const thinkingTime = 500;

/**
 * @param {Match} match
 * @param {Color} color
 */
export function nameOf({ players, names }, color) {
  const player = players[color];
  if (player !== "person") return `moulin (${t.levels[player].toLowerCase()})`;
  return names[color] || t.colors[color];
}

/** The study's match, on the board. One table serves one pair of players. */
export class Table {
  #context;
  #history;
  #match;
  /** @type {Game | undefined} Unset while the server is asked. */
  #game;

  #turn;
  #hinting;
  #board;
  #line;
  #entry;
  /** @type {Partial<Record<Color, Clock>>} */
  #clocks = {};
  #list = new MoveList(t.noMovesYet);
  #message = html("div", { class: "message", role: "status" });
  #hint = button(t.hint, () => this.#giveHint());
  #resign = button(t.resign, () => this.#awaitsPerson() && this.#giveUp("resignation"));

  /**
   * @param {Context} context
   * @param {Match} match
   * @param {AbortSignal} closed
   */
  constructor(context, match, closed) {
    this.#context = context;
    this.#history = context.study.match;
    this.#match = match;
    this.#turn = new Latest(closed, (error) => this.#say(failure(error)));
    this.#hinting = new Latest(closed, (error) => this.#say(failure(error)));
    this.#board = new GameBoard(
      context,
      {
        mayMove: (game) => this.#awaitsPerson(game),
        play: (moves, pending) => this.#play(moves, pending),
        retract: () => this.#history.commit({ ...this.#match, pending: null }),
      },
      closed,
    );
    this.#line = new LinePreview(context, this.#board, closed);
    this.#entry = new MoveEntry(context, this.#board, {
      played: () => (this.#awaitsPerson() ? this.#match : undefined),
      play: (moves, pending) => this.#play(moves, pending),
      bothSides: match.players.white === match.players.black,
    });
    this.#seatPlayers(closed);
    this.element = this.#layOut(closed);
  }

  /** Shows the match as it stands, and sets going whoever is to move. */
  draw() {
    const match = (this.#match = this.#history.present ?? this.#match);
    this.#game = undefined;
    this.#hinting.cancel();
    this.#line.clear();
    this.#entry.clearComplaint();
    for (const clock of Object.values(this.#clocks)) clock.reset();
    this.#message.ariaBusy = this.#list.element.ariaBusy = "true";
    this.#hint.ariaDisabled = this.#resign.ariaDisabled = "true";
    this.#turn.run(async (signal) => {
      const game = await this.#board.show(match, signal);
      signal.throwIfAborted();
      this.#game = game;
      this.#describe(game);
      this.#startClock(game);
      const level = match.players[game.to_move];
      if (game.ending || level === "person") return;
      const [move] = await Promise.all([this.#reply(level, signal), pause(thinkingTime, signal)]);
      // No step of its own: undo takes it back together with the person's move.
      this.#history.amend({ ...match, moves: [...match.moves, move], pending: null }, false);
    });
  }

  /** @param {AbortSignal} closed */
  #seatPlayers(closed) {
    const { players, seconds } = this.#match;
    const { stage } = this.#board;
    stage.face(players.white !== "person" && players.black === "person" ? "black" : "white");
    for (const color of colors) {
      stage.seats[color].name.textContent = nameOf(this.#match, color);
      if (seconds === null) continue;
      this.#clocks[color] = new Clock(seconds, closed);
      stage.seats[color].element.append(this.#clocks[color].element);
    }
  }

  /** @param {AbortSignal} closed */
  #layOut(closed) {
    const { position } = this.#match;
    const again = () => this.#context.study.nextStart.amend({ position, pending: null });
    const actions = [
      button(t.newGame, again, { class: "button primary" }),
      button(t.analyse, () => this.#analyse()),
      button(t.saveRecord, () => this.#save()),
    ];
    const undo = undoButtons(this.#history, closed);
    return html(
      "div",
      { class: "split" },
      this.#board.stage.element,
      html(
        "section",
        { class: "card panel table" },
        [this.#message, this.#line.element],
        html("div", { class: "buttons" }, this.#hint, undo, this.#resign, this.#entry.element),
        [this.#board.notes.element, this.#list.element],
        html("div", { class: "buttons" }, actions),
      ),
    );
  }

  #awaitsPerson(game = this.#game) {
    return game?.ending === null && this.#match.players[game.to_move] === "person";
  }

  /**
   * @param {string[]} moves
   * @param {string | null} pending
   */
  #play(moves, pending) {
    this.#history.commit({ ...this.#match, moves: [...this.#match.moves, ...moves], pending });
  }

  /** @param {Forfeit} forfeit */
  #giveUp(forfeit) {
    this.#history.commit({ ...this.#match, forfeit });
  }

  /**
   * A level chooses whole turns, so a game that starts at a mill gets its best capture.
   *
   * @param {Level} level
   * @param {AbortSignal} signal
   */
  async #reply(level, signal) {
    if (this.#match.pending) return this.#board.best((await this.#rate(signal)).moves).move;
    const question = { ...questionOf(this.#match), level, seed: randomSeed() };
    return (await this.#context.ask("move", question, signal)).move;
  }

  /** @param {AbortSignal} signal */
  #rate(signal) {
    return this.#context.ask("position", { ...questionOf(this.#match), traps: true }, signal);
  }

  /** @param {Game} game */
  #startClock(game) {
    const { study } = this.#context;
    const { begun, moves, seconds } = this.#match;
    const clock = this.#clocks[game.to_move];
    if (game.ending?.cause === "time") clock?.reset(0);
    if (!clock || !this.#awaitsPerson()) return;
    // A turn that undo or redo brings back has the time that it had, unless that had run out.
    const time = (study.clocks[`${begun} ${moves.length} ${moves.slice(-2)}`] ??= { left: 0 });
    time.left ||= 1000 * (seconds ?? 0);
    clock.run(time, () => this.#giveUp("time"));
  }

  /** @param {Game} game */
  #describe(game) {
    const { pending } = this.#match;
    const last = game.moves.at(-1);
    this.#list.show(treeOf({ ...game, pending }), game.numbering);
    this.#list.element.ariaBusy = "false";
    this.#hint.ariaDisabled = this.#resign.ariaDisabled = `${!this.#awaitsPerson()}`;
    const limit = limitIn(this.#context.database, game.state);
    if (game.ending) return this.#say(endingBanner(game.ending, limit));
    const { mill } = this.#board;
    this.#say(
      html("strong", {}, mill ? t.mustCapture(game.to_move, mill.owed) : t.toMove(game.to_move)),
      html("span", {}, mill ? howToCapture(mill) : last ? t.lastMove(last) : t.howToMove),
    );
  }

  /** @param {...HTMLElement} content */
  #say(...content) {
    fill(this.#message, content);
    this.#message.ariaBusy = "false";
  }

  #giveHint() {
    if (!this.#awaitsPerson()) return;
    this.#hinting.run(async (signal) => {
      const rating = await this.#rate(signal);
      const best = this.#board.best(rating.moves);
      this.#board.endPreview();
      this.#board.suggest(best.move);
      this.#say(
        html("strong", {}, t.hintIs(best.move)),
        html("span", {}, moveInWords(this.#context.database, best, rating)),
      );
      if (best.value !== "draw") this.#line.show(this.#match, best.move);
    });
  }

  /**
   * The match as a recorded game.
   *
   * @param {AbortSignal} signal
   */
  async #asTree(signal) {
    const { seconds, begun, pending, forfeit } = this.#match;
    const game = await this.#context.ask("game", { ...questionOf(this.#match), forfeit }, signal);
    const date = new Date(begun);
    const day = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
    const tags = {
      Date: day.map((number) => `${number}`.padStart(2, "0")).join("."),
      White: nameOf(this.#match, "white"),
      Black: nameOf(this.#match, "black"),
      ...(seconds !== null && { TimeControl: `1/${seconds}` }),
    };
    const tree = treeOf({ ...game, pending });
    return { ...tree, end: tree.current, tags, result: game.ending?.result ?? "*", forfeit };
  }

  #analyse() {
    this.#context.errand(async (signal) => {
      const tree = await this.#asTree(signal);
      this.#context.go("explore");
      showInExplorer(this.#context, tree);
    });
  }

  #save() {
    this.#context.errand(async (signal) => {
      const game = recordOf(await this.#asTree(signal));
      download("moulin.pgn", (await this.#context.ask("record", { game }, signal)).record);
    });
  }
}
