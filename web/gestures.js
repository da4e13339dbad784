// Keys, pastes and double clicks, which mean the same all over the page.

/** Two presses in one place within this many milliseconds are a double click. */
export const doubleClickTime = 500;
/** In pixels. */
const doubleClickReach = 16;

/**
 * Whether the keys of this event belong to a field for text.
 *
 * @param {Event} event
 */
export function inField({ target }) {
  const fields = "input:not([type=checkbox], [type=radio]), textarea";
  return target instanceof Element && target.matches(fields);
}

/**
 * Whether the event comes from a field whose text has been changed. Space and undo are then its own.
 *
 * @param {Event} event
 */
export function isTyping({ target }) {
  const { type, value, defaultValue } = /** @type {HTMLInputElement} */ (target);
  return ["text", "textarea"].includes(type) && value !== defaultValue;
}

/** @param {KeyboardEvent | MouseEvent} event */
export function isModified({ altKey, ctrlKey, metaKey }) {
  return altKey || ctrlKey || metaKey;
}

/**
 * Whether a paste only edits the field that has the focus: it is a word, a name, moves that go on
 * from the board, or an addition to a text that is being put together.
 *
 * @param {Event} event
 * @param {string} text
 */
function editsField(event, text) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (!inField(event)) return false;
  if (field.matches("textarea")) return field.value !== "";
  if (/[\r\n]|^https?:/.test(text)) return false;
  if (!/\s/.test(text)) return true;
  if (field.matches(".move-entry input")) return /^(?!1\.)(\d+[.…]|x?[a-z]\d)/i.test(text);
  return !field.matches(".notation");
}

/** @param {(text: string) => void} onText Is given every other paste, wherever the focus is. */
export function onPaste(onText) {
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.trim() === "" || editsField(event, text.trim())) return;
    event.preventDefault();
    onText(text);
  });
}

/**
 * A click on a control may scroll or redraw the page. The second half of a double click must then
 * not press, or select, whatever has come under the pointer.
 */
export function guardDoubleClicks() {
  /** @type {{press: PointerEvent, control: Element | null | false} | undefined} */
  let last;
  let stray = false;
  /** @param {PointerEvent} press */
  const onPress = (press) => {
    const control = press.target instanceof Element && press.target.closest("button, a, tr");
    stray = Boolean(
      last?.control &&
      last.control !== control &&
      press.timeStamp - last.press.timeStamp < doubleClickTime &&
      Math.hypot(press.x - last.press.x, press.y - last.press.y) < doubleClickReach,
    );
    if (stray) press.stopPropagation();
    last = { press, control };
  };
  /** @param {MouseEvent} event */
  const swallow = (event) => {
    if (!stray || event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("mousedown", swallow, { capture: true });
  addEventListener("click", swallow, { capture: true });
}
