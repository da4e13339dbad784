/** @import {Child} from "../dom.js" */
/** @import {Collection, Explorer, Place} from "../model/explorer.js" */
/** @import {Tree} from "../model/game_tree.js" */
/** @import {Summary} from "../types.js" */
/** @import {View} from "../view.js" */
import { h } from "../dom.js";
import { formatPercent, t } from "../language.js";
import { numberLabel } from "../notation.js";
import { button, reveal } from "./controls.js";
import { askText, mainMoves, placeInWords } from "./open_games.js";
import { failure, problem } from "./problem.js";
import { mistakeMark } from "./values.js";

/** @typedef {Summary["mistakes"][number]} Mistake */
/**
 * @typedef {object} Subject What a summary is of.
 * @property {Tree[]} games They come first in their collection.
 * @property {Collection["faults"]} faults
 * @property {{name: string}} [chosen] The player whose mistakes are listed.
 */

const phases = /** @type {const} */ (["placing", "moving", "flying"]);
/** So many positions are listed before the rest is asked for. */
const firstPositions = 10;
/** The server lists no more positions than these. */
const query = { top: "1000", mistakes: "true" };

/**
 * A summary goes away with its files, and when the players' moves are no longer the same.
 *
 * @param {Subject} subject
 * @param {Explorer} explorer
 */
export function isOutdated({ games, faults }, { filed, present }) {
  const [before, now] = [games, filed].map((trees) => JSON.stringify(trees.map(mainMoves)));
  return faults !== present.faults || before !== now;
}

/**
 * Each player's mistakes in a file of games, and the positions where most went wrong.
 *
 * @param {View} view
 * @param {Subject} subject
 */
export function summaryPanel(view, subject) {
  /** @param {AbortSignal} signal */
  const ask = async (signal) =>
    view.ask("summary", await askText(view, subject.games, mainMoves, signal), signal, query);
  const { busy, error, value } = view.task("summary", [subject], ask);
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
    value && view.keep("report", [value, subject.chosen], () => report(view, subject, value)),
  );
}

/**
 * @param {View} view
 * @param {Subject} subject
 * @param {Summary} summary
 */
function report({ study: { explorer } }, subject, summary) {
  const { games, faults, chosen } = subject;
  const { errors, positions, mistakes, position_count: count } = summary;
  /** @param {Mistake} mistake */
  const inWords = ({ game, move, player, ...ply }) =>
    t.mistakeAt(placeInWords(games[game - 1]), `${numberLabel(ply)} ${move}`, player);
  /** @type {(mistake: Mistake, words: Child) => Child} */
  const entry = ({ game, ply }, words) => {
    const choose = () =>
      explorer.chooseMistake(explorer.present.games[game - 1].turnsThrough(0)[ply - 1], game - 1);
    return h("li", button(words, choose, { class: "" }));
  };

  const byPlace = new Map(mistakes.map((each) => [`${each.game} ${each.ply}`, each]));
  const pitfalls = positions.map(({ mistakes: count, first, played, best }) => {
    const mistake = /** @type {Mistake} */ (byPlace.get(`${first.game} ${first.ply}`));
    const moves = played.map(
      ({ move, value, times }) => `${move}${mistakeMark(value)}${times > 1 ? ` (${times}×)` : ""}`,
    );
    return entry(mistake, [
      h("strong", t.pitfall(count, inWords(mistake))),
      h("span", `${t.playedThere(moves.join(", "))} ${t.better(best.join(", "))}`),
    ]);
  });
  const rest = pitfalls.splice(firstPositions);
  const own = mistakes.filter(({ player }) => player === chosen?.name);
  const ownEntries = own.map((mistake) => entry(mistake, inWords(mistake)));

  /** @type {(words: (places: string) => string, places: Place[]) => Child} */
  const note = (words, places) =>
    places.length > 0 && h("p", words(places.map(placeInWords).join(", ")));
  const refused = errors.flatMap((error) => games[Number(error.arguments?.game) - 1] ?? []);
  const partial = faults.filter(({ partly }) => partly);
  const table = playerTable(summary, (name) => (subject.chosen = { name }));
  return [
    h("p.note", t.summaryExplained(summary.games)),
    note(t.leftOut, [...faults.filter(({ partly }) => !partly), ...refused]),
    note(t.countedInPart, partial),
    errors.length > 0 && problem(errors[0]),
    h("div.scroller", { tabindex: 0 }, table),
    chosen &&
      h(
        "div.stack",
        { key: chosen.name, tabindex: -1, effect: (list) => list.focus(), when: chosen },
        h("h3", t.mistakesOf(chosen.name, own.length)),
        h("ul.pitfalls.scroller", ownEntries),
      ),
    h("h3", count > 0 ? t.pitfalls(pitfalls.length, count) : t.noPitfalls),
    h("ul.pitfalls", pitfalls),
    rest.length > 0 &&
      h("details", h("summary", t.morePitfalls(rest.length)), h("ul.pitfalls", rest)),
  ];
}

/**
 * @param {Summary} summary
 * @param {(name: string) => void} onPick
 */
function playerTable({ players }, onPick) {
  const rows = players.map(({ name, taken, chances, games, mistakes, mistakes_by_phase }) => {
    const share = taken === null ? "–" : formatPercent(taken, 1);
    const byPhase = phases.map((phase) => mistakes_by_phase[phase]);
    const figures = [share, chances, games, mistakes, ...byPhase].map((cell) => h("td", cell));
    const label = h("bdi", name);
    const link = button(label, () => onPick(name), { class: "link" });
    return h("tr", h("th", { scope: "row" }, mistakes > 0 ? link : label), figures);
  });
  const head = t.summaryColumns.map((heading) => h("th", { scope: "col" }, h("span", heading)));
  return h("table", h("thead.fine", h("tr", head)), h("tbody", rows));
}
