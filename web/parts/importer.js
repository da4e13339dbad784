/** @import {Context} from "../main.js" */
/** @import {GameRecord} from "../types.js" */
import { ApiError, ask, Latest } from "../api.js";
import { fill, html, inField } from "../dom.js";
import { t } from "../language.js";
import { button, field, menu, problem } from "./controls.js";

/**
 * Who played, where and with what result, as far as the record says.
 *
 * @param {Pick<GameRecord, "tags" | "result">} record
 */
export function captionOf({ tags, result }) {
  const players = (tags.White || tags.Black) && `${tags.White ?? "?"} – ${tags.Black ?? "?"}`;
  const parts = [players, result !== "*" && result, tags.Event, tags.Date];
  // A record writes what it does not know as question marks.
  return parts.filter((part) => part && /[^?. ]/.test(part)).join(" · ");
}

/** Takes in a position or games: typed, pasted anywhere on the page, or from a file. */
export class Importer {
  #database;
  #onRecord;
  #reading;
  #outcome = html("div", { class: "stack" });

  /**
   * @param {Context} context
   * @param {(record: GameRecord) => void} onRecord
   */
  constructor({ database, closed }, onRecord) {
    this.#database = database;
    this.#onRecord = onRecord;
    this.#reading = new Latest(closed, (error) => this.complain(error));

    const text = html("textarea", {
      class: "notation",
      rows: 3,
      spellcheck: "false",
      placeholder: t.pasteExample,
    });
    const file = html("input", { type: "file", hidden: true });
    file.addEventListener("change", () => {
      if (file.files?.[0]) this.read(file.files[0]);
      file.value = "";
    });
    /** @param {ClipboardEvent} event */
    const paste = (event) => {
      if (inField(event)) return;
      text.value = event.clipboardData?.getData("text") ?? "";
      this.read(text.value);
    };
    document.addEventListener("paste", paste, { signal: closed });

    this.element = html(
      "div",
      { class: "stack" },
      field(t.paste, text),
      html(
        "div",
        { class: "buttons" },
        button(t.import, () => this.read(text.value), { class: "button primary" }),
        button(t.openFile, () => file.click()),
        file,
      ),
      this.#outcome,
    );
  }

  /** @param {ApiError} error */
  complain(error) {
    fill(this.#outcome, problem(error));
    this.#outcome.scrollIntoView({ block: "nearest" });
  }

  /** @param {string | Blob} content A file goes as it is: the server knows the encodings. */
  read(content) {
    this.#reading.run(async (signal) => {
      const { games } = await ask("read", this.#database.name, content, signal);
      /** @type {[string, string][]} */
      const options = [];
      const faults = [];
      for (const [index, game] of games.entries()) {
        if ("error" in game) faults.push(game.error);
        else options.push([`${index}`, `${index + 1}. ${captionOf(game) || t.game}`]);
      }
      const errors = new ApiError({ error: faults.join("\n") });
      if (options.length === 0) throw errors;

      /** @param {string} index */
      const open = (index) => this.#onRecord(/** @type {GameRecord} */ (games[Number(index)]));
      fill(
        this.#outcome,
        options.length > 1 && field(t.gamesFound(options.length), menu(options, "", open)),
        faults.length > 0 && problem(errors),
      );
      open(options[0][0]);
      if (games.length === 1) scrollTo(0, 0);
    });
  }
}
