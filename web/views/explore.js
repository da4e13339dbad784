/** @import {Context} from "../context.js" */
/** @import {Collection} from "../model/collection.js" */
/** @import {Tree} from "../model/game_tree.js" */
import { h } from "../dom.js";
import { inField, isModified, isTyping } from "../gestures.js";
import { t } from "../language.js";
import { isBare } from "../model/collection.js";
import * as trees from "../model/game_tree.js";
import { withMarks } from "../model/records.js";
import { movesText } from "../notation.js";
import { analysis } from "../parts/analysis_panel.js";
import { button, iconButton } from "../parts/controls.js";
import { GameBoard } from "../parts/game_board.js";
import { GamePanel } from "../parts/game_panel.js";
import { help } from "../parts/help.js";
import { Importer } from "../parts/importer.js";
import { MoveEntry } from "../parts/move_entry.js";
import { saveRecord } from "../parts/open_games.js";
import { PositionField } from "../parts/position_field.js";
import { revealStage } from "../parts/stage.js";
import { SummaryPanel } from "../parts/summary_panel.js";
import { undoButtons } from "../parts/undo_buttons.js";
import { resultInWords } from "../parts/values.js";
import { explorerFields, openExplorerLink } from "./explore_link.js";

/** The keys that step through a game, by the names of their buttons. */
const stepKeys = /** @type {const} */ ([
  ["first", "Home"],
  ["back", "ArrowLeft"],
  ["forward", "ArrowRight"],
  ["last", "End"],
]);

/** The analysis board. */
export class ExploreView {
  #context;
  #history;
  #board;
  #game;
  #summary;
  #entry;
  #importer;
  /** @type {{tree: Tree, at: number} | undefined} The chosen mistake, as long as that tree holds. */
  #mistake;
  #position = new PositionField(
    (text) => this.#importer.take(text),
    () => this.#dropText(),
  );
  /** @type {(moves: string[], pending?: string | null) => void} */
  #play = (moves, pending = null) => this.#change(trees.play(this.#tree, moves, pending));

  /** @param {Context} context */
  constructor(context) {
    const { database, study, fields, closed } = context;
    this.#context = context;
    this.#history = study.explorer;
    const player = {
      mayMove: () => true,
      played: () => trees.playedTo(this.#tree),
      play: this.#play,
      retract: () => this.#cut(),
      bothSides: true,
    };
    this.#board = new GameBoard(context, player);
    this.#entry = new MoveEntry(context, this.#board, player);
    this.#importer = new Importer(context, {
      open: (collection) => this.#replace(collection),
      propose: (text) => this.#entry.propose(text),
    });
    this.#game = new GamePanel(context, {
      goTo: (at) => this.#goTo(at),
      showMistake: (at) => this.#showMistake(this.#history.present.chosen, at),
      playFrom: (current, moves) =>
        this.#change(trees.play({ ...this.#tree, current }, moves, null)),
      choose: (chosen) => this.#history.amend({ ...this.#history.present, chosen }),
      cut: () => this.#cut(),
      summarize: () => this.#summary.open(this.#history.present),
    });
    this.#summary = new SummaryPanel(context, (game, ply) =>
      this.#showMistake(game, trees.mainLine(this.#history.present.games[game])[ply]),
    );
    document.addEventListener("click", revealAfterMove, { signal: closed });
    context.follow(this.#history, {
      linked: fields.has("position") || fields.has("moves"),
      fieldsFor: ({ games, chosen }) => explorerFields(database, games[chosen]),
      open: (signal) => openExplorerLink(context, signal),
      onChange: () => {
        this.#summary.keepFor(this.#history.present);
        this.#dropText();
      },
    });
  }

  get #tree() {
    const { games, chosen } = this.#history.present;
    return games[chosen];
  }

  draw() {
    const [context, board, tree] = [this.#context, this.#board, this.#tree];
    const played = trees.playedTo(tree);
    const game = board.load(context.opening ? undefined : played);
    const { verdict, panel, best, marks } = analysis(context, board, played, this.#play);
    const mistake = this.#mistake?.tree === tree && this.#mistake.at;
    const forfeit = game && tree.current === tree.end && tree.forfeit && resultInWords(tree);
    const note = h("div.position-note", mistake ? this.#game.noteOn(tree, mistake) : forfeit);
    this.#takeSpace(best);
    return h(
      "div.explore",
      board.draw({ ratings: marks, suggested: mistake ? tree.plies[mistake].move : undefined }),
      h(
        "div.beside",
        h("section.card.judgement", verdict, note),
        h("div.card.steps", this.#steps(), this.#entry.draw(), undoButtons(context, this.#history)),
        panel,
      ),
      this.#game.draw(this.#history.present),
      h(
        "section.card.share.stack",
        this.#position.draw(game && (board.mill ?? game).position),
        h(
          "div.buttons",
          button(t.editPosition, () => this.#carryTo("editor")),
          button(t.playFromHere, () => this.#carryTo("play")),
          button(t.saveRecord, () => this.#save()),
          button(t.startPosition, () => this.#restart()),
        ),
        [this.#importer.draw(), help()],
      ),
      this.#summary.draw(),
    );
  }

  /** The buttons that step through the game. Their keys and Delete work wherever the focus is. */
  #steps() {
    const tree = this.#tree;
    const { current } = tree;
    const places = {
      first: 0,
      back: Math.max(tree.plies[current].parent, 0),
      forward: trees.continuation(tree, current) ?? current,
      last: trees.currentLine(tree).at(-1) ?? current,
    };
    this.#context.onKey("steps", (event) => {
      if (isModified(event) || event.defaultPrevented || inField(event)) return;
      const [step] = stepKeys.find(([, key]) => key === event.key) ?? [];
      if (step) this.#goTo(places[step]);
      else if (event.key === "Delete") this.#cut();
      else return;
      event.preventDefault();
    });
    return stepKeys.map(([step]) =>
      iconButton(step, t[step], places[step] !== current && (() => this.#goTo(places[step]))),
    );
  }

  /**
   * Takes the key before the control that has the focus can. A button acts as it comes up.
   *
   * @param {string | undefined} best The move that it plays.
   */
  #takeSpace(best) {
    /** @param {KeyboardEvent} event */
    const listener = (event) => {
      if (event.key !== " " || isModified(event) || isTyping(event)) return;
      event.preventDefault();
      event.stopPropagation();
      if (best && event.type === "keydown") this.#play([best]);
    };
    this.#context.onKey("space down", listener, { capture: true });
    this.#context.onKey("space up", listener, { type: "keyup", capture: true });
  }

  #dropText() {
    this.#position.reset();
    this.#importer.clear();
  }

  /**
   * @param {Tree} tree
   * @returns {Collection}
   */
  #with(tree, chosen = this.#history.present.chosen) {
    const { present } = this.#history;
    return { ...present, games: present.games.with(chosen, tree), chosen };
  }

  /** @param {Tree} tree */
  #change(tree) {
    this.#history.commit(this.#with(tree));
  }

  /** @param {number} at */
  #goTo(at) {
    if (at !== this.#tree.current) this.#history.amend(this.#with({ ...this.#tree, current: at }));
  }

  /**
   * Goes to the position before it, where the better moves can be seen.
   *
   * @param {number} chosen
   * @param {number} at
   */
  #showMistake(chosen, at) {
    const game = this.#history.present.games[chosen];
    const tree = { ...game, current: game.plies[at].parent };
    this.#mistake = { tree, at };
    this.#history.amend(this.#with(tree, chosen));
    scrollTo(0, 0);
  }

  #cut() {
    const before = this.#tree;
    if (before.current === 0) return;
    this.#change(trees.cut(before));
    const lost = before.plies.length - this.#tree.plies.length;
    if (lost > 1) this.#context.notices.offerUndo(t.deleted(lost), this.#history);
  }

  /** @param {Collection} collection */
  #replace(collection) {
    const { games } = this.#history.present;
    this.#importer.clear(true);
    this.#history.commit(collection);
    if (!games.every(isBare))
      this.#context.notices.offerUndo(t.replaced(games.length), this.#history);
    scrollTo(0, 0);
  }

  #restart() {
    const { start } = this.#context.database;
    const game = trees.treeOf({ start, first: "white", moves: [], pending: null });
    this.#replace({ games: [game], chosen: 0, faults: [] });
  }

  /** @param {"editor" | "play"} view */
  #carryTo(view) {
    const shown = this.#tree;
    const typed = this.#position.send();
    this.#context.errand(async (signal) => {
      await this.#importer.idle;
      if (typed && this.#tree === shown) return; // The text was refused.
      const played = trees.playedTo(this.#tree);
      const question = { position: played.position, moves: movesText(played) };
      const { position, pending } = await this.#context.ask("game", question, signal);
      this.#context.go(view, { position, moves: pending });
    });
  }

  #save() {
    const tree = this.#tree;
    this.#context.errand(async (signal) => {
      await this.#game.reviewed;
      const marked = withMarks(tree, (ply) => this.#game.blame(ply));
      await saveRecord(this.#context, marked, signal);
    });
  }
}

/** @param {MouseEvent} event */
function revealAfterMove({ target }) {
  const move = target instanceof Element && target.closest(".ply, .move-table tbody tr, .graph");
  if (move && !move.matches(".explained")) revealStage();
}
