/** @import {Routes, Sector, SectorName} from "../types.js" */
import { addressOf } from "../address.js";
import { h } from "../dom.js";
import { formatBytes, formatNumber, t } from "../language.js";
import { histogram, shareBar, shareTable } from "../parts/charts.js";
import { field, menu, reveal } from "../parts/controls.js";
import { complaint, failure, problem } from "../parts/problem.js";
import { View } from "../view.js";

const listedWins = 8;

/** @param {SectorName} sector */
const nameOf = (sector) => `${sector.mover}-${sector.opponent}-${handsOf(sector)}`;
/** @param {SectorName} sector */
const handsOf = (sector) => `${sector.hand_mover}-${sector.hand_opponent}`;
/** @param {SectorName} sector */
const held = (sector) => sector.hand_mover + sector.hand_opponent;
/** @param {SectorName} sector */
const handsInWords = (sector) =>
  held(sector) > 0 ? t.hands(sector.hand_mover, sector.hand_opponent) : t.noneInHand;

/** As the command's `--sector` has it, hands that are left out are empty. */
function fullName(text = "") {
  const counts = text.split("-").map((count) => (/^\s*\d+\s*$/.test(count) ? Number(count) : NaN));
  return (counts.length === 2 ? [...counts, 0, 0] : counts).join("-");
}

/** @param {Sector} sector */
function titleOf(sector) {
  const stones = t.against(sector.mover, sector.opponent);
  return held(sector) > 0 ? `${stones} (${handsInWords(sector)})` : stones;
}

/** What the database holds, sector by sector. */
export class StatisticsView extends View {
  /** @type {Sector | undefined} The last that the user chose. */
  #picked;
  /** Counts the picks in the table of sectors, each of which brings its sector into view. */
  #picks = 0;

  draw() {
    const { value, error } = this.answer("stats", { partial: true });
    const waiting = h("p.note", { role: "status" }, t.counting);
    if (!value) return h("div.statistics", failure(error) ?? waiting);
    const { sectors, unreadable = [] } = value;
    const longest = sectors
      .filter((sector) => sector.longest_win !== null)
      .sort((a, b) => (b.longest_win ?? 0) - (a.longest_win ?? 0))
      .slice(0, listedWins);
    const asked = this.fields.sector;
    const linked = sectors.find((sector) => nameOf(sector) === fullName(asked));
    const last = sectors.find((sector) => nameOf(sector) === this.drafts.sector);
    const chosen = this.#picked ?? linked ?? last ?? longest.at(0) ?? sectors.at(0);
    this.keep("address", [chosen, this.#picked], () => {
      if (!chosen) return;
      this.drafts.sector = nameOf(chosen);
      if (this.#picked || linked || !asked) this.remember({ sector: nameOf(chosen) });
    });

    const heading = t.unreadableSectors(unreadable.map(nameOf).join(", "));
    const links = longest.map((sector) =>
      h("li", this.#linkTo(sector, "win", t.plies), h("span", titleOf(sector))),
    );
    const wins = longest[0] && [h("h2", t.longestWins), h("ol", links), this.#capNote(longest[0])];
    return h(
      "div.statistics",
      asked && !linked && complaint(t.noSuchSector(asked)),
      unreadable.length > 0 && problem(unreadable[0], { heading }),
      this.#totals(value),
      chosen && [this.#chooser(sectors, chosen), this.#detail(chosen)],
      wins && h("section.card.stack.longest", wins),
    );
  }

  /** @param {Routes["stats"]} statistics */
  #totals({ sectors, total }) {
    const tiles = [
      [t.solvedSectors, `${sectors.length} / ${this.database.sectors}`],
      [t.positions, formatNumber(total.wins + total.draws + total.losses)],
      [t.classes, formatNumber(total.win_classes + total.draw_classes + total.loss_classes)],
      [t.onDisk, formatBytes(total.bytes)],
    ].map(([label, figure]) => h("div.card", h("dt.note", label), h("dd", figure)));
    return [h("dl.totals.wrap", tiles), h("p.note", t.totalsExplained)];
  }

  /**
   * A menu of the hands, and a table of the sectors that have them, by the stones on the board.
   *
   * @param {Sector[]} sectors
   * @param {Sector} chosen
   */
  #chooser(sectors, chosen) {
    const byHands = sectors.toSorted((a, b) => held(a) - held(b));
    const phases = new Map(byHands.map((each) => [handsOf(each), handsInWords(each)]));
    const phaseMenu = menu([...phases], handsOf(chosen), (hands) => {
      this.#picked = sectors.findLast((each) => handsOf(each) === hands);
    });
    const shown = sectors.filter((each) => handsOf(each) === handsOf(chosen));
    const [movers, opponents] = /** @type {const} */ (["mover", "opponent"]).map((side) =>
      [...new Set(shown.map((each) => each[side]))].sort((a, b) => a - b),
    );
    const rows = movers.map((mover) => {
      const cells = opponents.map((opponent) => {
        const sector = shown.find((each) => each.mover === mover && each.opponent === opponent);
        if (!sector) return h("td");
        const onclick = () => ([this.#picked, this.#picks] = [sector, this.#picks + 1]);
        const look = { title: titleOf(sector), "aria-pressed": `${sector === chosen}` };
        return h("td", h("button", { ...look, onclick }, shareBar(sector, true)));
      });
      return h("tr", h("th", { scope: "row" }, mover), cells);
    });
    const headings = opponents.map((opponent) => h("th", { scope: "col" }, opponent));
    return h(
      "section.card.stack.sectors",
      h("h2", t.sectors),
      field(t.stonesInHand, phaseMenu),
      h("div.scroller", h("table.matrix", h("tr", h("td"), headings), rows)),
      h("p.note", t.matrixExplained),
    );
  }

  /** @param {Sector} chosen */
  #detail(chosen) {
    const cursor = this.keep("cursor", [chosen], () => ({}));
    const { rules, has_distances: hasDistances } = this.database;
    let lack = chosen.wins + chosen.losses === 0 ? t.allDrawn : t.noDistancesInHand;
    if (!hasDistances) lack = t.noDistances;
    const win = this.#linkTo(chosen, "win", t.longestWin);
    return h(
      "section.card.stack.sector",
      { effect: this.#picks > 0 && reveal, when: this.#picks },
      h("h2", titleOf(chosen)),
      [shareBar(chosen), shareTable(chosen)],
      chosen.win_histogram.length + chosen.loss_histogram.length > 0
        ? [h("h3", t.byDistance[rules.distance]), histogram(chosen, cursor)]
        : h("p.note", lack),
      h("p.links.wrap", win, this.#linkTo(chosen, "loss", t.longestLoss)),
      this.#capNote(chosen),
    );
  }

  /** @param {Sector} sector Distances that come within a move of its limit are cut off by it. */
  #capNote({ longest_win: win, longest_loss: loss, move_limit: limit }) {
    const capped = limit !== null && Math.max(win ?? -Infinity, loss ?? -Infinity) >= limit - 1;
    return capped && h("p.note", t.cappedByLimit(limit, limit !== this.database.rules.move_limit));
  }

  /**
   * @param {Sector} sector
   * @param {"win" | "loss"} value
   * @param {(plies: number) => string} label
   */
  #linkTo(sector, value, label) {
    const [position, plies] = [sector[`longest_${value}_position`], sector[`longest_${value}`]];
    const href = addressOf({ db: this.database.name, position });
    return position && h("a", { href }, label(plies ?? 0));
  }
}
