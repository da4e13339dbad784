/** @import {Ban, Board, Color, Evaluation, Move} from "../types.js" */
/** @import {Place} from "./geometry.js" */
import { h, redraw } from "../dom.js";
import { isModified } from "../gestures.js";
import { t } from "../language.js";
import * as art from "./board_art.js";
import { distance, Geometry } from "./geometry.js";
import { valueInWords } from "./values.js";

/**
 * What the board shows.
 *
 * @typedef {object} Picture
 * @property {Record<string, Color>} stones
 * @property {Move | null} [lastMove]
 * @property {string[][]} [mills]
 * @property {string | null} [selected]
 * @property {string[]} [targets] Where the selected stone may go.
 * @property {string[]} [victims]
 * @property {Ban[]} [bans]
 * @property {{from?: string, point: string, evaluation: Evaluation}[]} [marks]
 * @property {Move} [suggestion]
 * @property {string[]} [draggable]
 * @property {string[]} [pressable]
 */

/**
 * @typedef {object} Gestures
 * @property {(point: string) => void} press By click, tap or key.
 * @property {(from: string, to: string | undefined) => void} drop
 * @property {() => void} cancel
 */

/** @typedef {PointerEvent & {currentTarget: SVGSVGElement}} BoardEvent */

/** @type {Record<string, Place>} */
const arrowKeys = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Draws a board, and reports what pointer and keyboard do on it. It knows no rule. */
export class BoardView {
  #geometry;
  #gestures;
  #empty;
  /** @type {Picture} */
  #picture = { stones: {} };
  /** @type {{key: number, color: Color, point: string}[]} The last is drawn on top. */
  #stones = [];
  #stonesMade = 0;
  /** @type {{point: string, start: Place, draggedTo?: Place} | undefined} */
  #grip;
  /** Tab stops at this point, and the arrow keys go on from there. */
  #tabStop;

  /**
   * @param {Board} board
   * @param {Gestures} gestures
   */
  constructor(board, gestures) {
    this.#geometry = new Geometry(board);
    this.#gestures = gestures;
    this.#empty = art.emptyBoard(this.#geometry, board);
    this.#tabStop = board.points[0].name;
  }

  /** @param {Picture} picture */
  draw(picture) {
    this.#picture = picture;
    const geometry = this.#geometry;
    const { lastMove, selected, mills = [], targets = [], victims = [], marks = [] } = picture;
    const { bans = [], suggestion } = picture;
    const layers = [
      mills.map((line) => art.polyline(geometry, line, "mill")),
      lastMove?.from && art.disc(geometry, lastMove.from, "trace", 0.62),
      lastMove && art.disc(geometry, lastMove.to, "trace", 1.28),
      lastMove?.victims.map((point) => art.cross(geometry, point, "taken")),
      selected && art.disc(geometry, selected, "selected", 1.28),
      targets.map((point) => art.disc(geometry, point, "target", 0.45)),
      bans.map(({ from, to }) => art.polyline(geometry, [from, to], "banned-way")),
      this.#drawStones(),
      victims.map((point) => art.disc(geometry, point, "victim", 1.16)),
      marks.map(({ from, point, evaluation }) =>
        from
          ? art.pointer(geometry, from, point, evaluation)
          : art.badge(geometry, point, evaluation),
      ),
      bans.map((ban) => art.noEntry(geometry, ban, ban.from === selected)),
      suggestion && art.suggestion(geometry, suggestion),
    ];
    return h(
      "svg.board",
      {
        viewBox: `0 0 ${geometry.size} ${geometry.size}`,
        role: "group",
        "aria-label": t.board,
        onpointerdown: (event) => this.#take(event),
        onpointermove: (event) => this.#drag(event),
        onpointerup: (event) => this.#release(event),
        onpointercancel: () => (this.#grip = undefined),
        onkeydown: ({ key }) => key === "Escape" && this.#gestures.cancel(),
        // A click must not leave the focus here, where the arrow keys would not step through the game.
        onmousedown(event) {
          event.preventDefault();
          /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
        },
        // A finger on a stone drags it; anywhere else it scrolls the page.
        ontouchstart: (event) => this.#holdsStone() && event.preventDefault(),
      },
      this.#empty,
      h("g", { "aria-hidden": true }, layers),
      [...geometry.places.keys()].map((point) => this.#control(point)),
    );
  }

  /** @param {string} point */
  #describe(point) {
    const { stones, selected, targets, victims, marks, bans } = this.#picture;
    const color = stones[point];
    const mark = marks?.find((each) => each.point === point && !each.from);
    const ban = bans?.find(({ from, to }) => point === from || point === to);
    const words = [
      point,
      color ? t.stone(color) : t.emptyPoint,
      point === selected && t.selected,
      targets?.includes(point) && t.canMoveHere,
      victims?.includes(point) && t.canBeCaptured,
      ban && t.isBanned(ban.move),
      mark && valueInWords(mark.evaluation),
    ];
    return words.filter(Boolean).join(", ");
  }

  /** A stone that has left one point while its like appears on another is seen to slide there. */
  #drawStones() {
    const wanted = this.#picture.stones;
    const gone = this.#stones.filter(({ point, color }) => wanted[point] !== color);
    const staying = new Set(
      this.#stones.filter((each) => !gone.includes(each)).map((each) => each.point),
    );
    for (const [point, color] of Object.entries(wanted)) {
      if (staying.has(point)) continue;
      const index = gone.findIndex((each) => each.color === color);
      if (index >= 0) gone.splice(index, 1)[0].point = point;
      else this.#stones.push({ key: (this.#stonesMade += 1), color, point });
    }
    const { point: gripped, draggedTo } = this.#grip ?? {};
    const isHeld = (/** @type {string} */ point) => Boolean(draggedTo) && point === gripped;
    this.#stones = this.#stones
      .filter((stone) => !gone.includes(stone))
      .sort((a, b) => Number(isHeld(a.point)) - Number(isHeld(b.point)));
    return this.#stones.map((stone) => {
      const held = isHeld(stone.point) && draggedTo;
      return art.stone(this.#geometry, stone, held || this.#geometry.of(stone.point), !!held);
    });
  }

  /** @param {string} point Is drawn as a button. */
  #control(point) {
    const kind = this.#picture.pressable?.includes(point) ? "point pressable" : "point";
    return art.disc(this.#geometry, point, kind, 1.3, {
      role: "button",
      "aria-label": this.#describe(point),
      "data-point": point,
      tabindex: point === this.#tabStop ? 0 : -1,
      onfocus: () => (this.#tabStop = point),
      onkeydown: (event) => {
        if (isModified(event)) return;
        if (event.key in arrowKeys) {
          const next = this.#geometry.pointToward(point, arrowKeys[event.key]);
          event.target.parentNode.querySelector(`[data-point="${next}"]`)?.focus();
        } else if (event.key === "Enter" || event.key === " ") this.#gestures.press(point);
        else return;
        event.preventDefault();
      },
    });
  }

  #holdsStone() {
    return this.#grip !== undefined && this.#picture.draggable?.includes(this.#grip.point);
  }

  /** @param {BoardEvent} event */
  #take(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const start = placeOf(event);
    const point = this.#geometry.pointAt(start);
    if (!point) return this.#gestures.cancel();
    this.#grip = { point, start };
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  /** @param {BoardEvent} event */
  #drag(event) {
    const grip = this.#grip;
    if (!grip || !this.#holdsStone()) return;
    const place = placeOf(event);
    if (!grip.draggedTo && distance(place, grip.start) < this.#geometry.radius / 3) return;
    grip.draggedTo = place;
    redraw();
  }

  /** @param {BoardEvent} event */
  #release(event) {
    const grip = this.#grip;
    if (!grip) return;
    this.#grip = undefined;
    const point = this.#geometry.pointAt(placeOf(event));
    if (point === grip.point) this.#gestures.press(point);
    else if (grip.draggedTo) this.#gestures.drop(grip.point, point);
  }
}

/** @param {BoardEvent} event */
function placeOf({ clientX, clientY, currentTarget: board }) {
  return new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
}
