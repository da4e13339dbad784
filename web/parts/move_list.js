/** @import {Color} from "../types.js" */
/** @import {Ply} from "./variations.js" */
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { turnOf } from "../notation.js";
import { blame } from "./variations.js";

/** The moves of a game in two columns, broken by its comments and side lines. */
export class MoveList {
  element = html("div", { class: "move-list", role: "group", "aria-label": t.movesPlayed });
  #emptyText;
  #onPick;
  /** @type {Color} */
  #first = "white";
  /** @type {Ply | undefined} */
  #current;

  /**
   * @param {string} emptyText
   * @param {(ply: Ply) => void} [onPick]
   */
  constructor(emptyText, onPick) {
    this.#emptyText = emptyText;
    this.#onPick = onPick;
  }

  /**
   * @param {Ply} root
   * @param {Ply} current
   * @param {Color} first
   */
  show(root, current, first) {
    this.#first = first;
    this.#current = current;
    const hadFocus = this.element.contains(document.activeElement);
    /** @type {HTMLElement[]} */
    const cells = root.comment ? [html("p", { class: "comment" }, root.comment)] : [];
    let broken = true;
    for (let parent = root; parent.children.length > 0; parent = parent.children[0]) {
      const [ply, ...others] = parent.children;
      const { color, number } = turnOf(first, parent.depth);
      if (color === "white" || broken) cells.push(html("span", { class: "number" }, number));
      if (color === "black" && broken) cells.push(html("span", { class: "gap" }, "…"));
      cells.push(this.#move(ply));
      if (ply.comment) cells.push(html("p", { class: "comment" }, ply.comment));
      cells.push(...others.map((each) => html("p", { class: "side-line" }, this.#sideLine(each))));
      broken = ply.comment !== "" || others.length > 0;
    }
    if (root.children.length === 0) cells.push(html("p", { class: "empty" }, this.#emptyText));
    fill(this.element, cells);
    this.#reveal(hadFocus);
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

  /**
   * @param {Ply} start
   * @returns {(HTMLElement | string)[]}
   */
  #sideLine(start) {
    const parts = [];
    for (let ply = start; ply; ply = ply.children[0]) {
      const { color, label } = turnOf(this.#first, ply.depth - 1);
      parts.push(this.#move(ply, color === "white" || ply === start ? `${label} ` : ""));
      const others = ply === start ? [] : (ply.parent?.children.slice(1) ?? []);
      for (const each of others) parts.push("(", ...this.#sideLine(each), ")");
    }
    return parts;
  }

  /** @param {Ply} ply */
  #move(ply, prefix = "") {
    const mark = blame(ply);
    const current = ply === this.#current;
    const look = { class: "ply", "data-blame": mark || false, "aria-current": current && "step" };
    const text = prefix + ply.move + mark;
    const pick = this.#onPick;
    if (!pick) return html("span", look, text);
    // One stop for Tab; the arrow keys do the rest.
    const behaviour = { type: "button", tabindex: current ? 0 : -1, onclick: () => pick(ply) };
    return html("button", { ...look, ...behaviour }, text);
  }
}
