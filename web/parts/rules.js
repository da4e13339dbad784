// A database's rules in words. A rule that a language does not know keeps the server's English.

/** @import {Ban, Database, State} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { reveal } from "./controls.js";

/** Two databases of one game often differ in these alone, so they are always stated. */
const alwaysStated = ["move_limit", "distance"];

/**
 * Two rules may share one phrase, as flying and the number of stones that fly do.
 *
 * @param {Database} database
 * @param {Database["rule_list"]} rules
 */
function rulesInWords(database, rules) {
  const values = Object.fromEntries(database.rule_list.map(({ key, value }) => [key, value]));
  const own = t.ruleWords(values);
  const phrases = rules.map(({ key, value, words }) => {
    if (key === "distance" && !database.has_distances) return t.valuesAlone;
    return own[`${key}=${value}`] ?? own[key] ?? words;
  });
  return [...new Set(phrases)];
}

/**
 * The game's title, then each rule that does not follow from it.
 *
 * @param {Database} database
 */
export function titleOf(database) {
  const { name, based_on: variant, rule_list: rules } = database;
  const known = variant !== null && variant in t.variants;
  const stated = rules.filter(({ key, usual }) => alwaysStated.includes(key) || !(known && usual));
  return `${known ? t.variants[variant] : name} · ${rulesInWords(database, stated).join(", ")}`;
}

/**
 * All the rules, and what else there is to know of a database.
 *
 * @param {Database} database
 */
export function rulesSheet(database) {
  const { name, rule_list: rules } = database;
  // That rule matters only to a game that slides while placing, and its usual value goes unsaid.
  const stated = rules.filter(({ key, usual }) => key !== "fly_while_placing" || !usual);
  const items = [...rulesInWords(database, stated), t.repetitionRule].map((item) => h("li", item));
  const { captures, shuttle, endgame_limit: limit } = database.rules;
  const explained = [
    captures === "each-mill" && t.eachMillRule,
    shuttle === "banned" && t.shuttleRule,
    limit && t.endgameRule(limit),
  ];
  return [
    h("h2", t.rules),
    h("ul", items),
    explained.map((text) => !!text && h("p.note.explained", text)),
    h("p.note", `${t.database} ${name}`),
  ];
}

/**
 * What binds the players though the stones do not show it: a ban, and the endgame's count.
 *
 * @param {Database} database
 * @param {State | undefined} state
 * @param {Ban[]} bans
 * @param {Ban} [tried] The one that the player has just run into.
 */
export function ruleNotes({ rules }, state, bans = [], tried = undefined) {
  const { move_limit: limit, quiet_plies: quiet = 0, in_hand: hands } = state ?? {};
  const placed = hands?.white === 0 && hands.black === 0;
  const count = placed && limit && rules.endgame_limit && h("p", t.quietCount(quiet, limit));
  // A screen reader reads an alert as it appears, so that has an element of its own.
  const alert = { key: "alert", role: "alert", effect: reveal, when: true };
  const notes = bans.map(({ side, move }) =>
    h("p.ban-note", move === tried?.move ? alert : {}, t.banExplained(side, move)),
  );
  return h("div.rule-notes.rows.note", notes, count);
}
