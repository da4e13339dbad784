/** @import {Attributes} from "../dom.js" */
/** @import {Ban, Color, Database, Evaluation, Move} from "../types.js" */
import { h } from "../dom.js";
import { signs } from "./values.js";

/** @typedef {{x: number, y: number}} Place */
/** @typedef {{key: number, color: Color, point: string}} Stone */

const span = 600;
const margin = 72;
const largestStone = 54;

/** @type {(a: Place, b: Place) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** From the highlight of a stone to its rim. */
const shades = {
  white: ["#ffffff", "#f3efe6", "#c4bca9"],
  black: ["#62646c", "#27282d", "#0c0c0e"],
};

/** @type {(centre: Place, arm: number, slope: 1 | -1) => string} */
const diagonal = ({ x, y }, arm, slope) =>
  `M${x - arm} ${y - slope * arm}L${x + arm} ${y + slope * arm}`;

/** Where the points of a board lie, and the shapes on them. A `kind` is a class of the style sheet. */
export class BoardArt {
  /** @type {Map<string, Place>} */
  places = new Map();
  size = span + 2 * margin;

  /** @param {Database["board"]} board */
  constructor({ points, lines }) {
    const files = points.map(({ file }) => file);
    const ranks = points.map(({ rank }) => rank);
    const [left, right] = [Math.min(...files), Math.max(...files)];
    const [bottom, top] = [Math.min(...ranks), Math.max(...ranks)];
    const cells = Math.max(right - left, top - bottom, 1);
    // Few points get large stones, which need room at the edge.
    const step = (cells < 5 ? span - 56 : span) / cells;
    for (const { name, file, rank } of points) {
      this.places.set(name, {
        x: this.size / 2 + (file - (left + right) / 2) * step,
        y: this.size / 2 - (rank - (bottom + top) / 2) * step,
      });
    }
    const all = [...this.places.values()];
    const gaps = all.flatMap((a, index) => all.slice(index + 1).map((b) => distance(a, b)));
    /** Of a stone. */
    this.radius = Math.min(0.36 * Math.min(...gaps), largestStone);
    /** All that never changes: lines, points, and the names of files and ranks. */
    this.background = this.#drawBackground(lines);
  }

  /** @param {string} point */
  of(point) {
    return this.places.get(point) ?? { x: 0, y: 0 };
  }

  /** @type {(from: string, to: string, radii: number) => Place} The place so far on the way. */
  #along(from, to, radii) {
    const [a, b] = [this.of(from), this.of(to)];
    const share = (radii * this.radius) / distance(a, b);
    return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
  }

  /** @type {(from: string, to: string) => string} A transform that lays the x axis along the way. */
  #facing(from, to) {
    const [a, b] = [this.of(from), this.of(to)];
    return `translate(${a.x} ${a.y}) rotate(${(Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI})`;
  }

  /** @param {Place} place Returns the point that a finger there means, if any. */
  pointAt(place) {
    return this.#cheapest((spot) => distance(spot, place), 1.7 * this.radius);
  }

  /**
   * The point to which an arrow key leads, if any.
   *
   * @param {string} point
   * @param {Place} direction
   */
  pointToward(point, direction) {
    const start = this.of(point);
    return this.#cheapest(({ x, y }) => {
      const ahead = (x - start.x) * direction.x + (y - start.y) * direction.y;
      const aside = Math.abs((x - start.x) * direction.y - (y - start.y) * direction.x);
      return ahead > 1 ? ahead + 10 * aside : Infinity;
    });
  }

  /** @param {(place: Place) => number} costOf */
  #cheapest(costOf, limit = Infinity) {
    const costs = [...this.places].map(([name, place]) => ({ name, cost: costOf(place) }));
    return costs.filter(({ cost }) => cost < limit).sort((a, b) => a.cost - b.cost)[0]?.name;
  }

  /** @param {string[][]} lines */
  #drawBackground(lines) {
    const places = [...this.places];
    const files = new Map(places.map(([name, { x }]) => [name[0], x]));
    const ranks = new Map(places.map(([name, { y }]) => [name.slice(1), y]));
    const gradients = Object.entries(shades).map(([color, own]) => {
      const stops = own.map((shade, at) => h("stop", { offset: at / 2, "stop-color": shade }));
      return h("radialGradient", { id: `${color}-stone`, cx: 0.38, cy: 0.3, r: 0.8 }, stops);
    });
    return h(
      "g",
      { "aria-hidden": true },
      gradients,
      lines.map((line) => this.polyline(line, "line")),
      places.map(([name]) => this.disc(name, "dot", 0.25)),
      [...files].map(([file, x]) => h("text.label", { x, y: this.size - 18 }, file)),
      [...ranks].map(([rank, y]) => h("text.label", { x: 17, y }, rank)),
    );
  }

  /**
   * @param {string[]} line
   * @param {string} kind
   */
  polyline(line, kind) {
    const points = line.map((point) => `${this.of(point).x},${this.of(point).y}`);
    return h("polyline", { class: kind, points: points.join(" ") });
  }

  /**
   * @param {string} point
   * @param {string} kind
   * @param {number} scale Of a stone's radius.
   * @param {Attributes} [attributes]
   */
  disc(point, kind, scale, attributes = {}) {
    const { x, y } = this.of(point);
    return h("circle", { class: kind, cx: x, cy: y, r: scale * this.radius, ...attributes });
  }

  /** @param {string} point */
  cross(point, kind = "taken") {
    const [centre, arm] = [this.of(point), 0.46 * this.radius];
    return h("path", { class: kind, d: diagonal(centre, arm, 1) + diagonal(centre, arm, -1) });
  }

  /**
   * Drawn around the origin and moved by its style, so that it slides to a new place.
   *
   * @param {Stone} stone
   * @param {Place | undefined} heldAt
   */
  stone({ key, color, point }, heldAt) {
    const [{ x, y }, r] = [heldAt ?? this.of(point), this.radius];
    return h(
      `g.stone.${color}`,
      { key, class: heldAt && "held", style: { transform: `translate(${x}px, ${y}px)` } },
      h("circle.shadow", { r, cx: r / 22, cy: r / 9 }),
      h("circle.body", { r, fill: `url(#${color}-stone)` }),
      h("circle.groove", { r: 0.64 * r }),
    );
  }

  /**
   * A value. On a point it is a disc with its sign and any distance. On a slide it is a tag beside
   * the stone, which points along the line.
   *
   * @param {string} step Such as "a1" or "a1-a4".
   * @param {Evaluation} evaluation
   */
  mark(step, { value, distance: plies, spoilt }) {
    const [[from, to], r] = [step.split("-"), this.radius];
    const look = { class: value, "data-mark": step };
    if (to) {
      const d = `M${1.1 * r} ${-0.4 * r}h${0.72 * r}l${0.42 * r} ${0.4 * r}l${-0.42 * r} ${0.4 * r}h${-0.72 * r}z`;
      const middle = this.#along(from, to, 1.52);
      const sign = h("text", { ...middle, "font-size": 0.72 * r }, signs[value]);
      return h("g.mark", look, h("path.shape", { d, transform: this.#facing(from, to) }), sign);
    }
    const words = signs[value] + (spoilt?.proved === false ? "?" : (plies ?? ""));
    const size = r * [0.78, 0.6, 0.5, 0.4][Math.min(words.length, 4) - 1];
    const text = h("text", { ...this.of(from), "font-size": size }, words);
    return h("g.mark", look, this.disc(from, "shape", plies === null ? 0.5 : 0.62), text);
  }

  /** @param {Ban} ban Gets a sign where the move's value would be: by its stone, or on its point. */
  noEntry({ move, from, to }, onPoint = false) {
    const centre = onPoint ? this.of(to) : this.#along(from, to, 1.55);
    const r = (onPoint ? 0.62 : 0.5) * this.radius;
    // A bar that lay level would read as the minus of a loss.
    const bar = h("path", { d: diagonal(centre, 0.7 * r, 1) });
    const ring = h("circle", { cx: centre.x, cy: centre.y, r });
    return h("g.no-entry", { "data-ban": move }, ring, bar);
  }

  /** @param {Move} move Is only suggested: by a ring or an arrow, and a cross on each victim. */
  suggestion({ from, to, victims }) {
    const crosses = victims.map((victim) => this.cross(victim, "ring"));
    if (!from) return h("g.suggestion", this.disc(to, "ring", 0.95), crosses);
    const r = this.radius;
    const tip = distance(this.of(from), this.of(to)) - 0.3 * r;
    const [neck, shaft, barb] = [tip - 0.95 * r, 0.2 * r, 0.55 * r];
    const d = `M${0.4 * r} ${-shaft}H${neck}V${-barb}L${tip} 0L${neck} ${barb}V${shaft}H${0.4 * r}z`;
    return h("g.suggestion", h("path.arrow", { d, transform: this.#facing(from, to) }), crosses);
  }
}
