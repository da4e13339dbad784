/** @import {Child} from "../dom.js" */
/** @import {Color, Outcome, ReviewedMove} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { blameOf, mistakeInWords } from "./values.js";

/** From the middle of the graph to a win, out of 100. */
const swing = 29;
/** Only so many mistakes are shown, around the current move. */
const mostMistakes = 100;

/**
 * How far down the graph a value lies, with White's wins at the top.
 *
 * @param {Outcome} outcome
 * @param {Color} color Whose value it is.
 */
function heightOf(outcome, color) {
  if (outcome === "draw") return 50;
  return (outcome === "win") === (color === "white") ? 50 - swing : 50 + swing;
}

/**
 * The value of a game, ply by ply, and below it the mistakes.
 *
 * @param {object} game
 * @param {ReviewedMove[]} game.reviews Of its first plies.
 * @param {number} game.length
 * @param {number} game.depth How many plies are on the board.
 * @param {boolean} game.aside Whether it is a side line.
 * @param {(ply: number) => Child} game.refutationOf
 * @param {(depth: number) => void} onPick
 * @param {(ply: number) => void} onMistake Counting from 0.
 */
export function valueGraph({ reviews, length, depth, aside, refutationOf }, onPick, onMistake) {
  /** @param {number} plies */
  const across = (plies) => 3 + (94 * plies) / length;
  /** @type {(ply: number, side: "before" | "after") => number} */
  const height = (ply, side) => heightOf(reviews[ply][side], reviews[ply].side);

  // Only the corners, since the value seldom changes.
  let [curve, level] = [`M${across(0)} ${height(0, "before")}`, height(0, "before")];
  for (let ply = 0; ply < reviews.length; ply++) {
    const [from, to] = [height(ply, "before"), height(ply, "after")];
    if (from !== level || to !== level) curve += `H${across(ply)}V${from}L${across(ply + 1)} ${to}`;
    level = to;
  }
  curve += `H${across(reviews.length)}`;
  /** @type {(color: Color, y: number) => Child} */
  const half = (color, y) =>
    h(
      "svg",
      { y, width: 100, height: 50, viewBox: `0 ${y} 100 50` },
      h("path", { class: `area ${color}`, d: `${curve}V50H${across(0)}z` }),
    );
  const picture = h(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": t.graph },
    [half("white", 0), half("black", 50)],
    h("path.axis", { d: "M0 50H100" }),
    h("path.cursor", { d: `M${across(depth)} 0V100` }),
    h("path.curve", { d: curve }),
  );

  const all = [...reviews.keys()].filter((ply) => blameOf(reviews[ply]));
  const passed = all.filter((ply) => ply < depth).length;
  const from = Math.max(0, Math.min(passed - mostMistakes / 2, all.length - mostMistakes));
  const mistakes = all.slice(from, from + mostMistakes);
  const flags = mistakes.map((ply) => {
    const blame = blameOf(reviews[ply]);
    const style = { left: `${across(ply + 1)}%`, top: `${height(ply, "after")}%` };
    return h("span.flag", { "data-blame": blame, "aria-hidden": true, style }, blame);
  });
  const graph = h(
    "div.graph",
    {
      onclick({ clientX, currentTarget }) {
        const { left, width } = currentTarget.getBoundingClientRect();
        const plies = Math.round(((((clientX - left) / width) * 100 - 3) / 94) * length);
        onPick(Math.max(0, Math.min(plies, length)));
      },
    },
    picture,
    h("span.side.top", t.wins("white")),
    h("span.side.bottom", t.wins("black")),
    flags,
  );

  const entries = mistakes.map((ply) => {
    const choose = { type: "button", onclick: () => onMistake(ply) };
    return h("li", h("button", choose, mistakeInWords(reviews[ply])), refutationOf(ply));
  });
  const faultless = reviews.length === length && all.length === 0;
  return [
    graph,
    faultless && h("p.empty.note", aside ? t.noMistakesAside : t.noMistakes),
    all.length > mistakes.length && h("p.empty.note", t.someMistakes(mistakes.length, all.length)),
    all.length > 0 && h("ul.mistakes", { "aria-label": t.mistakes }, entries),
  ];
}
