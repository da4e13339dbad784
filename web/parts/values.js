// How a value is put to the reader: always as a sign or in words, with colour only beside them.

/** @import {Tree} from "../model/game_tree.js" */
/** @import {Color, Database, Evaluation, Game, Outcome} from "../types.js" */
/** @import {RatedMove, Rating, ReviewedMove} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { numberLabel, other } from "../notation.js";

export const outcomes = /** @type {const} */ (["win", "draw", "loss"]);
export const signs = { win: "+", draw: "=", loss: "−" };

/** @typedef {"move_limit" | "endgame_limit"} Limit */

/**
 * Which limit on quiet plies holds in a position.
 *
 * @param {Database} database
 * @param {{move_limit: number | null}} place
 * @returns {Limit}
 */
export function limitIn({ rules }, { move_limit: plies }) {
  return plies === rules.move_limit ? "move_limit" : "endgame_limit";
}

/**
 * Such as "Win in 3".
 *
 * @param {Evaluation} evaluation
 */
export function valueInWords({ value, distance, spoilt }) {
  if (spoilt?.proved === false) return t.drawOr(t.outcomes[spoilt.value].toLowerCase());
  return distance === null ? t.outcomes[value] : t.outcomeIn(t.outcomes[value], distance);
}

/** @param {Outcome} value */
export function signedOutcome(value) {
  return [h("b.sign", { class: value }, signs[value]), t.outcomes[value]];
}

/**
 * @param {NonNullable<Evaluation["spoilt"]>} spoilt
 * @param {Limit} limit
 */
function spoiltInWords({ by, proved }, limit) {
  return proved ? t.spoilt[by === "move_limit" ? limit : by] : t.unproved;
}

/**
 * Such as "loses a stone by force in 4 plies", if the search has found that.
 *
 * @param {Pick<Evaluation, "value" | "forced" | "gain">} evaluation
 */
export function forcedInWords({ value, forced, gain }) {
  return forced && gain ? t.forced(value === "win", gain, forced) : "";
}

/**
 * @param {RatedMove} move
 * @param {Limit} limit
 */
export function reasonsInWords(move, limit) {
  const { value, reasons, spoilt } = move;
  const words = reasons.map((reason) =>
    reason === "only_move" && value === "win" ? t.onlyWin : t.reasons[reason],
  );
  const all = [forcedInWords(move), ...words, spoilt && spoiltInWords(spoilt, limit)];
  return all.filter(Boolean).join(", ");
}

/**
 * A move's value, what its distance counts, and its reasons.
 *
 * @param {Database} database
 * @param {RatedMove} move
 * @param {Rating} rating Of the position in which it is played.
 */
export function moveInWords(database, move, rating) {
  const distance = move.distance !== null && t.distanceTo[database.rules.distance](move.distance);
  const reasons = reasonsInWords(move, limitIn(database, rating));
  return [valueInWords({ ...move, distance: null }), distance, reasons].filter(Boolean).join(" · ");
}

/**
 * "?" for a mistake that turned a win into a draw, and "??" for one that lost.
 *
 * @param {ReviewedMove["after"]} after
 */
export function mistakeMark(after) {
  return after === "loss" ? "??" : "?";
}

/** @param {ReviewedMove | undefined} review */
export function blameOf(review) {
  return review?.mistake ? mistakeMark(review.after) : "";
}

/** @param {ReviewedMove} review */
export function mistakeInWords(review) {
  const blame = blameOf(review);
  const ofWin = review.after === "draw" ? t.winToDraw : t.winToLoss;
  return [
    h("strong", { "data-blame": blame }, `${numberLabel(review)} ${review.move}${blame}`),
    ` ${review.before === "win" ? ofWin : t.fates.loss}. `,
    h("span.better.fine", t.better(review.best.join(", "))),
  ];
}

/**
 * A record's result with any forfeit, or nothing if it claims none.
 *
 * @param {Tree} tree
 */
export function resultInWords({ result, forfeit }) {
  if (result === "*") return "";
  const loser = result === "1-0" ? "black" : "white";
  return forfeit ? `${result} · ${t.causes[forfeit](loser)}` : result;
}

/**
 * @param {Color | null} winner
 * @param {string} headline
 * @param {string} detail
 */
function banner(winner, headline, detail, level = "½") {
  const score = winner === null ? level : winner === "white" ? "1–0" : "0–1";
  return h(
    "div.verdict.inline",
    h("span.score", { class: winner, "aria-hidden": true }, score),
    h("div", h("strong", headline), h("div.note", detail)),
  );
}

/**
 * @param {Database} database
 * @param {Pick<Game, "ending" | "state">} game If it goes on, there is no banner.
 */
export function endingBanner(database, { ending, state }) {
  if (!ending) return undefined;
  const { cause, winner } = ending;
  const reason = t.causes[cause === "move_limit" ? limitIn(database, state) : cause];
  return banner(winner, winner ? t.hasWon(winner) : t.drawn, reason(other(winner ?? "white")));
}

/**
 * @param {Database} database
 * @param {Rating} rating
 * @param {Evaluation} evaluation The rating's own, or that of the best way to end a waiting mill.
 * @param {number} owed How many stones that mill waits to take.
 */
export function verdictBanner(database, rating, evaluation = rating, owed = rating.captures_owed) {
  const { value, distance, spoilt } = evaluation;
  const toMove = rating.to_move;
  const winner = value === "draw" ? null : value === "win" ? toMove : other(toMove);
  let detail = forcedInWords(evaluation) || t.withBestPlay;
  if (distance !== null) detail = t.distanceTo[database.rules.distance](distance);
  if (spoilt) detail = spoiltInWords(spoilt, limitIn(database, rating));
  return banner(
    winner,
    winner ? t.wins(winner) : valueInWords(evaluation),
    `${owed > 0 ? t.mustCapture(toMove, owed) : t.toMove(toMove)} · ${detail}`,
    spoilt?.proved === false ? "?" : undefined,
  );
}
