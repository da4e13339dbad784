/** @import {ReviewedMove} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { colors } from "../notation.js";
import { blameOf } from "./values.js";

/** From the middle of the graph to each value of the side at the bottom, out of 100. */
const swings = { win: 29, draw: 0, loss: -29 };

/**
 * The value of a game, ply by ply, with White's wins at the top.
 *
 * @param {object} game
 * @param {ReviewedMove[]} game.reviews Of its first plies.
 * @param {number} game.length
 * @param {number} game.depth How many plies are on the board.
 * @param {number[]} game.mistakes The plies that get a flag, counting from 0.
 * @param {(depth: number) => void} onPick
 */
export function valueGraph({ reviews, length, depth, mistakes }, onPick) {
  /** @param {number} plies */
  const across = (plies) => 3 + (94 * plies) / length;
  const heights = reviews.map(({ side, before, after }) =>
    [before, after].map((value) => 50 + (side === "white" ? -1 : 1) * swings[value]),
  );
  // Only the corners, since the value seldom changes.
  const corners = heights.map(([from, to], ply) => {
    const level = from === to && from === (heights[ply - 1]?.[1] ?? from);
    return level ? "" : `H${across(ply)}V${from}L${across(ply + 1)} ${to}`;
  });
  const curve = `M${across(0)} ${heights[0][0]}${corners.join("")}H${across(reviews.length)}`;
  const halves = colors.map((color, index) => {
    const frame = { y: 50 * index, width: 100, height: 50, viewBox: `0 ${50 * index} 100 50` };
    return h("svg", frame, h(`path.area.${color}`, { d: `${curve}V50H${across(0)}z` }));
  });
  const picture = h(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": t.graph },
    halves,
    h("path.axis", { d: "M0 50H100" }),
    h("path.cursor", { d: `M${across(depth)} 0V100` }),
    h("path.curve", { d: curve }),
  );
  const sides = colors.map((color) => h(`span.side.${color}`, t.wins(color)));
  const flags = mistakes.map((ply) => {
    const blame = blameOf(reviews[ply]);
    const style = { left: `${across(ply + 1)}%`, top: `${heights[ply][1]}%` };
    return h("span.flag", { "data-blame": blame, "aria-hidden": true, style }, blame);
  });
  /** @param {MouseEvent & {currentTarget: Element}} event */
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const plies = Math.round(((((clientX - left) / width) * 100 - 3) / 94) * length);
    onPick(Math.max(0, Math.min(plies, length)));
  };
  return h("div.graph", { onclick }, picture, sides, flags);
}
