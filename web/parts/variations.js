/** @import {ReviewedMove} from "../types.js" */

/**
 * A position in a tree of moves.
 *
 * @typedef {object} Ply
 * @property {Ply | null} parent
 * @property {string} move That led here; empty at the root.
 * @property {number} depth
 * @property {string} comment
 * @property {Ply[]} children The first continues the line, and the others are side lines.
 * @property {ReviewedMove} [review]
 */

/** @typedef {[parent: number, move: string, comment: string][]} SavedTree */

/**
 * The child that the move leads to, which is made if it is new.
 *
 * @param {Ply} parent
 * @param {string} move
 */
export function grow(parent, move, comment = "") {
  let child = parent.children.find((each) => each.move === move);
  if (!child) {
    child = { parent, move, depth: parent.depth + 1, comment, children: [] };
    parent.children.push(child);
  }
  return child;
}

/**
 * The root of a tree with one line.
 *
 * @param {{move: string, comment?: string}[]} moves
 */
export function treeOf(moves, comment = "") {
  /** @type {Ply} */
  const root = { parent: null, move: "", depth: 0, comment, children: [] };
  let ply = root;
  for (const each of moves) ply = grow(ply, each.move, each.comment);
  return root;
}

/**
 * From the first move to this one.
 *
 * @param {Ply} ply
 */
export function pathTo(ply) {
  const path = [];
  for (; ply.parent; ply = ply.parent) path.push(ply);
  return path.reverse();
}

/**
 * The same, and on to the end of the line.
 *
 * @param {Ply} ply
 */
export function lineThrough(ply) {
  while (ply.children.length > 0) ply = ply.children[0];
  return pathTo(ply);
}

/** @param {Ply[]} plies */
export function movesOf(plies) {
  return plies.map(({ move }) => move).join(" ");
}

/**
 * A flat list, since a browser cannot store a deeply nested object.
 *
 * @param {Ply} root
 * @param {Ply} current
 */
export function saveTree(root, current) {
  const plies = [root];
  /** @type {SavedTree} */
  const list = [[-1, "", root.comment]];
  for (let index = 0; index < plies.length; index++) {
    for (const child of plies[index].children) {
      plies.push(child);
      list.push([index, child.move, child.comment]);
    }
  }
  return { list, current: plies.indexOf(current) };
}

/** @param {{list: SavedTree, current: number}} saved */
export function restoreTree({ list: [[, , comment], ...rest], current }) {
  const plies = [treeOf([], comment)];
  for (const [parent, move, remark] of rest) plies.push(grow(plies[parent], move, remark));
  return { root: plies[0], current: plies[current] };
}

/**
 * "?" for a move that turned a win into a draw, and "??" for one that lost.
 *
 * @param {Ply} ply
 */
export function blame({ review }) {
  if (!review || review.before === review.after) return "";
  if (review.after === "loss") return "??";
  return review.before === "win" ? "?" : "";
}
