// A move that has closed a mill, and waits for its victims.

/** @import {Context} from "../context.js" */
/** @import {Played} from "../notation.js" */
/** @import {Begun, Game, Move, State} from "../types.js" */
import { t } from "../language.js";
import { movesText, positionText } from "../notation.js";

/**
 * The mill that waits, if it takes just one stone. The legal moves then tell all, so the player
 * need not wait for the server.
 *
 * @param {Game} game
 * @param {string | null} pending
 * @returns {Begun | undefined}
 */
export function singleMill({ legal }, pending) {
  const turns = legal.filter(({ step }) => step === pending);
  if (turns[0]?.victims.length !== 1) return undefined;
  const next = turns.map(({ move, victims: [victim] }) => ({ victim, move, turns: [move] }));
  return { ...turns[0], move: turns[0].step, victims: [], owed: 1, back: null, next };
}

/**
 * The server's account of it. Each victim may change which stones can be taken next.
 *
 * @param {Context} context
 * @param {Played} played
 * @param {AbortSignal} signal
 */
export async function askBegun(context, played, signal) {
  const question = { position: played.position, moves: movesText(played) };
  return (await context.ask("game", question, signal)).begun ?? undefined;
}

/**
 * The position as it is drawn while a mill waits.
 *
 * @param {Context} context
 * @param {Played} played
 * @param {Game} game Before the mill.
 * @param {AbortSignal} signal
 */
export async function begunText(context, played, game, signal) {
  // Only the server knows whether the move has brought a ban.
  const mill = !game.state.bans && singleMill(game, played.pending);
  if (!mill) return (await askBegun(context, played, signal))?.position ?? game.position;
  const standing = { ...drawnAfter(game.state, mill), capture_pending: true };
  return positionText(context.database.board, standing);
}

/** @param {Begun} mill */
export function howToCapture({ owed, victims }) {
  if (victims.length > 0) return t.howToCaptureMore;
  return owed > 1 ? t.howToCaptureSeveral : t.howToCapture;
}

/**
 * The stones and hands with a move made, and the turn not yet passed.
 *
 * @param {State} state
 * @param {Move} move
 * @returns {State}
 */
export function drawnAfter(state, { from, to, victims }) {
  const side = state.to_move;
  const stones = { ...state.stones, [to]: side };
  for (const point of from ? [from, ...victims] : victims) delete stones[point];
  const hands = { ...state.in_hand, [side]: state.in_hand[side] - (from ? 0 : 1) };
  return { ...state, stones, in_hand: hands };
}
