/** @import {Attributes, Child} from "../dom.js" */
/** @import {Outcome, Sector} from "../types.js" */
import { h, redraw } from "../dom.js";
import { formatNumber, formatPercent, t } from "../language.js";
import { outcomes, signedOutcome, signs } from "./values.js";

/** @param {Sector} sector */
function sharesOf({ wins, draws, losses }) {
  return [wins, draws, losses].map((count, index) => {
    return { value: outcomes[index], count, share: count / (wins + draws + losses) };
  });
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
    h("span", { class: value, style: { width: `${100 * share}%` } }),
  );
  const [{ value, share }] = shares.toSorted((a, b) => b.share - a.share);
  return h(
    "span.shares",
    { role: "img", "aria-label": words.join(", ") },
    labelled && `${signs[value]}${Math.floor(100 * share)}`,
    h("span.bar", parts),
  );
}

/** @param {Sector} sector */
export function shareTable(sector) {
  const least = 0.0001;
  const rows = sharesOf(sector).map(({ value, count, share }) => {
    const tiny = count > 0 && share < least;
    return h(
      "tr",
      h("th", { scope: "row" }, signedOutcome(value)),
      h("td", formatNumber(count)),
      h("td", tiny ? `< ${formatPercent(least, 2)}` : formatPercent(share, 2)),
    );
  });
  return h("table.figures", rows);
}

/**
 * Positions by distance: wins above the axis and losses below. The counts span many powers of
 * ten, so the scale is logarithmic.
 *
 * @param {Sector} sector
 * @param {{plies?: number}} cursor The distance that was picked, if one was.
 */
export function histogram({ win_histogram: wins, loss_histogram: losses }, cursor) {
  const length = Math.max(wins.length, losses.length);
  const peak = Math.max(...wins, ...losses);
  /** @type {(value: Outcome, counts: number[]) => Child} */
  const half = (value, counts) => {
    const bars = Array.from({ length }, (_, plies) => {
      const height = `${(100 * Math.log1p(counts[plies] ?? 0)) / Math.log1p(peak)}%`;
      return h("span", { style: { height } });
    });
    return h("div", { class: `half ${value}` }, h("b", t.outcomes[value]), bars);
  };
  const step = [1, 2, 5, 10, 20, 50, 100].find((each) => length / each <= 10) ?? 200;
  const ticks = Array.from({ length: Math.ceil(length / step) }, (_, index) =>
    h("span", { style: { left: `${(100 * (index * step + 0.5)) / length}%` } }, index * step),
  );

  // A pointer or a finger picks a distance on the bars, and the arrow keys on an unseen slider.
  const { plies = length - 1 } = cursor;
  const [won, lost] = [wins, losses].map((counts) => formatNumber(counts[plies] ?? 0));
  const reading = t.atDistance(plies, won, lost);
  const slider = h("input", {
    type: "range",
    max: length - 1,
    value: `${plies}`,
    "aria-label": t.histogram,
    "aria-valuetext": reading,
    oninput: ({ target }) => (cursor.plies = target.valueAsNumber),
  });
  /** @type {Attributes["onpointermove"]} */
  const point = ({ offsetX, currentTarget }) => {
    const picked = Math.floor((length * offsetX) / currentTarget.clientWidth);
    cursor.plies = Math.max(0, Math.min(picked, length - 1));
    redraw();
  };
  const style = { left: `${(100 * plies) / length}%`, width: `${100 / length}%` };
  const chart = h(
    "div",
    { onpointerdown: point, onpointermove: point },
    [half("win", wins), h("div.ticks", ticks), half("loss", losses)],
    [h("span.cursor", { style }), slider],
  );
  const caption = h("figcaption.note", t.logScale(formatNumber(peak)));
  return h("figure.histogram", chart, h("output", reading), caption);
}
