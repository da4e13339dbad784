/** @import {Ply, Tree} from "../model/game_tree.js" */
/** @import {PlyNumber} from "../types.js" */
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { continuation, depthOf, sideLines } from "../model/game_tree.js";
import { numberLabel } from "../notation.js";
import { button } from "./controls.js";
import { moveName } from "./move_name.js";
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

/** The moves of a game in two columns, broken by its remarks and side lines. */
export class MoveList {
  element = html("div", { class: "move-list", role: "group", "aria-label": t.movesPlayed });
  #emptyText;
  #onPick;
  #blame;
  /** @type {PlyNumber[]} */
  #numbering = [];

  /**
   * @param {string} emptyText
   * @param {(at: number) => void} [onPick]
   * @param {(ply: Ply) => string} [blame] The mark that the database gives a ply.
   */
  constructor(emptyText, onPick = undefined, blame = () => "") {
    this.#emptyText = emptyText;
    this.#onPick = onPick;
    this.#blame = blame;
  }

  /**
   * @param {Tree} tree
   * @param {PlyNumber[]} numbering For as many plies as its longest line has.
   */
  show(tree, numbering) {
    this.#numbering = numbering;
    const entries = readingOrder(tree);
    const place = entries.findIndex(({ at }) => at === tree.current);
    const from = Math.max(0, Math.min(place - pageLength / 2, entries.length - pageLength));
    const to = from + pageLength;
    const hadFocus = this.element.contains(document.activeElement);
    fill(
      this.element,
      from > 0 ? this.#more(t.earlierMoves, entries[from - 1]) : remark(tree.plies[0].comment),
      this.#cells(tree, entries.slice(from, to)),
      to < entries.length && this.#more(t.laterMoves, entries[to]),
      entries.length === 0 && html("p", { class: "empty" }, this.#emptyText),
    );
    this.#reveal(hadFocus);
  }

  /**
   * @param {string} label
   * @param {Entry} entry
   */
  #more(label, { at }) {
    const pick = this.#onPick;
    return html("p", { class: "empty" }, pick ? button(label, () => pick(at)) : "…");
  }

  /**
   * @param {Tree} tree
   * @param {Entry[]} entries
   */
  #cells(tree, entries) {
    /** @type {HTMLElement[]} */
    const cells = [];
    /** @type {HTMLElement | undefined} */
    let sideLine;
    for (const entry of entries) {
      if (entry.level === 0) {
        sideLine = undefined;
        cells.push(...this.#mainCells(tree, entry.at, !cells.at(-1)?.matches(".ply")));
        continue;
      }
      if (!sideLine || (entry.level === 1 && entry.opens)) {
        cells.push((sideLine = html("p", { class: "side-line" })));
      }
      sideLine.append(...this.#sideWords(tree, entry));
    }
    return cells;
  }

  /**
   * @param {Tree} tree
   * @param {number} at
   * @param {boolean} broken Whether something else than the ply before stands before it.
   */
  #mainCells(tree, at, broken) {
    const { preface, comment } = tree.plies[at];
    const { side: color, number } = this.#numbering[depthOf(tree, at) - 1];
    const newRow = color === "white" || broken || preface;
    const result = at === tree.end && resultInWords(tree);
    return [
      ...remark(preface),
      ...(newRow ? [html("span", { class: "number" }, number)] : []),
      ...(newRow && color === "black" ? [html("span", { class: "gap" }, "…")] : []),
      this.#move(tree, at),
      ...remark(comment),
      ...(result ? [html("p", { class: "result" }, result)] : []),
    ];
  }

  /**
   * @param {Tree} tree
   * @param {Entry} entry
   */
  #sideWords(tree, { at, level, opens, closes }) {
    const { preface, comment } = tree.plies[at];
    const turn = this.#numbering[depthOf(tree, at) - 1];
    const aside = (/** @type {string | undefined} */ text) => (text ? [html("i", {}, text)] : []);
    return [
      opens && level > 1 ? "(" : "",
      ...aside(preface),
      this.#move(tree, at, turn.side === "white" || opens ? `${numberLabel(turn)} ` : ""),
      ...aside(comment),
      ")".repeat(closes),
    ];
  }

  /**
   * @param {Tree} tree
   * @param {number} at
   */
  #move(tree, at, prefix = "") {
    const ply = tree.plies[at];
    const blame = this.#blame(ply);
    const current = at === tree.current;
    const look = { class: "ply", "data-blame": blame || false, "aria-current": current && "step" };
    const own = ply.mark ?? "";
    const marks = blame && own && own !== blame ? `${blame} (${own})` : blame || own;
    const text = prefix + ply.move + (ply.pending ? "x…" : marks);
    const pick = this.#onPick;
    if (!pick) return html("span", look, moveName(text));
    // One stop for Tab; the arrow keys do the rest.
    const behaviour = { type: "button", tabindex: current ? 0 : -1, onclick: () => pick(at) };
    return html("button", { ...look, ...behaviour }, moveName(text));
  }

  /**
   * Scrolls the list alone: on a phone, `scrollIntoView` would take the board out of sight.
   *
   * @param {boolean} focus
   */
  #reveal(focus) {
    const list = this.element;
    const shown = list.querySelector("[aria-current]");
    if (!(shown instanceof HTMLElement)) return list.scrollTo(0, 0);
    list.scrollTo(0, shown.offsetTop - list.clientHeight / 2);
    if (focus) shown.focus({ preventScroll: true });
  }
}

/** @param {string | undefined} text */
function remark(text) {
  return text ? [html("p", { class: "comment" }, text)] : [];
}

/**
 * Each ply, followed by the lines that could have replaced it.
 *
 * @param {Tree} tree
 */
function readingOrder(tree) {
  /** @type {Entry[]} */
  const entries = [];
  /** @type {(at: number, level: number) => void} */
  const addSideLines = (at, level) => sideLines(tree, at).forEach((head) => addLine(head, level));
  /** @type {(head: number | undefined, level: number) => void} */
  const addLine = (head, level) => {
    for (let at = head; at !== undefined; at = continuation(tree, at)) {
      entries.push({ at, level, opens: at === head, closes: 0 });
      if (level === 0 || at !== head) addSideLines(tree.plies[at].parent, level + 1);
    }
    if (level > 1) entries[entries.length - 1].closes += 1;
  };
  addLine(continuation(tree, 0), 0);
  if (tree.end !== null) addSideLines(tree.end, 1);
  return entries;
}
