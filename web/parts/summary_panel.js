/** @import {Context} from "../context.js" */
/** @import {Child} from "../dom.js" */
/** @import {Collection, Place} from "../model/collection.js" */
/** @import {Tree} from "../model/game_tree.js" */
/** @import {Summary} from "../types.js" */
import { h } from "../dom.js";
import { Job } from "../jobs.js";
import { formatPercent, t } from "../language.js";
import { filedGames } from "../model/collection.js";
import { mainLine } from "../model/game_tree.js";
import { numberLabel } from "../notation.js";
import { button, reveal } from "./controls.js";
import { askText, placeInWords } from "./open_games.js";
import { failure, problem } from "./problem.js";
import { mistakeMark } from "./values.js";

/** @typedef {Summary["mistakes"][number]} Mistake */

const phases = /** @type {const} */ (["placing", "moving", "flying"]);
/** So many positions are listed before the rest is asked for. */
const firstPositions = 10;
/** The most that the server lists. */
const allPositions = 1000;

/** Each player's mistakes in a file of games, and the positions where most went wrong. */
export class SummaryPanel {
  #context;
  #onPick;
  /** @type {Job<Summary>} */
  #asking;
  /** @type {Tree[]} The games that it is of, which come first in their collection. None if closed. */
  #games = [];
  /** @type {Collection["faults"]} */
  #faults = [];
  /** @type {{name: string} | undefined} The player whose mistakes are listed. */
  #chosen;

  /**
   * @param {Context} context
   * @param {(game: number, ply: number) => void} onPick Both count from 0.
   */
  constructor(context, onPick) {
    this.#context = context;
    this.#onPick = onPick;
    this.#asking = new Job(context.closed);
  }

  /** @param {Collection} collection */
  open(collection) {
    const games = filedGames(collection);
    [this.#games, this.#faults, this.#chosen] = [games, collection.faults, undefined];
    this.#asking.run(async (signal) => {
      const text = await askText(this.#context, games, false, signal);
      const query = { top: `${allPositions}`, mistakes: "true" };
      return this.#context.ask("summary", text, signal, query);
    });
  }

  /** @param {Collection} collection It goes away if the players' moves are no longer the same. */
  keepFor(collection) {
    const games = filedGames(collection);
    /** @param {Tree} tree */
    const movesOf = (tree) => `${mainLine(tree).map((at) => tree.plies[at].move)}`;
    /** @type {(tree: Tree, index: number) => boolean} */
    const isSame = (tree, index) =>
      tree.tags === games[index].tags && movesOf(tree) === movesOf(games[index]);
    if (games.length === this.#games.length && this.#games.every(isSame)) return;
    this.#asking.cancel();
    this.#games = [];
  }

  draw() {
    if (this.#games.length === 0) return null;
    const { busy, error, value: summary } = this.#asking;
    /** @param {HTMLElement} section */
    const effect = (section) => {
      section.focus({ preventScroll: true });
      reveal(section);
    };
    return h(
      "section.card.summary.stack",
      { tabindex: -1, "aria-busy": busy, effect, when: busy },
      h("h2", t.summary),
      busy && h("p.note", { role: "status" }, t.summingUp),
      failure(error),
      // It may have thousands of entries, so it is not described anew at each step on the board.
      summary && this.#context.keep("report", [summary, this.#chosen], () => this.#report(summary)),
    );
  }

  /** @param {Summary} summary */
  #report(summary) {
    const faults = this.#faults;
    const { games, errors, position_count: count } = summary;
    /** @type {(words: (places: string) => string, places: Place[]) => Child} */
    const note = (words, places) =>
      places.length > 0 && h("p", words(places.map(placeInWords).join(", ")));
    const refused = errors.flatMap((error) => this.#games[Number(error.arguments?.game) - 1] ?? []);
    const partial = faults.filter(({ partly }) => partly);
    const entries = this.#pitfalls(summary);
    const rest = entries.splice(firstPositions);
    return [
      h("p.note", t.summaryExplained(games)),
      note(t.leftOut, [...faults.filter(({ partly }) => !partly), ...refused]),
      note(t.countedInPart, partial),
      errors.length > 0 && problem(errors[0]),
      h("div.scroller", { tabindex: 0 }, this.#playerTable(summary)),
      this.#ownMistakes(summary),
      h("h3", count > 0 ? t.pitfalls(entries.length, count) : t.noPitfalls),
      h("ul.pitfalls", entries),
      rest.length > 0 &&
        h("details", h("summary", t.morePitfalls(rest.length)), h("ul.pitfalls", rest)),
    ];
  }

  /** @param {Mistake} mistake */
  #inWords(mistake) {
    const move = `${numberLabel(mistake)} ${mistake.move}`;
    return t.mistakeAt(placeInWords(this.#games[mistake.game - 1]), move, mistake.player);
  }

  /**
   * @param {Mistake} mistake
   * @param {Child} words
   */
  #entry({ game, ply }, words) {
    const choose = button(words, () => this.#onPick(game - 1, ply - 1), { class: "" });
    return h("li", choose);
  }

  /** @param {Summary} summary */
  #pitfalls({ positions, mistakes }) {
    const byPlace = new Map(mistakes.map((each) => [`${each.game} ${each.ply}`, each]));
    return positions.map(({ mistakes: count, first, played, best }) => {
      const mistake = /** @type {Mistake} */ (byPlace.get(`${first.game} ${first.ply}`));
      const moves = played.map(
        ({ move, value, times }) =>
          `${move}${mistakeMark(value)}${times > 1 ? ` (${times}×)` : ""}`,
      );
      return this.#entry(mistake, [
        h("strong", t.pitfall(count, this.#inWords(mistake))),
        h("span", `${t.playedThere(moves.join(", "))} ${t.better(best.join(", "))}`),
      ]);
    });
  }

  /** @param {Summary} summary */
  #playerTable({ players }) {
    const headings = [...t.summaryColumns, ...phases.map((phase) => t.mistakesWhile[phase])];
    const rows = players.map(
      ({ name, taken, chances, games, mistakes, mistakes_by_phase: byPhase }) => {
        const share = taken === null ? "–" : formatPercent(taken, 1);
        const cells = [share, chances, games, mistakes, ...phases.map((phase) => byPhase[phase])];
        const label = h("bdi", name);
        const link = button(label, () => (this.#chosen = { name }), { class: "link" });
        const figures = cells.map((cell) => h("td", cell));
        return h("tr", h("th", { scope: "row" }, mistakes > 0 ? link : label), figures);
      },
    );
    const head = headings.map((heading) => h("th", { scope: "col" }, h("span", heading)));
    return h("table", h("thead", h("tr", head)), h("tbody", rows));
  }

  /** @param {Summary} summary */
  #ownMistakes(summary) {
    const chosen = this.#chosen;
    if (!chosen) return null;
    const mistakes = summary.mistakes.filter(({ player }) => player === chosen.name);
    const entries = mistakes.map((mistake) => this.#entry(mistake, this.#inWords(mistake)));
    return h(
      "div.stack",
      { key: chosen.name, tabindex: -1, effect: (list) => list.focus(), when: chosen },
      h("h3", t.mistakesOf(chosen.name, mistakes.length)),
      h("ul.pitfalls.scroller", entries),
    );
  }
}
