/** @import {Color, Forfeit, GameRecord} from "../types.js" */

/**
 * @typedef {object} Ply
 * @property {number} parent Its index, which is less than this ply's own; -1 for the root.
 * @property {string} move The server's name for it, which is never taken apart.
 * @property {boolean} [pending] The move has closed a mill and lacks a capture. Nothing follows.
 * @property {string} [mark]
 * @property {string} [preface] A remark before the move.
 * @property {string} [comment] A remark after it.
 */

/** @type {WeakMap<Ply[], {children: number[][], depths: number[]}>} */
const shapes = new WeakMap();

/**
 * A game with its side lines. The plies are a flat list, since a browser cannot store a deeply
 * nested object, and `at` is an index in it. Of the plies with one parent, the first continues the
 * line. A method that takes a ply takes the current one by default.
 */
export class Tree {
  start = "";
  /** @type {Color} */
  first = "white";
  /** @type {Ply[]} The first stands for the start. */
  plies = [{ parent: -1, move: "" }];
  current = 0;
  /** @type {number | null} The last ply of the record, if it is one. What follows is aside. */
  end = null;
  /** @type {Record<string, string>} */
  tags = {};
  /** @type {GameRecord["result"]} */
  result = "*";
  /** @type {Forfeit | null} */
  forfeit = null;
  /** @type {number | undefined} As its file counts. A game from elsewhere gets the next number. */
  number;
  /** @type {string | undefined} If it was read from a text: the file's name, or "" if only one. */
  file;

  /** @param {Partial<Tree>} fields */
  constructor(fields) {
    Object.assign(this, fields);
  }

  /** @param {Partial<Tree>} change */
  with(change) {
    return new Tree({ ...this, ...change });
  }

  get #shape() {
    const { plies } = this;
    let shape = shapes.get(plies);
    if (!shape) {
      shapes.set(plies, (shape = { children: plies.map(() => []), depths: [0] }));
      for (let at = 1; at < plies.length; at++) {
        shape.children[plies[at].parent].push(at);
        shape.depths.push(shape.depths[plies[at].parent] + 1);
      }
    }
    return shape;
  }

  /** Whether it is just a position, in which nobody has put any work. */
  get isBare() {
    return this.plies.length === 1 && this.file === undefined;
  }

  depthOf(at = this.current) {
    return this.#shape.depths[at];
  }

  continuation(at = this.current) {
    return at === this.end ? undefined : this.#shape.children[at].at(0);
  }

  /** The plies that follow this one, but for its continuation. */
  sideLines(at = this.current) {
    return this.#shape.children[at].slice(at === this.end ? 0 : 1);
  }

  /** From the first move to this one. */
  pathTo(at = this.current) {
    const path = [];
    for (; at > 0; at = this.plies[at].parent) path.push(at);
    return path.reverse();
  }

  /** This ply and the rest of its line. */
  lineFrom(at = this.current) {
    const line = [at];
    for (let next; (next = this.continuation(at)) !== undefined; at = next) line.push(next);
    return line;
  }

  /** The last ply of this one's line. */
  lastAfter(at = this.current) {
    return this.lineFrom(at).pop() ?? at;
  }

  /** The whole turns of the line through a ply. Through 0, they are the game's own. */
  turnsThrough(at = this.current) {
    return this.pathTo(this.lastAfter(at)).filter((each) => !this.plies[each].pending);
  }

  /** The whole turns up to a ply, and the mill that waits there. */
  playedTo(at = this.current) {
    const moves = this.pathTo(at).map((each) => this.plies[each].move);
    const pending = (this.plies[at].pending && moves.pop()) || null;
    return { position: this.start, moves, pending };
  }

  /**
   * Goes on from the current ply, along the lines that exist and then by new plies.
   *
   * @param {string[]} moves Whole turns. The first may complete a mill that waits.
   * @param {string | null} pending
   */
  play(moves, pending) {
    const { parent, pending: waits } = this.plies[this.current];
    /** @type {Tree} */
    let tree = this;
    if (waits) tree = this.current === this.end ? this.with({ current: parent }) : this.cut();
    const { children } = tree.#shape;
    const plies = [...tree.plies];
    let { current } = tree;
    const mill = pending ? [{ move: pending, pending: true }] : [];
    for (const step of [...moves.map((move) => ({ move })), ...mill]) {
      const known = children[current]?.find((child) => plies[child].move === step.move);
      current = known ?? plies.push({ parent: current, ...step }) - 1;
    }
    return tree.with({ plies, current });
  }

  /**
   * Deletes the current ply and all that follows it. If that shortens the recorded game, it ends
   * there with no result, so that no side line passes for the players' moves.
   */
  cut() {
    /** @type {Map<number, number>} The new index of each ply that is kept. */
    const kept = new Map([[-1, -1]]);
    /** @type {Ply[]} */
    const plies = [];
    for (const [at, ply] of this.plies.entries()) {
      const parent = kept.get(ply.parent);
      if (at === this.current || parent === undefined) continue;
      kept.set(at, plies.push(parent === ply.parent ? ply : { ...ply, parent }) - 1);
    }
    const current = this.plies[this.current].parent;
    const end = this.end === null ? null : kept.get(this.end);
    if (end !== undefined) return this.with({ plies, current, end });
    return this.with({ plies, current, end: current, result: "*", forfeit: null });
  }

  /**
   * This game at the current ply of another, which has one line, if it has all of that line. A line
   * that is a whole game is found only with its result and its tags.
   *
   * @param {Tree} line
   */
  turnedTo(line) {
    const path = [0];
    for (const { move } of line.plies.slice(1)) {
      const options = this.#shape.children[path[path.length - 1]];
      const next = options.find((at) => this.plies[at].move === move);
      if (next === undefined) return undefined;
      path.push(next);
    }
    const sameGame =
      path.at(-1) === this.end &&
      this.result === line.result &&
      this.forfeit === line.forfeit &&
      Object.entries(line.tags).every(([name, value]) => this.tags[name] === value);
    const found = this.start === line.start && (line.end === null || sameGame);
    return found ? this.with({ current: path[line.current] }) : undefined;
  }
}

/** @param {{start: string, first: Color, moves: string[], pending: string | null}} line */
export function treeOf({ start, first, moves, pending }) {
  return new Tree({ start, first }).play(moves, pending);
}
