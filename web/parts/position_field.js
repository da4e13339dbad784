import { t } from "../language.js";
import { field, textLine } from "./controls.js";

/** Shows a position as text, and takes another: typed and then sent or left, or put in at once. */
export class PositionField {
  #reader;
  #shown = "";
  /** @type {string | undefined} What the user has put in its place. */
  #typed;
  /** @type {string | undefined} */
  #sent;

  /** @param {{take: (text: string) => void, drop: () => void}} reader Gets no text that was shown. */
  constructor(reader) {
    this.#reader = reader;
  }

  get hasUnsentText() {
    return this.#typed?.trim() !== this.#sent;
  }

  /** Drops what was typed, and what has come of it. */
  reset = () => {
    this.#typed = this.#sent = undefined;
    this.#reader.drop();
  };

  /** Sends what was typed, unless that is done. Returns whether it is another text than was shown. */
  send(text = this.#typed ?? "") {
    const changed = !["", this.#shown].includes(text.trim());
    if (!this.hasUnsentText) return changed;
    this.#sent = this.#typed?.trim();
    if (changed) this.#reader.take(text);
    else this.reset();
    return changed;
  }

  /** @param {string | undefined} text If it has yet to come, the last one stays and is dimmed. */
  draw(text) {
    this.#shown = text ?? this.#shown;
    const input = textLine(() => this.send(), {
      class: "notation",
      "aria-busy": text === undefined,
      defaultValue: this.#shown,
      value: this.#typed ?? this.#shown,
      oninput: ({ target }) => (this.#typed = target.value),
      onchange: () => this.send(),
      // A phone's keyboard or a drop is no paste. The field itself would drop their line breaks.
      onbeforeinput: (event) => {
        const inserted = event.data ?? event.dataTransfer?.getData("text") ?? "";
        if (!event.cancelable || !/\S\s+\S/.test(inserted)) return;
        event.preventDefault();
        this.#typed = inserted.replace(/[\r\n]/g, "");
        this.send(inserted);
      },
    });
    return field(t.position, input);
  }
}
