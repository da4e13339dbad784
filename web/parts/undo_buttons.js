/** @import {View} from "../view.js" */
/** @import {History} from "../model/history.js" */
import { isTyping } from "../gestures.js";
import { iconButton } from "./controls.js";

/**
 * The buttons for undo and redo. Their keys work as long as they are drawn.
 *
 * @param {View} view
 * @param {History<any>} history
 */
export function undoButtons(view, history) {
  view.onKey("undo", (event) => {
    // On a keyboard with no Latin letters, the key's place tells.
    const key = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
    const ours = (event.ctrlKey || event.metaKey) && !event.altKey && /^Key[YZ]$/.test(key);
    if (!ours || isTyping(event)) return;
    event.preventDefault();
    if (key === "KeyY" || event.shiftKey) history.redo();
    else history.undo();
  });
  return [
    iconButton("undo", history.past.length > 0 && history.undo),
    iconButton("redo", history.future.length > 0 && history.redo),
  ];
}
