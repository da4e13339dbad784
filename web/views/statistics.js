/** @import {Context} from "../context.js" */
/** @import {Sector, SectorName, Statistics} from "../types.js" */
import { fill, html, refill } from "../dom.js";
import { formatBytes, formatNumber, t } from "../language.js";
import { Latest } from "../net/requests.js";
import { histogram, shareBar, shareTable } from "../parts/charts.js";
import { field, menu } from "../parts/controls.js";
import { failure, problem } from "../parts/problem.js";
import { limitIn } from "../parts/values.js";

const listedWins = 8;

/** @param {SectorName} sector */
const nameOf = (sector) => `${sector.mover}-${sector.opponent}-${handsOf(sector)}`;
/** @param {SectorName} sector */
const handsOf = (sector) => `${sector.hand_mover}-${sector.hand_opponent}`;
/** @param {number[]} numbers */
const distinct = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

/**
 * As the command's `--sector` has it, hands that are left out are empty.
 *
 * @param {string} text
 */
function fullName(text) {
  const counts = text.split("-").map((count) => (/^\s*\d+\s*$/.test(count) ? Number(count) : NaN));
  return (counts.length === 2 ? [...counts, 0, 0] : counts).join("-");
}

/** What the database holds, sector by sector. */
export class StatisticsView {
  element = html(
    "div",
    { class: "statistics" },
    html("p", { class: "note", role: "status" }, t.counting),
  );
  #context;
  /** @type {Sector[]} */
  #sectors = [];
  #matrix = html("div", { class: "scroller" });
  #detail = html("section", { class: "card stack sector" });

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    new Latest(context.closed, (error) => fill(this.element, failure(error))).run(
      async (signal) => {
        const statistics = await context.ask("stats", { partial: true }, signal);
        this.#sectors = statistics.sectors;
        this.#layOut(statistics);
      },
    );
  }

  /** @param {Statistics} statistics */
  #layOut(statistics) {
    const sectors = this.#sectors;
    const longest = sectors
      .filter((sector) => sector.longest_win !== null)
      .sort((a, b) => (b.longest_win ?? 0) - (a.longest_win ?? 0))
      .slice(0, listedWins);
    const asked = this.#context.fields.get("sector");
    const linked = sectors.find((sector) => nameOf(sector) === fullName(asked ?? ""));
    const last = sectors.find((sector) => nameOf(sector) === this.#context.drafts.sector);
    const chosen = linked ?? last ?? longest[0] ?? sectors[0];
    const head = [...this.#complaints(statistics), ...this.#totals(statistics)];
    if (asked && !linked) head.unshift(problem({ error: "" }, { heading: t.noSuchSector(asked) }));
    if (!chosen) return fill(this.element, head);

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
      head,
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
          this.#capNote(longest[0]),
        ),
    );
    this.#choose(chosen, Boolean(linked) || !asked);
  }

  /** @param {Statistics} statistics */
  #complaints({ unreadable = [] }) {
    if (unreadable.length === 0) return [];
    const heading = t.unreadableSectors(unreadable.map(nameOf).join(", "));
    return [problem(unreadable[0], { heading })];
  }

  /**
   * Distances that come within a move of the limit are cut off by it.
   *
   * @param {Sector} sector
   */
  #capNote(sector) {
    const { longest_win: win, longest_loss: loss, move_limit: limit } = sector;
    const capped = limit !== null && Math.max(win ?? -Infinity, loss ?? -Infinity) >= limit - 1;
    const endgame = limitIn(this.#context.database, sector) === "endgame_limit";
    return capped && html("p", { class: "note" }, t.cappedByLimit(limit, endgame));
  }

  /** @param {Statistics} statistics */
  #totals({ sectors, total }) {
    const figures = [
      [t.solvedSectors, `${sectors.length} / ${this.#context.database.sectors}`],
      [t.positions, formatNumber(total.wins + total.draws + total.losses)],
      [t.classes, formatNumber(total.win_classes + total.draw_classes + total.loss_classes)],
      [t.onDisk, formatBytes(total.bytes)],
    ];
    const tiles = figures.map(([label, figure]) =>
      html("div", { class: "card" }, html("dt", {}, label), html("dd", {}, figure)),
    );
    return [
      html("dl", { class: "totals" }, tiles),
      html("p", { class: "note" }, t.totalsExplained),
    ];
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
  #choose(chosen, inAddress = true) {
    if (inAddress) this.#context.remember({ sector: nameOf(chosen) });
    this.#context.drafts.sector = nameOf(chosen);
    refill(this.#matrix, this.#table(chosen));
    const { rules, has_distances: hasDistances } = this.#context.database;
    let lack = chosen.wins + chosen.losses === 0 ? t.noHistogram.drawn : t.noHistogram.placing;
    if (!hasDistances) lack = t.noHistogram.valuesOnly;
    fill(
      this.#detail,
      html("h2", {}, this.#titleOf(chosen)),
      [shareBar(chosen), shareTable(chosen)],
      chosen.win_histogram.length + chosen.loss_histogram.length > 0
        ? [html("h3", {}, t.byDistance[rules.distance]), histogram(chosen)]
        : html("p", { class: "note" }, lack),
      html(
        "p",
        { class: "links" },
        this.#linkTo(chosen.longest_win_position, t.longestWin(chosen.longest_win ?? 0)),
        this.#linkTo(chosen.longest_loss_position, t.longestLoss(chosen.longest_loss ?? 0)),
      ),
      this.#capNote(chosen),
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
        onclick: () => {
          this.#choose(sector);
          this.#detail.scrollIntoView({ block: "nearest" });
        },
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
