// The explorer's game in a link: the line that is on show.

/** @import {Fields} from "../address.js" */
/** @import {Context} from "../context.js" */
/** @import {Tree} from "../model/game_tree.js" */
/** @import {Database, Forfeit} from "../types.js" */
import { wrongField } from "../address.js";
import { t } from "../language.js";
import { turnedTo, withGameAdded } from "../model/collection.js";
import { currentLine, depthOf, playedTo, treeOf } from "../model/game_tree.js";
import { movesText } from "../notation.js";

/** @type {Forfeit[]} */
const forfeits = ["time", "resignation", "illegal_move", "engine_failure"];

/**
 * @param {Database} database
 * @param {Tree} tree
 * @returns {Fields}
 */
export function explorerFields(database, tree) {
  const last = currentLine(tree).at(-1) ?? 0;
  const forfeit = last === tree.end ? tree.forfeit : null;
  return {
    position: tree.start === database.start ? null : tree.start,
    moves: movesText(playedTo(tree, last)),
    ply: tree.current === last ? null : depthOf(tree, tree.current),
    forfeit,
    result: forfeit && tree.result,
  };
}

/**
 * Shows a game in the explorer, and takes none away: it is found among those in hand, or joins them.
 *
 * @param {Context} context
 * @param {Tree} tree
 */
export function showInExplorer({ study: { explorer }, notices }, tree) {
  const turned = turnedTo(explorer.present, tree);
  if (turned) return explorer.amend(turned);
  explorer.commit(withGameAdded(explorer.present, tree));
  if (explorer.present.games.length > 1) notices.offerUndo(t.added, explorer);
}

/**
 * @param {Context} context
 * @param {AbortSignal} signal
 */
export async function openExplorerLink(context, signal) {
  const { fields } = context;
  const question = { position: fields.get("position"), moves: fields.get("moves"), partial: true };
  const game = await context.ask("game", question, signal);
  const tree = treeOf(game);

  const wrong = wrongField(fields, {
    ply: (ply) => /^\d+$/.test(ply) && tree.plies[Number(ply)],
    forfeit: (cause) => forfeits.some((each) => each === cause),
    result: (result) => ["1-0", "0-1"].includes(result),
  });
  const forfeit = forfeits.find((each) => each === fields.get("forfeit"));
  if (forfeit && !game.refused && !game.ending) {
    const results = game.to_move === "white" ? ["0-1", "1-0"] : ["1-0", "0-1"];
    const result = results.find((each) => each === fields.get("result")) ?? results[0];
    Object.assign(tree, { forfeit, result, end: tree.current });
  }
  const ply = Number(fields.get("ply") ?? NaN);
  if (tree.plies[ply]) tree.current = ply;
  return { show: () => showInExplorer(context, tree), refused: game.refused ?? wrong };
}
