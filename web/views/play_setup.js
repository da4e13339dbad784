/** @import {Context} from "../context.js" */
/** @import {Saved} from "../model/history.js" */
/** @import {Match, Start} from "../model/match.js" */
/** @import {Color} from "../types.js" */
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { levels, longestLimit, longestName, playerOf, secondsOf } from "../model/match.js";
import { Latest } from "../net/requests.js";
import { colors } from "../notation.js";
import { button, choice, drafted, field, menu } from "../parts/controls.js";
import { GameBoard } from "../parts/game_board.js";
import { failure } from "../parts/problem.js";
import { colorOptions } from "../parts/stage.js";
import { saveSetting, setting } from "../settings.js";
import { nameOf } from "./play_table.js";

/** The answers that are proposed again at the next visit. */
const lasting = ["opponent", "name", "seconds"];

/**
 * Makes this the game in hand. One that had begun is set aside, and offered back.
 *
 * @param {Context} context
 * @param {Saved<Match>} match
 */
export function takeUp(context, match) {
  const { study, notices } = context;
  const aside = study.takeUp(match);
  if (study.nextStart.present) study.nextStart.amend(null);
  if (aside) notices.offerUndo(t.setAside, study.match, () => takeUp(context, aside));
  scrollTo(0, 0);
}

/**
 * The form that starts a game, beside the position it starts from.
 *
 * @param {Context} context
 * @param {AbortSignal} closed
 */
export function setupForm(context, closed) {
  const { database, study, drafts } = context;
  /** @param {string} color */
  const usualStart = (color) => (color === "black" ? database.black_start : database.start);
  /** @type {Start} */
  let start = study.nextStart.present ?? { position: null, pending: null };
  const custom =
    start.pending || (start.position && !colors.map(usualStart).includes(start.position));
  for (const name of lasting) drafts[name] ??= setting(name) ?? "";
  drafts.side ??= "white";
  drafts.first ??= start.position === usualStart("black") ? "black" : "white";

  const board = new GameBoard(context, { mayMove: () => false, play() {}, retract() {} }, closed);
  const complaint = html("div", { class: "stack" });
  const submit = html("button", { class: "button primary large" }, t.start);
  const loading = new Latest(closed, (error) => fill(complaint, failure(error)));
  const drawBoard = () =>
    loading.run(async (signal) => {
      if (custom) {
        submit.disabled = true;
        const game = await context.ask(
          "game",
          { position: start.position, moves: start.pending },
          signal,
        );
        start = { position: game.position, pending: game.pending };
        submit.disabled = false;
      } else start = { position: usualStart(drafts.first), pending: null };
      await board.show({ ...start, moves: [] }, signal);
    });
  drawBoard();

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    for (const name of lasting) saveSetting(name, drafts[name]);
    const position = start.position === database.start ? null : start.position;
    takeUp(context, { past: [], present: newMatch(drafts, { ...start, position }), future: [] });
  };
  const firstMove = choice(t.firstMove, colorOptions(), drafts.first, (color) => {
    drafts.first = color;
    context.remember({ position: usualStart(color) });
    drawBoard();
  });
  const restart = () => study.nextStart.amend({ position: null, pending: null });
  const [opponent, side, ...others] = playerFields(context);
  const earlier = study.setAside.map((match) => {
    const players = colors.map((color) => nameOf(match.present, color)).join(" – ");
    return button(`${players} · ${t.plies(match.present.moves.length)}`, () =>
      takeUp(context, match),
    );
  });
  const form = html(
    "form",
    { class: "card panel stack", onsubmit },
    html("h2", {}, t.newGame),
    study.match.present && button(t.resume, () => study.nextStart.amend(null)),
    [complaint, opponent, side, custom ? button(t.fromUsualStart, restart) : firstMove],
    [...others, submit],
    earlier.length > 0 &&
      html(
        "details",
        {},
        html("summary", {}, t.earlierGames),
        html("div", { class: "stack" }, earlier),
      ),
  );
  return html("div", { class: "split form-first" }, board.stage.element, form);
}

/** @param {Context} context */
function playerFields({ database, drafts }) {
  // The two best levels need distances to make progress.
  const offered = database.has_distances ? levels : levels.slice(0, -2);
  if (![...offered, "person"].includes(drafts.opponent)) drafts.opponent = "medium";
  /** @type {[string, string][]} */
  const opponents = offered.map((level) => [level, `moulin · ${t.levels[level]}`]);

  const text = { type: "text", maxlength: longestName, placeholder: t.optional };
  const limits = { type: "number", min: 1, max: longestLimit, placeholder: t.noLimit };
  const otherName = field(t.opponentName, drafted(html("input", text), drafts, "otherName"));
  /** @param {string} opponent */
  const choose = (opponent) => {
    drafts.opponent = opponent;
    otherName.hidden = opponent !== "person";
  };
  choose(drafts.opponent);
  return [
    field(t.opponent, menu([...opponents, ["person", t.person]], drafts.opponent, choose)),
    choice(
      t.yourColor,
      [...colorOptions(), ["random", t.random]],
      drafts.side,
      (side) => (drafts.side = side),
    ),
    field(t.secondsPerMove, drafted(html("input", limits), drafts, "seconds")),
    field(t.yourName, drafted(html("input", text), drafts, "name")),
    otherName,
  ];
}

/**
 * @param {Record<string, string>} answers
 * @param {Start} start
 * @returns {Match}
 */
function newMatch({ opponent, side, seconds, name, otherName = "" }, start) {
  const own = colors.find((color) => color === side) ?? colors[Math.floor(2 * Math.random())];
  /** @type {<T>(mine: T, theirs: T) => Record<Color, T>} */
  const seated = (mine, theirs) =>
    own === "white" ? { white: mine, black: theirs } : { white: theirs, black: mine };
  return {
    players: seated("person", playerOf(opponent) ?? "medium"),
    names: seated(name.trim(), opponent === "person" ? otherName.trim() : ""),
    seconds: secondsOf(seconds),
    begun: Date.now(),
    ...start,
    moves: [],
    forfeit: null,
  };
}
