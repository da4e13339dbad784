/** @import {Context} from "../context.js" */
/** @import {Sector, SectorName, Statistics} from "../types.js" */
import { h } from "../dom.js";
import { formatBytes, formatNumber, t } from "../language.js";
import { histogram, shareBar, shareTable } from "../parts/charts.js";
import { field, menu, reveal } from "../parts/controls.js";
import { complaint, failure, problem } from "../parts/problem.js";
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

/** @param {Sector} sector */
function titleOf({ mover, opponent, hand_mover: hand, hand_opponent: otherHand }) {
  const stones = t.against(mover, opponent);
  return hand + otherHand === 0 ? stones : `${stones} (${t.hands(hand, otherHand)})`;
}

/** What the database holds, sector by sector. */
export class StatisticsView {
  #context;
  /** @type {Sector | undefined} The last that the user chose. */
  #picked;
  /** Counts the picks in the table of sectors, each of which brings its sector into view. */
  #picks = 0;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  draw() {
    const { value, error } = this.#context.answer("stats", { partial: true });
    const waiting = failure(error) ?? h("p.note", { role: "status" }, t.counting);
    return h("div.statistics", value ? this.#layOut(value) : waiting);
  }

  /** @param {Statistics} statistics */
  #layOut(statistics) {
    const context = this.#context;
    const { sectors, unreadable = [] } = statistics;
    const longest = sectors
      .filter((sector) => sector.longest_win !== null)
      .sort((a, b) => (b.longest_win ?? 0) - (a.longest_win ?? 0))
      .slice(0, listedWins);
    const asked = context.fields.get("sector");
    const linked = sectors.find((sector) => nameOf(sector) === fullName(asked ?? ""));
    const last = sectors.find((sector) => nameOf(sector) === context.drafts.sector);
    const chosen = this.#picked ?? linked ?? last ?? longest[0] ?? sectors[0];
    const heading = t.unreadableSectors(unreadable.map(nameOf).join(", "));
    const head = [
      asked && !linked && complaint(t.noSuchSector(asked)),
      unreadable.length > 0 && problem(unreadable[0], { heading }),
      this.#totals(statistics),
    ];
    if (!chosen) return head;
    context.keep("address", [chosen, this.#picked], () => {
      context.drafts.sector = nameOf(chosen);
      if (this.#picked || linked || !asked) context.remember({ sector: nameOf(chosen) });
    });

    const links = longest.map((sector) =>
      h(
        "li",
        this.#linkTo(sector.longest_win_position, t.plies(sector.longest_win ?? 0)),
        h("span", titleOf(sector)),
      ),
    );
    const wins = longest[0] && [h("h2", t.longestWins), h("ol", links), this.#capNote(longest[0])];
    return [
      head,
      this.#chooser(sectors, chosen),
      this.#detail(chosen),
      wins && h("section.card.stack.longest", wins),
    ];
  }

  /**
   * @param {Sector[]} sectors
   * @param {Sector} chosen
   */
  #chooser(sectors, chosen) {
    const byHands = sectors.toSorted(
      (a, b) => a.hand_mover + a.hand_opponent - b.hand_mover - b.hand_opponent,
    );
    const phases = new Map(
      byHands.map((each) => [handsOf(each), t.hands(each.hand_mover, each.hand_opponent)]),
    );
    /** @param {string} hands */
    const withHands = (hands) => sectors.filter((each) => handsOf(each) === hands);
    const phaseMenu = menu([...phases], handsOf(chosen), (hands) => {
      this.#picked = withHands(hands).at(-1);
    });
    return h(
      "section.card.stack.sectors",
      h("h2", t.sectors),
      field(t.stonesInHand, phaseMenu),
      h("div.scroller", this.#table(withHands(handsOf(chosen)), chosen)),
      h("p.note", t.matrixExplained),
    );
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
    return capped && h("p.note", t.cappedByLimit(limit, endgame));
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
      h("div.card", h("dt.note", label), h("dd", figure)),
    );
    return [h("dl.totals", tiles), h("p.note", t.totalsExplained)];
  }

  /**
   * @param {string | null} position
   * @param {string} label
   */
  #linkTo(position, label) {
    return position && h("a", { href: this.#context.link("explore", { position }) }, label);
  }

  /** @param {Sector} chosen */
  #detail(chosen) {
    const cursor = this.#context.keep("cursor", [chosen], () => ({}));
    const { rules, has_distances: hasDistances } = this.#context.database;
    let lack = chosen.wins + chosen.losses === 0 ? t.noHistogram.drawn : t.noHistogram.placing;
    if (!hasDistances) lack = t.noHistogram.valuesOnly;
    return h(
      "section.card.stack.sector",
      { effect: this.#picks > 0 && reveal, when: this.#picks },
      h("h2", titleOf(chosen)),
      [shareBar(chosen), shareTable(chosen)],
      chosen.win_histogram.length + chosen.loss_histogram.length > 0
        ? [h("h3", t.byDistance[rules.distance]), histogram(chosen, cursor)]
        : h("p.note", lack),
      h(
        "p.links",
        this.#linkTo(chosen.longest_win_position, t.longestWin(chosen.longest_win ?? 0)),
        this.#linkTo(chosen.longest_loss_position, t.longestLoss(chosen.longest_loss ?? 0)),
      ),
      this.#capNote(chosen),
    );
  }

  /**
   * @param {Sector[]} sectors With the same hands. They are laid out by the stones on the board.
   * @param {Sector} chosen
   */
  #table(sectors, chosen) {
    const columns = distinct(sectors.map(({ opponent }) => opponent));
    /** @param {Sector | undefined} sector */
    const cell = (sector) => {
      if (!sector) return h("td");
      const behaviour = {
        type: "button",
        title: titleOf(sector),
        "aria-pressed": `${sector === chosen}`,
        onclick: () => ([this.#picked, this.#picks] = [sector, this.#picks + 1]),
      };
      return h("td", h("button", behaviour, shareBar(sector, true)));
    };
    const rows = distinct(sectors.map(({ mover }) => mover)).map((mover) =>
      h(
        "tr",
        h("th", { scope: "row" }, mover),
        columns.map((opponent) =>
          cell(sectors.find((each) => each.mover === mover && each.opponent === opponent)),
        ),
      ),
    );
    const headings = columns.map((opponent) => h("th", { scope: "col" }, opponent));
    return h("table.matrix", h("tr", h("td"), headings), rows);
  }
}
