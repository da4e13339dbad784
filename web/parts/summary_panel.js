/** @import {Context} from "../context.js" */
/** @import {Collection, Place} from "../model/collection.js" */
/** @import {Tree} from "../model/game_tree.js" */
/** @import {Summary} from "../types.js" */
import { fill, html } from "../dom.js";
import { formatPercent, t } from "../language.js";
import { filedGames } from "../model/collection.js";
import { mainLine } from "../model/game_tree.js";
import { Latest } from "../net/requests.js";
import { numberLabel } from "../notation.js";
import { button } from "./controls.js";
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
  element = html("section", { class: "card summary stack", hidden: true, tabindex: -1 });

  #context;
  #onPick;
  #asking;
  /** @type {Tree[]} The games that it is of. They come first in their collection. */
  #games = [];
  #ownMistakes = html("div", { class: "stack", tabindex: -1 });

  /**
   * @param {Context} context
   * @param {(game: number, ply: number) => void} onPick Both count from 0.
   */
  constructor(context, onPick) {
    this.#context = context;
    this.#onPick = onPick;
    this.#asking = new Latest(context.closed, (error) => this.#draw(failure(error)));
  }

  /** @param {Collection} collection */
  show(collection) {
    const games = (this.#games = filedGames(collection));
    this.#draw(html("p", { class: "note", role: "status" }, t.summingUp));
    this.element.ariaBusy = "true";
    this.#asking.run(async (signal) => {
      const text = await askText(this.#context, games, false, signal);
      const query = { top: `${allPositions}`, mistakes: "true" };
      const summary = await this.#context.ask("summary", text, signal, query);
      this.#draw(...this.#report(summary, collection.faults));
    });
  }

  /** @param {Collection} collection It goes away if the players' moves are no longer the same. */
  keepFor(collection) {
    if (this.element.hidden) return;
    const games = filedGames(collection);
    /** @param {Tree} tree */
    const movesOf = (tree) => `${mainLine(tree).map((at) => tree.plies[at].move)}`;
    /** @type {(tree: Tree, index: number) => boolean} */
    const isSame = (tree, index) =>
      tree.tags === games[index].tags && movesOf(tree) === movesOf(games[index]);
    if (games.length === this.#games.length && this.#games.every(isSame)) return;
    this.#asking.cancel();
    this.element.hidden = true;
    this.element.ariaBusy = "false";
  }

  /** @param {...(HTMLElement | false)} content */
  #draw(...content) {
    fill(this.#ownMistakes);
    fill(this.element, html("h2", {}, t.summary), content);
    this.element.hidden = false;
    this.element.ariaBusy = "false";
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Summary} summary
   * @param {Collection["faults"]} faults
   */
  #report(summary, faults) {
    const { games, errors, position_count: count } = summary;
    /** @type {(words: (places: string) => string, places: Place[]) => HTMLElement | false} */
    const note = (words, places) =>
      places.length > 0 && html("p", {}, words(places.map(placeInWords).join(", ")));
    const refused = errors.flatMap((error) => this.#games[Number(error.arguments?.game) - 1] ?? []);
    const entries = this.#pitfalls(summary);
    const rest = entries.splice(firstPositions);
    return [
      html("p", { class: "note" }, t.summaryExplained(games)),
      note(t.leftOut, [...faults.filter(({ partly }) => !partly), ...refused]),
      note(
        t.countedInPart,
        faults.filter(({ partly }) => partly),
      ),
      errors.length > 0 && problem(errors[0]),
      html("div", { class: "scroller", tabindex: 0 }, this.#playerTable(summary)),
      this.#ownMistakes,
      html("h3", {}, count > 0 ? t.pitfalls(entries.length, count) : t.noPitfalls),
      html("ul", { class: "pitfalls" }, entries),
      rest.length > 0 &&
        html(
          "details",
          {},
          html("summary", {}, t.morePitfalls(rest.length)),
          html("ul", { class: "pitfalls" }, rest),
        ),
    ];
  }

  /** @param {Mistake} mistake */
  #inWords(mistake) {
    const move = `${numberLabel(mistake)} ${mistake.move}`;
    return t.mistakeAt(placeInWords(this.#games[mistake.game - 1]), move, mistake.player);
  }

  /**
   * @param {Mistake} mistake
   * @param {(HTMLElement | string)[]} words
   */
  #entry({ game, ply }, words) {
    return html(
      "li",
      {},
      button(words, () => this.#onPick(game - 1, ply - 1), { class: "" }),
    );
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
        html("strong", {}, t.pitfall(count, this.#inWords(mistake))),
        html("span", {}, `${t.playedThere(moves.join(", "))} ${t.better(best.join(", "))}`),
      ]);
    });
  }

  /** @param {Summary} summary */
  #playerTable({ players, mistakes: all }) {
    const headings = [...t.summaryColumns, ...phases.map((phase) => t.mistakesWhile[phase])];
    const rows = players.map(
      ({ name, games, moves, kept, mistakes, mistakes_by_phase: byPhase }) => {
        const share = kept === null ? "–" : formatPercent(kept, 1);
        const cells = [games, moves, share, mistakes, ...phases.map((phase) => byPhase[phase])];
        const open = () =>
          this.#showMistakes(
            name,
            all.filter(({ player }) => player === name),
          );
        const label = html("bdi", {}, name);
        return html(
          "tr",
          {},
          html(
            "th",
            { scope: "row" },
            mistakes > 0 ? button(label, open, { class: "link" }) : label,
          ),
          cells.map((cell) => html("td", {}, cell)),
        );
      },
    );
    const head = headings.map((heading) => html("th", { scope: "col" }, html("span", {}, heading)));
    return html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, rows));
  }

  /**
   * @param {string} name
   * @param {Mistake[]} mistakes
   */
  #showMistakes(name, mistakes) {
    const entries = mistakes.map((mistake) => this.#entry(mistake, [this.#inWords(mistake)]));
    fill(
      this.#ownMistakes,
      html("h3", {}, t.mistakesOf(name, mistakes.length)),
      html("ul", { class: "pitfalls scroller" }, entries),
    );
    this.#ownMistakes.focus();
  }
}
