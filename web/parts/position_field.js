import { textLine } from "./controls.js";

/** Shows a position as text, and takes another: typed and then sent or left, or put in at once. */
export class PositionField {
  element = textLine({ class: "notation", onchange: () => this.send() }, () => this.send());
  #onText;
  #onRevert;
  /** The text that was last shown or sent. */
  #known = "";

  /**
   * @param {(text: string) => void} onText Never called with what the field was showing.
   * @param {() => void} onRevert Called instead if that is put back after another text.
   */
  constructor(onText, onRevert) {
    this.#onText = onText;
    this.#onRevert = onRevert;
    // A phone's keyboard or a drop is no paste. The field itself would drop their line breaks.
    this.element.addEventListener("beforeinput", (event) => {
      const text = event.data ?? event.dataTransfer?.getData("text") ?? "";
      if (!event.cancelable || !/\S\s+\S/.test(text)) return;
      event.preventDefault();
      this.element.value = text;
      this.send(text);
    });
  }

  /** Sends what was typed, unless that is done. Returns whether it is another text than was shown. */
  send(text = this.element.value) {
    const value = this.element.value.trim();
    const changed = value !== "" && value !== this.element.defaultValue;
    if (value === this.#known) return changed;
    this.#known = value;
    if (changed) this.#onText(text);
    else this.#onRevert();
    return changed;
  }

  /** @param {string} [text] If it has yet to come, the last one stays and is dimmed. */
  show(text = undefined) {
    this.element.ariaBusy = `${text === undefined}`;
    this.#known =
      this.element.value =
      this.element.defaultValue =
        text ?? this.element.defaultValue;
  }
}
