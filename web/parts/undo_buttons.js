/** @import {Context} from "../context.js" */
/** @import {History} from "../model/history.js" */
import { isTyping } from "../gestures.js";
import { t } from "../language.js";
import { iconButton } from "./controls.js";

/**
 * The buttons for undo and redo. Their keys work as long as they are drawn.
 *
 * @param {Context} context
 * @param {History<any>} history
 */
export function undoButtons(context, history) {
  context.onKey("undo", (event) => {
    // On a keyboard with no Latin letters, the key's place tells.
    const key = (
      /^[a-z]$/i.test(event.key) ? event.key : event.code?.replace("Key", "")
    )?.toLowerCase();
    const ours = (event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y");
    if (!ours || isTyping(event)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) history.redo();
    else history.undo();
  });
  return [
    iconButton("undo", t.undo, history.canUndo && (() => history.undo())),
    iconButton("redo", t.redo, history.canRedo && (() => history.redo())),
  ];
}
