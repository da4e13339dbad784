/** @import {Database, Gain, Outcome, Setup} from "../types.js" */
/** @import {Collection} from "./collection.js" */
/** @import {Saved} from "./history.js" */
/** @import {Match, Start} from "./match.js" */
import { History } from "./history.js";
import { treeOf } from "./game_tree.js";

/**
 * @typedef {object} Puzzle
 * @property {Outcome} value
 * @property {number | null} plies Its length. With none, the first move solves it.
 * @property {Gain | null} gain If that length is a forced gain.
 * @property {string} position
 * @property {string[]} moves
 * @property {string | null} pending
 * @property {string} [origin] Where it stood in the open file.
 */

const mostSetAside = 20;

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
    this.explorer = part("explorer", { games: [emptyGame], chosen: 0, faults: [] });
    /** @type {History<Setup>} */
    this.setup = part("setup", { ...database.start_state, captures_owed: 0, text: database.start });
    /** @type {History<Match | null>} */
    this.match = part("match", null);
    /** @type {Saved<Match>[]} Earlier matches, each with its own steps. The latest is first. */
    this.setAside = saved.setAside ?? [];
    /** @type {History<Start | null>} Where the next match starts, while its form is open. */
    this.nextStart = part("nextStart", null);
    /** @type {Record<string, History<Puzzle | null>>} */
    this.puzzles = {};
    for (const [key, steps] of Object.entries(saved.puzzles ?? {})) {
      this.puzzles[key] = this.#history(null, steps);
    }
    /** @type {Record<string, {left: number}>} The milliseconds left for each turn of a match. */
    this.clocks = saved.clocks ?? {};
  }

  /**
   * Makes this the match in hand. Returns the one before it, if that had begun and was set aside.
   *
   * @param {Saved<Match>} match
   */
  takeUp(match) {
    const held = /** @type {Saved<Match>} */ (this.match.toJSON());
    const begun = held.present?.moves.length > 0 || held.past.length + held.future.length > 0;
    const others = this.setAside.filter((each) => each !== match);
    this.setAside = (begun ? [held, ...others] : others).slice(0, mostSetAside);
    this.match.restore(match);
    return begun ? held : undefined;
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
