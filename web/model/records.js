// Between a game's tree and the API's records. There, as in PGN, a variation replaces a ply. So a
// side line that goes on after a line's last ply is a variation that begins with that ply again.

/** @import {GameRecord, RecordLine} from "../types.js" */
/** @import {Ply} from "./game_tree.js" */
import { Tree } from "./game_tree.js";

/** @param {GameRecord} record The tree stands at its last move. */
export function treeOfRecord(record) {
  const { start, first, tags, result, forfeit, comment } = record;
  /** @type {Ply[]} */
  const plies = [{ parent: -1, move: "", comment: comment || undefined }];
  const current = addLine(plies, 0, { ...record, comment: "" });
  const end = record.moves.length > 0 || result !== "*" ? current : null;
  return new Tree({ start, first, plies, current, end, tags, result, forfeit });
}

/**
 * Returns the index of the line's last ply.
 *
 * @param {Ply[]} plies
 * @param {number} parent
 * @param {Partial<RecordLine>} line
 * @returns {number}
 */
function addLine(plies, parent, { comment: preface, moves = [], pending }) {
  const head = plies.length;
  let last = parent;
  for (const { move, mark, comment } of moves) {
    const notes = { mark: mark || undefined, comment: comment || undefined };
    last = plies.push({ parent: last, move, ...notes }) - 1;
  }
  if (pending) last = plies.push({ parent: last, move: pending, pending: true }) - 1;
  if (preface && last !== parent) plies[head].preface = preface;

  for (const [index, { move, variations = [] }] of moves.entries()) {
    for (const variation of variations) {
      if (index === moves.length - 1 && goesOnAfter(variation, move)) {
        addLine(plies, head + index, { ...variation, moves: variation.moves?.slice(1) });
      } else addLine(plies, plies[head + index].parent, variation);
    }
  }
  return last;
}

/**
 * Whether a variation repeats this move, with nothing to say of it, and then goes on.
 *
 * @param {Partial<RecordLine>} variation
 * @param {string} move
 */
function goesOnAfter({ moves: [repeated, next] = [], pending }, move) {
  const bare = !repeated?.mark && !repeated?.comment && !repeated?.variations?.length;
  return repeated?.move === move && bare && Boolean(next || pending);
}

/** @param {Tree} tree */
export function recordOf(tree) {
  // A variation needs a whole turn to replace. If the game has none, a side line stands in for it.
  const main = tree.continuation(0);
  const options = [...(main === undefined ? [] : [main]), ...tree.sideLines(0)];
  const head = options.find((at) => !tree.plies[at].pending) ?? options.at(0);
  const rivals = options.filter((at) => at !== head);
  const line = head ? lineFrom(tree, head, rivals) : { comment: "", moves: [], pending: null };

  const { start, first, tags, result, forfeit } = tree;
  const comment = joined(tree.plies[0].comment, line.comment);
  const record = { ...line, comment, start, first, tags };
  return head === main ? { ...record, result, forfeit } : { ...record, result: "*", forfeit: null };
}

/**
 * The game with the database's marks. As in `analyze --annotate`, a mark of the record's own that
 * gives way is kept in the remark.
 *
 * @param {Tree} tree
 * @param {(ply: Ply) => string} blame
 */
export function withMarks(tree, blame) {
  const plies = tree.plies.map((ply) => {
    const mark = blame(ply);
    if (!mark || mark === ply.mark) return ply;
    return { ...ply, mark, comment: joined(ply.mark && `[%mark ${ply.mark}]`, ply.comment) };
  });
  return tree.with({ plies });
}

/**
 * A line with its variations. Empty keys are left out, or a long game would be too large a request.
 *
 * @param {Tree} tree
 * @param {number} head
 * @param {number[]} rivals The plies that replace the head.
 * @returns {RecordLine}
 */
function lineFrom(tree, head, rivals = []) {
  const turns = tree.lineFrom(head).filter((at) => !tree.plies[at].pending);
  const moves = turns.map((at) => {
    const { parent, move, mark, preface, comment } = tree.plies[at];
    const instead = at === head ? rivals : tree.sideLines(parent);
    const variations = instead.map((each) => lineFrom(tree, each));
    for (const each of at === turns.at(-1) ? tree.sideLines(at) : []) {
      const line = lineFrom(tree, each);
      variations.push({ ...line, moves: [{ move }, ...line.moves] });
    }
    const remark = joined(at === head ? "" : preface, comment) || undefined;
    return { move, mark, comment: remark, ...(variations.length > 0 && { variations }) };
  });
  const last = tree.plies[tree.lastAfter(head)];
  return {
    comment: tree.plies[head].preface ?? "",
    moves,
    pending: last.pending ? last.move : null,
  };
}

/** @param {...(string | undefined)} remarks */
function joined(...remarks) {
  return remarks.filter(Boolean).join(" ");
}
