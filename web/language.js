import { en } from "./messages/en.js";
import { fr } from "./messages/fr.js";
import { setting } from "./settings.js";

/** @type {Record<string, typeof en>} */
export const languages = { en, fr };

/** The messages of the language in use. */
export let t = en;

/** Takes up the language that was chosen, or else the browser's. */
export function applyLanguage() {
  const wishes = [setting("language") ?? "", ...navigator.languages.map((tag) => tag.slice(0, 2))];
  const code = wishes.find((wish) => Object.hasOwn(languages, wish)) ?? "en";
  t = languages[code];
  document.documentElement.lang = code;
}

/**
 * @param {number} number
 * @param {Intl.NumberFormatOptions} [options]
 */
export function formatNumber(number, options = {}) {
  return number.toLocaleString(document.documentElement.lang, options);
}

/**
 * @param {number} share From 0 to 1.
 * @param {number} [decimals]
 */
export function formatPercent(share, decimals = 0) {
  return formatNumber(share, { style: "percent", maximumFractionDigits: decimals });
}

/** @param {number} bytes */
export function formatBytes(bytes) {
  const power = bytes < 1e6 ? 1 : bytes < 1e9 ? 2 : 3;
  const unit = ["kilobyte", "megabyte", "gigabyte"][power - 1];
  return formatNumber(bytes / 1000 ** power, { style: "unit", unit, maximumFractionDigits: 1 });
}
