/** @import {Move} from "../notation.js" */
/** @import {Database, Game, RatedMove} from "../types.js" */
/** @import {Picture} from "./board_view.js" */
import { t } from "../language.js";
import { other, splitMove, splitPosition } from "../notation.js";
import { BoardView } from "./board_view.js";
import { Stage } from "./stage.js";

/**
 * A board on which a game is played. It narrows the server's list of legal moves, step by step
 * (the stone, its point, the victim), until one is left.
 */
export class GameBoard {
  #database;
  #onMove;
  #onStep;
  #view;
  /** @type {Game | undefined} */
  #game;
  /** @type {Move[]} */
  #legal = [];
  /** @type {RatedMove[]} */
  #ratings = [];
  /** @type {Partial<Move>} The steps taken so far. */
  #begun = {};

  /**
   * @param {Database} database
   * @param {(move: string) => void} onMove
   * @param {() => void} [onStep] Called when a move is begun or given up.
   */
  constructor(database, onMove, onStep = () => {}) {
    this.#database = database;
    this.#onMove = onMove;
    this.#onStep = onStep;
    this.#view = new BoardView(database.board, {
      press: (point) => this.#press(point),
      drop: (from, to) => this.#drop(from, to),
      cancel: () => this.#step({}),
    });
    this.stage = new Stage(database, this.#view.element);
  }

  /**
   * @param {Game} game
   * @param {boolean} [playable]
   */
  show(game, playable = true) {
    this.#game = game;
    this.#legal = playable ? game.legal_moves.map(splitMove) : [];
    this.#ratings = [];
    this.#begun = {};
    this.stage.element.dataset.ply = `${game.moves.length}`;
    this.stage.element.ariaBusy = "false";
    this.suggest(undefined);
    this.#draw();
  }

  /** Takes no move until the next `show`. */
  freeze() {
    this.#legal = [];
    this.stage.element.ariaBusy = "true";
  }

  /** @param {RatedMove[]} ratings Best first. */
  mark(ratings) {
    this.#ratings = ratings;
    this.#draw();
  }

  /** @param {string | undefined} move */
  suggest(move) {
    this.#view.suggest(move === undefined ? undefined : splitMove(move));
  }

  /** @param {string} move A mill that still lacks its victim. */
  begin(move) {
    this.#step(splitMove(move));
  }

  /** The move that waits for its victim, if there is one. */
  get pending() {
    const { from, to } = this.#begun;
    return to && (from ? `${from}-${to}` : to);
  }

  /**
   * Whether the move agrees with the steps taken.
   *
   * @param {Move} move
   */
  allows(move, { from, to } = this.#begun) {
    return to ? move.from === from && move.to === to : !from || move.from === from;
  }

  #open(begun = this.#begun) {
    return this.#legal.filter((move) => this.allows(move, begun));
  }

  /** @param {string} point */
  #press(point) {
    const { from, to } = this.#begun;
    if (to) {
      if (point === to || point === from) this.#step({});
      else if (this.#open().some(({ victim }) => victim === point)) {
        this.#step({ from, to, victim: point });
      }
      return;
    }
    const arrivals = this.#open().filter((move) => move.to === point);
    const origins = new Set(arrivals.map((move) => move.from));
    if (origins.has(undefined)) this.#step({ to: point });
    else if (origins.size === 1) this.#step({ from: arrivals[0].from, to: point });
    else if (point !== from && this.#legal.some((move) => move.from === point)) {
      this.#step({ from: point });
    } else this.#step({});
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  #drop(from, to) {
    if (this.#begun.to) this.#press(from);
    else if (to && this.#open({ from, to }).length > 0) this.#step({ from, to });
  }

  /** @param {Partial<Move>} begun */
  #step(begun) {
    if (this.#legal.length === 0) return;
    this.#begun = begun;
    const whole = begun.to && this.#open().find(({ victim }) => victim === begun.victim);
    if (whole) {
      this.freeze();
      this.#ratings = [];
    }
    this.#draw();
    if (whole) this.#onMove(whole.text);
    else this.#onStep();
  }

  #draw() {
    const game = this.#game;
    if (!game) return;
    const position = splitPosition(this.#database.board, game.position);
    const { from, to, victim } = this.#begun;
    if (to) {
      if (from) position.stones.delete(from);
      else position.inHand[game.to_move] -= 1;
      position.stones.set(to, game.to_move);
      if (victim) position.stones.delete(victim);
    }
    const open = this.#open();
    const victims = to ? open.flatMap((move) => move.victim ?? []) : [];
    const movable = to ? [] : this.#legal.flatMap((move) => move.from ?? []);
    const arrivals = to ? [] : open.filter((move) => move.from === from).map((move) => move.to);
    const last = game.moves.at(-1);
    this.#view.show({
      stones: position.stones,
      lastMove: to ? { text: "", from, to, victim } : last ? splitMove(last) : undefined,
      mills: game.mills.filter((mill) => mill.every((point) => position.stones.has(point))),
      selected: to ? undefined : from,
      targets: from ? [...new Set(arrivals)] : [],
      victims,
      marks: this.#marks(),
      draggable: [...movable, ...victims],
      pressable: [...movable, ...victims, ...arrivals],
    });
    const task = victims.length > 0 ? t.captureNow(other(game.to_move)) : t.turn;
    this.stage.show(position, game.ending ? null : task);
  }

  /** For each next step, the value of the best move that takes it. */
  #marks() {
    const { from, to } = this.#begun;
    const rated = this.#ratings
      .map((evaluation) => ({ move: splitMove(evaluation.move), evaluation }))
      .filter(({ move }) => this.allows(move));
    const flying = rated.some(({ move }) => move.from && !this.#joined(move.from, move.to));
    const marks = rated.flatMap(({ move, evaluation }) => {
      if (to) return [{ point: move.victim ?? to, evaluation }];
      if (from || !move.from) return [{ point: move.to, evaluation }];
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
    return this.#database.board.lines.some(
      (line) =>
        line.includes(a) && line.includes(b) && Math.abs(line.indexOf(a) - line.indexOf(b)) === 1,
    );
  }
}
