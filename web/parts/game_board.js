/** @import {ApiError} from "../net/requests.js" */
/** @import {Played} from "../notation.js" */
/** @import {Begun, Forfeit, Game, Move, RatedMove} from "../types.js" */
/** @import {View} from "../view.js" */
/** @import {Seating} from "./stage.js" */
import { h } from "../dom.js";
import { doubleClickTime, inField } from "../gestures.js";
import { Job } from "../jobs.js";
import { t } from "../language.js";
import { linkTo, questionOf } from "../notation.js";
import { BoardView } from "./board_view.js";
import { button } from "./controls.js";
import { cutNote, lineButtons } from "./lines.js";
import { failure } from "./problem.js";
import { ruleNotes } from "./rules.js";
import { revealStage, stage } from "./stage.js";

/**
 * @typedef {object} Player What a view does with the board.
 * @property {(game: Game | undefined) => unknown} mayMove
 * @property {(moves: string[], pending: string | null) => void} play Whole turns, or the beginning
 *   of one. With neither, it takes back the mill that waits.
 */

/**
 * A board on which a game is played. It narrows the server's list of legal moves, step by step
 * (the stone, its point, each victim), until one is left.
 */
export class GameBoard {
  /** @type {Game | undefined} Unset until the server has described what is to be shown. */
  game;
  /** @type {ApiError | undefined} Why it has not. */
  error;
  /** @type {Played | undefined} What is to be shown, while it waits for a person's move. */
  waiting;
  /** @type {Begun | undefined} The move that waits for a victim. */
  mill;
  /** @type {string | undefined} The name of a legal move on which the pointer or the focus rests. */
  pointedAt;

  #view;
  #drawing;
  /** @type {Game | undefined} The last that the server described. */
  #loaded;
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
   * @param {View} view
   * @param {Player} player
   */
  constructor(view, player) {
    this.#view = view;
    this.player = player;
    this.#previewing = new Job(view.closed, view.notices.fail);
    this.#drawing = new BoardView(view.database.board, {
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
    const view = this.#view;
    const question = played && { ...questionOf(played), forfeit: played.forfeit, ahead: true };
    const turns = view.answer("game", question);
    const known = turns.value?.mill_steps?.find(({ move }) => move === played?.pending);
    // The reply has the first step of each mill, but not the steps between its victims.
    const unknown = turns.value && played?.pending && !known;
    const step = view.answer("game", unknown && linkTo(played), "mill");
    const game = (this.game = unknown && !step.value ? undefined : turns.value);
    this.error = turns.error ?? step.error;
    if (game) {
      this.#loaded = game;
      this.#begun = this.mill = known ?? step.value?.begun ?? undefined;
    }
    this.waiting = this.player.mayMove(game) ? played : undefined;
    view.keep("steps", [game, this.mill], () => {
      this.pointedAt = undefined;
      this.#select(null);
      this.endPreview();
    });
    // A click leaves no focus on the board, so the key is taken wherever it is pressed.
    view.onKey("escape", (event) => {
      if (event.key !== "Escape" || event.repeat) return;
      if (inField(event) || document.querySelector(":popover-open")) return;
      if (this.#previewed) this.endPreview();
      else if (this.#ownMill) this.player.play([], this.#ownMill.back);
    });
    return game;
  }

  /**
   * The best play after a move, for a game that it must not change. A ply of it is only looked at,
   * until the board is pressed.
   *
   * @param {Played} played
   * @param {string} move
   */
  linePreview(played, move) {
    const view = this.#view;
    const { value, error } = view.answer("line", { ...questionOf(played, move), to_gain: true });
    const look = (/** @type {string[]} */ moves) =>
      this.#previewing.run(async (signal) => {
        this.#previewed = await view.ask("game", questionOf(played, moves.join(" ")), signal);
        revealStage();
      });
    const back = button(t.endPreview, () => this.endPreview(), { class: "ply back" });
    const content = value && [lineButtons(value, look), cutNote(value), back];
    return h("div.refutation", content ?? failure(error));
  }

  endPreview() {
    this.#previewing.cancel();
    this.#previewed = undefined;
  }

  /** The moves that the person may play now. */
  get #legal() {
    return (this.waiting && this.game?.legal) ?? [];
  }

  /** The mill whose victim the person may choose now. */
  get #ownMill() {
    return this.#legal.length > 0 ? this.mill : undefined;
  }

  /** The stones that can be picked. So can one whose only move is banned, to learn why. */
  get #movable() {
    if (this.#begun || this.#legal.length === 0) return [];
    return [...this.#legal, this.game?.banned].flatMap((move) => move?.from ?? []);
  }

  /** The banned move, if it agrees with the steps taken. */
  get banned() {
    const ban = this.#begun ? undefined : this.#loaded?.banned;
    return ban && [null, ban.from].includes(this.#selected) ? ban : undefined;
  }

  /** Those of the moves that agree with the steps taken. */
  #open(moves = this.#legal, from = this.#selected) {
    const turns = this.mill?.next.flatMap((capture) => capture.turns);
    return moves.filter((move) => turns?.includes(move.move) ?? (!from || move.from === from));
  }

  /** @param {RatedMove[]} ratings Returns those that agree with the steps taken. */
  stillOpen(ratings, from = this.#selected) {
    const open = new Set(this.#open(this.#loaded?.legal, from).map(({ move }) => move));
    return ratings.filter(({ move }) => open.has(move));
  }

  /** @param {RatedMove[]} ratings Best first. A waiting mill binds, but a picked stone does not. */
  best(ratings) {
    return this.stillOpen(ratings, null).at(0);
  }

  /** @param {string} point A second click would take the move back, or play the opponent's. */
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
    if (placement) this.#play(placement);
    // Ahead of any other stone that can go there, since the player may have meant this one.
    else if (point === this.banned?.to) this.#select(this.#selected, { triedBan: true });
    else if (new Set(arrivals.map(({ from }) => from)).size === 1) this.#play(arrivals[0]);
    else this.#select(this.#movable.includes(point) && point !== this.#selected ? point : null);
  }

  /**
   * @param {Begun} mill
   * @param {string} point
   */
  #pressInMill(mill, point) {
    const capture = mill.next.find(({ victim }) => victim === point);
    const turn = mill.owed === 1 && this.#legal.find(({ move }) => move === capture?.turns[0]);
    if (turn) this.#play(turn, true);
    else if (capture) this.player.play([], capture.move);
    else if (point === mill.to || point === mill.from) this.player.play([], null);
    else if (point === mill.victims.at(-1)) this.player.play([], mill.back);
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  #drop(from, to) {
    const move = this.#legal.find((each) => each.from === from && each.to === to);
    const ban = this.#loaded?.banned;
    if (this.#begun) this.#press(from);
    else if (move) this.#play(move);
    else if (ban?.from === from && ban.to === to) this.#select(from, { triedBan: true });
  }

  /** @param {string | null} point */
  #select(point, { triedBan = false } = {}) {
    [this.#selected, this.#triedBan] = [point, triedBan];
  }

  /** @param {Move} move Is played, or if its victims have yet to be chosen, its first step. */
  #play(move, whole = move.victims.length === 0) {
    if (!whole) return this.player.play([], move.step);
    this.#begun = move;
    this.player.play([move.move], null);
  }

  /**
   * @param {object} [look]
   * @param {RatedMove[]} [look.ratings] Best first.
   * @param {string} [look.suggested] The name of a legal move.
   * @param {boolean} [look.busy] By default, whether the game has yet to come.
   * @param {Seating} [look.seating]
   */
  draw({ ratings = [], suggested, busy = !this.game, seating } = {}) {
    const [game, ahead] = [this.#loaded, this.#previewed];
    const suggestion = this.game?.legal.find(({ move }) => move === (this.pointedAt ?? suggested));
    const picture = ahead
      ? { stones: ahead.state.stones, lastMove: ahead.last_move, mills: ahead.mills }
      : game && { ...this.#picture(game), marks: this.#marks(ratings), suggestion };
    const { state } = ahead ?? this.mill ?? game ?? {};
    const task = ahead ? t.lookingAhead : game?.ending && "";
    const strips = { state, task, owed: this.#ownMill?.owed, busy, ...seating };
    const look = { class: ahead && "preview", "data-ply": game?.moves.length };
    return stage(this.#view.database, this.#drawing.draw(picture), strips, look);
  }

  /** For the view to place. They come and go, so they belong below the buttons. */
  notes() {
    const game = this.#loaded;
    const bans = !game || game.ending || this.#begun ? [] : game.state.bans;
    const tried = this.#triedBan ? this.banned : undefined;
    return ruleNotes(this.#view.database, game?.state, bans, tried);
  }

  /** @param {Game} game */
  #picture(game) {
    const [begun, mill, ban] = [this.#begun, this.#ownMill, this.banned];
    const { state, mills } = this.mill ?? game;
    const stones = begun?.stones ?? state.stones;
    const selected = begun ? null : this.#selected;
    const victims = mill?.next.map(({ victim }) => victim) ?? [];
    const ways = begun ? [] : this.#legal.filter(({ from }) => from === selected);
    const arrivals = [...new Set(ways.map(({ to }) => to))];
    const draggable = [...this.#movable, ...victims];
    return {
      stones,
      lastMove: begun ?? game.last_move,
      mills: mills.filter((line) => line.every((point) => point in stones)),
      selected,
      targets: selected ? arrivals : [],
      victims,
      bans: ban ? [ban] : [],
      draggable,
      pressable: [...draggable, ...arrivals, ...(mill?.victims.slice(-1) ?? [])],
    };
  }

  /** @param {RatedMove[]} ratings Each next step gets the value of the best move that takes it. */
  #marks(ratings) {
    const open = new Map(this.#open().map((move) => [move.move, move]));
    const slides = this.#view.database.board.lines.flatMap((line) =>
      line.slice(1).flatMap((point, at) => [`${line[at]}-${point}`, `${point}-${line[at]}`]),
    );
    const flying = this.#legal.some(({ from, to }) => from && !slides.includes(`${from}-${to}`));
    /** @param {Move} move */
    const stepsOf = ({ move, from, to }) => {
      const captures = this.mill?.next.filter(({ turns }) => turns.includes(move));
      if (captures) return captures.map(({ victim }) => victim);
      if (this.#selected || !from) return [to];
      // Lines for every flight would hide the board, so both ends carry the value.
      return flying ? [from, to] : [`${from}-${to}`];
    };
    const marks = ratings.flatMap((rated) => {
      const move = open.get(rated.move);
      return move ? stepsOf(move).map((step) => [step, rated]) : [];
    });
    return Object.fromEntries(marks.reverse());
  }
}
