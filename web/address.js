// The URL holds what is worth sharing. The history's entry holds the rest, such as side lines and
// comments, so that both outlast a reload.

/** @typedef {Record<string, string | number | null | undefined>} Fields */

/** Past this, the server would refuse the URL; it never sees what follows a `#`. */
const longestQuery = 4000;

/** @param {Fields} fields Those that are empty are left out. */
export function addressOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => value === 0 || value);
  const pairs = given.map(([name, value]) => [name, `${value}`]);
  const query = `${new URLSearchParams(pairs)}`.replaceAll("%2F", "/");
  return `./${query === "" ? "" : query.length > longestQuery ? "#" : "?"}${query}`;
}

export function currentFields() {
  return new URLSearchParams(location.search || location.hash.slice(1));
}

/**
 * @param {Fields} fields
 * @param {unknown} memory
 */
export function replaceAddress(fields, memory) {
  try {
    history.replaceState(memory, "", addressOf(fields));
  } catch {
    // Browsers refuse when a held key makes too many of these; the next one catches up.
  }
}
