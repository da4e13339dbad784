/** @import {Context} from "../context.js" */
/** @import {Ban, Color, Setup, SetupReport, State} from "../types.js" */
import { h } from "../dom.js";
import { Job } from "../jobs.js";
import { t } from "../language.js";
import * as edits from "../model/setup.js";
import { colors, mostStones, other } from "../notation.js";
import { BoardView } from "../parts/board_view.js";
import { button, checkbox, choice, field, mainButton, menu } from "../parts/controls.js";
import { PositionField } from "../parts/position_field.js";
import { failure } from "../parts/problem.js";
import { ruleNotes } from "../parts/rule_notes.js";
import { colorOptions, stage } from "../parts/stage.js";
import { undoButtons } from "../parts/undo_buttons.js";
import { endingBanner, limitIn, verdictBanner } from "../parts/values.js";
import { adviceOn } from "./editor_advice.js";

/** Sets up any position. The server says at each change whether it can arise, and its value. */
export class EditorView {
  #context;
  #history;
  #reading;
  #view;
  /** @type {State | undefined} As last checked, if it can arise. The notes on rules are about it. */
  #counted;
  #text = new PositionField(
    (text) => this.#read(text),
    () => this.#dropText(),
  );

  /** @param {Context} context */
  constructor(context) {
    const { database, study, fields, closed } = context;
    this.#context = context;
    this.#history = study.setup;
    this.#reading = new Job(closed);
    this.#view = new BoardView(database.board, {
      press: (point) => this.#press(point),
      drop: (from, to) => this.#edit(edits.withStoneMoved(this.#setup, from, to)),
      cancel() {},
    });
    context.onPaste = (text) => this.#read(text);
    context.follow(this.#history, {
      linked: !context.revisited && (fields.has("position") || fields.has("moves")),
      fieldsFor: ({ text }) => ({ position: text, moves: null }),
      open: async (signal) => {
        const question = { position: fields.get("position"), moves: fields.get("moves") };
        const report = await context.ask("setup", question, signal);
        const { stones, text } = this.#setup;
        if (report.text === text) return {};
        const show = () => {
          this.#take(report);
          if (Object.keys(stones).length > 0)
            context.notices.offerUndo(t.setupReplaced, this.#history);
        };
        return { show };
      },
      onChange: () => this.#dropText(),
    });
  }

  get #setup() {
    return this.#history.present;
  }

  get #tool() {
    return /** @type {Color | "erase"} */ (this.#context.drafts.tool ?? "white");
  }

  draw() {
    const context = this.#context;
    const { database, drafts, opening } = context;
    const setup = this.#setup;
    const { busy: reading, error: refusal } = this.#reading;
    const checked = context.answer(
      "setup",
      !opening && !reading && !refusal && edits.partsOf(setup),
    );
    const report = checked.value;
    context.keep("report", [setup, report], () => {
      if (!report) return;
      this.#counted = report.problem ? undefined : report.state;
      if (report.text !== setup.text) this.#history.amend({ ...setup, text: report.text }, false);
    });

    const keep = button(t.keepBoard, () => this.#dropText());
    const refused = refusal && h("div.advice", h("strong", t.textRefused), keep);
    const verdict = refused ?? failure(checked.error) ?? (report && this.#verdict(report));
    const presets = [
      button(t.clearBoard, () => this.#edit(edits.emptySetup)),
      button(t.startPosition, () => this.#edit({ ...edits.emptySetup, ...database.start_state })),
      button(t.swapColors, () => this.#edit(edits.withColorsSwapped(setup))),
    ];
    // A click on an exit sends the text, and must still arrive while that is read and checked.
    const sound = !refusal && (report ? !report.problem : setup.text !== undefined);
    const open = !opening && (sound || reading || this.#text.hasUnsentText);
    const exits = [
      mainButton(t.analyse, open && (() => this.#leaveFor("explore"))),
      button(t.playFromHere, open && (() => this.#leaveFor("play"))),
    ];
    const panel = h(
      "section.card.panel.stack.editor",
      h("div.message", { role: "status", stale: !verdict }, verdict),
      ruleNotes(database, this.#counted),
      choice(t.tool, [...colorOptions(), ["erase", t.erase]], this.#tool, (tool) => {
        drafts.tool = tool;
      }),
      this.#fields(report?.possible_bans ?? []),
      h("div.buttons", presets),
      [this.#text.draw(opening ? undefined : setup.text), failure(refusal)],
      h("div.buttons", exits, undoButtons(context, this.#history)),
    );
    return h("div.split", this.#stage(), panel);
  }

  #stage() {
    const { database, opening } = this.#context;
    const state = this.#setup;
    const { stones, bans, captures_owed: owed } = state;
    const pressable = database.board.points.map(({ name }) => name);
    const picture = { stones, bans, draggable: Object.keys(stones), pressable };
    const task = owed > 0 ? t.captureNow(other(state.to_move), owed) : t.turn;
    const board = this.#view.draw(opening ? { stones: {} } : picture);
    return stage(database, board, { state, task, busy: opening });
  }

  /** @param {Ban[]} possibleBans */
  #fields(possibleBans) {
    const { database } = this.#context;
    const { rules, start_state: start } = database;
    const setup = this.#setup;
    const most = mostStones(database);
    const hands = colors.map((color) =>
      counter(t.handOf(color), setup.in_hand[color], most, (count) =>
        this.#edit({ in_hand: { ...setup.in_hand, [color]: count } }),
      ),
    );
    const quiet = counter(t.quietPlies, setup.quiet_plies, rules.move_limit, (count) =>
      this.#edit({ quiet_plies: count }),
    );
    const owe = (/** @type {number | boolean} */ count) => this.#edit({ captures_owed: +count });
    const phase = edits.isPlacing(setup) ? "placing" : "moving";
    const bans = colors.map((color) => this.#banMenu(color, possibleBans));
    return [
      choice(t.phase, Object.entries(t.phases), phase, (chosen) => {
        const { in_hand: shares } = chosen === "placing" ? start : edits.emptySetup;
        this.#edit(edits.withHandsFilled(setup, shares));
      }),
      choice(t.sideToMove, colorOptions(), setup.to_move, (to_move) => this.#edit({ to_move })),
      h("div.row", hands, quiet),
      rules.captures
        ? counter(t.capturesOwed, setup.captures_owed, most, owe)
        : checkbox(t.capturePending, setup.captures_owed > 0, owe),
      rules.shuttle && h("div.row", bans),
    ];
  }

  /**
   * A menu of the move that a side may not play.
   *
   * @param {Color} color
   * @param {Ban[]} possible
   */
  #banMenu(color, possible) {
    const { bans } = this.#setup;
    const banOf = (/** @type {Color} */ side) => bans.findLast((ban) => ban.side === side);
    const own = [...possible, ...bans].filter(({ side }) => side === color);
    const offered = new Map(own.map((ban) => [ban.move, ban]));
    /** @type {[string, string][]} */
    const options = [...offered.keys()].map((move) => [move, move]);
    const select = menu([["", t.noBan], ...options], banOf(color)?.move ?? "", (move) => {
      const chosen = colors.map((side) => (side === color ? offered.get(move) : banOf(side)));
      this.#edit({ bans: chosen.flatMap((ban) => ban ?? []) });
    });
    return field(t.banOf(color), select);
  }

  /** @param {SetupReport} report */
  #verdict({ text: position, problem, state, ending }) {
    const context = this.#context;
    const setup = this.#setup;
    const undo = this.#history.canUndo && (() => this.#history.undo());
    if (problem) return adviceOn(setup, problem, { edit: (cure) => this.#edit(cure), undo });
    if (ending) return endingBanner(ending, limitIn(context.database, state));
    // The value comes at once, and a forced gain after it.
    const { value: first, error } = context.answer("position", { position, horizon: 0 });
    const searches = first && first.value !== "draw" && first.distance === null;
    const search = context.answer("position", searches && { position }, "search");
    const rating = search.value ?? first;
    if (!rating || search.error) return failure(error ?? search.error);
    const { white, black } = setup.in_hand;
    return [
      verdictBanner(context.database, rating),
      edits.isPlacing(setup) && h("span.note", t.stillToPlace(white, black)),
    ];
  }

  /** @param {Partial<Setup>} change */
  #edit(change) {
    const setup = { ...this.#setup, ...change, text: undefined };
    const [before, after] = [this.#setup, setup].map((each) => JSON.stringify(edits.partsOf(each)));
    if (before === after) this.#dropText();
    else this.#history.commit(setup);
  }

  /** @param {SetupReport} report Of a text or a link. */
  #take({ state, text }) {
    if (text === this.#setup.text) this.#dropText();
    else this.#history.commit({ ...state, text });
  }

  #dropText() {
    this.#text.reset();
    this.#reading.cancel();
  }

  /** @param {string} point */
  #press(point) {
    const tool = this.#tool;
    const erases = tool === "erase" || tool === this.#setup.stones[point];
    this.#edit(edits.withStone(this.#setup, point, erases ? undefined : tool));
  }

  /** @param {string} position */
  #read(position) {
    if (this.#context.goToLink(position)) return;
    this.#reading.run(async (signal) => {
      this.#take(await this.#context.ask("setup", { position }, signal));
    });
  }

  /** @param {"explore" | "play"} view */
  #leaveFor(view) {
    this.#text.send();
    this.#context.errand(async (signal) => {
      await this.#reading.done;
      if (this.#reading.error) return;
      const report = await this.#context.ask("setup", edits.partsOf(this.#setup), signal);
      if (!report.problem)
        this.#context.go(view, { position: report.position, moves: report.pending });
    });
  }
}

/**
 * @param {string} label
 * @param {number} count
 * @param {number | null} max
 * @param {(count: number) => void} onChange
 */
function counter(label, count, max, onChange) {
  /** @param {HTMLInputElement} input */
  const countIn = ({ value }) => Math.max(Math.min(Math.trunc(Number(value)), max ?? Infinity), 0);
  const input = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    max,
    oninput: ({ target }) => onChange(countIn(target)),
    // What is being typed is left alone, as long as it means this count.
    effect(shown) {
      if (shown !== document.activeElement || countIn(shown) !== count) shown.value = count;
    },
  });
  return field(label, input);
}
