/** @import {Listeners} from "../dom.js" */
/** @import {Ban, Color, Database, Evaluation, Move} from "../types.js" */
/** @import {Place, Stone} from "./board_art.js" */
import { h, redraw } from "../dom.js";
import { isModified } from "../gestures.js";
import { t } from "../language.js";
import { BoardArt, distance } from "./board_art.js";
import { valueInWords } from "./values.js";

/**
 * What the board shows.
 *
 * @typedef {object} Picture
 * @property {Record<string, Color>} [stones]
 * @property {Move | null} [lastMove]
 * @property {string[][]} [mills]
 * @property {string | null} [selected]
 * @property {string[]} [targets] Where the selected stone may go.
 * @property {string[]} [victims]
 * @property {Ban[]} [bans]
 * @property {Record<string, Evaluation>} [marks] By their point or slide.
 * @property {Move} [suggestion]
 * @property {string[]} [draggable]
 * @property {string[]} [pressable]
 */

/** @type {Record<string, Place>} */
const arrowKeys = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Draws a board, and reports what pointer and keyboard do on it. It knows no rule. */
export class BoardView {
  #art;
  #gestures;
  /** @type {Picture} */
  #picture = {};
  /** @type {Stone[]} The last is drawn on top. */
  #stones = [];
  #stonesMade = 0;
  /** @type {{point: string, start: Place, draggedTo?: Place} | undefined} */
  #grip;
  /** Tab stops at this point, and the arrow keys go on from there. */
  #tabStop;

  /**
   * @param {Database["board"]} board
   * @param {object} gestures
   * @param {(point: string) => void} gestures.press By click, tap or key.
   * @param {(from: string, to: string | undefined) => void} gestures.drop
   * @param {() => void} gestures.cancel
   */
  constructor(board, gestures) {
    this.#art = new BoardArt(board);
    this.#gestures = gestures;
    this.#tabStop = board.points[0].name;
  }

  /** @param {Picture} picture */
  draw(picture = {}) {
    this.#picture = picture;
    const art = this.#art;
    const { lastMove, selected, mills = [], targets = [], victims = [], marks = {} } = picture;
    const { bans = [], suggestion } = picture;
    const layers = [
      mills.map((line) => art.polyline(line, "mill")),
      lastMove?.from && art.disc(lastMove.from, "trace", 0.62),
      lastMove && art.disc(lastMove.to, "trace", 1.28),
      lastMove?.victims.map((point) => art.cross(point)),
      selected && art.disc(selected, "selected", 1.28),
      targets.map((point) => art.disc(point, "target", 0.45)),
      bans.map(({ from, to }) => art.polyline([from, to], "banned-way")),
      this.#drawStones(),
      victims.map((point) => art.disc(point, "victim", 1.16)),
      Object.entries(marks).map(([step, evaluation]) => art.mark(step, evaluation)),
      bans.map((ban) => art.noEntry(ban, ban.from === selected)),
      suggestion && art.suggestion(suggestion),
    ];
    const look = { viewBox: `0 0 ${art.size} ${art.size}`, role: "group", "aria-label": t.board };
    const controls = [...art.places.keys()].map((point) => this.#control(point));
    const drawing = h("g", { "aria-hidden": true }, layers);
    return h("svg.board", { ...look, ...this.#listeners }, art.background, drawing, controls);
  }

  /** @type {Listeners} */
  #listeners = {
    onpointerdown: (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      const start = placeOf(event);
      const point = this.#art.pointAt(start);
      if (!point) return this.#gestures.cancel();
      this.#grip = { point, start };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onpointermove: (event) => {
      const grip = this.#grip;
      if (!grip || !this.#picture.draggable?.includes(grip.point)) return;
      if (!grip.draggedTo && distance(placeOf(event), grip.start) < this.#art.radius / 3) return;
      grip.draggedTo = placeOf(event);
      redraw();
    },
    onpointerup: (event) => {
      const [grip, point] = [this.#grip, this.#art.pointAt(placeOf(event))];
      this.#grip = undefined;
      if (grip && point === grip.point) this.#gestures.press(point);
      else if (grip?.draggedTo) this.#gestures.drop(grip.point, point);
    },
    onpointercancel: () => (this.#grip = undefined),
    // A finger on a stone drags it; anywhere else it scrolls the page.
    ontouchstart: (event) => {
      if (this.#grip && this.#picture.draggable?.includes(this.#grip.point)) event.preventDefault();
    },
    // A click must not leave the focus here, where the arrow keys would not step through the game.
    onmousedown(event) {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    },
    onkeydown: ({ key }) => key === "Escape" && this.#gestures.cancel(),
  };

  /** @param {string} point */
  #describe(point) {
    const { stones = {}, selected, targets, victims, marks, bans } = this.#picture;
    const ban = bans?.find(({ from, to }) => point === from || point === to);
    const words = [
      point,
      stones[point] ? t.stone(stones[point]) : t.emptyPoint,
      point === selected && t.selected,
      targets?.includes(point) && t.canMoveHere,
      victims?.includes(point) && t.canBeCaptured,
      ban && t.isBanned(ban.move),
      marks?.[point] && valueInWords(marks[point]),
    ];
    return words.filter(Boolean).join(", ");
  }

  /** A stone that has left one point while its like appears on another is seen to slide there. */
  #drawStones() {
    const wanted = this.#picture.stones ?? {};
    const isGone = (/** @type {Stone} */ { point, color }) => wanted[point] !== color;
    for (const [point, color] of Object.entries(wanted)) {
      const own = this.#stones.filter((each) => each.color === color);
      const stone = own.find((each) => each.point === point) ?? own.find(isGone);
      if (stone) stone.point = point;
      else this.#stones.push({ key: (this.#stonesMade += 1), color, point });
    }
    const { point: gripped, draggedTo } = this.#grip ?? {};
    const heldAt = (/** @type {Stone} */ { point }) => (point === gripped ? draggedTo : undefined);
    const present = this.#stones.filter((stone) => !isGone(stone));
    this.#stones = [...present.filter((stone) => !heldAt(stone)), ...present.filter(heldAt)];
    return this.#stones.map((stone) => this.#art.stone(stone, heldAt(stone)));
  }

  /** @param {string} point Is drawn as a button. */
  #control(point) {
    const kind = this.#picture.pressable?.includes(point) ? "point pressable" : "point";
    return this.#art.disc(point, kind, 1.3, {
      role: "button",
      "aria-label": this.#describe(point),
      "data-point": point,
      tabindex: point === this.#tabStop ? 0 : -1,
      onfocus: () => (this.#tabStop = point),
      onkeydown: (event) => {
        if (isModified(event)) return;
        if (event.key in arrowKeys) {
          const next = this.#art.pointToward(point, arrowKeys[event.key]);
          event.target.parentNode.querySelector(`[data-point="${next}"]`)?.focus();
        } else if (event.key === "Enter" || event.key === " ") this.#gestures.press(point);
        else return;
        event.preventDefault();
      },
    });
  }
}

/** @param {PointerEvent & {currentTarget: SVGSVGElement}} event */
function placeOf({ clientX, clientY, currentTarget: board }) {
  return new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
}
