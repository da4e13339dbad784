/** @import {Ban, RatedMove} from "../types.js" */
import { html } from "../dom.js";
import { formatPercent, t } from "../language.js";
import { onFirstClick } from "./controls.js";
import { moveName } from "./move_name.js";
import { reasonsInWords, valuePill } from "./values.js";

/**
 * A move that wins needs no trap, and shows none.
 *
 * @param {RatedMove} move
 */
function gauge({ value, traps: chance }) {
  if (chance === undefined || value === "win") return null;
  return html("span", { class: "gauge", style: { "--share": chance } }, formatPercent(chance));
}

/** @param {Ban} ban */
function bannedRow({ move }) {
  return html(
    "tr",
    { class: "banned" },
    html("th", { scope: "row" }, html("s", {}, move)),
    html("td", {}, html("span", { class: "pill" }, t.banned)),
    html("td", { class: "reasons", colspan: 2 }, t.banReason),
  );
}

/**
 * Every move with its value, best first, and then the one that is banned.
 *
 * @param {RatedMove[]} moves
 * @param {Ban | undefined} ban
 * @param {(move: string) => void} onPlay
 * @param {(move: string | undefined) => void} onPoint Called as pointer or focus rests on a move.
 */
export function moveTable(moves, ban, onPlay, onPoint) {
  const rows = moves.map((rated) =>
    html(
      "tr",
      {
        onclick: onFirstClick(() => onPlay(rated.move)),
        onmousemove: () => onPoint(rated.move),
        onfocusin: () => onPoint(rated.move),
        onmouseleave: () => onPoint(undefined),
        onfocusout: () => onPoint(undefined),
      },
      html("th", { scope: "row" }, html("button", { type: "button" }, moveName(rated.move))),
      html("td", {}, valuePill(rated)),
      html("td", { class: "reasons" }, reasonsInWords(rated)),
      html("td", {}, gauge(rated)),
    ),
  );
  const headings = [t.move, t.value, t.why, t.traps].map((text) =>
    html("th", { scope: "col" }, text),
  );
  return html(
    "table",
    { class: "move-table", "aria-label": t.legalMoves },
    html("thead", {}, html("tr", {}, headings)),
    html("tbody", {}, rows, ban && bannedRow(ban)),
  );
}
