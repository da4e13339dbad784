/** @import {Context} from "../context.js" */
/** @import {Collection} from "../model/collection.js" */
/** @import {Tree} from "../model/game_tree.js" */
import { download, fill, html, inField, isTyping } from "../dom.js";
import { t } from "../language.js";
import { isBare } from "../model/collection.js";
import * as trees from "../model/game_tree.js";
import { recordOf, withMarks } from "../model/records.js";
import { Latest } from "../net/requests.js";
import { movesText, questionOf } from "../notation.js";
import { AnalysisPanel } from "../parts/analysis_panel.js";
import { button, field, iconButton } from "../parts/controls.js";
import { GameBoard } from "../parts/game_board.js";
import { GamePanel } from "../parts/game_panel.js";
import { help } from "../parts/help.js";
import { Importer } from "../parts/importer.js";
import { MoveEntry } from "../parts/move_entry.js";
import { PositionField } from "../parts/position_field.js";
import { failure } from "../parts/problem.js";
import { SummaryPanel } from "../parts/summary_panel.js";
import { undoButtons } from "../parts/undo_buttons.js";
import { mistakeInWords, resultInWords } from "../parts/values.js";
import { explorerFields, openExplorerLink } from "./explore_link.js";

/** The analysis board. */
export class ExploreView {
  #context;
  #history;
  #loading;
  #noting;
  #board;
  #analysis;
  #game;
  #summary;
  #entry;
  #importer;
  /** @type {{tree: Tree, at: number} | undefined} The chosen mistake, as long as that tree holds. */
  #mistake;

  #note = html("div", { class: "position-note" });
  #position = new PositionField(
    (text) => this.#importer.take(text),
    () => this.#draw(),
  );
  #steps = {
    first: iconButton("first", t.first, () => this.#goTo(0)),
    back: iconButton("back", t.back, () => this.#goTo(this.#tree.plies[this.#tree.current].parent)),
    forward: iconButton("forward", t.forward, () => this.#goTo(this.#next)),
    last: iconButton("last", t.last, () => this.#goTo(trees.currentLine(this.#tree).at(-1))),
  };

  /** @param {Context} context */
  constructor(context) {
    const { database, study, fields, closed } = context;
    this.#context = context;
    this.#history = study.explorer;
    this.#loading = new Latest(closed, (error) => this.#analysis.showOnly(failure(error)));
    this.#noting = new Latest(closed, (error) => this.#note.append(failure(error)));
    /** @type {(moves: string[], pending?: string | null) => void} */
    const play = (moves, pending = null) => this.#change(trees.play(this.#tree, moves, pending));
    this.#board = new GameBoard(context, {
      mayMove: () => true,
      play,
      retract: () => this.#cut(),
      select: () => this.#analysis.draw(),
    });
    this.#analysis = new AnalysisPanel(context, this.#board, play);
    this.#entry = new MoveEntry(context, this.#board, {
      played: () => trees.playedTo(this.#tree),
      play,
      bothSides: true,
    });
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
      summarize: () => this.#summary.show(this.#history.present),
    });
    this.#summary = new SummaryPanel(context, (game, ply) =>
      this.#showMistake(game, trees.mainLine(this.#history.present.games[game])[ply]),
    );
    this.element = this.#layOut();
    this.element.addEventListener("click", ({ target }) => {
      const move =
        target instanceof Element && target.closest(".ply, .move-table tbody tr, .graph");
      if (move && !move.matches(".explained")) this.#board.stage.reveal();
    });

    const listening = { signal: closed, capture: true };
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal: closed });
    for (const type of /** @type {const} */ (["keydown", "keyup"])) {
      document.addEventListener(type, (event) => this.#onSpace(event, play), listening);
    }
    context.follow(this.#history, {
      linked: fields.has("position") || fields.has("moves"),
      fieldsFor: ({ games, chosen }) => explorerFields(database, games[chosen]),
      open: (signal) => openExplorerLink(context, signal),
      draw: () => this.#draw(),
    });
  }

  get #tree() {
    const { games, chosen } = this.#history.present;
    return games[chosen];
  }

  get #next() {
    return trees.continuation(this.#tree, this.#tree.current);
  }

  #layOut() {
    const { closed } = this.#context;
    const steps = [...Object.values(this.#steps), this.#entry.element];
    return html(
      "div",
      { class: "explore" },
      this.#board.stage.element,
      html(
        "div",
        { class: "beside" },
        html("section", { class: "card judgement" }, this.#analysis.verdict, this.#note),
        html("div", { class: "card steps" }, steps, undoButtons(this.#history, closed)),
        this.#analysis.element,
      ),
      this.#game.element,
      html(
        "section",
        { class: "card share stack" },
        field(t.position, this.#position.element),
        html(
          "div",
          { class: "buttons" },
          button(t.editPosition, () => this.#carryTo("editor")),
          button(t.playFromHere, () => this.#carryTo("play")),
          button(t.saveRecord, () => this.#save()),
          button(t.startPosition, () => this.#restart()),
        ),
        [this.#importer.element, help()],
      ),
      this.#summary.element,
    );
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

  /** @param {number | undefined} at */
  #goTo(at) {
    if (at === undefined || at < 0 || at === this.#tree.current) return;
    this.#history.amend(this.#with({ ...this.#tree, current: at }));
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

  #draw() {
    const tree = this.#tree;
    const played = trees.playedTo(tree);
    const { first, back, forward, last } = this.#steps;
    for (const step of [first, back]) step.ariaDisabled = `${tree.current === 0}`;
    for (const step of [forward, last]) step.ariaDisabled = `${this.#next === undefined}`;
    const mistake = this.#mistake?.tree === tree ? this.#mistake.at : undefined;
    fill(this.#note, tree.current === tree.end && tree.forfeit && resultInWords(tree));
    this.#game.show(this.#history.present);
    this.#noting.cancel();
    if (mistake) this.#noteMistake(tree, mistake);
    this.#summary.keepFor(this.#history.present);
    this.#importer.clear();
    this.#analysis.wait();
    this.#position.show();
    this.#loading.run(async (signal) => {
      const deepest = trees.deepest(tree);
      if (!this.#game.numbered && deepest !== tree.current) {
        this.#board.freeze();
        const longest = questionOf(trees.playedTo(tree, deepest));
        this.#game.number((await this.#context.ask("game", longest, signal)).numbering);
      }
      const game = await this.#board.show(played, signal);
      signal.throwIfAborted();
      this.#game.number(game.numbering);
      if (mistake) this.#board.suggest(tree.plies[mistake].move);
      this.#analysis.show(played, game);
      this.#position.show(this.#board.mill?.position ?? game.position);
    });
  }

  /**
   * @param {Tree} tree
   * @param {number} at
   */
  #noteMistake(tree, at) {
    this.#noting.run(async (signal) => {
      await this.#game.reviewed;
      const review = this.#game.reviewOf(tree.plies[at]);
      if (signal.aborted || !review) return;
      const line = html("div", { class: "refutation" });
      fill(this.#note, mistakeInWords(review), line);
      fill(line, await this.#game.refute(tree, at, signal));
    });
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
      const game = recordOf(withMarks(tree, (ply) => this.#game.blame(ply)));
      download("moulin.pgn", (await this.#context.ask("record", { game }, signal)).record);
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (isModified(event) || event.defaultPrevented || inField(event)) return;
    const { first, back, forward, last } = this.#steps;
    /** @type {Record<string, HTMLElement>} */
    const buttons = { Home: first, ArrowLeft: back, ArrowRight: forward, End: last };
    if (event.key in buttons) buttons[event.key].click();
    else if (event.key === "Delete") this.#cut();
    else return;
    event.preventDefault();
  }

  /**
   * Takes the key before the control that has the focus can. A button acts as it comes up.
   *
   * @param {KeyboardEvent} event
   * @param {(moves: string[]) => void} play
   */
  #onSpace(event, play) {
    if (event.key !== " " || isModified(event) || isTyping(event)) return;
    event.preventDefault();
    event.stopPropagation();
    const best = this.#analysis.bestMove;
    if (best && event.type === "keydown") play([best]);
  }
}

/** @param {KeyboardEvent} event */
function isModified({ altKey, ctrlKey, metaKey }) {
  return altKey || ctrlKey || metaKey;
}
