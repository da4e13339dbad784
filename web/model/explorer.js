/** @import {Saved} from "./history.js" */
import { Tree } from "./game_tree.js";
import { History } from "./history.js";

/** @typedef {{file?: string, number?: number}} Place */
/**
 * @typedef {object} Collection
 * @property {Tree[]} games
 * @property {number} chosen
 * @property {(Place & {partly: boolean})[]} faults The games that were read in part, or not at all.
 */

/** @type {(start: string) => Collection} */
export const emptyCollection = (start) => ({ games: [new Tree({ start })], chosen: 0, faults: [] });

/**
 * The explorer's games: those of the open files, and those that links and Play have added.
 *
 * @extends {History<Collection>}
 */
export class Explorer extends History {
  /** @type {{tree: Tree, at: number} | undefined} The chosen mistake, as long as that tree holds. */
  mistake;

  /**
   * @param {string} start
   * @param {Saved<Collection>} [saved] As JSON gave it back.
   */
  constructor(start, saved) {
    super(emptyCollection(start), saved);
    for (const collection of [...this.past, this.present, ...this.future]) {
      collection.games = collection.games.map((game) => new Tree(game));
    }
  }

  get tree() {
    return this.present.games[this.present.chosen];
  }

  /** The games of the open files, or all if none is open. */
  get filed() {
    const filed = this.present.games.filter(({ file }) => file !== undefined);
    return filed.length > 0 ? filed : this.present.games;
  }

  /** @param {number} current */
  goTo = (current) => {
    if (current !== this.tree.current) this.amend(this.#with(this.tree.with({ current })));
  };

  /** @type {(moves: string[], pending?: string | null, from?: number) => void} */
  play = (moves, pending = null, current = this.tree.current) =>
    this.commit(this.#with(this.tree.with({ current }).play(moves, pending)));

  /** Deletes the current move and what follows. Returns how many plies that is. */
  cut() {
    const before = this.tree;
    if (before.current > 0) this.commit(this.#with(before.cut()));
    return before.plies.length - this.tree.plies.length;
  }

  /** @param {number} at Goes to the position before it, where the better moves can be seen. */
  chooseMistake(at, chosen = this.present.chosen) {
    const game = this.present.games[chosen];
    this.mistake = { tree: game.with({ current: game.plies[at].parent }), at };
    this.amend(this.#with(this.mistake.tree, chosen));
  }

  /**
   * Shows a line, and takes no game away: it is found among those in hand, or joins them. Returns
   * whether it has taken another's place on the board.
   *
   * @param {Tree} line
   */
  show(line) {
    const { games, chosen, faults } = this.present;
    for (const index of [chosen, ...games.keys()]) {
      const turned = games[index].turnedTo(line);
      if (!turned) continue;
      this.amend(this.#with(turned, index));
      return false;
    }
    const kept = games.filter((game) => !game.isBare);
    const number = Math.max(0, ...[...kept, ...faults].map((place) => place.number ?? 1)) + 1;
    this.commit({ games: [...kept, line.with({ number })], chosen: kept.length, faults });
    return kept.length > 0;
  }

  /** @param {Tree} tree */
  #with(tree, chosen = this.present.chosen) {
    return { ...this.present, games: this.present.games.with(chosen, tree), chosen };
  }
}
