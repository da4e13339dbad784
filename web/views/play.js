/** @import {Context} from "../main.js" */
/** @import {Color, Forfeit, Game} from "../types.js" */
/** @import {Match} from "./play_setup.js" */
import { ask, Latest, pause, randomSeed } from "../api.js";
import { download, fill, html } from "../dom.js";
import { t } from "../language.js";
import { colors, other, splitPosition } from "../notation.js";
import { Clock } from "../parts/clock.js";
import { button, problem } from "../parts/controls.js";
import { GameBoard } from "../parts/game_board.js";
import { moveEntry } from "../parts/move_entry.js";
import { MoveList } from "../parts/move_list.js";
import { endingBanner, reasonsInWords, valuePill } from "../parts/values.js";
import { lineThrough, treeOf } from "../parts/variations.js";
import { matchFields, readMatch, setupForm } from "./play_setup.js";

/** A reply with no delay would hide the move before it. In milliseconds. */
const thinkingTime = 400;

/** A game against a person or the database, or the form that starts one. */
export class PlayView {
  /** @param {Context} context */
  constructor(context) {
    const match = readMatch(context.fields);
    this.element = match ? new Table(context, match).element : setupForm(context);
  }
}

class Table {
  #context;
  #match;
  /** @type {Game | undefined} Unset while the server is asked. */
  #game;
  /** @type {Forfeit | null} */
  #forfeit = null;

  #turn;
  #errand;
  #board;
  /** @type {Partial<Record<Color, Clock>>} */
  #clocks = {};
  #list = new MoveList(t.noMovesYet);
  #message = html("div", { class: "message", role: "status" });
  #hint = button(t.hint, () => this.#giveHint());
  #undo = button(t.undo, () => this.#takeBack());
  #resign = button(t.resign, () => this.#giveUp("resignation"));

  /**
   * @param {Context} context
   * @param {Match} match
   */
  constructor(context, match) {
    const { database, fields, memory, closed } = context;
    this.#context = context;
    this.#match = match;
    this.#turn = new Latest(closed, (error) => fill(this.#message, problem(error)));
    this.#errand = new Latest(closed, (error) => fill(this.#message, problem(error)));
    this.#board = new GameBoard(database, (move) => this.#play(move));
    this.#seatPlayers();
    this.element = this.#layOut();
    this.#forfeit = /** @type {Forfeit | null} */ (fields.get("forfeit"));
    this.#advance([fields.get("moves") ?? ""], memory?.deadline);
  }

  #seatPlayers() {
    const { players, seconds } = this.#match;
    const { stage } = this.#board;
    stage.face(players.white !== "person" && players.black === "person" ? "black" : "white");
    for (const color of colors) {
      stage.seats[color].name.textContent = this.#nameOf(color);
      if (seconds === null) continue;
      this.#clocks[color] = new Clock(seconds, this.#context.closed);
      stage.seats[color].element.append(this.#clocks[color].element);
    }
  }

  #layOut() {
    const context = this.#context;
    const entry = moveEntry(
      context,
      this.#board,
      () => (this.#awaitsPerson() ? this.#game : undefined),
      (move) => this.#play(move),
    );
    const again = () => context.go("play", { position: context.fields.get("position") });
    const actions = [
      button(t.newGame, again, { class: "button primary" }),
      button(t.analyse, () => this.#analyse()),
      button(t.saveRecord, () => this.#save()),
    ];
    return html(
      "div",
      { class: "split" },
      this.#board.stage.element,
      html(
        "section",
        { class: "card panel" },
        this.#message,
        html("div", { class: "buttons" }, this.#hint, this.#undo, this.#resign, entry),
        this.#list.element,
        html("div", { class: "buttons" }, actions),
      ),
    );
  }

  /** @param {Color} color */
  #nameOf(color) {
    const player = this.#match.players[color];
    if (player !== "person") return `moulin (${t.levels[player].toLowerCase()})`;
    return this.#match.names[color] || t.colors[color];
  }

  #awaitsPerson() {
    const game = this.#game;
    return game?.ending === null && this.#match.players[game.to_move] === "person";
  }

  #question(moves = this.#game?.moves ?? []) {
    return { position: this.#match.position, moves: moves.join(" ") };
  }

  /** @param {string} move */
  #play(move) {
    if (this.#game) this.#advance([...this.#game.moves, move]);
  }

  /** @param {Forfeit} cause */
  #giveUp(cause) {
    if (!this.#game) return;
    this.#forfeit = cause;
    this.#advance(this.#game.moves);
  }

  /** How many plies go back to a person's last move; 0 if there was none. */
  #pliesToUndo() {
    const game = this.#game;
    if (!game) return 0;
    const plies = this.#match.players[other(game.to_move)] === "person" ? 1 : 2;
    return plies <= game.moves.length ? plies : 0;
  }

  /** After a forfeit, it is the forfeit that is taken back. */
  #takeBack() {
    const game = this.#game;
    if (!game) return;
    const kept = game.moves.length - (this.#forfeit ? 0 : this.#pliesToUndo());
    this.#forfeit = null;
    this.#advance(game.moves.slice(0, kept));
  }

  /**
   * Shows the game after these moves, and sets going whoever is to move.
   *
   * @param {string[]} moves
   * @param {number} [deadline] Of a clock that was running before the page was built anew.
   */
  #advance(moves, deadline = undefined) {
    const { name } = this.#context.database;
    this.#game = undefined;
    this.#board.freeze();
    this.#errand.cancel();
    for (const clock of Object.values(this.#clocks)) clock.reset();
    this.#turn.run(async (signal) => {
      const question = { ...this.#question(moves), forfeit: this.#forfeit };
      const game = await ask("game", name, question, signal);
      this.#game = game;
      this.#draw(game);
      this.#startClock(game, deadline);
      const level = this.#match.players[game.to_move];
      if (game.ending || level === "person") return;
      const [{ move }] = await Promise.all([
        ask("move", name, { ...this.#question(), level, seed: randomSeed() }, signal),
        pause(thinkingTime, signal),
      ]);
      this.#play(move);
    });
  }

  /**
   * @param {Game} game
   * @param {number | undefined} deadline
   */
  #startClock(game, deadline) {
    const clock = this.#clocks[game.to_move];
    if (game.ending?.cause === "time") clock?.reset(0);
    if (clock && this.#awaitsPerson()) {
      deadline ??= Date.now() + 1000 * (this.#match.seconds ?? 0);
      clock.run(deadline, () => this.#giveUp("time"));
    }
    const fields = { moves: game.moves.join(" "), forfeit: this.#forfeit };
    this.#context.remember({ ...matchFields(this.#match), ...fields }, { deadline });
  }

  /** @param {Game} game */
  #draw(game) {
    const playable = this.#awaitsPerson();
    this.#board.show(game, playable);
    const root = treeOf(game.moves.map((move) => ({ move })));
    const first = splitPosition(this.#context.database.board, game.start).toMove;
    this.#list.show(root, lineThrough(root).at(-1) ?? root, first);
    const last = game.moves.at(-1);
    fill(
      this.#message,
      game.ending
        ? endingBanner(game.ending)
        : [
            html("strong", {}, t.toMove(game.to_move)),
            html("span", {}, last ? t.lastMove(last) : t.howToMove),
          ],
    );
    this.#hint.disabled = this.#resign.disabled = !playable;
    this.#undo.disabled = !this.#forfeit && this.#pliesToUndo() === 0;
  }

  #giveHint() {
    if (!this.#awaitsPerson()) return;
    this.#errand.run(async (signal) => {
      const question = { ...this.#question(), traps: true };
      const { moves } = await ask("position", this.#context.database.name, question, signal);
      const pending = this.#board.pending;
      const best = moves.find(({ move }) => move.startsWith(`${pending}x`)) ?? moves[0];
      this.#board.suggest(best.move);
      fill(
        this.#message,
        html("strong", {}, t.hintIs(best.move), " ", valuePill(best)),
        html("span", {}, reasonsInWords(best)),
      );
    });
  }

  #tags() {
    const { seconds } = this.#match;
    const now = new Date();
    const day = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
    return {
      Date: day.map((number) => `${number}`.padStart(2, "0")).join("."),
      White: this.#nameOf("white"),
      Black: this.#nameOf("black"),
      ...(seconds !== null && { TimeControl: `1/${seconds}` }),
    };
  }

  #analyse() {
    if (!this.#game) return;
    const { start, moves, ending } = this.#game;
    const record = {
      start,
      moves: moves.map((move) => ({ move })),
      tags: this.#tags(),
      result: ending?.result ?? "*",
    };
    this.#context.go("explore", {}, { record });
  }

  #save() {
    if (!this.#game) return;
    const question = { ...this.#question(), tags: this.#tags(), forfeit: this.#forfeit };
    // Not an errand: the next move must not cancel it.
    const { database, closed } = this.#context;
    new Latest(closed, (error) => fill(this.#message, problem(error))).run(async (signal) => {
      download("moulin.pgn", (await ask("record", database.name, question, signal)).record);
    });
  }
}
