/** @import {Context} from "../context.js" */
/** @import {Saved} from "../model/history.js" */
/** @import {Match, Start} from "../model/match.js" */
/** @import {Color} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { levels, longestLimit, longestName, playerOf, secondsOf } from "../model/match.js";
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

/** The form that starts a game, beside the position it starts from. */
export class SetupForm {
  #context;
  #board;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#board = new GameBoard(context, { mayMove: () => false, play() {}, retract() {} });
  }

  /** @param {string} key */
  draw(key) {
    const context = this.#context;
    const { database, study, drafts } = context;
    /** @param {string} color */
    const usualStart = (color) => (color === "black" ? database.black_start : database.start);
    const { position = null, pending = null } = study.nextStart.present ?? {};
    const custom = pending || (position && !colors.map(usualStart).includes(position));
    for (const name of lasting) drafts[name] ??= setting(name) ?? "";
    drafts.side ??= "white";
    drafts.first ??= position === usualStart("black") ? "black" : "white";

    const read = context.answer("game", custom && { position, moves: pending }, "start");
    const start = custom ? read.value : { position: usualStart(drafts.first), pending: null };
    this.#board.load(start && { position: start.position, moves: [], pending: start.pending });
    const firstMove = choice(t.firstMove, colorOptions(), drafts.first, (color) => {
      drafts.first = color;
      context.remember({ position: usualStart(color) });
    });
    const restart = () => study.nextStart.amend({ position: null, pending: null });
    const [opponent, side, ...others] = playerFields(context);
    const earlier = study.setAside.map((match) => {
      const players = colors.map((color) => nameOf(match.present, color)).join(" – ");
      const label = `${players} · ${t.plies(match.present.moves.length)}`;
      return button(label, () => takeUp(context, match));
    });
    const form = h(
      "form.card.panel.stack",
      { onsubmit: (event) => this.#submit(event, start) },
      h("h2", t.newGame),
      study.match.present && button(t.resume, () => study.nextStart.amend(null)),
      failure(read.error ?? this.#board.error),
      [opponent, side, custom ? button(t.fromUsualStart, restart) : firstMove, others],
      h("button.button.primary.large", { disabled: !start }, t.start),
      earlier.length > 0 && h("details", h("summary", t.earlierGames), h("div.stack", earlier)),
    );
    return h("div.split.form-first", { key }, this.#board.draw(), form);
  }

  /**
   * @param {SubmitEvent} event
   * @param {Start | undefined} start
   */
  #submit(event, start) {
    event.preventDefault();
    if (!start) return;
    const { database, drafts } = this.#context;
    for (const name of lasting) saveSetting(name, drafts[name]);
    const position = start.position === database.start ? null : start.position;
    const present = newMatch(drafts, { position, pending: start.pending });
    takeUp(this.#context, { past: [], present, future: [] });
  }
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
  const input = (/** @type {object} */ kind, /** @type {string} */ name) =>
    h("input", { ...kind, ...drafted(drafts, name) });
  const opponent = menu([...opponents, ["person", t.person]], drafts.opponent, (chosen) => {
    drafts.opponent = chosen;
  });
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
