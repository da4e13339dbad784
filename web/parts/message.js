// What the panel beside the board says of the game.

/** @import {Child} from "../dom.js" */
/** @import {Begun, Color} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";

/** @param {Child} content If it has yet to come, the last stays and is dimmed. */
export function message(content) {
  return h("div.message", { role: "status", stale: !content }, content);
}

/**
 * @param {string} headline
 * @param {"win" | "loss"} [mood] Whether a move was right or wrong.
 */
export function say(headline, detail = "", mood = undefined) {
  const sign = mood && { win: "✓ ", loss: "✗ " }[mood];
  return [h("strong", { class: mood }, sign, headline), h("span", detail)];
}

/**
 * @param {Color} side
 * @param {Begun} mill
 */
export function sayMill(side, { owed, victims }) {
  const first = owed > 1 ? t.howToCaptureSeveral : t.howToCapture;
  return say(t.mustCapture(side, owed), victims.length > 0 ? t.howToCaptureMore : first);
}
