// A game with its side lines. Moves are the server's names for them, and are never taken apart.

/** @import {Color, Forfeit, GameRecord} from "../types.js" */

/**
 * @typedef {object} Ply
 * @property {number} parent Its index, which is less than this ply's own; -1 for the root.
 * @property {string} move
 * @property {boolean} [pending] The move has closed a mill and lacks a capture. Nothing follows.
 * @property {string} [mark]
 * @property {string} [preface] A remark before the move.
 * @property {string} [comment] A remark after it.
 */

/**
 * The plies are a flat list, since a browser cannot store a deeply nested object. The first stands
 * for the start. Of the plies with one parent, the first continues the line.
 *
 * @typedef {object} Tree
 * @property {string} start
 * @property {Color} first
 * @property {Ply[]} plies
 * @property {number} current
 * @property {number | null} end The last ply of the record, if it is one. What follows is aside.
 * @property {Record<string, string>} tags
 * @property {GameRecord["result"]} result
 * @property {Forfeit | null} forfeit
 * @property {number} [number] As its file counts. A game from elsewhere gets the next number.
 * @property {string} [file] If it was read from a text: the file's name, or "" if there was one text.
 */

/** @type {WeakMap<Ply[], {children: number[][], depths: number[]}>} */
const shapes = new WeakMap();

/** @param {Tree} tree */
function shapeOf({ plies }) {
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

/**
 * A game of one line, at its last move.
 *
 * @param {{start: string, first: Color, moves: string[], pending: string | null}} line
 * @returns {Tree}
 */
export function treeOf({ start, first, moves, pending }) {
  /** @type {Ply[]} */
  const plies = ["", ...moves].map((move, at) => ({ parent: at - 1, move }));
  if (pending) plies.push({ parent: moves.length, move: pending, pending: true });
  const current = plies.length - 1;
  return { start, first, plies, current, end: null, tags: {}, result: "*", forfeit: null };
}

/**
 * @param {Tree} tree
 * @param {number} at
 */
export function depthOf(tree, at) {
  return shapeOf(tree).depths[at];
}

/**
 * The start and then each of these moves, if the tree has that line.
 *
 * @param {Tree} tree
 * @param {Ply[]} line
 */
export function findLine(tree, line) {
  const { children } = shapeOf(tree);
  const path = [0];
  for (const { move } of line) {
    const next = children[path[path.length - 1]].find((at) => tree.plies[at].move === move);
    if (next === undefined) return undefined;
    path.push(next);
  }
  return path;
}

/**
 * @param {Tree} tree
 * @param {number} at
 * @returns {number | undefined}
 */
export function continuation(tree, at) {
  return at === tree.end ? undefined : shapeOf(tree).children[at][0];
}

/**
 * The game's own plies, with no side line.
 *
 * @param {Tree} tree
 */
export function mainLine(tree) {
  return currentLine({ ...tree, current: 0 });
}

/**
 * The plies that follow this one, but for its continuation.
 *
 * @param {Tree} tree
 * @param {number} at
 */
export function sideLines(tree, at) {
  return shapeOf(tree).children[at].slice(at === tree.end ? 0 : 1);
}

/**
 * From the first move to this one.
 *
 * @param {Tree} tree
 * @param {number} at
 */
function pathTo({ plies }, at) {
  const path = [];
  for (; at > 0; at = plies[at].parent) path.push(at);
  return path.reverse();
}

/**
 * From the first move, through the current one, to the end of its line.
 *
 * @param {Tree} tree
 */
export function currentLine(tree) {
  const line = pathTo(tree, tree.current);
  let next = continuation(tree, tree.current);
  for (; next !== undefined; next = continuation(tree, next)) line.push(next);
  return line;
}

/**
 * The whole turns up to a ply, and the mill that waits there.
 *
 * @param {Tree} tree
 */
export function playedTo(tree, at = tree.current) {
  const moves = pathTo(tree, at).map((each) => tree.plies[each].move);
  const pending = (tree.plies[at].pending && moves.pop()) || null;
  return { position: tree.start, moves, pending };
}

/**
 * Goes on from the current ply, along the lines that exist and then by new plies.
 *
 * @param {Tree} tree
 * @param {string[]} moves Whole turns. The first may complete a mill that waits.
 * @param {string | null} pending
 * @returns {Tree}
 */
export function play(tree, moves, pending) {
  const { parent, pending: waits } = tree.plies[tree.current];
  if (waits) tree = tree.current === tree.end ? { ...tree, current: parent } : cut(tree);
  const { children } = shapeOf(tree);
  const plies = [...tree.plies];
  let { current } = tree;
  const steps = [
    ...moves.map((move) => ({ move })),
    ...(pending ? [{ move: pending, pending: true }] : []),
  ];
  for (const step of steps) {
    const known = children[current]?.find((child) => plies[child].move === step.move);
    current = known ?? plies.push({ parent: current, ...step }) - 1;
  }
  return { ...tree, plies, current };
}

/**
 * Deletes the current ply and all that follows it. If that shortens the recorded game, it ends
 * there with no result, so that no side line passes for the players' moves.
 *
 * @param {Tree} tree
 * @returns {Tree}
 */
export function cut(tree) {
  /** @type {Map<number, number>} The new index of each ply that is kept. */
  const kept = new Map([[-1, -1]]);
  /** @type {Ply[]} */
  const plies = [];
  for (const [at, ply] of tree.plies.entries()) {
    const parent = kept.get(ply.parent);
    if (at === tree.current || parent === undefined) continue;
    kept.set(at, plies.push(parent === ply.parent ? ply : { ...ply, parent }) - 1);
  }
  const current = tree.plies[tree.current].parent;
  const end = tree.end === null ? null : kept.get(tree.end);
  if (end === undefined)
    return { ...tree, plies, current, end: current, result: "*", forfeit: null };
  return { ...tree, plies, current, end };
}
