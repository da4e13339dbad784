// Between a game's tree and the API's records. There, as in PGN, a variation replaces a ply. So a
// side line that goes on after a line's last ply is a variation that begins with that ply again.

/** @import {GameRecord, RecordLine, RecordPly} from "../types.js" */
/** @import {Ply, Tree} from "./game_tree.js" */
import { continuation, mainLine, sideLines } from "./game_tree.js";

/**
 * @param {GameRecord} record
 * @returns {Tree} At the record's last move.
 */
export function treeOfRecord(record) {
  const { start, first, tags, result, forfeit, comment } = record;
  /** @type {Ply[]} */
  const plies = [{ parent: -1, move: "", comment: comment || undefined }];
  const current = addLine(plies, 0, { ...record, comment: "" });
  const played = record.moves.length > 0 || result !== "*";
  return { start, first, plies, current, end: played ? current : null, tags, result, forfeit };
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

/**
 * @param {Tree} tree
 * @returns {GameRecord}
 */
export function recordOf(tree) {
  // A variation needs a whole turn to replace. If the game has none, a side line stands in for it.
  const main = continuation(tree, 0);
  const options = [...(main === undefined ? [] : [main]), ...sideLines(tree, 0)];
  const head = options.find((at) => !tree.plies[at].pending) ?? options[0];
  const line = lineFrom(tree, head);
  const others = options.filter((at) => at !== head).map((at) => lineFrom(tree, at));
  const [opening] = line.moves;
  if (opening && others.length > 0) opening.variations = [...others, ...(opening.variations ?? [])];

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
 * @returns {Tree}
 */
export function withMarks(tree, blame) {
  const plies = tree.plies.map((ply) => {
    const mark = blame(ply);
    if (!mark || mark === ply.mark) return ply;
    return { ...ply, mark, comment: joined(ply.mark && `[%mark ${ply.mark}]`, ply.comment) };
  });
  return { ...tree, plies };
}

/**
 * The moves alone, with or without the side lines.
 *
 * @param {Tree} tree
 * @param {boolean} withSideLines
 */
export function movesOf(tree, withSideLines) {
  const plies = tree.plies.map(({ parent, move, pending }) => ({ parent, move, pending }));
  if (withSideLines) return recordOf({ ...tree, plies }).moves;
  return mainLine(tree).flatMap((at) => (plies[at].pending ? [] : [{ move: plies[at].move }]));
}

/**
 * A line with its variations, but for those that replace its first ply.
 *
 * @param {Tree} tree
 * @param {number | undefined} head
 * @returns {RecordLine}
 */
function lineFrom(tree, head) {
  /** @type {Required<RecordPly>[]} */
  const moves = [];
  let [at, last] = [head, 0];
  for (; at !== undefined && !tree.plies[at].pending; [last, at] = [at, continuation(tree, at)]) {
    const { parent, move, mark = "", preface, comment } = tree.plies[at];
    const variations =
      at === head ? [] : sideLines(tree, parent).map((each) => lineFrom(tree, each));
    moves.push({ move, mark, comment: joined(at === head ? "" : preface, comment), variations });
  }
  const final = moves.at(-1);
  for (const each of final ? sideLines(tree, last) : []) {
    const line = lineFrom(tree, each);
    final?.variations.push({ ...line, moves: [{ move: final.move }, ...line.moves] });
  }
  return {
    comment: head === undefined ? "" : (tree.plies[head].preface ?? ""),
    moves: moves.map(withoutBlanks),
    pending: at === undefined ? null : tree.plies[at].move,
  };
}

/**
 * With its empty keys, a long game would be too large a request.
 *
 * @param {Required<RecordPly>} ply
 * @returns {RecordPly}
 */
function withoutBlanks({ move, ...notes }) {
  return {
    move,
    ...Object.fromEntries(Object.entries(notes).filter(([, note]) => note.length > 0)),
  };
}

/** @param {...(string | undefined)} remarks */
function joined(...remarks) {
  return remarks.filter(Boolean).join(" ");
}
