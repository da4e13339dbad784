/** @import {Context} from "../context.js" */
/** @import {ApiError} from "../net/requests.js" */
/** @import {Played} from "../notation.js" */
/** @import {Begun, Capture, Forfeit, Game, Move, RatedMove} from "../types.js" */
/** @import {Picture} from "./board_view.js" */
/** @import {Seating} from "./stage.js" */
import { doubleClickTime, inField } from "../gestures.js";
import { Job } from "../jobs.js";
import { t } from "../language.js";
import { movesText, other, questionOf } from "../notation.js";
import { BoardView } from "./board_view.js";
import { failure } from "./problem.js";
import { ruleNotes } from "./rule_notes.js";
import { revealStage, stage } from "./stage.js";

/**
 * @typedef {object} Player What a view does with the board.
 * @property {(game: Game) => boolean} mayMove
 * @property {(moves: string[], pending: string | null) => void} play A turn, or its beginning.
 * @property {() => void} retract Takes back the mill that waits.
 */

/** @param {Begun} mill */
export function howToCapture({ owed, victims }) {
  if (victims.length > 0) return t.howToCaptureMore;
  return owed > 1 ? t.howToCaptureSeveral : t.howToCapture;
}

/**
 * A board on which a game is played. It narrows the server's list of legal moves, step by step
 * (the stone, its point, each victim), until one is left.
 */
export class GameBoard {
  /** @type {Game | undefined} Unset until the server has described what is to be shown. */
  game;
  /** @type {ApiError | undefined} Why it has not. */
  error;
  /** @type {Begun | undefined} The move that waits for a victim. */
  mill;
  /** @type {string | undefined} The name of a legal move on which the pointer or the focus rests. */
  pointedAt;

  #context;
  #player;
  #view;
  /** @type {Game | undefined} The last that the server described. */
  #loaded;
  /** @type {Move[]} */
  #legal = [];
  /** @type {string | null} */
  #selected = null;
  /** @type {Move | undefined} Drawn ahead of the server's position: a mill, or a whole turn. */
  #begun;
  /** @type {Game | undefined} Where a line leads. It is drawn in place of the game. */
  #previewed;
  #previewing;
  /** Whether the player's last step was the banned move. */
  #triedBan = false;
  #lastPress = { point: "", time: 0 };

  /**
   * @param {Context} context
   * @param {Player} player
   */
  constructor(context, player) {
    this.#context = context;
    this.#player = player;
    this.#previewing = new Job(context.closed, (error) => context.notices.complain(failure(error)));
    this.#view = new BoardView(context.database.board, {
      press: (point) => this.#isDoubleClick(point) || this.#press(point),
      drop: (from, to) => this.#drop(from, to),
      cancel: () => (this.#previewed ? this.endPreview() : this.#select(null)),
    });
  }

  /**
   * The first step of each drawing. Until the server has described the game, the board keeps the
   * last one, dimmed, and takes no move.
   *
   * @param {(Played & {forfeit?: Forfeit | null}) | undefined} played
   */
  load(played) {
    const context = this.#context;
    const question = played && { ...questionOf(played), forfeit: played.forfeit, ahead: true };
    const turns = context.answer("game", question);
    const known = turns.value?.mill_steps?.find(({ move }) => move === played?.pending);
    // The reply has the first step of each mill, but not the steps between its victims.
    const unknown = turns.value && played?.pending && !known;
    const begun = unknown && { position: played.position, moves: movesText(played) };
    const step = context.answer("game", begun, "mill");
    const game = (this.game = unknown && !step.value ? undefined : turns.value);
    this.error = turns.error ?? step.error;
    if (game) {
      this.#loaded = game;
      this.#begun = this.mill = known ?? step.value?.begun ?? undefined;
    }
    this.#legal = game && this.#player.mayMove(game) ? game.legal : [];
    context.keep("steps", [game, this.mill], () => {
      this.pointedAt = undefined;
      this.#select(null);
      this.endPreview();
    });
    // A click leaves no focus on the board, so the key is taken wherever it is pressed.
    context.onKey("escape", (event) => this.#onEscape(event));
    return game;
  }

  /** @param {Omit<Played, "pending">} played Is only looked at, until the board is pressed. */
  preview(played) {
    this.#previewing.run(async (signal) => {
      this.#previewed = await this.#context.ask("game", questionOf(played), signal);
      revealStage();
    });
  }

  endPreview() {
    this.#previewing.cancel();
    this.#previewed = undefined;
  }

  /** The banned move, if it agrees with the steps taken. */
  get banned() {
    const ban = this.#begun ? undefined : this.#loaded?.banned;
    return ban && [null, ban.from].includes(this.#selected) ? ban : undefined;
  }

  /**
   * Those of the moves that agree with the steps taken.
   *
   * @param {RatedMove[]} ratings
   */
  stillOpen(ratings, from = this.#selected) {
    const open = new Set(this.#open(this.#loaded?.legal, from).map(({ move }) => move));
    return ratings.filter(({ move }) => open.has(move));
  }

  /**
   * The best move. A waiting mill binds the player, but a stone that is only picked does not.
   *
   * @param {RatedMove[]} ratings Best first.
   */
  best(ratings) {
    return this.stillOpen(ratings, null)[0];
  }

  #open(moves = this.#legal, from = this.#selected) {
    const mill = this.mill;
    if (!mill) return moves.filter((move) => !from || move.from === from);
    const turns = new Set(mill.next.flatMap((capture) => capture.turns));
    return moves.filter(({ move }) => turns.has(move));
  }

  /**
   * The second click would take the move back, or play the opponent's next one.
   *
   * @param {string} point
   */
  #isDoubleClick(point) {
    const previous = this.#lastPress;
    this.#lastPress = { point, time: performance.now() };
    const last = this.#begun ?? this.#loaded?.last_move;
    const justUsed = last && [last.to, ...last.victims].includes(point);
    const soon = this.#lastPress.time - previous.time < doubleClickTime;
    return justUsed && soon && previous.point === point;
  }

  /** @param {string} point */
  #press(point) {
    if (this.#previewed) return this.endPreview();
    if (this.#legal.length === 0) return;
    if (this.mill) return this.#pressInMill(this.mill, point);
    const arrivals = this.#open().filter(({ to }) => to === point);
    const placement = arrivals.find(({ from }) => from === null);
    if (placement) this.#begin(placement);
    // Ahead of any other stone that can go there, since the player may have meant this one.
    else if (point === this.banned?.to) this.#select(this.#selected, { triedBan: true });
    else if (new Set(arrivals.map(({ from }) => from)).size === 1) this.#begin(arrivals[0]);
    else this.#select(this.#movable().includes(point) && point !== this.#selected ? point : null);
  }

  /**
   * @param {Begun} mill
   * @param {string} point
   */
  #pressInMill(mill, point) {
    const capture = mill.next.find(({ victim }) => victim === point);
    if (capture) this.#take(mill, capture);
    else if (point === mill.to || point === mill.from) this.#player.retract();
    else if (point === mill.victims.at(-1)) this.#player.play([], mill.back);
  }

  /**
   * Takes back the last victim, or else the mill.
   *
   * @param {KeyboardEvent} event
   */
  #onEscape(event) {
    if (event.key !== "Escape" || event.repeat) return;
    if (inField(event) || document.querySelector(":popover-open")) return;
    if (this.#previewed) return this.endPreview();
    if (!this.mill || this.#legal.length === 0) return;
    if (this.mill.back) this.#player.play([], this.mill.back);
    else this.#player.retract();
  }

  /** The stones that can be picked. So can one whose only move is banned, to learn why. */
  #movable() {
    const ban = this.#legal.length > 0 && this.#loaded?.banned;
    return [...this.#legal, ...(ban ? [ban] : [])].flatMap((move) => move.from ?? []);
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  #drop(from, to) {
    const move = this.#legal.find((each) => each.from === from && each.to === to);
    const ban = this.#loaded?.banned;
    if (this.#begun) this.#press(from);
    else if (move) this.#begin(move);
    else if (ban?.from === from && ban.to === to) this.#select(from, { triedBan: true });
  }

  /** @param {string | null} point */
  #select(point, { triedBan = false } = {}) {
    [this.#selected, this.#triedBan] = [point, triedBan];
  }

  /** @param {Move} move */
  #begin(move) {
    if (move.victims.length === 0) this.#finish(move);
    else this.#player.play([], move.step);
  }

  /**
   * @param {Begun} mill
   * @param {Capture} capture
   */
  #take(mill, { move, turns }) {
    const turn = mill.owed === 1 && this.#legal.find((each) => each.move === turns[0]);
    if (turn) this.#finish(turn);
    else this.#player.play([], move);
  }

  /** @param {Move} move */
  #finish(move) {
    this.#begun = move;
    this.#player.play([move.move], null);
  }

  /**
   * @param {object} [look]
   * @param {RatedMove[]} [look.ratings] Best first.
   * @param {string} [look.suggested] The name of a legal move.
   * @param {boolean} [look.busy] By default, whether the game has yet to come.
   * @param {Seating} [look.seating]
   */
  draw({ ratings = [], suggested, busy = !this.game, seating } = {}) {
    const game = this.#loaded;
    const ahead = this.#previewed;
    /** @type {Picture} */
    let picture = { stones: {} };
    let task = "";
    if (ahead) {
      picture = { stones: ahead.state.stones, lastMove: ahead.last_move, mills: ahead.mills };
      task = t.lookingAhead;
    } else if (game) {
      const name = this.pointedAt ?? suggested;
      const suggestion = this.game?.legal.find(({ move }) => move === name);
      picture = { ...this.#picture(game), marks: this.#marks(ratings), suggestion };
      const mill = this.#legal.length > 0 && this.mill;
      if (!game.ending) task = mill ? t.captureNow(other(game.to_move), mill.owed) : t.turn;
    }
    const { state } = ahead ?? this.mill ?? game ?? {};
    const look = { class: ahead && "preview", "data-ply": game?.moves.length };
    const board = this.#view.draw(picture);
    return stage(this.#context.database, board, { state, task, busy, ...seating }, look);
  }

  /** For the view to place. They come and go, so they belong below the buttons. */
  notes() {
    const game = this.#loaded;
    const bans = !game || game.ending || this.#begun ? [] : game.state.bans;
    const tried = this.#triedBan ? this.banned : undefined;
    return ruleNotes(this.#context.database, game?.state, bans, tried);
  }

  /** @param {Game} game */
  #picture(game) {
    const begun = this.#begun;
    const { state, mills } = this.mill ?? game;
    const stones = begun?.stones ?? state.stones;
    const selected = begun ? null : this.#selected;
    const open = this.#open();
    const mill = this.#legal.length > 0 ? this.mill : undefined;
    const victims = mill?.next.map(({ victim }) => victim) ?? [];
    const movable = begun ? [] : this.#movable();
    const ban = this.banned;
    const arrivals = begun ? [] : open.filter(({ from }) => from === selected).map(({ to }) => to);
    return {
      stones,
      lastMove: begun ?? game.last_move,
      mills: mills.filter((line) => line.every((point) => point in stones)),
      selected,
      targets: selected ? [...new Set(arrivals)] : [],
      victims,
      bans: ban ? [ban] : [],
      draggable: [...movable, ...victims],
      pressable: [...movable, ...victims, ...arrivals, ...(mill?.victims.slice(-1) ?? [])],
    };
  }

  /**
   * For each next step, the value of the best move that takes it.
   *
   * @param {RatedMove[]} ratings
   */
  #marks(ratings) {
    const open = new Map(this.#open().map((move) => [move.move, move]));
    const rated = ratings.flatMap((evaluation) => {
      const move = open.get(evaluation.move);
      return move ? [{ move, evaluation }] : [];
    });
    const flying = rated.some(({ move }) => move.from && !this.#joined(move.from, move.to));
    const marks = rated.flatMap(({ move, evaluation }) => {
      if (this.mill) {
        const ways = this.mill.next.filter(({ turns }) => turns.includes(move.move));
        return ways.map(({ victim }) => ({ point: victim, evaluation }));
      }
      if (this.#selected || !move.from) return [{ point: move.to, evaluation }];
      if (!flying) return [{ from: move.from, point: move.to, evaluation }];
      // Lines for every flight would hide the board, so both ends carry the value.
      return [move.from, move.to].map((point) => ({ point, evaluation }));
    });
    /** @type {Map<string, NonNullable<Picture["marks"]>[number]>} */
    const best = new Map();
    for (const mark of marks.reverse())
      best.set(`${"from" in mark && mark.from} ${mark.point}`, mark);
    return [...best.values()];
  }

  /**
   * @param {string} a
   * @param {string} b
   */
  #joined(a, b) {
    return this.#context.database.board.lines.some(
      (line) =>
        line.includes(a) && line.includes(b) && Math.abs(line.indexOf(a) - line.indexOf(b)) === 1,
    );
  }
}
