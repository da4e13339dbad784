/** @import {Context} from "../main.js" */
/** @import {Ply} from "../parts/variations.js" */
/** @import {Game, GameRecord} from "../types.js" */
import { ask, Latest } from "../api.js";
import { download, fill, html, inField, refill } from "../dom.js";
import { t } from "../language.js";
import { splitPosition } from "../notation.js";
import { AnalysisPanel } from "../parts/analysis_panel.js";
import { button, field, iconButton, problem, textLine } from "../parts/controls.js";
import { GameBoard } from "../parts/game_board.js";
import { captionOf, Importer } from "../parts/importer.js";
import { moveEntry } from "../parts/move_entry.js";
import { MoveList } from "../parts/move_list.js";
import { valueGraph } from "../parts/value_graph.js";
import * as tree from "../parts/variations.js";

/** The analysis board. */
export class ExploreView {
  #context;
  #start;
  /** @type {Pick<GameRecord, "tags" | "result">} */
  #about = { tags: {}, result: "*" };
  #root = tree.treeOf([]);
  #current = this.#root;
  /** @type {Game | undefined} The current position, once the server has described it. */
  #game;

  #opening;
  #loading;
  #reviewing;
  #board;
  #analysis;
  #importer;
  #list = new MoveList(t.howToExplore, (ply) => this.#goTo(ply));
  #caption = html("p", { class: "caption" });
  #graph = html("div", { class: "review" });
  #position = textLine({ class: "notation" }, (text) => this.#importer.read(text));
  #steps = {
    first: iconButton("first", t.first, () => this.#goTo(this.#root)),
    back: iconButton("back", t.back, () => this.#goTo(this.#current.parent)),
    forward: iconButton("forward", t.forward, () => this.#goTo(this.#current.children[0])),
    last: iconButton("last", t.last, () => this.#goTo(tree.lineThrough(this.#current).at(-1))),
    cut: iconButton("cut", t.deleteMove, () => this.#cut()),
  };

  /** @param {Context} context */
  constructor(context) {
    const { database, closed } = context;
    this.#context = context;
    this.#start = database.start;
    this.#opening = new Latest(closed, (error) => {
      this.#importer.complain(error);
      this.#goTo(this.#root);
    });
    this.#loading = new Latest(closed, (error) => this.#importer.complain(error));
    this.#reviewing = new Latest(closed, (error) => fill(this.#graph, problem(error)));
    this.#board = new GameBoard(
      database,
      (move) => this.#play([move]),
      () => {
        this.#analysis.draw();
        this.#remember();
      },
    );
    this.#analysis = new AnalysisPanel(context, this.#board, (moves) => this.#play(moves));
    this.#importer = new Importer(context, (record) => this.#open(record));
    this.element = this.#layOut();
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal: closed });
    if (context.memory) this.#restore(context.memory);
    else this.#openAddress(context.fields);
  }

  #layOut() {
    const context = this.#context;
    /** @param {"editor" | "play"} view */
    const carryTo = (view) => () => context.go(view, { position: this.#game?.position });
    const entry = moveEntry(
      context,
      this.#board,
      () => this.#game,
      (move) => this.#play([move]),
    );
    const keys = t.keys.flatMap(([key, use]) => [html("dt", {}, key), html("dd", {}, use)]);
    return html(
      "div",
      { class: "explore" },
      this.#board.stage.element,
      html("div", { class: "card steps" }, Object.values(this.#steps), entry),
      this.#analysis.element,
      html(
        "section",
        { class: "card game" },
        html("header", {}, html("h2", {}, t.game), this.#caption),
        [this.#list.element, this.#graph],
      ),
      html(
        "section",
        { class: "card share stack" },
        field(t.position, this.#position),
        html(
          "div",
          { class: "buttons" },
          button(t.editPosition, carryTo("editor")),
          button(t.playFromHere, carryTo("play")),
          button(t.saveRecord, () => this.#save()),
        ),
        this.#importer.element,
        html("details", {}, html("summary", {}, t.keyboard), html("dl", {}, keys)),
      ),
    );
  }

  /** @param {URLSearchParams} fields */
  #openAddress(fields) {
    const { database } = this.#context;
    const question = { position: fields.get("position"), moves: fields.get("moves") };
    this.#opening.run(async (signal) => {
      const game = await ask("game", database.name, question, signal);
      this.#start = game.start;
      this.#root = tree.treeOf(game.moves.map((move) => ({ move })));
      const line = [this.#root, ...tree.lineThrough(this.#root)];
      const chosen = line[Number(fields.get("ply") ?? NaN)];
      this.#goTo(chosen ?? line.at(-1), chosen ? null : game.pending);
    });
  }

  /** @param {any} memory As `#remember` left it, or a record from another view. */
  #restore(memory) {
    if ("record" in memory) return this.#open(memory.record);
    const { root, current } = tree.restoreTree(memory.tree);
    [this.#start, this.#about, this.#root] = [memory.start, memory.about, root];
    this.#goTo(current, memory.pending);
  }

  /** @param {GameRecord} record */
  #open({ start, moves, comment, pending, tags, result }) {
    this.#opening.cancel();
    this.#start = start;
    this.#about = { tags, result };
    this.#root = tree.treeOf(moves, comment);
    this.#goTo(tree.lineThrough(this.#root).at(-1) ?? this.#root, pending);
  }

  /** @param {string[]} moves */
  #play(moves) {
    // Until the board has caught up, a move on show belongs to the position before.
    if (this.#game) this.#goTo(moves.reduce((ply, move) => tree.grow(ply, move), this.#current));
  }

  #cut() {
    const { parent } = this.#current;
    if (!parent) return;
    parent.children = parent.children.filter((ply) => ply !== this.#current);
    this.#goTo(parent);
  }

  /**
   * @param {Ply | null | undefined} ply
   * @param {string | null} [pending] A mill that has been closed there, and lacks its victim.
   */
  #goTo(ply, pending = null) {
    if (!ply) return;
    this.#current = ply;
    this.#game = undefined;
    this.#board.freeze();
    this.#analysis.wait();
    this.#remember(pending);
    this.#drawGame();
    this.#review();
    const question = { position: this.#start, moves: tree.movesOf(tree.pathTo(ply)) };
    this.#loading.run(async (signal) => {
      const game = await ask("game", this.#context.database.name, question, signal);
      this.#game = game;
      this.#position.value = game.position;
      this.#board.show(game);
      if (pending) this.#board.begin(pending);
      this.#analysis.show(game);
    });
  }

  #review() {
    const line = tree.lineThrough(this.#current);
    if (line.every((ply) => ply.review)) return;
    const question = { position: this.#start, moves: tree.movesOf(line) };
    this.#reviewing.run(async (signal) => {
      const { moves } = await ask("review", this.#context.database.name, question, signal);
      line.forEach((ply, index) => (ply.review = moves[index]));
      this.#drawGame();
    });
  }

  #drawGame() {
    const current = this.#current;
    const first = splitPosition(this.#context.database.board, this.#start).toMove;
    const line = tree.lineThrough(current);
    this.#caption.textContent = captionOf(this.#about);
    const valued = line.some((ply) => ply.review);
    refill(this.#graph, valued && valueGraph(line, current, first, (ply) => this.#goTo(ply)));
    this.#list.show(this.#root, current, first);
    const { first: toFirst, back, cut, forward, last } = this.#steps;
    for (const step of [toFirst, back, cut]) step.ariaDisabled = `${!current.parent}`;
    for (const step of [forward, last]) step.ariaDisabled = `${current.children.length === 0}`;
  }

  #remember(pending = this.#board.pending ?? null) {
    const line = tree.lineThrough(this.#current);
    const atEnd = this.#current.depth === line.length;
    this.#context.remember(
      {
        position: this.#start === this.#context.database.start ? null : this.#start,
        moves: `${tree.movesOf(line)} ${(atEnd && pending) || ""}`.trim(),
        ply: atEnd ? null : this.#current.depth,
      },
      {
        start: this.#start,
        about: this.#about,
        tree: tree.saveTree(this.#root, this.#current),
        pending,
      },
    );
  }

  #save() {
    const line = tree.lineThrough(this.#current);
    // The record's result does not speak of a side line.
    const main = line.every((ply) => ply.parent?.children[0] === ply);
    const question = {
      position: this.#start,
      moves: tree.movesOf(line),
      tags: this.#about.tags,
      result: main ? this.#about.result : "*",
      comments: [this.#root, ...line].map(({ comment }) => comment),
    };
    const { database, closed } = this.#context;
    new Latest(closed, (error) => this.#importer.complain(error)).run(async (signal) => {
      download("moulin.pgn", (await ask("record", database.name, question, signal)).record);
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (modified || event.defaultPrevented || inField(event)) return;
    const { first, back, forward, last, cut } = this.#steps;
    /** @type {Record<string, HTMLElement>} */
    const buttons = { Home: first, ArrowLeft: back, ArrowRight: forward, End: last, Delete: cut };
    const best = this.#analysis.bestMove;
    if (event.key in buttons) buttons[event.key].click();
    else if (event.key === " " && event.target === document.body) this.#play(best ? [best] : []);
    else return;
    event.preventDefault();
  }
}
