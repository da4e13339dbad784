// Choices that last from visit to visit. A browser may forbid the store; they then last for one.

/** @type {Map<string, string>} */
const chosen = new Map();

/** @param {string} name */
export function setting(name) {
  try {
    return chosen.get(name) ?? localStorage.getItem(`moulin.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function saveSetting(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(`moulin.${name}`, value);
  } catch {
    // Kept for this visit, above.
  }
}
