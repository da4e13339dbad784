/** @import {Tree} from "../model/game_tree.js" */
/** @import {Subject} from "../parts/summary_panel.js" */
/** @import {Forfeit} from "../types.js" */
import { wrongField } from "../address.js";
import { h } from "../dom.js";
import { inField, isModified, isTyping } from "../gestures.js";
import { t } from "../language.js";
import { emptyCollection } from "../model/explorer.js";
import { treeOf } from "../model/game_tree.js";
import { linkTo } from "../notation.js";
import { analysis } from "../parts/analysis_panel.js";
import { button, icon, iconButton, icons, undoButtons } from "../parts/controls.js";
import { GameBoard } from "../parts/game_board.js";
import { GamePanel } from "../parts/game_panel.js";
import { Importer } from "../parts/importer.js";
import { moveEntry } from "../parts/move_entry.js";
import { saveRecord } from "../parts/open_games.js";
import { PositionField } from "../parts/position_field.js";
import { revealStage } from "../parts/stage.js";
import { isOutdated, summaryPanel } from "../parts/summary_panel.js";
import { resultInWords } from "../parts/values.js";
import { device } from "../site/index.js";
import { View } from "../view.js";

/** @type {Forfeit[]} */
const forfeits = ["time", "resignation", "illegal_move", "engine_failure"];

/** The analysis board. */
export class ExploreView extends View {
  #explorer = this.study.explorer;
  #game = new GamePanel(this);
  #importer = new Importer(this);
  #board = new GameBoard(this, {
    mayMove: () => true,
    play: (moves, mill) =>
      moves.length > 0 || mill ? this.#explorer.play(moves, mill) : this.#cut(),
  });
  #position = new PositionField(this.#importer);
  /** @type {Subject | undefined} That of the summary, if one is open. */
  #summed;

  start() {
    this.#explorer.mistake = undefined;
    document.addEventListener("click", revealAfterMove, { signal: this.closed });
    this.follow(this.#explorer, {
      linked: this.fields.position || this.fields.moves,
      fieldsFor: ({ games, chosen }) => this.#fieldsFor(games[chosen]),
      open: (signal) => this.#openLink(signal),
      onChange: () => {
        if (this.#summed && isOutdated(this.#summed, this.#explorer)) this.#summed = undefined;
        this.#position.reset();
      },
    });
  }

  /** @param {Tree} tree A link has the line that is on show. */
  #fieldsFor(tree) {
    const last = tree.lastAfter();
    const forfeit = last === tree.end ? tree.forfeit : null;
    return {
      position: tree.start === this.database.start ? null : tree.start,
      moves: linkTo(tree.playedTo(last)).moves,
      ply: tree.current === last ? null : tree.depthOf(),
      forfeit,
      result: forfeit && tree.result,
    };
  }

  /** @param {AbortSignal} signal */
  async #openLink(signal) {
    const { position, moves, ply, forfeit: cause, result: claimed } = this.fields;
    const game = await this.ask("game", { position, moves, partial: true }, signal);
    const tree = treeOf(game);
    const forfeit = forfeits.find((each) => each === cause);
    const results = game.to_move === "white" ? ["0-1", "1-0"] : ["1-0", "0-1"];
    const result = results.find((each) => each === claimed);
    const wrong = wrongField({
      ply: (text) => /^\d+$/.test(text) && tree.plies[Number(text)],
      forfeit: () => forfeit,
      result: () => result,
    });
    if (forfeit && !game.refused && !game.ending) {
      Object.assign(tree, { forfeit, result: result ?? results[0], end: tree.current });
    }
    if (tree.plies[Number(ply)]) tree.current = Number(ply);
    const show = () => this.#explorer.show(tree) && this.notices.offerUndo(t.added, this.#explorer);
    return { show, refused: game.refused ?? wrong };
  }

  draw() {
    const [board, explorer] = [this.#board, this.#explorer];
    const { tree } = explorer;
    const played = tree.playedTo();
    const game = board.load(this.opening ? undefined : played);
    const { verdict, panel, best, marks } = analysis(this, board, played);
    const mistake = explorer.mistake?.tree === tree && explorer.mistake.at;
    const forfeit = game && tree.current === tree.end && tree.forfeit && resultInWords(tree);
    // A mistake is chosen in a list that may lie far below the board.
    const chosen = { effect: !!mistake && (() => scrollTo(0, 0)), when: explorer.mistake };
    const note = h("div.position-note", chosen, mistake ? this.#game.noteOn(mistake) : forfeit);
    const steps = [this.#steps(), moveEntry(this, board, true), undoButtons(this, explorer)];
    const { faults } = explorer.present;
    const summarize = () => (this.#summed = { games: explorer.filed, faults });
    const judgement = h("section.card.judgement", verdict, note);
    this.#takeSpace(best);
    return h(
      "div.explore",
      board.draw({ ratings: marks, suggested: mistake ? tree.plies[mistake].move : undefined }),
      h("div.beside.stack", judgement, h("div.card.wrap.steps", steps), panel),
      this.#game.draw({ cut: () => this.#cut(), summarize }),
      h(
        "section.card.share.stack",
        this.#position.draw(game && (board.mill ?? game).position),
        h(
          "div.buttons",
          button(t.editPosition, () => this.#carryTo("editor")),
          button(t.playFromHere, () => this.#carryTo("play")),
          button(t.saveRecord, () => saveRecord(this, () => this.#game.marked(tree))),
          button(t.startPosition, () => this.#importer.open(emptyCollection(this.database.start))),
        ),
        [this.#importer.draw(), help()],
      ),
      this.#summed && summaryPanel(this, this.#summed),
    );
  }

  /** The buttons that step through the game. Their keys and Delete work wherever the focus is. */
  #steps() {
    const { tree, goTo } = this.#explorer;
    const steps = /** @type {const} */ ([
      ["first", "Home", 0],
      ["back", "ArrowLeft", Math.max(tree.plies[tree.current].parent, 0)],
      ["forward", "ArrowRight", tree.continuation() ?? tree.current],
      ["last", "End", tree.lastAfter()],
    ]);
    this.onKey("steps", (event) => {
      if (isModified(event) || event.defaultPrevented || inField(event)) return;
      const step = steps.find(([, key]) => key === event.key);
      if (step) goTo(step[2]);
      else if (event.key === "Delete") this.#cut();
      else return;
      event.preventDefault();
    });
    return steps.map(([name, , at]) => iconButton(name, at !== tree.current && (() => goTo(at))));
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
      if (best && event.type === "keydown") this.#explorer.play([best]);
    };
    this.onKey("space down", listener, { capture: true });
    this.onKey("space up", listener, { capture: true, up: true });
  }

  #cut() {
    const lost = this.#explorer.cut();
    if (lost > 1) this.notices.offerUndo(t.deleted(lost), this.#explorer);
  }

  /** @param {"editor" | "play"} view */
  #carryTo(view) {
    const shown = this.#explorer.tree;
    const typed = this.#position.send();
    this.errand(async (signal) => {
      await this.#importer.reading.done;
      const { tree } = this.#explorer;
      if (typed && tree === shown) return; // The text was refused.
      const { position, pending } = await this.ask("game", linkTo(tree.playedTo()), signal);
      this.go({ view, position, moves: pending });
    });
  }
}

/** @param {MouseEvent} event */
function revealAfterMove({ target }) {
  const move = target instanceof Element && target.closest(".ply, .move-table tbody tr, .graph");
  if (move && !move.matches(".explained")) revealStage();
}

/** The buttons and keys, for those who have no pointer to rest on them. */
function help() {
  /** @type {Record<string, string>} */
  const keys = { ...t.keyNames, back: "←", forward: "→", undo: "Ctrl+Z", redo: "Ctrl+Y" };
  const names = /** @type {(keyof typeof icons)[]} */ (Object.keys(icons));
  const buttons = names
    .filter((name) => name !== "close" && (device || name !== "device"))
    .map((name) => [[icon(name), keys[name]], t[name]]);
  const list = [...buttons, ...t.keys].map(([key, use]) => [h("dt.inline", key), h("dd", use)]);
  return h("details.help", h("summary", t.buttonsAndKeys), h("dl", list));
}
