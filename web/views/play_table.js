/** @import {Context} from "../context.js" */
/** @import {Match} from "../model/match.js" */
/** @import {Seating} from "../parts/stage.js" */
/** @import {Color, Game} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { treeOf } from "../model/game_tree.js";
import { pause } from "../net/pause.js";
import { randomSeed } from "../net/requests.js";
import { questionOf } from "../notation.js";
import { clock, countDown } from "../parts/clock.js";
import { button, mainButton } from "../parts/controls.js";
import { GameBoard, howToCapture } from "../parts/game_board.js";
import { linePreview } from "../parts/lines.js";
import { MoveEntry } from "../parts/move_entry.js";
import { moveList } from "../parts/move_list.js";
import { saveRecord } from "../parts/open_games.js";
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
  #board;
  #entry;

  /**
   * @param {Context} context
   * @param {Match} match
   */
  constructor(context, { players }) {
    this.#context = context;
    this.#history = context.study.match;
    const player = {
      mayMove: () => this.#awaitsPerson,
      played: () => (this.#awaitsPerson ? this.#match : undefined),
      /** @type {(moves: string[], pending: string | null) => void} */
      play: (moves, pending) => this.#change({ moves: [...this.#match.moves, ...moves], pending }),
      retract: () => this.#change({ pending: null }),
      bothSides: players.white === players.black,
    };
    this.#board = new GameBoard(context, player);
    this.#entry = new MoveEntry(context, this.#board, player);
  }

  get #match() {
    return /** @type {Match} */ (this.#history.present);
  }

  get #awaitsPerson() {
    const { game } = this.#board;
    return game?.ending === null && this.#match.players[game.to_move] === "person";
  }

  /** @param {Partial<Match>} change */
  #change(change) {
    this.#history.commit({ ...this.#match, ...change });
  }

  /**
   * Shows the match as it stands, and sets going whoever is to move.
   *
   * @param {string} key
   */
  draw(key) {
    const [context, board, match] = [this.#context, this.#board, this.#match];
    const { players, position, pending } = match;
    const game = board.load(match);
    const awaits = this.#awaitsPerson;
    const thinks = game?.ending === null && !awaits;
    const reply = context.task("reply", [match], thinks && ((signal) => this.#reply(game, signal)));

    const wish = context.keep("hint", [match], () => ({ hint: false }));
    const asked = awaits && wish.hint && questionOf(match);
    const rated = context.answer("position", asked && { ...asked, traps: true });
    // Where the database lacks the position, the best level searches.
    const lacks = rated.error?.refusal.fault === "not_solved";
    const searched = context.answer("move", lacks && asked);
    const { error } = lacks ? searched : rated;
    const best = rated.value && board.best(rated.value.moves);
    const suggested = (best ?? searched.value)?.move;
    const hint = suggested && [
      h("strong", t.hintIs(suggested)),
      rated.value && best && h("span", moveInWords(context.database, best, rated.value)),
      searched.value && h("span", t.searched(searched.value.exact)),
    ];
    const giveHint = () => {
      wish.hint = true;
      board.endPreview();
    };

    const message =
      failure(board.error ?? reply.error ?? error) ?? hint ?? (game && this.#status(game));
    const tree = context.keep("tree", [game, pending], () => game && treeOf({ ...game, pending }));
    const panel = h(
      "section.card.panel.stack.table",
      h("div.message", { role: "status", stale: !message }, message),
      best && best.value !== "draw" && linePreview(context, board, match, best.move),
      h(
        "div.buttons",
        button(t.hint, awaits && giveHint),
        undoButtons(context, this.#history),
        button(t.resign, awaits && (() => this.#change({ forfeit: "resignation" }))),
        this.#entry.draw(),
      ),
      [board.notes(), moveList(tree, t.noMovesYet)],
      h(
        "div.buttons",
        mainButton(t.newGame, () => context.study.nextStart.amend({ position, pending: null })),
        button(t.analyse, () => this.#analyse()),
        button(t.saveRecord, () => this.#save()),
      ),
    );
    /** @type {Seating} */
    const seating = {
      near: players.white !== "person" && players.black === "person" ? "black" : "white",
      nameOf: (color) => nameOf(match, color),
      clockOf: (color) => this.#clock(color),
    };
    return h("div.split", { key }, board.draw({ suggested, seating }), panel);
  }

  /** @param {Game} game */
  #status({ ending, state, moves, to_move: side }) {
    if (ending) return endingBanner(ending, limitIn(this.#context.database, state));
    const { mill } = this.#board;
    const last = moves.at(-1);
    return [
      h("strong", mill ? t.mustCapture(side, mill.owed) : t.toMove(side)),
      h("span", mill ? howToCapture(mill) : last ? t.lastMove(last) : t.howToMove),
    ];
  }

  /** @param {Color} color */
  #clock(color) {
    const { begun, moves, seconds } = this.#match;
    if (seconds === null) return null;
    const { game } = this.#board;
    const limit = 1000 * seconds;
    if (game?.to_move !== color) return clock(limit);
    if (!this.#awaitsPerson) return clock(limit, game.ending?.cause === "time" ? 0 : limit);
    const turn = `${begun} ${moves.length} ${moves.slice(-2)}`;
    const { left } = this.#context.keep("clock", [turn], (ended) => {
      // A turn that undo or redo brings back has the time that it had, unless that had run out.
      const time = (this.#context.study.clocks[turn] ??= { left: 0 });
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
  async #reply(game, signal) {
    const [context, match] = [this.#context, this.#match];
    const question = {
      ...questionOf(match),
      level: match.players[game.to_move],
      seed: randomSeed(),
    };
    const choosing = context.ask("move", question, signal);
    const [{ move }] = await Promise.all([choosing, pause(thinkingTime, signal)]);
    // No step of its own: undo takes it back together with the person's move.
    this.#history.amend({ ...match, moves: [...match.moves, move], pending: null }, false);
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
      await saveRecord(this.#context, await this.#asTree(signal), signal);
    });
  }
}
