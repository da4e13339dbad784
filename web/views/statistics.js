/** @import {Context} from "../main.js" */
/** @import {Sector} from "../types.js" */
import { ask, Latest } from "../api.js";
import { fill, html, refill } from "../dom.js";
import { formatNumber, t } from "../language.js";
import { histogram, shareBar, shareTable } from "../parts/charts.js";
import { field, menu, problem } from "../parts/controls.js";

const listedWins = 8;

/** @param {Sector} sector */
const nameOf = (sector) => `${sector.mover}-${sector.opponent}-${handsOf(sector)}`;
/** @param {Sector} sector */
const handsOf = (sector) => `${sector.hand_mover}-${sector.hand_opponent}`;
/** @param {Sector} sector */
const boardsOf = (sector) => sector.wins + sector.draws + sector.losses;
/** @param {number[]} numbers */
const distinct = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

/** What the database holds, sector by sector. */
export class StatisticsView {
  element = html("div", { class: "statistics" });
  #context;
  /** @type {Sector[]} */
  #sectors = [];
  #matrix = html("div", { class: "scroller" });
  #detail = html("section", { class: "card stack sector" });

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    new Latest(context.closed, (error) => fill(this.element, problem(error))).run(
      async (signal) => {
        this.#sectors = (await ask("stats", context.database.name, {}, signal)).sectors;
        this.#layOut();
      },
    );
  }

  #layOut() {
    const sectors = this.#sectors;
    const longest = sectors
      .filter((sector) => sector.longest_win !== null)
      .sort((a, b) => (b.longest_win ?? 0) - (a.longest_win ?? 0))
      .slice(0, listedWins);
    const asked = this.#context.fields.get("sector");
    const chosen = sectors.find((sector) => nameOf(sector) === asked) ?? longest[0] ?? sectors[0];
    if (!chosen) return fill(this.element, this.#totals());

    const byHands = sectors.toSorted(
      (a, b) => a.hand_mover + a.hand_opponent - b.hand_mover - b.hand_opponent,
    );
    const phases = new Map(
      byHands.map((each) => [handsOf(each), t.hands(each.hand_mover, each.hand_opponent)]),
    );
    const phaseMenu = menu([...phases], handsOf(chosen), (hands) =>
      this.#choose(sectors.findLast((each) => handsOf(each) === hands) ?? chosen),
    );
    const links = longest.map((sector) =>
      html(
        "li",
        {},
        this.#linkTo(sector.longest_win_position, t.plies(sector.longest_win ?? 0)),
        html("span", {}, this.#titleOf(sector)),
      ),
    );
    fill(
      this.element,
      this.#totals(),
      html(
        "section",
        { class: "card stack sectors" },
        html("h2", {}, t.sectors),
        [field(t.stonesInHand, phaseMenu), this.#matrix],
        html("p", { class: "note" }, t.matrixExplained),
      ),
      this.#detail,
      links.length > 0 &&
        html(
          "section",
          { class: "card stack longest" },
          html("h2", {}, t.longestWins),
          html("ol", {}, links),
        ),
    );
    this.#choose(chosen);
  }

  #totals() {
    const sectors = this.#sectors;
    const bytes = sectors.reduce((sum, sector) => sum + sector.bytes, 0);
    const power = bytes < 1e6 ? 1 : bytes < 1e9 ? 2 : 3;
    const [unit, scale] = [["kilobyte", "megabyte", "gigabyte"][power - 1], 1000 ** power];
    const figures = [
      [t.solvedSectors, `${sectors.length} / ${this.#context.database.sectors}`],
      [t.positions, formatNumber(sectors.reduce((sum, sector) => sum + boardsOf(sector), 0))],
      [t.onDisk, formatNumber(bytes / scale, { style: "unit", unit, maximumFractionDigits: 1 })],
    ];
    const tiles = figures.map(([label, figure]) =>
      html("div", { class: "card" }, html("dt", {}, label), html("dd", {}, figure)),
    );
    return html("dl", { class: "totals" }, tiles);
  }

  /** @param {Sector} sector */
  #titleOf({ mover, opponent, hand_mover: hand, hand_opponent: otherHand }) {
    const stones = t.against(mover, opponent);
    return hand + otherHand === 0 ? stones : `${stones} (${t.hands(hand, otherHand)})`;
  }

  /**
   * @param {string | null} position
   * @param {string} label
   */
  #linkTo(position, label) {
    return position && html("a", { href: this.#context.link("explore", { position }) }, label);
  }

  /** @param {Sector} chosen */
  #choose(chosen) {
    this.#context.remember({ sector: nameOf(chosen) });
    refill(this.#matrix, this.#table(chosen));
    const { distance } = this.#context.database.rules;
    fill(
      this.#detail,
      html("h2", {}, this.#titleOf(chosen)),
      [shareBar(chosen), shareTable(chosen)],
      chosen.win_histogram.length + chosen.loss_histogram.length > 0 && [
        html("h3", {}, t.byDistance[distance]),
        histogram(chosen),
      ],
      html(
        "p",
        { class: "links" },
        this.#linkTo(chosen.longest_win_position, t.longestWin(chosen.longest_win ?? 0)),
        this.#linkTo(chosen.longest_loss_position, t.longestLoss(chosen.longest_loss ?? 0)),
      ),
    );
  }

  /**
   * The sectors with the same hands as this one, by the two counts of stones on the board.
   *
   * @param {Sector} chosen
   */
  #table(chosen) {
    const sectors = this.#sectors.filter((each) => handsOf(each) === handsOf(chosen));
    const columns = distinct(sectors.map(({ opponent }) => opponent));
    /** @param {Sector | undefined} sector */
    const cell = (sector) => {
      if (!sector) return html("td");
      const behaviour = {
        type: "button",
        title: this.#titleOf(sector),
        "aria-pressed": `${sector === chosen}`,
        onclick: () => this.#choose(sector),
      };
      return html("td", {}, html("button", behaviour, shareBar(sector, true)));
    };
    const rows = distinct(sectors.map(({ mover }) => mover)).map((mover) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, mover),
        columns.map((opponent) =>
          cell(sectors.find((each) => each.mover === mover && each.opponent === opponent)),
        ),
      ),
    );
    const headings = columns.map((opponent) => html("th", { scope: "col" }, opponent));
    return html("table", { class: "matrix" }, html("tr", {}, html("td"), headings), rows);
  }
}
