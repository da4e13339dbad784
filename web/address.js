// The address holds what is worth sharing. The study holds the rest, such as side lines.

import { t } from "./language.js";

/** @typedef {Record<string, string | number | null | undefined>} Fields */

/** Past this, the server would refuse the URL; it never sees what follows a `#`. */
const longestQuery = 4000;

/** @param {Fields} fields Those that are empty are left out, and so is the usual view. */
export function addressOf(fields) {
  const view = fields.view === "explore" ? null : fields.view;
  const given = Object.entries({ ...fields, view }).filter(([, value]) => value === 0 || value);
  const pairs = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  const query = `${pairs}`.replaceAll("%2F", "/");
  // Some hosts serve no index.html for a folder's address.
  const file = location.pathname.endsWith("/index.html") ? "index.html" : "";
  return `./${file}${query === "" ? "" : query.length > longestQuery ? "#" : "?"}${query}`;
}

/** @param {{search: string, hash: string}} address An empty field is absent, as in the API. */
export function fieldsOf({ search, hash }) {
  /** @type {Partial<Record<string, string>>} */
  const fields = {};
  for (const [name, value] of new URLSearchParams(search || hash.slice(1))) {
    if (value.trim() !== "") fields[name] ??= value;
  }
  return fields;
}

/** @param {Record<string, (value: string) => unknown>} tests The first field to fail is refused. */
export function wrongField(tests) {
  for (const [name, value = ""] of Object.entries(fieldsOf(location))) {
    const wrong = Object.hasOwn(tests, name) && !tests[name](value);
    if (wrong) return { error: t.badField(name, value) };
  }
}

/** Has the page built anew, as Back and Forward do. */
export function reopen() {
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {Fields} fields */
export function visit(fields) {
  history.pushState(null, "", addressOf(fields));
  scrollTo(0, 0);
  reopen();
}

/** @param {string} text Returns whether it is a link to this page, as served from anywhere. */
export function followLink(text) {
  const link = text.trim();
  const fields = /^https?:\/\/\S+$/.test(link) && URL.canParse(link) ? fieldsOf(new URL(link)) : {};
  const ours = ["db", "view", "position", "moves"].some((name) => name in fields);
  if (ours) visit(fields);
  return ours;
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
