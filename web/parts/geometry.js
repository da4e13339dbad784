/** @import {Board} from "../types.js" */

/** @typedef {{x: number, y: number}} Place */

const span = 600;
const margin = 72;
const largestStone = 54;

/** @type {(a: Place, b: Place) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Where the points of a board are drawn, in the units of its picture. */
export class Geometry {
  /** @type {Map<string, Place>} */
  places = new Map();
  size = span + 2 * margin;

  /** @param {Board} board */
  constructor({ points, lines }) {
    this.lines = lines;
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
  }

  /** @param {string} point */
  of(point) {
    return this.places.get(point) ?? { x: 0, y: 0 };
  }

  /** @type {(from: string, to: string, radii: number) => Place} The place so far on the way. */
  along(from, to, radii) {
    const [a, b] = [this.of(from), this.of(to)];
    const share = (radii * this.radius) / distance(a, b);
    return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
  }

  /** @type {(from: string, to: string) => string} A transform that lays the x axis along the way. */
  facing(from, to) {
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
}
