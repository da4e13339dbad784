/** @import {Ban, RatedMove} from "../types.js" */
/** @import {Limit} from "./values.js" */
import { html } from "../dom.js";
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
 * @param {object} table
 * @param {Ban | undefined} table.ban
 * @param {Limit} table.limit
 * @param {{move: string, element: HTMLElement} | undefined} table.explained Gets a row of its own.
 * @param {(move: string) => void} table.onPlay
 * @param {(move: string) => void} table.onExplain
 * @param {(move: string | undefined) => void} table.onPoint As pointer or focus rests on a move.
 */
export function moveTable(moves, { ban, limit, explained, onPlay, onExplain, onPoint }) {
  const rows = moves.flatMap((rated) => {
    const { move, value, symmetric = [] } = rated;
    const open = move === explained?.move;
    /** @param {MouseEvent} event */
    const explain = (event) => {
      event.stopPropagation();
      if (event.detail < 2) onExplain(move);
    };
    const how = { type: "button", class: "how", "aria-expanded": `${open}`, onclick: explain };
    const same = symmetric.length > 0 && t.sameAs(symmetric.join(" "));
    const row = html(
      "tr",
      {
        onclick: onFirstClick(() => onPlay(move)),
        onmousemove: () => onPoint(move),
        onfocusin: () => onPoint(move),
        onmouseleave: () => onPoint(undefined),
        onfocusout: () => onPoint(undefined),
      },
      html("th", { scope: "row" }, html("button", { type: "button" }, moveName(move))),
      html("td", {}, valuePill(rated)),
      html(
        "td",
        { class: "reasons" },
        html("div", {}, reasonsInWords(rated, limit)),
        same && html("div", { class: "same" }, same),
      ),
      html("td", {}, gauge(rated), value === "loss" && html("button", how, t.how)),
    );
    if (!open) return [row];
    return [row, html("tr", { class: "explained" }, html("td", { colspan: 4 }, explained.element))];
  });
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
