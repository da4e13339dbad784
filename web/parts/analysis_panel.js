/** @import {Child} from "../dom.js" */
/** @import {Played} from "../notation.js" */
/** @import {RatedMove, Rating} from "../types.js" */
/** @import {View} from "../view.js" */
/** @import {GameBoard} from "./game_board.js" */
/** @import {Limit} from "./values.js" */
import { h, redraw } from "../dom.js";
import { formatPercent, t } from "../language.js";
import { questionOf } from "../notation.js";
import { saveSetting, setting } from "../settings.js";
import { button, checkbox, onFirstClick, reveal } from "./controls.js";
import { lineButtons, refutation } from "./lines.js";
import { moveName } from "./move_list.js";
import { failure } from "./problem.js";
import {
  endingBanner,
  limitIn,
  outcomes,
  reasonsInWords,
  signedOutcome,
  valueInWords,
  verdictBanner,
} from "./values.js";

/** By how much "Look deeper" multiplies the budget of blocks. */
const deepening = 8;

const showsMarks = () => setting("marks") !== "off";
const merges = () => setting("merge") === "on";
/** @param {Element} element */
const toTop = (element) => element.scrollTo(0, 0);

/**
 * What the database says of the position on the board: its value, best line and moves. The verdict
 * comes apart from the panel, since a phone shows it right under the board.
 *
 * @param {View} view
 * @param {GameBoard} board Loaded with the game.
 * @param {Played} played
 */
export function analysis(view, board, played) {
  const [{ database }, { game }, { play }] = [view, board, view.study.explorer];
  /** @type {{rating?: Rating, blocks?: number, explained?: string}} Kept for this position. */
  const own = view.keep("analysis", [game, board.mill, merges()], () => ({}));
  const { blocks, explained } = own;

  // The values come at once; the search for forced gains and traps takes a moment more.
  const question = { ...questionOf(played), merge_symmetric: merges() };
  const values = view.answer("position", game && !game.ending && { ...question, horizon: 0 });
  const deep = values.value && { ...question, traps: true, blocks };
  const search = view.answer("position", deep, "search");
  const rating = (own.rating = search.value ?? own.rating ?? values.value);
  // A picked stone or a waiting mill leaves only some of the moves that a merged one stands for.
  const ratings = (rating?.moves ?? []).flatMap((rated) => {
    const symmetric = [rated.move, ...(rated.symmetric ?? [])];
    return symmetric.map((move) => ({ ...rated, move, symmetric }));
  });
  const best = board.best(ratings)?.move;
  // Asked from the move that heads the list, so that the two agree.
  const lead = search.value && database.has_distances && best;
  const line = view.answer("line", lead && { ...questionOf(played, lead), blocks });

  /** It stands in for the verdict and the moves. */
  const instead = (game && endingBanner(database, game)) ?? failure(board.error ?? values.error);
  // Values that have come stay, though traps or the line are lacking.
  const lack = failure(search.error ?? line.error);
  const stale = !instead && !rating;
  const searching = !instead && !lack && !(lead ? line.value : search.value);
  const cut = !lack && (search.value?.cut_at ?? line.value?.cut_at);

  const moves = board.stillOpen(ratings);
  const evaluation = played.pending ? moves[0] : rating;
  const banner = rating && verdictBanner(database, rating, evaluation, board.mill?.owed ?? 0);
  const refuting = explained && { ...questionOf(played, explained), to_gain: true };
  const how = view.answer("line", refuting, "explained");
  const refuted = how.value ? refutation(view, how.value, play) : (failure(how.error) ?? "…");
  const answer = h("div.refutation", { effect: !!how.value && reveal, when: how.value }, refuted);
  const table = rating && moveTable(board, moves, limitIn(database, rating), own, answer);
  const hidden = !lack && Boolean(instead || !database.has_distances);
  const lineLook = { role: "group", "aria-label": t.bestLine, hidden, stale: searching };
  const deeper = !!cut && button(t.lookDeeper, () => (own.blocks = deepening * cut));
  const panel = h(
    "section.card.pane.analysis",
    board.notes(),
    h(
      "div.best-line",
      { ...lineLook, effect: !searching && toTop, when: line.value },
      lack ?? (line.value && [h("strong", t.bestLine), lineButtons(line.value, play)]),
    ),
    h("div.scroller", { stale, effect: !stale && toTop, when: values.value }, table),
    h("div.deeper.inline.fine", { stale: searching }, deeper && [h("span", t.cutShort), deeper]),
    footer(view),
  );
  const verdict = h("div", { role: "status", stale }, instead ?? banner);
  return { verdict, panel, best, marks: showsMarks() ? ratings : [] };
}

/**
 * Every move that is still open with its value, best first, and then the one that is banned.
 *
 * @param {GameBoard} board It shows the move on which the pointer or the focus rests.
 * @param {RatedMove[]} moves Of those that are symmetric, the first stands for the others.
 * @param {Limit} limit
 * @param {{explained?: string}} own The move whose "How?" was pressed.
 * @param {Child} answer Gets a row below that move.
 */
function moveTable(board, moves, limit, own, answer) {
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
    const explained = move === own.explained;
    /** @param {MouseEvent} event */
    const explain = (event) => {
      event.stopPropagation();
      if (event.detail < 2) own.explained = explained ? undefined : move;
    };
    const how = { "aria-expanded": `${explained}`, onclick: explain };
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
    return [[row, explained && h("tr.explained", h("td", { colspan: 4 }, answer))]];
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

/** @param {View} view */
function footer({ database: { has_distances: hasDistances, rules } }) {
  /** @type {(label: string, name: string, checked: boolean) => ReturnType<typeof h>} */
  const toggle = (label, name, checked) =>
    checkbox(label, checked, (on) => saveSetting(name, on ? "on" : "off"), {
      // Space plays the best move.
      onkeydown: ({ key, target }) => key === "Enter" && target.click(),
    });
  const legend = outcomes.map((value) => h("span", signedOutcome(value)));
  const ofValues = hasDistances ? t.valueExplained[rules.distance] : t.valuesOnly;
  const meanings = [ofValues, t.forcedExplained, t.trapsExplained].map((text) => h("p", text));
  return h(
    "footer.inline.wrap.fine",
    toggle(t.showValues, "marks", showsMarks()),
    toggle(t.mergeSymmetric, "merge", merges()),
    h("div.legend", legend),
    h("details", h("summary", t.meanings), meanings),
  );
}
