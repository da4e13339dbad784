/** @import {Child, Children} from "../dom.js" */
/** @import {Ply, Tree} from "../model/game_tree.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { colors, numberLabel } from "../notation.js";
import { button } from "./controls.js";
import { resultInWords } from "./values.js";

/**
 * A ply's place in the text of a game.
 *
 * @typedef {object} Entry
 * @property {number} at
 * @property {number} level 0 in the main line, 1 in its side lines, and so on.
 * @property {boolean} opens Whether it is the first of its line.
 * @property {number} closes How many brackets close after it.
 */

/** Of a longer game only so many plies are drawn at a time, which keeps a step quick. */
const pageLength = 400;

/**
 * The moves of a game in two columns, broken by its remarks and side lines.
 *
 * @param {Tree | undefined} tree If it has yet to come, the last one stays and is dimmed.
 * @param {string} emptyText
 * @param {object} [list]
 * @param {(at: number) => void} [list.onPick]
 * @param {(ply: Ply) => string} [list.blame] The mark that the database gives a ply.
 * @param {unknown} [list.when] Each time that it changes, the current ply is scrolled into view.
 */
export function moveList(tree, emptyText, { onPick, blame = () => "", when = tree } = {}) {
  const look = { role: "group", "aria-label": t.movesPlayed, stale: !tree };
  if (!tree) return h("div.move-list", look);
  const entries = readingOrder(tree);
  const place = entries.findIndex(({ at }) => at === tree.current);
  const from = Math.max(0, Math.min(place - pageLength / 2, entries.length - pageLength));
  const to = from + pageLength;
  /** @type {(label: string, entry: Entry) => Child} */
  const more = (label, { at }) => h("p.empty.note", onPick ? button(label, () => onPick(at)) : "…");
  /** @type {(at: number, prefix?: string) => Child} */
  const move = (at, prefix = "") => {
    const ply = tree.plies[at];
    const [given, own, current] = [blame(ply), ply.mark ?? "", at === tree.current];
    const marks = given && own && own !== given ? `${given} (${own})` : given || own;
    const name = moveName(prefix + ply.move + (ply.pending ? "x…" : marks));
    const state = { "data-blame": given || false, "aria-current": current && "step" };
    if (!onPick) return h("span.ply", state, name);
    // One stop for Tab; the arrow keys do the rest.
    const behaviour = { tabindex: current ? 0 : -1, onclick: () => onPick(at) };
    return h("button.ply", { key: at, ...state, ...behaviour }, name);
  };
  return h(
    "div.move-list",
    { ...look, effect: revealCurrent, when },
    from > 0 ? more(t.earlierMoves, entries[from - 1]) : remark(tree.plies[0].comment),
    cellsOf(tree, entries.slice(from, to), move),
    to < entries.length && more(t.laterMoves, entries[to]),
    entries.length === 0 && h("p.empty.note", emptyText),
  );
}

/**
 * @param {Tree} tree
 * @param {Entry[]} entries
 * @param {(at: number, prefix?: string) => Child} move
 */
function cellsOf(tree, entries, move) {
  /** @type {Children} */
  const cells = [];
  /** @type {Children | undefined} */
  let sideLine;
  /** Whether the last cell is a ply of the main line, beside which the next may stand. */
  let inRow = false;
  for (const { at, level, opens, closes } of entries) {
    const { preface, comment } = tree.plies[at];
    const before = tree.depthOf(at) - 1 + colors.indexOf(tree.first);
    const turn = { side: colors[before % 2], number: 1 + Math.floor(before / 2) };
    const white = turn.side === "white";
    if (level === 0) {
      const start = [h("span.number.note", turn.number), !white && h("span.gap", "…")];
      const result = at === tree.end && resultInWords(tree);
      const end = [remark(comment), result && h("p.result", result)];
      cells.push(remark(preface), (white || !inRow || preface) && start, move(at), end);
      sideLine = undefined;
    } else {
      if (!sideLine || (level === 1 && opens)) cells.push(h("p.side-line", (sideLine = [])));
      const numbered = move(at, white || opens ? `${numberLabel(turn)} ` : "");
      const words = [preface && h("i", preface), numbered, comment && h("i", comment)];
      sideLine.push(opens && level > 1 && "(", words, ")".repeat(closes));
    }
    inRow = level === 0 && !comment;
  }
  return cells;
}

/** @param {string} text A move for a narrow column. It may break before each later victim. */
export function moveName(text) {
  const [step, first, ...later] = text.split(/(?=x\w)/);
  if (later.length === 0) return text;
  const victims = later.flatMap((victim) => [h("wbr"), h("span", victim)]);
  return h("span.long-move", h("span", step + first), victims);
}

/** @param {string | undefined} text */
function remark(text) {
  return text && h("p.comment", text);
}

/**
 * Scrolls the list alone: on a phone, `scrollIntoView` would take the board out of sight.
 *
 * @param {HTMLElement} list
 */
function revealCurrent(list) {
  const shown = list.querySelector("[aria-current]");
  if (!(shown instanceof HTMLElement)) return list.scrollTo(0, 0);
  list.scrollTo(0, shown.offsetTop - list.clientHeight / 2);
  if (list.contains(document.activeElement)) shown.focus({ preventScroll: true });
}

/**
 * Each ply, followed by the lines that could have replaced it.
 *
 * @param {Tree} tree
 */
function readingOrder(tree) {
  /** @type {Entry[]} */
  const entries = [];
  /** @type {(head: number | undefined, level: number) => void} */
  const addLine = (head, level) => {
    for (let at = head; at !== undefined; at = tree.continuation(at)) {
      entries.push({ at, level, opens: at === head, closes: 0 });
      const rivals = level === 0 || at !== head ? tree.sideLines(tree.plies[at].parent) : [];
      for (const rival of rivals) addLine(rival, level + 1);
    }
    if (level > 1) entries[entries.length - 1].closes += 1;
  };
  addLine(tree.continuation(0), 0);
  for (const head of tree.end === null ? [] : tree.sideLines(tree.end)) addLine(head, 1);
  return entries;
}
