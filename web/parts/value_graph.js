/** @import {Color, Outcome} from "../types.js" */
/** @import {Ply} from "./variations.js" */
import { html, svg } from "../dom.js";
import { t } from "../language.js";
import { turnOf } from "../notation.js";
import { blame } from "./variations.js";

/** From the middle of the graph to a win, out of 100. */
const swing = 29;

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
 * @param {Ply[]} line
 * @param {Ply} current
 * @param {Color} first
 * @param {(ply: Ply) => void} onPick
 */
export function valueGraph(line, current, first, onPick) {
  /** @param {number} depth */
  const across = (depth) => 3 + (94 * depth) / line.length;
  const steps = line.flatMap((ply) => {
    if (!ply.review) return [];
    const { color, label } = turnOf(first, ply.depth - 1);
    const { before, after, best } = ply.review;
    const [left, right] = [across(ply.depth - 1), across(ply.depth)];
    const [from, to] = [heightOf(before, color), heightOf(after, color)];
    return [{ ply, label, before, after, best, left, right, from, to }];
  });
  const mistakes = steps.filter(({ ply }) => blame(ply));

  const edges = steps.map(({ left, right, from, to }) => `M${left} ${from}L${right} ${to}`);
  const area = steps.map(({ left }, index) => `${edges[index]}V50H${left}z`).join("");
  /** @type {(color: Color, y: number) => SVGElement} */
  const half = (color, y) =>
    svg(
      "svg",
      { y, width: 100, height: 50, viewBox: `0 ${y} 100 50` },
      svg("path", { class: `area ${color}`, d: area }),
    );
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": t.graph },
    [half("white", 0), half("black", 50)],
    svg("path", { class: "axis", d: "M0 50H100" }),
    svg("path", { class: "cursor", d: `M${across(current.depth)} 0V100` }),
    svg("path", { class: "curve", d: edges.join("") }),
  );

  const flags = mistakes.map(({ ply, right, to }) => {
    const style = { left: `${right}%`, top: `${to}%` };
    const flag = { class: "flag", "data-blame": blame(ply), "aria-hidden": "true", style };
    return html("span", flag, blame(ply));
  });
  const graph = html(
    "div",
    { class: "graph" },
    picture,
    html("span", { class: "side top" }, t.wins("white")),
    html("span", { class: "side bottom" }, t.wins("black")),
    flags,
  );
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    const depth = Math.round(((((clientX - left) / width) * 100 - 3) / 94) * line.length);
    onPick(line[Math.min(depth, line.length) - 1] ?? line[0].parent);
  });

  const entries = mistakes.map(({ ply, label, before, after, best }) => {
    const better = t.better(best.join(", "));
    const entry = html(
      "button",
      // The position before it is where the better moves can be seen.
      { type: "button", onclick: () => onPick(ply.parent ?? ply) },
      html("strong", { "data-blame": blame(ply) }, `${label} ${ply.move}${blame(ply)}`),
      ` ${t.mistake(before, after)} `,
      html("span", { class: "better", title: better }, better),
    );
    return html("li", {}, entry);
  });
  const clean = steps.length === line.length && mistakes.length === 0;
  return [
    graph,
    clean && html("p", { class: "empty" }, t.noMistakes),
    mistakes.length > 0 && html("ul", { class: "mistakes", "aria-label": t.mistakes }, entries),
  ];
}
