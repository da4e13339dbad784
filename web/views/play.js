/** @import {Context} from "../context.js" */
/** @import {Match} from "../model/match.js" */
/** @import {Forfeit, PlyNumber} from "../types.js" */
import { wrongField } from "../address.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { leadsTo, matchFields, playerOf, readTerms, secondsOf } from "../model/match.js";
import { problem } from "../parts/problem.js";
import { setupForm, takeUp } from "./play_setup.js";
import { Table } from "./play_table.js";

/** How many plies of a game from a link undo can take back. */
const undoablePlies = 200;

/**
 * A game against a person or the database, or the form that starts one.
 *
 * @param {Context} context
 */
export function playView(context) {
  const { study, fields, database, closed } = context;
  const element = html("div");
  /** @type {{key: string, closing: AbortController, table?: Table} | undefined} */
  let shown;

  const draw = () => {
    const [match, start] = [study.match.present, study.nextStart.present];
    const playing = start ? null : match;
    const key = JSON.stringify(playing ? [playing.begun, playing.players] : start);
    if (shown?.key !== key) {
      shown?.closing.abort();
      const closing = new AbortController();
      const signal = AbortSignal.any([closed, closing.signal]);
      const table = playing ? new Table(context, playing, signal) : undefined;
      shown = { key, closing, table };
      fill(element, table?.element ?? setupForm(context, signal));
    }
    if (playing) shown.table?.draw();
    else context.remember({ position: start?.position, moves: start?.pending });
  };

  const terms = readTerms(fields);
  const wrong = wrongField(fields, { white: playerOf, black: playerOf, seconds: secondsOf });
  if (wrong) context.notices.complain(problem(wrong, { heading: t.badLink }));
  if (terms) study.nextStart.amend(null);
  else if (fields.has("position")) {
    delete context.drafts.first; // The position says who begins.
    study.nextStart.amend({ position: fields.get("position"), pending: fields.get("moves") });
  }
  study.nextStart.watch(() => {
    if (study.match.present) context.remember(matchFields(study.match.present));
    draw();
  }, closed);
  context.follow(study.match, {
    linked: Boolean(terms) && !context.revisited,
    fieldsFor: matchFields,
    draw,
    async open(signal) {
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
    },
  });
  return element;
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
