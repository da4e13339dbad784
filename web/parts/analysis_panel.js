/** @import {Context} from "../context.js" */
/** @import {Played} from "../notation.js" */
/** @import {Rating} from "../types.js" */
/** @import {GameBoard} from "./game_board.js" */
import { h, redraw } from "../dom.js";
import { t } from "../language.js";
import { mergedAgain, unmerged } from "../model/symmetric_moves.js";
import { questionOf } from "../notation.js";
import { saveSetting, setting } from "../settings.js";
import { button, checkbox, reveal } from "./controls.js";
import { lineButtons, lineQuestion, refutation } from "./lines.js";
import { moveTable } from "./move_table.js";
import { failure } from "./problem.js";
import { endingBanner, limitIn, signedOutcome, verdictBanner } from "./values.js";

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
 * @param {Context} context
 * @param {GameBoard} board Loaded with the game.
 * @param {Played} played
 * @param {(moves: string[]) => void} onPlay
 */
export function analysis(context, board, played, onPlay) {
  const { database } = context;
  const { game } = board;
  /** @type {{rating?: Rating, blocks?: number, explained?: string}} Kept for this position. */
  const own = context.keep("analysis", [game, board.mill, merges()], () => ({}));
  const { blocks } = own;

  // The values come at once; the search for forced gains and traps takes a moment more.
  const question = { ...questionOf(played), merge_symmetric: merges() };
  const values = context.answer("position", game && !game.ending && { ...question, horizon: 0 });
  const deep = values.value && { ...question, traps: true, blocks };
  const search = context.answer("position", deep, "search");
  const rating = (own.rating = search.value ?? own.rating ?? values.value);
  const ratings = unmerged(rating?.moves ?? []);
  const best = board.best(ratings)?.move;
  // Asked from the move that heads the list, so that the two agree.
  const lead = search.value && database.has_distances && best;
  const line = context.answer("line", lead && lineQuestion(played, lead, { blocks }));

  const ending = game?.ending && endingBanner(game.ending, limitIn(database, game.state));
  /** It stands in for the verdict and the moves. */
  const instead = ending ?? failure(board.error ?? values.error);
  // Values that have come stay, though traps or the line are lacking.
  const lack = failure(search.error ?? line.error);
  const stale = !instead && !rating;
  const searching = !instead && !lack && !(lead ? line.value : search.value);
  const cut = !lack && (search.value?.cut_at ?? line.value?.cut_at);

  const moves = board.stillOpen(ratings);
  const evaluation = played.pending ? moves[0] : rating;
  const banner = rating && verdictBanner(database, rating, evaluation, board.mill?.owed ?? 0);
  const { explained: opened } = own;
  const table =
    rating &&
    moveTable(mergedAgain(moves), {
      ban: board.banned,
      limit: limitIn(database, rating),
      explained: opened
        ? { move: opened, line: explanation(context, played, opened, onPlay) }
        : undefined,
      onPlay: (move) => onPlay([move]),
      onExplain: (move) => (own.explained = move === opened ? undefined : move),
      onPoint(move) {
        if (move !== board.pointedAt) redraw();
        board.pointedAt = move;
      },
    });
  const hidden = !lack && Boolean(instead || !database.has_distances);
  const lineLook = { role: "group", "aria-label": t.bestLine, hidden, stale: searching };
  const panel = h(
    "section.card.analysis",
    board.notes(),
    h(
      "div.best-line",
      { ...lineLook, effect: !searching && toTop, when: line.value },
      lack ?? (line.value && [h("strong", t.bestLine), lineButtons(line.value, onPlay)]),
    ),
    h("div.scroller", { stale, effect: !stale && toTop, when: values.value }, table),
    h(
      "div.deeper",
      { stale: searching },
      !!cut && [h("span", t.cutShort), button(t.lookDeeper, () => (own.blocks = deepening * cut))],
    ),
    footer(context),
  );
  const verdict = h("div", { role: "status", stale }, instead ?? banner);
  return { verdict, panel, best, marks: showsMarks() ? ratings : [] };
}

/**
 * The line that refutes a move.
 *
 * @param {Context} context
 * @param {Played} played
 * @param {string} move
 * @param {(moves: string[]) => void} onPlay
 */
function explanation(context, played, move, onPlay) {
  const { value: line, error } = context.answer("line", lineQuestion(played, move), "explained");
  const content = line ? refutation(context.database, line, onPlay) : (failure(error) ?? "…");
  return h("div.refutation", { effect: !!line && reveal, when: line }, content);
}

/** @param {Context} context */
function footer({ database: { has_distances: hasDistances, rules } }) {
  /** @type {(label: string, name: string, checked: boolean) => ReturnType<typeof h>} */
  const toggle = (label, name, checked) =>
    checkbox(label, checked, (on) => saveSetting(name, on ? "on" : "off"), {
      // Space plays the best move.
      onkeydown: ({ key, target }) => key === "Enter" && target.click(),
    });
  const outcomes = /** @type {const} */ (["win", "draw", "loss"]);
  const legend = outcomes.map((value) => h("span", signedOutcome(value)));
  const meanings = [
    h("p", hasDistances ? t.valueExplained[rules.distance] : t.valuesOnly),
    h("p", t.forcedExplained),
    h("p", t.trapsExplained),
  ];
  return h(
    "footer",
    toggle(t.showValues, "marks", showsMarks()),
    toggle(t.mergeSymmetric, "merge", merges()),
    h("div.legend", legend),
    h("details", h("summary", t.meanings), meanings),
  );
}
