/** @import {Context} from "../context.js" */
/** @import {Color, Setup, SetupProblem, SetupReport} from "../types.js" */
import { fill, html, refill } from "../dom.js";
import { t } from "../language.js";
import * as edits from "../model/setup.js";
import { Latest } from "../net/requests.js";
import { colors, mostStones, other } from "../notation.js";
import { BoardView } from "../parts/board_view.js";
import { button, choice, field, setChoice } from "../parts/controls.js";
import { PositionField } from "../parts/position_field.js";
import { failure } from "../parts/problem.js";
import { RuleNotes } from "../parts/rule_notes.js";
import { colorOptions, Stage } from "../parts/stage.js";
import { undoButtons } from "../parts/undo_buttons.js";
import { endingBanner, limitIn, verdictBanner } from "../parts/values.js";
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
  #notes;
  /** @type {SetupReport | undefined} Of the present set-up, unless a text is read or refused. */
  #report;
  /** Settles when the last text has been read or refused. */
  #idle = Promise.resolve();

  #verdict = html("div", { class: "message", role: "status" });
  #complaint = html("div", { class: "stack" });
  #text = new PositionField(
    (text) => this.#read(text),
    () => this.#draw(),
  );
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
    onchange: () => this.#edit({ captures_owed: Number(this.#capture.checked) }),
  });
  #owed = counter((count) => this.#edit({ captures_owed: count }));
  #bans = new BanMenus((bans) => this.#edit({ bans }));
  #exits = [
    button(t.analyse, () => this.#leaveFor("explore"), { class: "button primary" }),
    button(t.playFromHere, () => this.#leaveFor("play")),
  ];

  /** @param {Context} context */
  constructor(context) {
    const { database, study, fields, closed } = context;
    this.#context = context;
    this.#history = study.setup;
    this.#checking = new Latest(closed, (error) => this.#say(failure(error)));
    this.#reading = new Latest(closed, (error) => {
      fill(this.#complaint, failure(error));
      this.#openExits(false);
      const keep = button(t.keepBoard, () => this.#draw());
      this.#say(html("div", { class: "advice" }, html("strong", {}, t.textRefused), keep));
    });
    this.#notes = new RuleNotes(database);
    this.#text.element.addEventListener("input", () => this.#openExits(true));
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
    const setup = { ...this.#setup, ...change, text: undefined };
    const [before, after] = [this.#setup, setup].map((each) => JSON.stringify(edits.partsOf(each)));
    if (before === after) this.#draw();
    else this.#history.commit(setup);
  }

  /** @param {SetupReport} report Of a text or a link. */
  #take(report) {
    this.#report = report;
    if (report.text === this.#setup.text) this.#draw();
    else this.#history.commit({ ...report.state, text: report.text });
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
    this.#checking.cancel();
    this.#report = undefined;
    this.#verdict.ariaBusy = "true";
    this.#idle = this.#reading.run(async (signal) => {
      this.#take(await this.#context.ask("setup", { position }, signal));
    });
  }

  /** @param {"explore" | "play"} view */
  async #leaveFor(view) {
    this.#text.send();
    await this.#idle;
    const report = this.#report;
    if (!report || report.problem || this.#context.closed.aborted) return;
    this.#context.go(view, { position: report.position, moves: report.pending });
  }

  /** @param {boolean} open */
  #openExits(open) {
    for (const exit of this.#exits) exit.ariaDisabled = `${!open}`;
  }

  #draw() {
    const { board } = this.#context.database;
    const setup = this.#setup;
    const pressable = board.points.map(({ name }) => name);
    const { stones, bans, captures_owed: owed } = setup;
    this.#view.show({ stones, bans, draggable: Object.keys(stones), pressable });
    this.#stage.show(setup, owed > 0 ? t.captureNow(other(setup.to_move), owed) : t.turn);
    this.#stage.element.ariaBusy = "false";
    colors.forEach((color, index) => showCount(this.#hands[index], setup.in_hand[color]));
    showCount(this.#quietPlies, setup.quiet_plies);
    setChoice(this.#sideToMove, setup.to_move);
    setChoice(this.#phase, edits.isPlacing(setup) ? "placing" : "moving");
    this.#capture.checked = owed > 0;
    showCount(this.#owed, owed);
    this.#bans.show(bans, []);
    this.#text.show(setup.text);
    this.#reading.cancel();
    fill(this.#complaint);
    this.#check();
  }

  #check() {
    const context = this.#context;
    const setup = this.#setup;
    if (this.#report?.text !== setup.text) this.#report = undefined;
    this.#verdict.ariaBusy = "true";
    this.#openExits(false);
    this.#checking.run(async (signal) => {
      const report = (this.#report ??= await context.ask("setup", edits.partsOf(setup), signal));
      const { text: position, problem, state, ending } = report;
      if (position !== setup.text) return this.#history.amend({ ...setup, text: position }, false);
      this.#bans.show(setup.bans, report.possible_bans);
      if (problem) return this.#advise(problem);
      this.#notes.show(state, []);
      this.#openExits(true);
      if (ending) return this.#say(endingBanner(ending, limitIn(context.database, state)));
      const { white, black } = setup.in_hand;
      // The value comes at once, and a forced gain after it.
      for (const horizon of [0, undefined]) {
        const rating = await context.ask("position", { position, horizon }, signal);
        this.#say(
          verdictBanner(context.database, rating),
          edits.isPlacing(setup) && html("span", { class: "note" }, t.stillToPlace(white, black)),
        );
        if (rating.value === "draw" || rating.distance !== null) return;
      }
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
    refill(this.#verdict, content);
    this.#verdict.ariaBusy = "false";
  }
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
