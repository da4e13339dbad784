/** @import {View} from "../view.js" */
/** @import {Puzzle} from "../model/study.js" */
/** @import {Evaluation, Refusal} from "../types.js" */
import { t } from "../language.js";
import { randomSeed } from "../net/requests.js";
import { questionOf } from "../notation.js";

const horizons = { usual: 7, most: 25 };
/** A move cannot be judged without its forced gain, so that search gets more than a site's budget. */
const blocks = 2000;

/**
 * The parameters of a search that finds a forced gain of this length.
 *
 * @param {number | null} plies
 */
export function searchFor(plies) {
  return { horizon: Math.min(Math.max(plies || 0, horizons.usual), horizons.most), blocks };
}

/**
 * @param {Omit<Evaluation, "spoilt"> & {position: string}} found
 * @returns {Puzzle}
 */
export function puzzleOf({ position, value, distance, forced, gain }) {
  return { position, value, plies: forced ?? distance, gain, moves: [], pending: null };
}

/**
 * The puzzle that a link names by its seed or its position, with those of its moves that are right.
 *
 * @param {View} view
 * @param {AbortSignal} signal
 * @returns {Promise<{puzzle?: Puzzle, refused?: Refusal | null}>}
 */
export async function readPuzzleLink(view, signal) {
  const { fields } = view;
  if (!fields.position) {
    const question = { plies: fields.plies ?? 3, seed: fields.seed ?? randomSeed() };
    return { puzzle: puzzleOf(await view.ask("puzzle", question, signal)) };
  }
  const question = { position: fields.position, moves: fields.moves, partial: true };
  const game = await view.ask("game", question, signal);
  const position = game.start;
  const search = searchFor(parseInt(fields.plies ?? ""));
  const rating = await view.ask("position", { position, ...search }, signal);
  if (!rating.moves[0]?.reasons.includes("only_move")) return { refused: { error: t.notAPuzzle } };

  const puzzle = puzzleOf(rating);
  const played = questionOf({ position, moves: game.moves.slice(0, puzzle.plies ?? 1) });
  const review = await view.ask("review", { ...played, ...search }, signal);
  const wrong = review.moves.findIndex(
    (ply) =>
      ply.mistake ||
      ply.distance_before !== ply.distance_after ||
      ply.forced_before !== ply.forced_after,
  );
  const moves = game.moves.slice(0, wrong < 0 ? review.moves.length : wrong);
  const whole = moves.length === game.moves.length && moves.length % 2 === 0;
  const pending = whole ? game.pending : null;
  return { puzzle: { ...puzzle, moves, pending }, refused: game.refused };
}
