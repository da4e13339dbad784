// A database's rules in words. A rule that a language does not know keeps the server's English.

/** @import {Database, Rule} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";

/** Two databases of one game often differ in these alone, so they are always stated. */
const alwaysStated = ["move_limit", "distance"];

/**
 * @param {Database} database
 * @param {Rule} rule
 */
function ruleInWords(database, { key, value, words }) {
  if (key === "distance" && !database.has_distances) return t.valuesAlone;
  const all = Object.fromEntries(database.rule_list.map((rule) => [rule.key, rule.value]));
  return t.ruleWords[key]?.(value, all) ?? words;
}

/**
 * Two rules may share one phrase, as flying and the number of stones that fly do.
 *
 * @param {Database} database
 * @param {Rule[]} rules
 */
function rulesInWords(database, rules) {
  return [...new Set(rules.map((rule) => ruleInWords(database, rule)))];
}

/**
 * The game's title, then each rule that does not follow from it.
 *
 * @param {Database} database
 */
export function titleOf(database) {
  const { name, based_on: variant, rule_list: rules } = database;
  const known = variant !== null && variant in t.variants;
  const stated = rulesInWords(
    database,
    rules.filter(({ key, usual }) => alwaysStated.includes(key) || !(known && usual)),
  );
  return `${known ? t.variants[variant] : name} · ${stated.join(", ")}`;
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
  const explained = rules.flatMap(({ key, value }) => t.rulesExplained[key]?.(value) ?? []);
  return [
    h("h2", t.rules),
    h("ul", items),
    explained.map((text) => h("p.note.explained", text)),
    h("p.note", `${t.database} ${name}`),
  ];
}
