// The game in Play, or the start of the next one, in a link.

/** @import {Match, Terms} from "../model/match.js" */
/** @import {Forfeit} from "../types.js" */
/** @import {View} from "../view.js" */
import { wrongField } from "../address.js";
import { redraw } from "../dom.js";
import { longestName, playerOf, secondsOf } from "../model/match.js";
import { linkTo, movesText } from "../notation.js";
import { takeUp } from "./play_setup.js";

/** How many plies of a game from a link undo can take back. */
const undoablePlies = 200;

/** @param {View} view Opens its link, and keeps that up to date. */
export function followPlayLink(view) {
  const { study, fields, notices } = view;
  const terms = readTerms(view);
  notices.refuseLink(wrongField({ white: playerOf, black: playerOf, seconds: secondsOf }));
  if (terms) study.nextStart.amend(null);
  else if (fields.position) {
    delete view.drafts.first; // The position says who begins.
    study.nextStart.amend({ position: fields.position, pending: fields.moves ?? null });
  }
  const rememberForm = () => {
    const start = study.nextStart.present;
    if (!study.matchOnShow) view.remember({ position: start?.position, moves: start?.pending });
  };
  study.nextStart.watch(() => {
    if (study.matchOnShow) view.remember(matchFields(study.matchOnShow));
    rememberForm();
    redraw();
  }, view.closed);
  view.follow(study.match, {
    linked: terms && !view.revisited,
    fieldsFor: matchFields,
    open: (signal) => openMatch(view, /** @type {Terms} */ (terms), signal),
    onChange: rememberForm,
  });
}

/** @param {Match} match */
function matchFields(match) {
  const { players, names, seconds, forfeit } = match;
  const terms = { ...players, white_name: names.white, black_name: names.black, seconds };
  return { ...terms, ...linkTo(match), forfeit };
}

/** @param {View} view */
function readTerms({ fields }) {
  const [white, black] = [playerOf(fields.white), playerOf(fields.black)];
  if (!white || !black) return undefined;
  const shortened = (name = "") => name.slice(0, longestName);
  const names = { white: shortened(fields.white_name), black: shortened(fields.black_name) };
  const seconds = secondsOf(fields.seconds);
  return { players: { white, black }, names, seconds, begun: Date.now() };
}

/**
 * @param {View} view
 * @param {Terms} terms
 * @param {AbortSignal} signal
 */
async function openMatch(view, terms, signal) {
  const { fields, database } = view;
  const question = { position: fields.position, moves: fields.moves, forfeit: fields.forfeit };
  const game = await view.ask("game", { ...question, partial: true }, signal);
  const { moves, pending, numbering, refused } = game;
  const forfeited = !refused && fields.forfeit && game.ending?.cause === fields.forfeit;
  const forfeit = forfeited ? /** @type {Forfeit} */ (fields.forfeit) : null;
  const position = game.start === database.start ? null : game.start;
  const match = { ...terms, position, moves, pending, forfeit };
  const held = view.study.match.present;
  if (held && leadsTo(match, held)) return { refused };

  // Undo finds the match as it stood before each thing that a person did in it.
  /** @type {Match[]} */
  const past = [...moves.keys(), ...(pending || forfeit ? [moves.length] : [])]
    .slice(-undoablePlies)
    .filter((ply) => terms.players[numbering[ply].side] === "person")
    .map((ply) => ({ ...match, moves: moves.slice(0, ply), pending: null, forfeit: null }));
  if (pending && forfeit) past.push({ ...match, forfeit: null });
  return { show: () => takeUp(view, { past, present: match, future: [] }), refused };
}

/**
 * Whether a link shows a game that has begun, and that has since become this match.
 *
 * @param {Match} linked
 * @param {Match} match
 */
function leadsTo(linked, match) {
  /** @param {Match} each */
  const terms = (each) => JSON.stringify([each.players, each.names, each.seconds, each.position]);
  return (
    terms(linked) === terms(match) &&
    linked.moves.length > 0 &&
    movesText(match).startsWith(movesText(linked)) &&
    [null, match.forfeit].includes(linked.forfeit)
  );
}
