// The explorer's game in a link: the line that is on show.

/** @import {Tree} from "../model/game_tree.js" */
/** @import {Database, Forfeit} from "../types.js" */
/** @import {View} from "../view.js" */
import { wrongField } from "../address.js";
import { t } from "../language.js";
import { treeOf } from "../model/game_tree.js";
import { movesText } from "../notation.js";

/** @type {Forfeit[]} */
const forfeits = ["time", "resignation", "illegal_move", "engine_failure"];

/**
 * @param {Database} database
 * @param {Tree} tree
 */
export function explorerFields(database, tree) {
  const last = tree.lastAfter();
  const forfeit = last === tree.end ? tree.forfeit : null;
  return {
    position: tree.start === database.start ? null : tree.start,
    moves: movesText(tree.playedTo(last)),
    ply: tree.current === last ? null : tree.depthOf(),
    forfeit,
    result: forfeit && tree.result,
  };
}

/**
 * @param {View} view
 * @param {Tree} tree
 */
export function showInExplorer({ study: { explorer }, notices }, tree) {
  if (explorer.show(tree)) notices.offerUndo(t.added, explorer);
}

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
export async function openExplorerLink(view, signal) {
  const { position, moves, ply, forfeit: cause, result: claimed } = view.fields;
  const game = await view.ask("game", { position, moves, partial: true }, signal);
  const tree = treeOf(game);
  const forfeit = forfeits.find((each) => each === cause);
  const results = game.to_move === "white" ? ["0-1", "1-0"] : ["1-0", "0-1"];
  const result = results.find((each) => each === claimed);
  const wrong = wrongField({
    ply: (text) => /^\d+$/.test(text) && tree.plies[Number(text)],
    forfeit: () => forfeit,
    result: () => result,
  });
  if (forfeit && !game.refused && !game.ending) {
    Object.assign(tree, { forfeit, result: result ?? results[0], end: tree.current });
  }
  if (tree.plies[Number(ply)]) tree.current = Number(ply);
  return { show: () => showInExplorer(view, tree), refused: game.refused ?? wrong };
}
