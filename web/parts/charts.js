/** @import {Outcome, Sector} from "../types.js" */
import { html } from "../dom.js";
import { formatNumber, formatPercent, t } from "../language.js";
import { signs } from "./values.js";

/** @param {Sector} sector */
function sharesOf({ wins, draws, losses }) {
  /** @type {[Outcome, number][]} */
  const counts = [
    ["win", wins],
    ["draw", draws],
    ["loss", losses],
  ];
  return counts.map(([value, count]) => ({ value, count, share: count / (wins + draws + losses) }));
}

/**
 * Wins, draws and losses side by side, always in that order.
 *
 * @param {Sector} sector
 * @param {boolean} [labelled] Adds the largest share in figures.
 */
export function shareBar(sector, labelled = false) {
  const shares = sharesOf(sector);
  const words = shares.map(({ value, share }) => `${t.outcomes[value]} ${formatPercent(share)}`);
  const parts = shares.map(({ value, share }) =>
    html("span", { class: value, style: { width: `${100 * share}%` } }),
  );
  const [{ value, share }] = shares.toSorted((a, b) => b.share - a.share);
  return html(
    "span",
    { class: "shares", role: "img", "aria-label": words.join(", ") },
    labelled && `${signs[value]}${Math.floor(100 * share)}`,
    html("span", { class: "bar" }, parts),
  );
}

/** @param {Sector} sector */
export function shareTable(sector) {
  const least = 0.0001;
  const rows = sharesOf(sector).map(({ value, count, share }) =>
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        html("b", { class: `sign ${value}` }, signs[value]),
        t.outcomes[value],
      ),
      html("td", {}, formatNumber(count)),
      html(
        "td",
        {},
        count > 0 && share < least ? `< ${formatPercent(least, 2)}` : formatPercent(share, 2),
      ),
    ),
  );
  return html("table", { class: "figures" }, rows);
}

/**
 * Positions by distance: wins above the axis and losses below. The counts span many powers of
 * ten, so the scale is logarithmic.
 *
 * @param {Sector} sector
 */
export function histogram({ win_histogram: wins, loss_histogram: losses }) {
  const length = Math.max(wins.length, losses.length);
  const peak = Math.max(...wins, ...losses);
  /** @type {(value: Outcome, counts: number[]) => HTMLElement} */
  const half = (value, counts) => {
    const bars = Array.from({ length }, (_, plies) => {
      const count = counts[plies] ?? 0;
      return html("span", {
        title: `${t.outcomeIn(t.outcomes[value], plies)}: ${formatNumber(count)}`,
        style: { height: `${(100 * Math.log1p(count)) / Math.log1p(peak)}%` },
      });
    });
    return html("div", { class: `half ${value}` }, html("b", {}, t.outcomes[value]), bars);
  };
  const step = [1, 2, 5, 10, 20, 50, 100].find((each) => length / each <= 10) ?? 200;
  const ticks = Array.from({ length: Math.ceil(length / step) }, (_, index) =>
    html("span", { style: { left: `${(100 * (index * step + 0.5)) / length}%` } }, index * step),
  );
  return html(
    "figure",
    { class: "histogram" },
    html(
      "div",
      { role: "img", "aria-label": t.histogram },
      half("win", wins),
      html("div", { class: "ticks" }, ticks),
      half("loss", losses),
    ),
    html("figcaption", { class: "note" }, t.logScale(formatNumber(peak))),
  );
}
