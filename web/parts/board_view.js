/** @import {Ban, Board, Color, Evaluation, Move} from "../types.js" */
/** @import {Place} from "./geometry.js" */
import { fill, svg } from "../dom.js";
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
 * @property {string[]} [draggable]
 * @property {string[]} [pressable]
 */

/**
 * @typedef {object} Gestures
 * @property {(point: string) => void} press By click, tap or key.
 * @property {(from: string, to: string | undefined) => void} drop
 * @property {() => void} cancel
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
  #geometry;
  #gestures;
  /** @type {Picture} */
  #picture = { stones: {} };
  /** @type {Map<string, {color: Color, element: SVGGElement}>} */
  #stones = new Map();
  /** @type {Map<string, SVGCircleElement>} */
  #points = new Map();
  /** @type {{point: string, start: Place, dragged: boolean} | undefined} */
  #grip;

  #below = svg("g", { "aria-hidden": "true" });
  #stoneLayer = svg("g", { "aria-hidden": "true" });
  #above = svg("g", { "aria-hidden": "true" });
  #suggestion = svg("g", { "aria-hidden": "true" });

  /**
   * @param {Board} board
   * @param {Gestures} gestures
   */
  constructor(board, gestures) {
    this.#geometry = new Geometry(board);
    this.#gestures = gestures;
    for (const { name } of board.points) this.#points.set(name, this.#control(name));
    const { size } = this.#geometry;
    this.element = svg(
      "svg",
      { class: "board", viewBox: `0 0 ${size} ${size}`, role: "group", "aria-label": t.board },
      art.emptyBoard(this.#geometry, board),
      [this.#below, this.#stoneLayer, this.#above, this.#suggestion, ...this.#points.values()],
    );
    this.#listen();
  }

  /** @param {Picture} picture */
  show(picture) {
    this.#picture = picture;
    const geometry = this.#geometry;
    const { lastMove, selected, mills = [], targets = [], victims = [], marks = [] } = picture;
    const { bans = [] } = picture;
    this.#arrangeStones();
    fill(
      this.#below,
      mills.map((line) => art.polyline(geometry, line, "mill")),
      lastMove?.from && art.disc(geometry, lastMove.from, "trace", 0.62),
      lastMove && art.disc(geometry, lastMove.to, "trace", 1.28),
      lastMove?.victims.map((point) => art.cross(geometry, point, "taken")),
      selected && art.disc(geometry, selected, "selected", 1.28),
      targets.map((point) => art.disc(geometry, point, "target", 0.45)),
      bans.map(({ from, to }) => art.polyline(geometry, [from, to], "banned-way")),
    );
    fill(
      this.#above,
      victims.map((point) => art.disc(geometry, point, "victim", 1.16)),
      marks.map(({ from, point, evaluation }) =>
        from
          ? art.pointer(geometry, from, point, evaluation)
          : art.badge(geometry, point, evaluation),
      ),
      bans.map((ban) => art.noEntry(geometry, ban, ban.from === selected)),
    );
    for (const [point, control] of this.#points) {
      control.setAttribute("aria-label", this.#describe(point));
      control.classList.toggle("pressable", picture.pressable?.includes(point) ?? false);
    }
  }

  /** @param {Move | undefined} move */
  suggest(move) {
    fill(this.#suggestion, move && art.suggestion(this.#geometry, move));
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
  #arrangeStones() {
    const wanted = this.#picture.stones;
    const gone = [...this.#stones].filter(([point, { color }]) => wanted[point] !== color);
    for (const [point] of gone) this.#stones.delete(point);
    for (const [point, color] of Object.entries(wanted)) {
      let stone = this.#stones.get(point);
      if (!stone) {
        const index = gone.findIndex(([, each]) => each.color === color);
        if (index >= 0) [[, stone]] = gone.splice(index, 1);
        stone ??= {
          color,
          element: this.#stoneLayer.appendChild(art.stone(this.#geometry, color)),
        };
        this.#stones.set(point, stone);
      }
      const held = this.#grip?.dragged && this.#grip.point === point;
      if (!held) moveTo(stone.element, this.#geometry.of(point));
    }
    for (const [, { element }] of gone) element.remove();
  }

  /**
   * The point as a button. Tab stops at one of them, and the arrow keys go on from there.
   *
   * @param {string} point
   */
  #control(point) {
    const control = art.disc(this.#geometry, point, "point", 1.3);
    control.dataset.point = point;
    control.setAttribute("role", "button");
    control.tabIndex = this.#points.size === 0 ? 0 : -1;
    control.addEventListener("focus", () => {
      for (const each of this.#points.values()) each.tabIndex = each === control ? 0 : -1;
    });
    control.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in arrowKeys) {
        const next = this.#geometry.pointToward(point, arrowKeys[event.key]);
        this.#points.get(next ?? point)?.focus();
      } else if (event.key === "Enter" || event.key === " ") {
        this.#gestures.press(point);
      } else {
        return;
      }
      event.preventDefault();
    });
    return control;
  }

  #listen() {
    const board = this.element;
    board.addEventListener("pointerdown", (event) => this.#take(event));
    board.addEventListener("pointermove", (event) => this.#drag(event));
    board.addEventListener("pointerup", (event) => this.#release(event));
    board.addEventListener("pointercancel", () => this.#letGo());
    board.addEventListener("keydown", ({ key }) => key === "Escape" && this.#gestures.cancel());
    // A click must not leave the focus here, where the arrow keys would not step through the game.
    board.addEventListener("mousedown", (event) => {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    });
    // A finger on a stone drags it; anywhere else it scrolls the page.
    board.addEventListener("touchstart", (event) => this.#holdsStone() && event.preventDefault(), {
      passive: false,
    });
  }

  #holdsStone() {
    return this.#grip !== undefined && this.#picture.draggable?.includes(this.#grip.point);
  }

  /** @param {PointerEvent} event */
  #placeOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
  }

  /** @param {PointerEvent} event */
  #take(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const start = this.#placeOf(event);
    const point = this.#geometry.pointAt(start);
    if (!point) return this.#gestures.cancel();
    this.#grip = { point, start, dragged: false };
    this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const grip = this.#grip;
    const stone = grip && this.#stones.get(grip.point)?.element;
    if (!grip || !stone || !this.#holdsStone()) return;
    const place = this.#placeOf(event);
    if (!grip.dragged) {
      if (distance(place, grip.start) < this.#geometry.radius / 3) return;
      grip.dragged = true;
      stone.classList.add("held");
      this.#stoneLayer.append(stone);
    }
    moveTo(stone, place);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const grip = this.#grip;
    if (!grip) return;
    this.#grip = undefined;
    const point = this.#geometry.pointAt(this.#placeOf(event));
    if (point === grip.point) this.#gestures.press(point);
    else if (grip.dragged) this.#gestures.drop(grip.point, point);
    this.#letGo();
  }

  #letGo() {
    this.#grip = undefined;
    this.element.querySelector(".held")?.classList.remove("held");
    this.#arrangeStones();
  }
}

/**
 * @param {SVGElement} element
 * @param {Place} place
 */
function moveTo(element, { x, y }) {
  element.style.transform = `translate(${x}px, ${y}px)`;
}
