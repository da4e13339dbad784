// The address holds what is worth sharing. The study holds the rest, such as side lines.

import { t } from "./language.js";

/** @typedef {Record<string, string | number | null | undefined>} Fields */

/** Past this, the server would refuse the URL; it never sees what follows a `#`. */
const longestQuery = 4000;

/** @param {Fields} fields Those that are empty are left out. */
export function addressOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => value === 0 || value);
  const pairs = given.map(([name, value]) => [name, `${value}`]);
  const query = `${new URLSearchParams(pairs)}`.replaceAll("%2F", "/");
  // Some hosts serve no index.html for a folder's address.
  const file = location.pathname.endsWith("/index.html") ? "index.html" : "";
  return `./${file}${query === "" ? "" : query.length > longestQuery ? "#" : "?"}${query}`;
}

/** @param {URL | Location} address An empty field counts as absent, as it does in the API. */
export function fieldsOf({ search, hash }) {
  const fields = new URLSearchParams(search || hash.slice(1));
  return new URLSearchParams([...fields].filter(([, value]) => value.trim() !== ""));
}

/**
 * The refusal of the first field that fails its test, if any does.
 *
 * @param {URLSearchParams} fields
 * @param {Record<string, (value: string) => unknown>} tests By the field's name.
 */
export function wrongField(fields, tests) {
  const wrong = [...fields].find(
    ([name, value]) => Object.hasOwn(tests, name) && !tests[name](value),
  );
  return wrong && { error: t.badField(...wrong) };
}

/**
 * The address here of a link to this page, which may have been served from anywhere.
 *
 * @param {string} text
 */
export function pastedAddress(text) {
  const link = text.trim();
  if (!/^https?:\/\/\S+$/.test(link) || !URL.canParse(link)) return undefined;
  const fields = fieldsOf(new URL(link));
  const ours = ["db", "view", "position", "moves"].some((name) => fields.has(name));
  return ours ? addressOf(Object.fromEntries(fields)) : undefined;
}

/**
 * @param {Fields} fields
 * @param {number} [session] Marks the address as one that this session wrote itself.
 */
export function replaceAddress(fields, session = undefined) {
  try {
    history.replaceState(session, "", addressOf(fields));
  } catch {
    // Browsers refuse when a held key makes too many of these; the next one catches up.
  }
}
