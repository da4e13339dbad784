// The shapes that make up the picture of a board.

/** @import {Attributes} from "../dom.js" */
/** @import {Ban, Board, Color, Evaluation, Move} from "../types.js" */
/** @import {Geometry, Place} from "./geometry.js" */
import { h } from "../dom.js";
import { distance, facing } from "./geometry.js";
import { signs } from "./values.js";

/**
 * @param {string} id
 * @param {string[]} shades From the highlight to the rim.
 */
function shading(id, shades) {
  const stops = shades.map((shade, index) =>
    h("stop", { offset: index / (shades.length - 1), "stop-color": shade }),
  );
  return h("radialGradient", { id, cx: 0.38, cy: 0.3, r: 0.8 }, stops);
}

/**
 * @param {Geometry} geometry
 * @param {string[]} line
 * @param {string} kind
 */
export function polyline(geometry, line, kind) {
  const points = line.map((point) => `${geometry.of(point).x},${geometry.of(point).y}`);
  return h("polyline", { class: kind, points: points.join(" ") });
}

/**
 * @param {Geometry} geometry
 * @param {string} point
 * @param {string} kind
 * @param {number} scale Of a stone's radius.
 * @param {Attributes} [attributes]
 */
export function disc(geometry, point, kind, scale, attributes = {}) {
  const { x, y } = geometry.of(point);
  return h("circle", { class: kind, cx: x, cy: y, r: scale * geometry.radius, ...attributes });
}

/**
 * All that never changes: lines, points, and the names of files and ranks.
 *
 * @param {Geometry} geometry
 * @param {Board} board
 */
export function emptyBoard(geometry, { points, lines }) {
  const files = new Map(points.map(({ name }) => [name[0], geometry.of(name).x]));
  const ranks = new Map(points.map(({ name }) => [name.slice(1), geometry.of(name).y]));
  return h(
    "g",
    { "aria-hidden": true },
    shading("white-stone", ["#ffffff", "#f3efe6", "#c4bca9"]),
    shading("black-stone", ["#62646c", "#27282d", "#0c0c0e"]),
    lines.map((line) => polyline(geometry, line, "line")),
    points.map(({ name }) => disc(geometry, name, "dot", 0.25)),
    [...files].map(([file, x]) => h("text.label", { x, y: geometry.size - 18 }, file)),
    [...ranks].map(([rank, y]) => h("text.label", { x: 17, y }, rank)),
  );
}

/**
 * Drawn around the origin and moved by its style, so that it slides to a new place.
 *
 * @param {Geometry} geometry
 * @param {{key: number, color: Color}} stone
 * @param {Place} place
 * @param {boolean} held
 */
export function stone({ radius }, { key, color }, { x, y }, held) {
  const style = { transform: `translate(${x}px, ${y}px)` };
  return h(
    "g.stone",
    { key, class: held ? `${color} held` : color, style },
    h("circle.shadow", { r: radius, cx: radius / 22, cy: radius / 9 }),
    h("circle.body", { r: radius, fill: `url(#${color}-stone)` }),
    h("circle.groove", { r: 0.64 * radius }),
  );
}

/**
 * A value on a point: its sign, and its distance if it has one.
 *
 * @param {Geometry} geometry
 * @param {string} point
 * @param {Evaluation} evaluation
 */
export function badge(geometry, point, { value, distance: plies, spoilt }) {
  const { x, y } = geometry.of(point);
  const text = signs[value] + (spoilt?.proved === false ? "?" : (plies ?? ""));
  const size = geometry.radius * [0.78, 0.6, 0.5, 0.4][Math.min(text.length, 4) - 1];
  return h(
    "g",
    { class: `mark ${value}`, "data-mark": point },
    disc(geometry, point, "shape", plies === null ? 0.5 : 0.62),
    h("text", { x, y, "font-size": size }, text),
  );
}

/**
 * A value on a slide: a tag beside the stone, which points along the line.
 *
 * @param {Geometry} geometry
 * @param {string} from
 * @param {string} to
 * @param {Evaluation} evaluation
 */
export function pointer(geometry, from, to, { value }) {
  const [a, b] = [geometry.of(from), geometry.of(to)];
  const r = geometry.radius;
  const along = (1.52 * r) / distance(a, b);
  const outline = `M${1.1 * r} ${-0.4 * r}h${0.72 * r}l${0.42 * r} ${0.4 * r}l${-0.42 * r} ${0.4 * r}h${-0.72 * r}z`;
  const middle = { x: a.x + (b.x - a.x) * along, y: a.y + (b.y - a.y) * along };
  return h(
    "g",
    { class: `mark ${value}`, "data-mark": `${from}-${to}` },
    h("path.shape", { d: outline, transform: facing(a, b) }),
    h("text", { ...middle, "font-size": 0.72 * r }, signs[value]),
  );
}

/**
 * A no-entry sign, where the move's value would be: beside its stone, or on its point.
 *
 * @param {Geometry} geometry
 * @param {Ban} ban
 * @param {boolean} onPoint
 */
export function noEntry(geometry, { move, from, to }, onPoint) {
  const [a, b] = [geometry.of(from), geometry.of(to)];
  const along = onPoint ? 1 : (1.55 * geometry.radius) / distance(a, b);
  const [x, y] = [a.x + (b.x - a.x) * along, a.y + (b.y - a.y) * along];
  const r = (onPoint ? 0.62 : 0.5) * geometry.radius;
  // A bar that lay level would read as the minus of a loss.
  const arm = 0.7 * r;
  return h(
    "g.no-entry",
    { "data-ban": move },
    h("circle", { cx: x, cy: y, r }),
    h("path", { d: `M${x - arm} ${y - arm}L${x + arm} ${y + arm}` }),
  );
}

/**
 * @param {Geometry} geometry
 * @param {string} point
 * @param {string} kind
 */
export function cross(geometry, point, kind) {
  const { x, y } = geometry.of(point);
  const arm = 0.46 * geometry.radius;
  const d = `M${x - arm} ${y - arm}L${x + arm} ${y + arm}M${x - arm} ${y + arm}L${x + arm} ${y - arm}`;
  return h("path", { class: kind, d });
}

/**
 * A move that is only suggested: a ring or an arrow, and a cross on its victim.
 *
 * @param {Geometry} geometry
 * @param {Move} move
 */
export function suggestion(geometry, { from, to, victims }) {
  const r = geometry.radius;
  const crosses = victims.map((victim) => cross(geometry, victim, "ring"));
  const shapes = [disc(geometry, to, "ring", 0.95), ...crosses];
  if (from) {
    const [a, b] = [geometry.of(from), geometry.of(to)];
    const tip = distance(a, b) - 0.3 * r;
    const [neck, shaft, barb] = [tip - 0.95 * r, 0.2 * r, 0.55 * r];
    const d = `M${0.4 * r} ${-shaft}H${neck}V${-barb}L${tip} 0L${neck} ${barb}V${shaft}H${0.4 * r}z`;
    shapes[0] = h("path.arrow", { d, transform: facing(a, b) });
  }
  return h("g.suggestion", shapes);
}
