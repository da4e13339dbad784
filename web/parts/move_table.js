/** @import {Child} from "../dom.js" */
/** @import {RatedMove} from "../types.js" */
/** @import {GameBoard} from "./game_board.js" */
/** @import {Limit} from "./values.js" */
import { h, redraw } from "../dom.js";
import { formatPercent, t } from "../language.js";
import { onFirstClick } from "./controls.js";
import { moveName } from "./move_list.js";
import { reasonsInWords, valueInWords } from "./values.js";

/**
 * Every move that is still open with its value, best first, and then the one that is banned.
 *
 * @param {GameBoard} board It shows the move on which the pointer or the focus rests.
 * @param {RatedMove[]} moves Of those that are symmetric, the first stands for the others.
 * @param {Limit} limit
 * @param {{move?: string, line: Child, toggle: (move: string) => void}} explained Gets its own row.
 */
export function moveTable(board, moves, limit, explained) {
  const open = new Set(moves.map(({ move }) => move));
  /** @param {string | undefined} move */
  const pointAt = (move) => () => {
    if (move !== board.pointedAt) redraw();
    board.pointedAt = move;
  };
  const rows = moves.flatMap((rated) => {
    const { value, traps: chance, symmetric: group = [] } = rated;
    const [move, ...others] = group.filter((each) => open.has(each));
    if (move !== rated.move) return [];
    /** @param {MouseEvent} event */
    const explain = (event) => {
      event.stopPropagation();
      if (event.detail < 2) explained.toggle(move);
    };
    const how = { "aria-expanded": `${move === explained.move}`, onclick: explain };
    const same = others.length > 0 && h("div.same", t.sameAs(others.join(" ")));
    // A move that wins needs no trap. One that has no figure was not searched, and may have traps.
    const traps = typeof chance === "number" && value !== "win";
    const gauge = traps && h("span.gauge", { style: { "--share": chance } }, formatPercent(chance));
    const row = h(
      "tr",
      {
        onclick: onFirstClick(() => board.player.play([move], null)),
        onmousemove: pointAt(move),
        onfocusin: pointAt(move),
        onmouseleave: pointAt(undefined),
        onfocusout: pointAt(undefined),
      },
      h("th", { scope: "row" }, h("button", moveName(move))),
      h("td", h("span.pill", { class: value }, valueInWords(rated))),
      h("td.reasons.fine", h("div", reasonsInWords(rated, limit)), same),
      h("td", gauge, value === "loss" && h("button.link.how", how, t.how)),
    );
    const line = move === explained.move && h("td", { colspan: 4 }, explained.line);
    return [[row, line && h("tr.explained", line)]];
  });
  const ban = board.banned && [
    h("th", { scope: "row" }, h("s", board.banned.move)),
    h("td", h("span.pill", t.banned)),
    h("td.reasons.fine", { colspan: 2 }, t.banReason),
  ];
  const headings = [t.move, t.value, t.why, t.traps].map((text) => h("th", { scope: "col" }, text));
  return h(
    "table.move-table",
    { "aria-label": t.legalMoves },
    h("thead.fine", h("tr", headings)),
    h("tbody", rows, ban && h("tr.banned", ban)),
  );
}
