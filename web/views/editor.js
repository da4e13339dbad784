/** @import {Context} from "../main.js" */
/** @import {Position} from "../notation.js" */
/** @import {Color} from "../types.js" */
import { ask, Latest } from "../api.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { colors, joinPosition, other, splitPosition } from "../notation.js";
import { BoardView } from "../parts/board_view.js";
import { button, choice, field, problem, textLine } from "../parts/controls.js";
import { colorOptions, Stage } from "../parts/stage.js";
import { endingBanner, verdictBanner } from "../parts/values.js";

/** Sets up any position. The server says at each change whether it can arise, and its value. */
export class EditorView {
  #context;
  #position;
  /** @type {Color | "erase"} */
  #tool = "white";
  #checking;
  #view;
  #stage;
  #verdict = html("div", { class: "message", role: "status" });
  #text = textLine({ class: "notation" }, (text) => this.#read(text));
  #hands;
  #quietPlies;
  #sideToMove;
  #exits;

  /** @param {Context} context */
  constructor(context) {
    const { database, fields, closed, go } = context;
    this.#context = context;
    // The editor's own links may hold an impossible position; other spellings need the server.
    const given = fields.get("position") ?? database.start;
    const own = joinPosition(database.board, splitPosition(database.board, given)) === given;
    this.#position = splitPosition(database.board, own ? given : database.start);
    this.#checking = new Latest(closed, (error) => fill(this.#verdict, problem(error)));
    this.#view = new BoardView(database.board, {
      press: (point) => this.#press(point),
      drop: (from, to) => this.#drop(from, to),
      cancel() {},
    });
    this.#stage = new Stage(database, this.#view.element);
    this.#stage.element.ariaBusy = "false";

    const { stones, move_limit: limit } = database.rules;
    this.#hands = colors.map((color) =>
      this.#counter(stones, (count) => (this.#position.inHand[color] = count)),
    );
    this.#quietPlies = this.#counter(limit, (count) => (this.#position.quietPlies = count));
    this.#sideToMove = choice(t.sideToMove, colorOptions(), this.#position.toMove, (color) => {
      this.#position.toMove = color;
      this.#update();
    });
    /** @param {"explore" | "play"} view */
    const leaveFor = (view) => () => go(view, { position: this.#written() });
    this.#exits = [
      button(t.analyse, leaveFor("explore"), { class: "button primary" }),
      button(t.playFromHere, leaveFor("play")),
    ];
    this.element = this.#layOut();
    this.#update();
    if (!own) this.#read(given);
  }

  #layOut() {
    const { board, start } = this.#context.database;
    const hands = colors.map((color, index) => field(t.handOf(color), this.#hands[index]));
    const presets = [
      button(t.clearBoard, () => this.#set(splitPosition(board, ""))),
      button(t.startPosition, () => this.#set(splitPosition(board, start))),
      button(t.swapColors, () => this.#swapColors()),
    ];
    return html(
      "div",
      { class: "split" },
      this.#stage.element,
      html(
        "section",
        { class: "card panel stack" },
        choice(
          t.tool,
          [...colorOptions(), ["erase", t.erase]],
          this.#tool,
          (tool) => (this.#tool = tool),
        ),
        this.#sideToMove,
        html("div", { class: "row" }, hands, field(t.quietPlies, this.#quietPlies)),
        html("div", { class: "buttons" }, presets),
        field(t.position, this.#text),
        html("div", { class: "buttons" }, this.#exits),
        this.#verdict,
      ),
    );
  }

  /**
   * @param {number | null} max
   * @param {(count: number) => void} onChange
   */
  #counter(max, onChange) {
    const input = html("input", { type: "number", min: 0, max: max ?? undefined });
    input.addEventListener("input", () => {
      onChange(Number(input.value));
      this.#update();
    });
    return input;
  }

  #written() {
    return joinPosition(this.#context.database.board, this.#position);
  }

  /** @param {Position} position */
  #set(position) {
    this.#position = position;
    this.#update();
  }

  #swapColors() {
    const { stones, inHand, toMove, quietPlies } = this.#position;
    this.#set({
      stones: new Map([...stones].map(([point, color]) => [point, other(color)])),
      inHand: { white: inHand.black, black: inHand.white },
      toMove: other(toMove),
      quietPlies,
    });
  }

  /** @param {string} text */
  #read(text) {
    const { name, board } = this.#context.database;
    this.#checking.run(async (signal) => {
      const game = await ask("game", name, { position: text }, signal);
      this.#set(splitPosition(board, game.position));
    });
  }

  /** @param {string} point */
  #press(point) {
    const { stones, inHand } = this.#position;
    const tool = this.#tool;
    const removed = this.#remove(point);
    if (tool !== "erase" && tool !== removed) {
      stones.set(point, tool);
      inHand[tool] = Math.max(inHand[tool] - 1, 0);
    }
    this.#update();
  }

  /**
   * @param {string} from
   * @param {string | undefined} to A stone that is dropped on no point leaves the board.
   */
  #drop(from, to) {
    const { stones } = this.#position;
    const color = stones.get(from);
    this.#remove(to ?? from);
    stones.delete(from);
    if (to && color) stones.set(to, color);
    this.#update();
  }

  /**
   * While stones are being placed, one that leaves the board goes back to its hand.
   *
   * @param {string} point
   */
  #remove(point) {
    const { stones, inHand } = this.#position;
    const color = stones.get(point);
    stones.delete(point);
    if (color && inHand.white + inHand.black > 0) inHand[color] += 1;
    return color;
  }

  #update() {
    const { database } = this.#context;
    const { stones, inHand, toMove, quietPlies } = this.#position;
    const pressable = database.board.points.map(({ name }) => name);
    this.#view.show({ stones, draggable: [...stones.keys()], pressable });
    this.#stage.show(this.#position, t.turn);
    colors.forEach((color, index) => showCount(this.#hands[index], inHand[color]));
    showCount(this.#quietPlies, quietPlies);
    for (const radio of this.#sideToMove.querySelectorAll("input")) {
      radio.checked = radio.value === toMove;
    }
    const position = (this.#text.value = this.#written());
    this.#context.remember({ position });

    for (const exit of this.#exits) exit.disabled = true;
    this.#checking.run(async (signal) => {
      const { ending } = await ask("game", database.name, { position }, signal);
      for (const exit of this.#exits) exit.disabled = false;
      if (ending) return fill(this.#verdict, endingBanner(ending));
      const rating = await ask("position", database.name, { position }, signal);
      fill(this.#verdict, verdictBanner(database, toMove, rating));
    });
  }
}

/**
 * Leaves alone what is being typed.
 *
 * @param {HTMLInputElement} input
 * @param {number} count
 */
function showCount(input, count) {
  if (input !== document.activeElement) input.value = `${count}`;
}
