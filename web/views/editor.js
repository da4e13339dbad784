/** @import {Context} from "../context.js" */
/** @import {Color, Setup, SetupProblem, SetupReport} from "../types.js" */
import { fill, html, onStrayPaste } from "../dom.js";
import { t } from "../language.js";
import * as edits from "../model/setup.js";
import { Latest } from "../net/requests.js";
import { colors, mostStones, other, positionText } from "../notation.js";
import { BoardView } from "../parts/board_view.js";
import { button, choice, field, setChoice } from "../parts/controls.js";
import { PositionField } from "../parts/position_field.js";
import { failure } from "../parts/problem.js";
import { RuleNotes } from "../parts/rule_notes.js";
import { colorOptions, Stage } from "../parts/stage.js";
import { undoButtons } from "../parts/undo_buttons.js";
import { endingBanner, verdictBanner } from "../parts/values.js";
import { adviceOn } from "./editor_advice.js";
import { BanMenus } from "./editor_bans.js";

/** Sets up any position. The server says at each change whether it can arise, and its value. */
export class EditorView {
  #context;
  #history;
  #checking;
  #reading;
  #view;
  #stage;
  /** @type {SetupReport | undefined} Of the present set-up, if that can arise. */
  #report;

  #verdict = html("div", { class: "message", role: "status" });
  #complaint = html("div", { class: "stack" });
  #text = new PositionField((text) => this.#read(text));
  #hands = colors.map((color) =>
    counter((count) => this.#edit({ in_hand: { ...this.#setup.in_hand, [color]: count } })),
  );
  #quietPlies = counter((count) => this.#edit({ quiet_plies: count }));
  #sideToMove = choice(t.sideToMove, colorOptions(), "white", (to_move) => this.#edit({ to_move }));
  #phase = choice(t.phase, Object.entries(t.phases), "placing", (phase) => {
    const { in_hand: shares } =
      phase === "placing" ? this.#context.database.start_state : edits.emptySetup;
    this.#edit(edits.withHandsFilled(this.#setup, shares));
  });
  #capture = html("input", {
    type: "checkbox",
    onchange: () => this.#edit({ capture_pending: this.#capture.checked }),
  });
  #owed = counter((count) => this.#edit({ capture_pending: count > 0, captures_owed: count }));
  #bans = new BanMenus((bans) => this.#edit({ bans }));
  #notes = new RuleNotes();
  #exits = [
    button(t.analyse, () => this.#leaveFor("explore"), { class: "button primary" }),
    button(t.playFromHere, () => this.#leaveFor("play")),
  ];

  /** @param {Context} context */
  constructor(context) {
    const { database, study, fields, closed } = context;
    this.#context = context;
    this.#history = study.setup;
    this.#checking = new Latest(closed, (error) => {
      if (/^owes_|^bad_ban$/.test(error.refusal.code ?? ""))
        this.#advise({ ...error.refusal, cure: null });
      else this.#say(failure(error));
    });
    this.#reading = new Latest(closed, (error) => fill(this.#complaint, failure(error)));
    this.#view = new BoardView(database.board, {
      press: (point) => this.#press(point),
      drop: (from, to) => this.#edit(edits.withStoneMoved(this.#setup, from, to)),
      cancel() {},
    });
    this.#stage = new Stage(database, this.#view.element);
    for (const hand of this.#hands) hand.max = `${mostStones(database)}`;
    this.#owed.max = `${mostStones(database)}`;
    this.#quietPlies.max = `${database.rules.move_limit ?? ""}`;
    this.element = this.#layOut();

    onStrayPaste((text) => this.#read(text), closed);
    context.follow(this.#history, {
      names: ["position", "moves"],
      fieldsFor: (setup) => ({ position: positionText(database.board, setup), moves: null }),
      open: async (signal) => {
        const question = { position: fields.get("position"), moves: fields.get("moves") };
        return { states: [(await context.ask("setup", question, signal)).state] };
      },
      draw: () => this.#draw(),
    });
  }

  get #setup() {
    return this.#history.present;
  }

  get #tool() {
    return /** @type {Color | "erase"} */ (this.#context.drafts.tool ?? "white");
  }

  #layOut() {
    const { database, drafts, closed } = this.#context;
    const hands = colors.map((color, index) => field(t.handOf(color), this.#hands[index]));
    const presets = [
      button(t.clearBoard, () => this.#edit(edits.emptySetup)),
      button(t.startPosition, () => this.#edit({ ...edits.emptySetup, ...database.start_state })),
      button(t.swapColors, () => this.#edit(edits.withColorsSwapped(this.#setup))),
    ];
    return html(
      "div",
      { class: "split" },
      this.#stage.element,
      html(
        "section",
        { class: "card panel stack editor" },
        [this.#verdict, this.#notes.element],
        choice(
          t.tool,
          [...colorOptions(), ["erase", t.erase]],
          this.#tool,
          (tool) => (drafts.tool = tool),
        ),
        [this.#phase, this.#sideToMove],
        html("div", { class: "row" }, hands, field(t.quietPlies, this.#quietPlies)),
        database.rules.captures
          ? field(t.capturesOwed, this.#owed)
          : html("label", { class: "check" }, this.#capture, t.capturePending),
        database.rules.shuttle && this.#bans.element,
        html("div", { class: "buttons" }, presets),
        [field(t.position, this.#text.element), this.#complaint],
        html("div", { class: "buttons" }, this.#exits, undoButtons(this.#history, closed)),
      ),
    );
  }

  /** @param {Partial<Setup>} change */
  #edit(change) {
    const { board } = this.#context.database;
    const setup = { ...this.#setup, ...change };
    if (positionText(board, setup) === positionText(board, this.#setup)) this.#draw();
    else this.#history.commit(setup);
  }

  /** @param {string} point */
  #press(point) {
    const tool = this.#tool;
    const erases = tool === "erase" || tool === this.#setup.stones[point];
    this.#edit(edits.withStone(this.#setup, point, erases ? undefined : tool));
  }

  /** @param {string} position */
  #read(position) {
    if (position.trim() === "" || this.#context.goToLink(position)) return;
    this.#verdict.ariaBusy = "true";
    this.#reading.run(async (signal) => {
      const reading = this.#context.ask("setup", { position }, signal);
      const { state } = await reading.finally(() => signal.aborted || this.#check());
      this.#edit(state);
    });
  }

  /** @param {"explore" | "play"} view */
  #leaveFor(view) {
    if (!this.#report) return;
    this.#context.go(view, { position: this.#report.position, moves: this.#report.pending });
  }

  #draw() {
    const { board } = this.#context.database;
    const setup = this.#setup;
    const pressable = board.points.map(({ name }) => name);
    const { stones, bans = [] } = setup;
    const owed = owedIn(setup);
    this.#view.show({ stones, bans, draggable: Object.keys(stones), pressable });
    this.#stage.show(setup, owed > 0 ? t.captureNow(other(setup.to_move), owed) : t.turn);
    this.#stage.element.ariaBusy = "false";
    colors.forEach((color, index) => showCount(this.#hands[index], setup.in_hand[color]));
    showCount(this.#quietPlies, setup.quiet_plies);
    setChoice(this.#sideToMove, setup.to_move);
    setChoice(this.#phase, edits.isPlacing(setup) ? "placing" : "moving");
    this.#capture.checked = setup.capture_pending;
    showCount(this.#owed, owed);
    this.#bans.show(bans, []);
    this.#text.show(positionText(board, setup));
    this.#reading.cancel();
    fill(this.#complaint);
    this.#check();
  }

  #check() {
    const context = this.#context;
    const setup = this.#setup;
    const position = positionText(context.database.board, setup);
    this.#report = undefined;
    this.#verdict.ariaBusy = "true";
    for (const exit of this.#exits) exit.ariaDisabled = "true";
    this.#checking.run(async (signal) => {
      const report = await context.ask("setup", { position }, signal);
      this.#bans.show(setup.bans ?? [], report.possible_bans ?? []);
      if (report.problem) return this.#advise(report.problem);
      this.#notes.show({ ...setup, move_limit: report.state.move_limit }, []);
      this.#report = report;
      for (const exit of this.#exits) exit.ariaDisabled = "false";
      if (report.ending) return this.#say(endingBanner(report.ending));
      const rating = await context.ask("position", { position }, signal);
      const { white, black } = setup.in_hand;
      this.#say(
        verdictBanner(context.database, rating.to_move, rating, owedIn(report.state)),
        edits.isPlacing(setup) && html("span", { class: "note" }, t.stillToPlace(white, black)),
      );
    });
  }

  /** @param {SetupProblem} problem */
  #advise(problem) {
    this.#notes.show(undefined, []);
    const undo = this.#history.canUndo && (() => this.#history.undo());
    this.#say(adviceOn(this.#setup, problem, { edit: (cure) => this.#edit(cure), undo }));
  }

  /** @param {...(HTMLElement | false)} content */
  #say(...content) {
    fill(this.#verdict, content);
    this.#verdict.ariaBusy = "false";
  }
}

/** @param {Setup} setup */
function owedIn({ capture_pending: pending, captures_owed: owed }) {
  return pending ? owed || 1 : 0;
}

/** @param {(count: number) => void} onChange */
function counter(onChange) {
  const input = html("input", { type: "number", min: 0, inputmode: "numeric" });
  input.addEventListener("input", () => onChange(countIn(input)));
  return input;
}

/** @param {HTMLInputElement} input */
function countIn(input) {
  return Math.max(Math.min(Math.trunc(Number(input.value)), Number(input.max || Infinity)), 0);
}

/**
 * Leaves alone what is being typed, as long as it means this count.
 *
 * @param {HTMLInputElement} input
 * @param {number} count
 */
function showCount(input, count) {
  if (input !== document.activeElement || countIn(input) !== count) input.value = `${count}`;
}
