/** @import {Saved} from "../model/history.js" */
/** @import {Match, Start} from "../model/match.js" */
/** @import {GameBoard} from "../parts/game_board.js" */
/** @import {Color} from "../types.js" */
/** @import {View} from "../view.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { levels, longestLimit, longestName, nameOf, playerOf, secondsOf } from "../model/match.js";
import { colors } from "../notation.js";
import { button, choice, drafted, field, menu } from "../parts/controls.js";
import { failure } from "../parts/problem.js";
import { colorOptions } from "../parts/stage.js";
import { saveSetting, setting } from "../settings.js";

/** The answers that are proposed again at the next visit. */
const lasting = ["opponent", "name", "seconds"];
const mostSetAside = 20;

/**
 * Makes this the game in hand. One that had begun is set aside, and offered back.
 *
 * @param {View} view
 * @param {Saved<Match>} match
 */
export function takeUp(view, match) {
  const { study, notices } = view;
  const held = /** @type {Saved<Match>} */ (study.match.toJSON());
  const begun = held.present?.moves.length > 0 || held.past.length + held.future.length > 0;
  const others = study.setAside.filter((each) => each !== match);
  study.setAside = (begun ? [held, ...others] : others).slice(0, mostSetAside);
  study.match.restore(match);
  if (study.nextStart.present) study.nextStart.amend(null);
  if (begun) notices.offerUndo(t.setAside, study.match, () => takeUp(view, held));
  scrollTo(0, 0);
}

/**
 * The form that starts a game, beside the position it starts from.
 *
 * @param {View} view
 * @param {GameBoard} board
 */
export function setupForm(view, board) {
  const { database, study, drafts } = view;
  /** @param {string} color */
  const usualStart = (color) => (color === "black" ? database.black_start : database.start);
  const { position = null, pending = null } = study.nextStart.present ?? {};
  const custom = pending || (position && !colors.map(usualStart).includes(position));
  for (const name of lasting) drafts[name] ??= setting(name) ?? "";
  drafts.side ??= "white";
  drafts.first ??= position === usualStart("black") ? "black" : "white";

  const read = view.answer("game", custom && { position, moves: pending }, "start");
  const start = custom ? read.value : { position: usualStart(drafts.first), pending: null };
  board.load(start && { position: start.position, moves: [], pending: start.pending });
  const firstMove = choice(t.firstMove, colorOptions(), drafts.first, (color) => {
    drafts.first = color;
    view.remember({ position: usualStart(color) });
  });
  const restart = () => study.nextStart.amend({ position: null, pending: null });
  const [opponent, side, ...others] = playerFields(view);
  const earlier = study.setAside.map((match) => {
    const players = colors.map((color) => nameOf(match.present, color)).join(" – ");
    return button(`${players} · ${t.plies(match.present.moves.length)}`, () => takeUp(view, match));
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (!start) return;
    for (const name of lasting) saveSetting(name, drafts[name]);
    takeUp(view, { past: [], present: newMatch(view, start), future: [] });
  };
  const form = h(
    "form.card.panel.stack",
    { onsubmit },
    h("h2", t.newGame),
    study.match.present && button(t.resume, () => study.nextStart.amend(null)),
    failure(read.error ?? board.error),
    [opponent, side, custom ? button(t.fromUsualStart, restart) : firstMove, others],
    h("button.button.primary.large", { disabled: !start }, t.start),
    earlier.length > 0 && h("details", h("summary", t.earlierGames), h("div.stack", earlier)),
  );
  return [board.draw(), form];
}

/** @param {View} view */
function playerFields({ database, drafts }) {
  // The two best levels need distances to make progress.
  const offered = database.has_distances ? levels : levels.slice(0, -2);
  if (![...offered, "person"].includes(drafts.opponent)) drafts.opponent = "medium";
  const opponents = offered.map((level) => [level, `moulin · ${t.levels[level]}`]);
  opponents.push(["person", t.person]);

  const text = { type: "text", maxlength: longestName, placeholder: t.optional };
  const limits = { type: "number", min: 1, max: longestLimit, placeholder: t.noLimit };
  const input = (/** @type {object} */ kind, /** @type {string} */ name) =>
    h("input", { ...kind, ...drafted(drafts, name) });
  const opponent = menu(opponents, drafts.opponent, (chosen) => (drafts.opponent = chosen));
  return [
    field(t.opponent, opponent),
    choice(t.yourColor, [...colorOptions(), ["random", t.random]], drafts.side, (side) => {
      drafts.side = side;
    }),
    field(t.secondsPerMove, input(limits, "seconds")),
    field(t.yourName, input(text, "name")),
    drafts.opponent === "person" && field(t.opponentName, input(text, "otherName")),
  ];
}

/**
 * @param {View} view
 * @param {Start} start
 * @returns {Match}
 */
function newMatch({ database, drafts }, { position, pending }) {
  const { opponent, side, seconds, name, otherName = "" } = drafts;
  const own = colors.find((color) => color === side) ?? colors[Math.floor(2 * Math.random())];
  /** @type {<T>(mine: T, theirs: T) => Record<Color, T>} */
  const seated = (mine, theirs) =>
    own === "white" ? { white: mine, black: theirs } : { white: theirs, black: mine };
  return {
    players: seated("person", playerOf(opponent) ?? "medium"),
    names: seated(name.trim(), opponent === "person" ? otherName.trim() : ""),
    seconds: secondsOf(seconds),
    begun: Date.now(),
    position: position === database.start ? null : position,
    pending,
    moves: [],
    forfeit: null,
  };
}
