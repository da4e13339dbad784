/** @import {Database, Gain, Outcome} from "../types.js" */
/** @import {Saved} from "./history.js" */
/** @import {Match, Start} from "./match.js" */
import { Explorer } from "./explorer.js";
import { History } from "./history.js";
import { Editor } from "./setup.js";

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
    this.explorer = new Explorer(database.start, saved.explorer).watch(onChange);
    const start = { ...database.start_state, captures_owed: 0, text: database.start };
    this.setup = new Editor(start, saved.setup).watch(onChange);
    /** @type {History<Match | null>} */
    this.match = new History(null, saved.match).watch(onChange);
    /** @type {Saved<Match>[]} Earlier matches, each with its own steps. The latest is first. */
    this.setAside = saved.setAside ?? [];
    /** @type {History<Start | null>} Where the next match starts, while its form is open. */
    this.nextStart = new History(null, saved.nextStart).watch(onChange);
    /** @type {Record<string, Saved<Puzzle | null>>} */
    this.puzzles = saved.puzzles ?? {};
    /** @type {Record<string, {left: number}>} The milliseconds left for each turn of a match. */
    this.clocks = saved.clocks ?? {};
  }

  /** There is none while the form is open. */
  get matchOnShow() {
    return this.nextStart.present ? null : this.match.present;
  }

  /**
   * What is a puzzle depends on the move limits and on what distances count.
   *
   * @param {Database} database
   */
  puzzleOf({ rules, has_distances: hasDistances }) {
    const endgame = rules.endgame_limit ? ` ${rules.endgame_limit}` : "";
    const key = `${rules.move_limit} ${hasDistances && rules.distance}${endgame}`;
    return (this.puzzles[key] = new History(null, this.puzzles[key]).watch(this.#onChange));
  }
}
