/** @import {Match, Terms} from "../model/match.js" */
/** @import {Player} from "../parts/game_board.js" */
/** @import {Seating} from "../parts/stage.js" */
/** @import {Color, Forfeit, Game} from "../types.js" */
import { wrongField } from "../address.js";
import { h, redraw } from "../dom.js";
import { t } from "../language.js";
import { treeOf } from "../model/game_tree.js";
import { longestName, nameOf, playerOf, secondsOf } from "../model/match.js";
import { pause } from "../net/pause.js";
import { randomSeed } from "../net/requests.js";
import { linkTo, questionOf } from "../notation.js";
import { clock, countDown } from "../parts/clock.js";
import { button, primary, undoButtons } from "../parts/controls.js";
import { GameBoard } from "../parts/game_board.js";
import { message, say, sayMill } from "../parts/message.js";
import { moveEntry } from "../parts/move_entry.js";
import { moveList } from "../parts/move_list.js";
import { saveRecord } from "../parts/open_games.js";
import { failure } from "../parts/problem.js";
import { endingBanner, moveInWords } from "../parts/values.js";
import { View } from "../view.js";
import { setupForm, takeUp } from "./play_setup.js";

/** A reply with no delay would hide the move before it. In milliseconds. */
const thinkingTime = 500;
/** How many plies of a game from a link undo can take back. */
const undoablePlies = 200;

/** A game against a person or the database, or the form that starts one. */
export class PlayView extends View {
  #history = this.study.match;
  /** @type {Player} */
  #player = {
    mayMove: (game) =>
      game?.ending === null && this.study.matchOnShow?.players[game.to_move] === "person",
    play: (moves, pending) => this.#change({ moves: [...this.#match.moves, ...moves], pending }),
  };

  start() {
    const { study, fields, notices } = this;
    const terms = readTerms(fields);
    notices.refuseLink(wrongField({ white: playerOf, black: playerOf, seconds: secondsOf }));
    if (terms) study.nextStart.amend(null);
    else if (fields.position) {
      delete this.drafts.first; // The position says who begins.
      study.nextStart.amend({ position: fields.position, pending: fields.moves ?? null });
    }
    const rememberForm = () => {
      const start = study.nextStart.present;
      if (!study.matchOnShow) this.remember({ position: start?.position, moves: start?.pending });
    };
    study.nextStart.watch(() => {
      if (study.matchOnShow) this.remember(matchFields(study.matchOnShow));
      rememberForm();
      redraw();
    }, this.closed);
    this.follow(study.match, {
      linked: terms && !this.revisited,
      fieldsFor: matchFields,
      open: (signal) => this.#openLink(/** @type {Terms} */ (terms), signal),
      onChange: rememberForm,
    });
  }

  /**
   * @param {Terms} terms
   * @param {AbortSignal} signal
   */
  async #openLink(terms, signal) {
    const { fields, database } = this;
    const question = { position: fields.position, moves: fields.moves, forfeit: fields.forfeit };
    const game = await this.ask("game", { ...question, partial: true }, signal);
    const { moves, pending, numbering, refused } = game;
    const forfeited = !refused && fields.forfeit && game.ending?.cause === fields.forfeit;
    const forfeit = forfeited ? /** @type {Forfeit} */ (fields.forfeit) : null;
    const position = game.start === database.start ? null : game.start;
    const match = { ...terms, position, moves, pending, forfeit };
    const held = this.#history.present;
    if (held && leadsTo(match, held)) return { refused };

    // Undo finds the match as it stood before each thing that a person did in it.
    /** @type {Match[]} */
    const past = [...moves.keys(), ...(pending || forfeit ? [moves.length] : [])]
      .slice(-undoablePlies)
      .filter((ply) => terms.players[numbering[ply].side] === "person")
      .map((ply) => ({ ...match, moves: moves.slice(0, ply), pending: null, forfeit: null }));
    if (pending && forfeit) past.push({ ...match, forfeit: null });
    return { show: () => takeUp(this, { past, present: match, future: [] }), refused };
  }

  get #match() {
    return /** @type {Match} */ (this.#history.present);
  }

  /** @param {Partial<Match>} change */
  #change(change) {
    this.#history.commit({ ...this.#match, ...change });
  }

  draw() {
    if (this.opening) return null;
    const { matchOnShow: match, nextStart } = this.study;
    const key = JSON.stringify(match ? [match.begun, match.players] : nextStart.present);
    const board = this.keep("board", [key], () => new GameBoard(this, this.#player));
    const content = match ? this.#table(board) : setupForm(this, board);
    return h("div.split", { key, class: !match && "form-first" }, content);
  }

  /** @param {GameBoard} board Shows the match as it stands. Whoever is to move is set going. */
  #table(board) {
    const match = this.#match;
    const { players, position, pending } = match;
    const game = board.load(match);
    const thinks = game?.ending === null && !board.waiting;
    const reply = this.task("reply", [match], thinks && ((signal) => this.#reply(game, signal)));

    const wish = this.keep("hint", [match], () => ({ hint: false }));
    const asked = wish.hint && board.waiting && questionOf(match);
    const rated = this.answer("position", asked && { ...asked, traps: true });
    // Where the database lacks the position, the best level searches.
    const lacks = rated.error?.refusal.fault === "not_solved";
    const searched = this.answer("move", lacks && asked);
    const best = rated.value && board.best(rated.value.moves);
    const suggested = (best ?? searched.value)?.move;
    const why = rated.value && best && moveInWords(this.database, best, rated.value);
    const hint = suggested && say(t.hintIs(suggested), why ?? t.searched(!!searched.value?.exact));
    const giveHint = () => {
      wish.hint = true;
      board.endPreview();
    };

    const error = failure(board.error ?? reply.error ?? (lacks ? searched : rated).error);
    const tree = this.keep("tree", [game, pending], () => game && treeOf({ ...game, pending }));
    const panel = h(
      "section.card.panel.stack.table",
      message(error ?? hint ?? this.#status(board)),
      best && best.value !== "draw" && board.linePreview(match, best.move),
      h(
        "div.buttons",
        button(t.hint, board.waiting && giveHint),
        undoButtons(this, this.#history),
        button(t.resign, board.waiting && (() => this.#change({ forfeit: "resignation" }))),
        moveEntry(this, board, players.white === players.black),
      ),
      [board.notes(), moveList(tree, t.noMovesYet)],
      h(
        "div.buttons",
        button(t.newGame, () => this.study.nextStart.amend({ position, pending: null }), primary),
        button(t.analyse, () => this.#analyse()),
        button(t.saveRecord, () => saveRecord(this, (signal) => this.#asTree(signal))),
      ),
    );
    /** @type {Seating} */
    const seating = {
      near: players.white !== "person" && players.black === "person" ? "black" : "white",
      nameOf: (color) => nameOf(match, color),
      clockOf: (color) => this.#clock(board, color),
    };
    return [board.draw({ suggested, seating }), panel];
  }

  /** @param {GameBoard} board */
  #status({ game, mill }) {
    if (!game || game.ending) return game && endingBanner(this.database, game);
    const last = game.moves.at(-1);
    if (mill) return sayMill(game.to_move, mill);
    return say(t.toMove(game.to_move), last ? t.lastMove(last) : t.howToMove);
  }

  /**
   * @param {GameBoard} board
   * @param {Color} color
   */
  #clock({ game, waiting }, color) {
    const { begun, moves, seconds } = this.#match;
    if (seconds === null) return null;
    const limit = 1000 * seconds;
    if (game?.to_move !== color) return clock(limit);
    if (!waiting) return clock(limit, game.ending?.cause === "time" ? 0 : limit);
    const turn = `${begun} ${moves.length} ${moves.slice(-2)}`;
    const { left } = this.keep("clock", [turn], (ended) => {
      // A turn that undo or redo brings back has the time that it had, unless that had run out.
      const time = (this.study.clocks[turn] ??= { left: 0 });
      time.left ||= limit;
      countDown(time, () => this.#change({ forfeit: "time" }), ended);
      return time;
    });
    return clock(limit, left, true);
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  async #reply({ to_move: side }, signal) {
    const match = this.#match;
    const question = { ...questionOf(match), level: match.players[side], seed: randomSeed() };
    const choosing = this.ask("move", question, signal);
    const [{ move }] = await Promise.all([choosing, pause(thinkingTime, signal)]);
    // No step of its own: undo takes it back together with the person's move.
    this.#history.amend({ ...match, moves: [...match.moves, move], pending: null }, false);
  }

  /** @param {AbortSignal} signal Gives the match as a recorded game. */
  async #asTree(signal) {
    const { seconds, begun, pending, forfeit } = this.#match;
    const game = await this.ask("game", { ...questionOf(this.#match), forfeit }, signal);
    const date = new Date(begun);
    const day = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
    const tags = {
      Date: day.map((number) => `${number}`.padStart(2, "0")).join("."),
      White: nameOf(this.#match, "white"),
      Black: nameOf(this.#match, "black"),
      ...(seconds !== null && { TimeControl: `1/${seconds}` }),
    };
    const tree = treeOf({ ...game, pending });
    return tree.with({ end: tree.current, tags, result: game.ending?.result ?? "*", forfeit });
  }

  #analyse() {
    this.errand(async (signal) => {
      const tree = await this.#asTree(signal);
      this.go({ view: "explore" });
      if (this.study.explorer.show(tree)) this.notices.offerUndo(t.added, this.study.explorer);
    });
  }
}

/** @param {Match} match */
function matchFields(match) {
  const { players, names, seconds, forfeit } = match;
  const terms = { ...players, white_name: names.white, black_name: names.black, seconds };
  return { ...terms, ...linkTo(match), forfeit };
}

/** @param {View["fields"]} fields */
function readTerms(fields) {
  const [white, black] = [playerOf(fields.white), playerOf(fields.black)];
  if (!white || !black) return undefined;
  const shortened = (name = "") => name.slice(0, longestName);
  const names = { white: shortened(fields.white_name), black: shortened(fields.black_name) };
  const seconds = secondsOf(fields.seconds);
  return { players: { white, black }, names, seconds, begun: Date.now() };
}

/**
 * Whether a link shows a game that has begun, and that has since become this match.
 *
 * @param {Match} linked
 * @param {Match} match
 */
function leadsTo(linked, match) {
  /** @param {Match} each */
  const terms = (each) => JSON.stringify([each.players, each.names, each.seconds, each.position]);
  return (
    terms(linked) === terms(match) &&
    linked.moves.length > 0 &&
    linkTo(match).moves.startsWith(linkTo(linked).moves) &&
    [null, match.forfeit].includes(linked.forfeit)
  );
}
