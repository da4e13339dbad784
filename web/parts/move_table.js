/** @import {Child} from "../dom.js" */
/** @import {Ban, RatedMove} from "../types.js" */
/** @import {Limit} from "./values.js" */
import { h } from "../dom.js";
import { formatPercent, t } from "../language.js";
import { onFirstClick } from "./controls.js";
import { moveName } from "./move_name.js";
import { reasonsInWords, valuePill } from "./values.js";

/**
 * A move that wins needs no trap. One that has no figure was not searched, and may have traps.
 *
 * @param {RatedMove} move
 */
function gauge({ value, traps: chance }) {
  if (typeof chance !== "number" || value === "win") return null;
  return h("span.gauge", { style: { "--share": chance } }, formatPercent(chance));
}

/** @param {Ban} ban */
function bannedRow({ move }) {
  return h(
    "tr.banned",
    h("th", { scope: "row" }, h("s", move)),
    h("td", h("span.pill", t.banned)),
    h("td.reasons", { colspan: 2 }, t.banReason),
  );
}

/**
 * Every move with its value, best first, and then the one that is banned.
 *
 * @param {RatedMove[]} moves
 * @param {object} table
 * @param {Ban | undefined} table.ban
 * @param {Limit} table.limit
 * @param {{move: string, line: Child} | undefined} table.explained Gets a row of its own.
 * @param {(move: string) => void} table.onPlay
 * @param {(move: string) => void} table.onExplain
 * @param {(move: string | undefined) => void} table.onPoint As pointer or focus rests on a move.
 */
export function moveTable(moves, { ban, limit, explained, onPlay, onExplain, onPoint }) {
  const rows = moves.map((rated) => {
    const { move, value, symmetric = [] } = rated;
    const open = move === explained?.move;
    /** @param {MouseEvent} event */
    const explain = (event) => {
      event.stopPropagation();
      if (event.detail < 2) onExplain(move);
    };
    const how = { type: "button", class: "how", "aria-expanded": `${open}`, onclick: explain };
    const same = symmetric.length > 0 && t.sameAs(symmetric.join(" "));
    const row = h(
      "tr",
      {
        onclick: onFirstClick(() => onPlay(move)),
        onmousemove: () => onPoint(move),
        onfocusin: () => onPoint(move),
        onmouseleave: () => onPoint(undefined),
        onfocusout: () => onPoint(undefined),
      },
      h("th", { scope: "row" }, h("button", { type: "button" }, moveName(move))),
      h("td", valuePill(rated)),
      h("td.reasons", h("div", reasonsInWords(rated, limit)), same && h("div.same", same)),
      h("td", gauge(rated), value === "loss" && h("button", how, t.how)),
    );
    return [row, open && h("tr.explained", h("td", { colspan: 4 }, explained.line))];
  });
  const headings = [t.move, t.value, t.why, t.traps].map((text) => h("th", { scope: "col" }, text));
  return h(
    "table.move-table",
    { "aria-label": t.legalMoves },
    h("thead", h("tr", headings)),
    h("tbody", rows, ban && bannedRow(ban)),
  );
}
