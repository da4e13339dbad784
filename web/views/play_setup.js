/** @import {Context} from "../main.js" */
/** @import {Color, Level} from "../types.js" */
import { ask, Latest } from "../api.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { colors, joinPosition, other, splitPosition } from "../notation.js";
import { choice, field, menu, problem } from "../parts/controls.js";
import { GameBoard } from "../parts/game_board.js";
import { colorOptions } from "../parts/stage.js";
import { saveSetting, setting } from "../settings.js";

/** @typedef {Level | "person"} Player */
/**
 * All that is settled before a game.
 *
 * @typedef {object} Match
 * @property {Record<Color, Player>} players
 * @property {Record<Color, string>} names
 * @property {number | null} seconds For each move.
 * @property {string | null} position
 */

const longestLimit = 3600;
const longestName = 60;

/**
 * @param {string | null} text
 * @returns {Player | undefined}
 */
function playerOf(text) {
  const known = text === "person" || Object.hasOwn(t.levels, text ?? "");
  return known ? /** @type {Player} */ (text) : undefined;
}

/** @param {string | null} text */
function secondsOf(text) {
  return Number(text) > 0 ? Math.min(Number(text), longestLimit) : null;
}

/**
 * @param {URLSearchParams} fields
 * @returns {Match | undefined}
 */
export function readMatch(fields) {
  const [white, black] = colors.map((color) => playerOf(fields.get(color)));
  if (!white || !black) return undefined;
  /** @param {Color} color */
  const name = (color) => (fields.get(`${color}_name`) ?? "").slice(0, longestName);
  return {
    players: { white, black },
    names: { white: name("white"), black: name("black") },
    seconds: secondsOf(fields.get("seconds")),
    position: fields.get("position"),
  };
}

/** @param {Match} match */
export function matchFields({ players, names, seconds, position }) {
  return { ...players, white_name: names.white, black_name: names.black, seconds, position };
}

/**
 * The form that starts a game, beside the position it starts from.
 *
 * @param {Context} context
 */
export function setupForm({ database, fields, closed, go }) {
  const position = fields.get("position");
  const board = new GameBoard(database, () => {});
  const complaint = html("div");
  new Latest(closed, (error) => fill(complaint, problem(error))).run(async (signal) => {
    board.show(await ask("game", database.name, { position }, signal), false);
  });

  // The two best levels need distances to make progress.
  const levels = Object.entries(t.levels).slice(0, database.has_distances ? undefined : -2);
  const liked = setting("opponent");
  let opponent = liked === "person" || levels.some(([level]) => level === liked) ? liked : "medium";
  /** @type {Color | "random"} */
  let side = "white";
  /** @type {Color} */
  let first = "white";

  const text = { type: "text", maxlength: longestName, placeholder: t.optional };
  const name = html("input", { ...text, value: setting("name") ?? "" });
  const otherName = html("input", text);
  const otherField = field(t.opponentName, otherName);
  const limits = { min: 1, max: longestLimit, placeholder: t.noLimit };
  const seconds = html("input", { type: "number", ...limits, value: setting("seconds") ?? "" });
  /** @param {string | null} value */
  const chooseOpponent = (value) => {
    opponent = value;
    otherField.hidden = value !== "person";
  };
  chooseOpponent(opponent);

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    saveSetting("opponent", `${opponent}`);
    saveSetting("name", name.value);
    saveSetting("seconds", seconds.value);
    const own = side === "random" ? colors[Math.floor(2 * Math.random())] : side;
    const start = { ...splitPosition(database.board, database.start), toMove: first };
    go("play", {
      [own]: "person",
      [other(own)]: opponent,
      [`${own}_name`]: name.value.trim(),
      [`${other(own)}_name`]: opponent === "person" ? otherName.value.trim() : null,
      seconds: seconds.value,
      position: position ?? (first === "black" ? joinPosition(database.board, start) : null),
    });
  };

  /** @type {[string, string][]} */
  const opponents = levels.map(([level, label]) => [level, `moulin · ${label}`]);
  const form = html(
    "form",
    { class: "card panel stack", onsubmit },
    html("h2", {}, t.newGame),
    complaint,
    field(t.opponent, menu([...opponents, ["person", t.person]], `${opponent}`, chooseOpponent)),
    choice(t.yourColor, [...colorOptions(), ["random", t.random]], side, (value) => (side = value)),
    !position && choice(t.firstMove, colorOptions(), first, (value) => (first = value)),
    [field(t.secondsPerMove, seconds), field(t.yourName, name), otherField],
    html("button", { class: "button primary large" }, t.start),
  );
  return html("div", { class: "split form-first" }, board.stage.element, form);
}
