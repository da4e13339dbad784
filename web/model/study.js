/** @import {Database, Setup} from "../types.js" */
/** @import {Tree} from "./game_tree.js" */
/** @import {Match, Start} from "./match.js" */
import { History } from "./history.js";
import { treeOf } from "./game_tree.js";

/** @typedef {{games: Tree[], chosen: number}} Collection One game, or those of a file. */
/** @typedef {{plies: number, position: string, moves: string[], pending: string | null}} Puzzle */

/**
 * All that the user has in hand under one set of rules. The views hold no work of their own: each
 * draws a part of this, and changes it.
 */
export class Study {
  #onChange;

  /**
   * @param {Database} database
   * @param {() => void} onChange
   * @param {any} [saved] An earlier study, as JSON gave it back.
   */
  constructor(database, onChange, saved = {}) {
    this.#onChange = onChange;
    /** @type {(name: string, present: any) => History<any>} */
    const part = (name, present) => this.#history(present, saved[name]);
    const emptyGame = treeOf({ start: database.start, first: "white", moves: [], pending: null });

    /** @type {History<Collection>} */
    this.explorer = part("explorer", { games: [emptyGame], chosen: 0 });
    /** @type {History<Setup>} */
    this.setup = part("setup", { ...database.start_state, capture_pending: false });
    /** @type {History<Match | null>} */
    this.match = part("match", null);
    /** @type {History<Start | null>} Where the next match starts, while its form is open. */
    this.nextStart = part("nextStart", null);
    /** @type {Record<string, History<Puzzle | null>>} */
    this.puzzles = {};
    for (const [key, steps] of Object.entries(saved.puzzles ?? {})) {
      this.puzzles[key] = this.#history(null, steps);
    }
    /** @type {{turn: string, left: number}} The milliseconds left for a turn of the match. */
    this.clock = saved.clock ?? { turn: "", left: 0 };
  }

  /**
   * What is a puzzle depends on the move limits and on what distances count.
   *
   * @param {Database} database
   */
  puzzleOf({ rules, has_distances: hasDistances }) {
    const endgame = rules.endgame_limit ? ` ${rules.endgame_limit}` : "";
    const key = `${rules.move_limit} ${hasDistances && rules.distance}${endgame}`;
    return (this.puzzles[key] ??= this.#history(null));
  }

  /**
   * @param {any} present
   * @param {any} [saved]
   * @returns {History<any>}
   */
  #history(present, saved = { past: [], present, future: [] }) {
    const history = new History(saved);
    history.watch(this.#onChange);
    return history;
  }
}

/**
 * Databases that differ only in their move limits or their distance hold the same game, and so
 * share a study.
 *
 * @param {Database} database
 */
export function studyKey({ rules }) {
  return JSON.stringify({
    ...rules,
    name: null,
    move_limit: null,
    distance: null,
    endgame_limit: undefined,
  });
}
