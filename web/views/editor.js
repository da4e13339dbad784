/** @import {Ban, Setup, SetupReport, State} from "../types.js" */
import { followLink } from "../address.js";
import { h } from "../dom.js";
import { Job } from "../jobs.js";
import { t } from "../language.js";
import { emptySetup, isPlacing, partsOf } from "../model/setup.js";
import { colors, mostStones } from "../notation.js";
import { BoardView } from "../parts/board_view.js";
import { button, checkbox, choice, field, menu, primary, undoButtons } from "../parts/controls.js";
import { message } from "../parts/message.js";
import { PositionField } from "../parts/position_field.js";
import { causeOf, failure } from "../parts/problem.js";
import { ruleNotes } from "../parts/rules.js";
import { colorOptions, stage } from "../parts/stage.js";
import { endingBanner, verdictBanner } from "../parts/values.js";
import { View } from "../view.js";

/** With these a board is only unfinished: further stones will mend it. */
const unfinished = ["too_few_stones", "uneven_hands"];

/** Sets up any position. The server says at each change whether it can arise, and its value. */
export class EditorView extends View {
  #editor = this.study.setup;
  #reading = new Job(this.closed);
  #board = new BoardView(this.database.board, {
    press: (point) => {
      const color = colors.find((each) => each === this.drafts.tool);
      this.#editor.put(point, color === this.#setup.stones[point] ? {} : { color });
    },
    // A stone that is dropped on no point leaves the board.
    drop: (from, to) => this.#editor.put(to ?? from, { from }),
    cancel() {},
  });
  /** @type {State | undefined} As last checked, if it can arise. The notes on rules are about it. */
  #counted;
  #text = new PositionField({
    take: (text) => this.#read(text),
    drop: () => this.#reading.cancel(),
  });

  start() {
    const { position, moves } = this.fields;
    this.drafts.tool ??= "white";
    this.onPaste = (text) => this.#read(text);
    this.follow(this.#editor, {
      linked: !this.revisited && (position || moves),
      fieldsFor: ({ text }) => ({ position: text, moves: null }),
      open: async (signal) => {
        const { state, text } = await this.ask("setup", { position, moves }, signal);
        if (text === this.#setup.text) return {};
        const show = () => {
          const replaced = Object.keys(this.#setup.stones).length > 0;
          this.#editor.commit({ ...state, text });
          if (replaced) this.notices.offerUndo(t.setupReplaced, this.#editor);
        };
        return { show };
      },
      onChange: this.#text.reset,
    });
  }

  get #setup() {
    return this.#editor.present;
  }

  draw() {
    const { database, drafts, opening } = this;
    const [editor, setup] = [this.#editor, this.#setup];
    const { busy: reading, error: refusal } = this.#reading;
    const checked = this.answer("setup", !opening && !reading && !refusal && partsOf(setup));
    const report = checked.value;
    this.keep("report", [setup, report], () => {
      if (!report) return;
      this.#counted = report.problem ? undefined : report.state;
      if (report.text !== setup.text) this.#editor.amend({ ...setup, text: report.text }, false);
    });

    const keep = button(t.keepBoard, this.#text.reset);
    const refused = refusal && h("div.advice.rows", h("strong", t.textRefused), keep);
    const verdict = refused ?? failure(checked.error) ?? (report && this.#verdict(report));
    const presets = [
      button(t.clearBoard, () => editor.edit(emptySetup)),
      button(t.startPosition, () => editor.edit({ ...emptySetup, ...database.start_state })),
      button(t.swapColors, () => editor.swapColors()),
    ];
    // A click on an exit sends the text, and must still arrive while that is read and checked.
    const sound = !refusal && (report ? !report.problem : setup.text !== undefined);
    const open = !opening && (sound || reading || this.#text.hasUnsentText);
    const exits = [
      button(t.analyse, open && (() => this.#leaveFor("explore")), primary),
      button(t.playFromHere, open && (() => this.#leaveFor("play"))),
    ];
    const panel = h(
      "section.card.panel.stack.editor",
      message(verdict),
      ruleNotes(database, this.#counted),
      choice(t.tool, [...colorOptions(), ["erase", t.erase]], drafts.tool, (tool) => {
        drafts.tool = tool;
      }),
      this.#fields(report?.possible_bans ?? []),
      h("div.buttons", presets),
      [this.#text.draw(opening ? undefined : setup.text), failure(refusal)],
      h("div.buttons", exits, undoButtons(this, this.#editor)),
    );
    const { stones, bans } = setup;
    const pressable = database.board.points.map(({ name }) => name);
    const picture = opening ? {} : { stones, bans, draggable: Object.keys(stones), pressable };
    const game = { state: setup, owed: setup.captures_owed, busy: opening };
    return h("div.split", stage(database, this.#board.draw(picture), game), panel);
  }

  /** @param {Ban[]} possibleBans */
  #fields(possibleBans) {
    const { rules, start_state: start } = this.database;
    const [editor, setup] = [this.#editor, this.#setup];
    const most = mostStones(this.database);
    const hands = colors.map((color) =>
      counter(t.handOf(color), setup.in_hand[color], most, (count) =>
        editor.edit({ in_hand: { ...setup.in_hand, [color]: count } }),
      ),
    );
    const quiet = counter(t.quietPlies, setup.quiet_plies, rules.move_limit, (count) =>
      editor.edit({ quiet_plies: count }),
    );
    const owe = (/** @type {number | boolean} */ count) => editor.edit({ captures_owed: +count });
    const phase = isPlacing(setup) ? "placing" : "moving";
    const bans = colors.map((side) => setup.bans.findLast((ban) => ban.side === side));
    const banMenus = colors.map((color, index) => {
      const own = [...possibleBans, ...setup.bans].filter(({ side }) => side === color);
      const offered = new Map(own.map((ban) => [ban.move, ban]));
      const options = [["", t.noBan], ...[...offered.keys()].map((move) => [move, move])];
      const select = menu(options, bans[index]?.move ?? "", (move) =>
        editor.edit({ bans: bans.with(index, offered.get(move)).flatMap((ban) => ban ?? []) }),
      );
      return field(t.banOf(color), select);
    });
    return [
      choice(t.phase, Object.entries(t.phases), phase, (chosen) => {
        editor.fillHands((chosen === "placing" ? start : emptySetup).in_hand);
      }),
      choice(t.sideToMove, colorOptions(), setup.to_move, (to_move) => editor.edit({ to_move })),
      h("div.row", hands, quiet),
      rules.captures
        ? counter(t.capturesOwed, setup.captures_owed, most, owe)
        : checkbox(t.capturePending, setup.captures_owed > 0, owe),
      rules.shuttle && h("div.row", banMenus),
    ];
  }

  /** @param {SetupReport} report */
  #verdict({ text: position, problem, state, ending }) {
    if (problem) return this.#adviceOn(problem);
    if (ending) return endingBanner(this.database, { ending, state });
    // The value comes at once, and a forced gain after it.
    const { value: first, error } = this.answer("position", { position, horizon: 0 });
    const searches = first && first.value !== "draw" && first.distance === null;
    const search = this.answer("position", searches && { position }, "search");
    const rating = search.value ?? first;
    if (!rating || search.error) return failure(error ?? search.error);
    const { white, black } = this.#setup.in_hand;
    return [
      verdictBanner(this.database, rating),
      white + black > 0 && h("span.note", t.stillToPlace(white, black)),
    ];
  }

  /**
   * Why a set-up cannot arise, and a button for each cure. It is advice and no error, since most
   * boards pass through such states on their way.
   *
   * @param {NonNullable<SetupReport["problem"]>} problem
   */
  #adviceOn(problem) {
    const editor = this.#editor;
    const { code = "", arguments: facts = {}, cure, other_cures: others } = problem;
    const cause = Object.hasOwn(t.counts, code) ? t.counts[code](facts) : causeOf(problem);
    // Stones in hand would make up the number, but nobody who sets up two stones means that.
    const cures = cure && code !== "too_few_stones" ? [cure, ...others] : [];
    const filling = unfinished.includes(code) && cures.every(isPlacing);
    const undoable = cures.length === 0 && !filling && editor.past.length > 0;
    return h(
      "div.advice.rows",
      h("strong", filling ? t.keepFilling : cause),
      filling && h("span", cause),
      cures.map((each) => button(changeInWords(editor.present, each), () => editor.edit(each))),
      undoable && button(t.undoLastEdit, editor.undo),
    );
  }

  /** @param {string} position */
  #read(position) {
    if (followLink(position)) return;
    this.#reading.run(async (signal) => {
      const { state, text } = await this.ask("setup", { position }, signal);
      if (text === this.#setup.text) this.#text.reset();
      else this.#editor.commit({ ...state, text });
    });
  }

  /** @param {"explore" | "play"} view */
  #leaveFor(view) {
    this.#text.send();
    this.errand(async (signal) => {
      await this.#reading.done;
      if (this.#reading.error) return;
      const report = await this.ask("setup", partsOf(this.#setup), signal);
      if (!report.problem) this.go({ view, position: report.position, moves: report.pending });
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

/**
 * @param {Setup} before
 * @param {Setup} after
 */
function changeInWords(before, after) {
  const hands = colors.some((color) => before.in_hand[color] !== after.in_hand[color]);
  const changes = [
    hands &&
      (isPlacing(after) ? t.setHands(after.in_hand.white, after.in_hand.black) : t.allPlaced),
    before.to_move !== after.to_move && t.giveMove(after.to_move),
    before.captures_owed !== after.captures_owed && t.setCaptures(after.captures_owed),
    before.bans.length !== after.bans.length && t.liftBans,
  ];
  return changes.filter(Boolean).join(" · ");
}
