/** @import {Context} from "../context.js" */
/** @import {Match, Terms} from "../model/match.js" */
/** @import {Forfeit, PlyNumber} from "../types.js" */
import { wrongField } from "../address.js";
import { redraw } from "../dom.js";
import { t } from "../language.js";
import { leadsTo, matchFields, playerOf, readTerms, secondsOf } from "../model/match.js";
import { problem } from "../parts/problem.js";
import { SetupForm, takeUp } from "./play_setup.js";
import { Table } from "./play_table.js";

/** How many plies of a game from a link undo can take back. */
const undoablePlies = 200;

/** A game against a person or the database, or the form that starts one. */
export class PlayView {
  #context;

  /** @param {Context} context */
  constructor(context) {
    const { study, fields, closed } = context;
    this.#context = context;
    const terms = readTerms(fields);
    const wrong = wrongField(fields, { white: playerOf, black: playerOf, seconds: secondsOf });
    if (wrong) context.notices.complain(problem(wrong, { heading: t.badLink }));
    if (terms) study.nextStart.amend(null);
    else if (fields.has("position")) {
      delete context.drafts.first; // The position says who begins.
      study.nextStart.amend({ position: fields.get("position"), pending: fields.get("moves") });
    }
    const rememberForm = () => {
      const start = study.nextStart.present;
      if (!this.#match) context.remember({ position: start?.position, moves: start?.pending });
    };
    study.nextStart.watch(() => {
      if (this.#match) context.remember(matchFields(this.#match));
      rememberForm();
      redraw();
    }, closed);
    context.follow(study.match, {
      linked: Boolean(terms) && !context.revisited,
      fieldsFor: matchFields,
      open: (signal) => openMatch(context, terms, signal),
      onChange: rememberForm,
    });
  }

  /** The one on show. There is none while the form is open. */
  get #match() {
    const { match, nextStart } = this.#context.study;
    return nextStart.present ? null : match.present;
  }

  draw() {
    const [context, match] = [this.#context, this.#match];
    if (context.opening) return null;
    const key = JSON.stringify(
      match ? [match.begun, match.players] : context.study.nextStart.present,
    );
    const make = () => (match ? new Table(context, match) : new SetupForm(context));
    return context.keep("play", [key], make).draw(key);
  }
}

/**
 * @param {Context} context
 * @param {Terms | undefined} terms
 * @param {AbortSignal} signal
 */
async function openMatch(context, terms, signal) {
  const { fields, database, study } = context;
  const [position, moves, forfeit] = ["position", "moves", "forfeit"].map((name) =>
    fields.get(name),
  );
  const game = await context.ask("game", { position, moves, forfeit, partial: true }, signal);
  const forfeited = !game.refused && game.ending?.cause === forfeit;
  const match = /** @type {Match} */ ({
    ...terms,
    position: game.start === database.start ? null : game.start,
    moves: game.moves,
    pending: game.pending,
    forfeit: forfeited ? /** @type {Forfeit} */ (forfeit) : null,
  });
  const held = study.match.present;
  const steps = { past: earlierTurns(match, game.numbering), present: match, future: [] };
  const show = held && leadsTo(match, held) ? undefined : () => takeUp(context, steps);
  return { show, refused: game.refused };
}

/**
 * The match as it stood before each thing that a person did in it.
 *
 * @param {Match} match
 * @param {PlyNumber[]} numbering
 * @returns {Match[]}
 */
function earlierTurns(match, numbering) {
  const { moves, pending, forfeit, players } = match;
  const turns = [...moves.keys(), ...(pending || forfeit ? [moves.length] : [])]
    .slice(-undoablePlies)
    .filter((ply) => players[numbering[ply].side] === "person")
    .map((ply) => ({ ...match, moves: moves.slice(0, ply), pending: null, forfeit: null }));
  return pending && forfeit ? [...turns, { ...match, forfeit: null }] : turns;
}
