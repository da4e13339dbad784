/** @import {Context} from "../context.js" */
/** @import {Collection} from "../model/collection.js" */
/** @import {Tree} from "../model/game_tree.js" */
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { treeOfRecord } from "../model/records.js";
import { ApiError, Latest } from "../net/requests.js";
import { button, drafted, field } from "./controls.js";
import { failure, problem } from "./problem.js";

/** A file may hold a thousand bad games. */
const mostComplaints = 20;

/** Takes in games, a position or a link: typed, pasted anywhere on the page, or from files. */
export class Importer {
  #context;
  #receiver;
  #reading;
  /** Settles when the last text has been read or refused. */
  idle = Promise.resolve();
  /** Whether the complaints are about a text of which nothing was taken. */
  #refused = false;
  #complaints = html("div", { class: "stack" });
  #text = html("textarea", {
    class: "notation",
    rows: 3,
    spellcheck: "false",
    placeholder: t.pasteExample,
  });

  /**
   * @param {Context} context
   * @param {object} receiver
   * @param {(collection: Collection) => void} receiver.open
   * @param {(text: string) => void} receiver.propose Is given a stray paste of a single move.
   */
  constructor(context, receiver) {
    this.#context = context;
    this.#receiver = receiver;
    this.#reading = new Latest(context.closed, (error) => this.#complain([failure(error)], true));
    drafted(this.#text, context.drafts, "import");
    this.#text.addEventListener("input", () => this.clear());

    const file = html("input", { type: "file", multiple: true, hidden: true });
    file.addEventListener("change", async () => {
      // Copies, since a retry could not read a file that has changed in the meantime.
      const copies = [...(file.files ?? [])].map(
        async (each) => new File([await each.arrayBuffer()], each.name),
      );
      if (copies.length > 0) this.#read(await Promise.all(copies));
      file.value = "";
    });
    context.onPaste = (text) => {
      if (document.activeElement !== this.#text) return this.take(text);
      this.#text.value = text;
      this.#import();
    };

    this.element = html(
      "div",
      { class: "stack" },
      field(t.paste, this.#text),
      html(
        "div",
        { class: "buttons" },
        button(t.import, () => this.#import(), { class: "button primary" }),
        button(t.openFile, () => file.click()),
        file,
      ),
      this.#complaints,
    );
  }

  /** @param {string} text That may not have been meant as a game. One move never replaces one. */
  take(text) {
    const trimmed = text.trim();
    if (/^(\d+[.…]+\s*)?[\w×/–-]{1,12}([x×]\w{2,3})*[!?]*$/.test(trimmed))
      this.#receiver.propose(trimmed);
    else if (trimmed !== "") this.#read([text], { stray: !trimmed.includes("\n") });
  }

  /** @param {boolean} all Also the faults of the open files, and not only a refusal. */
  clear(all = false) {
    if (all || this.#refused) fill(this.#complaints);
  }

  #import() {
    if (this.#text.value.trim() !== "") this.#read([this.#text.value]);
  }

  /** @param {Tree[]} trees */
  #isOneMove([tree, ...others]) {
    const fromStart = tree?.start === this.#context.database.start;
    return fromStart && others.length === 0 && tree.plies.length === 2;
  }

  /**
   * @param {HTMLElement[]} problems
   * @param {boolean} refused
   */
  #complain(problems, refused) {
    this.#refused = refused;
    const more = problems.splice(mostComplaints).length;
    fill(this.#complaints, problems, more > 0 && html("p", { class: "note" }, t.moreFaults(more)));
    if (problems.length > 0) this.#complaints.scrollIntoView({ block: "nearest" });
  }

  /** @param {(string | File)[]} texts A file goes as it is: the server knows the encodings. */
  #read(texts, { stray = false } = {}) {
    const [first] = texts;
    if (typeof first === "string" && this.#context.goToLink(first)) return;
    this.idle = this.#reading.run(async (signal) => {
      /** @type {Collection} */
      const found = { games: [], chosen: 0, faults: [] };
      const problems = [];
      for (const text of texts) {
        const file = texts.length > 1 && text instanceof File ? text.name : "";
        const own = await this.#add(found, text, file, signal).catch((error) => {
          if (!file || !(error instanceof ApiError)) throw error;
          found.faults.push({ file, partly: false });
          return [problem(error.refusal)];
        });
        if (file && own.length > 0) problems.push(html("h3", {}, file));
        problems.push(...own);
      }
      if (stray && this.#isOneMove(found.games)) return this.#receiver.propose(`${first}`.trim());
      if (found.games.length > 0) this.#receiver.open(found);
      if (problems.length === 0 && first === this.#text.value) {
        this.#text.value = this.#context.drafts.import = "";
      }
      this.#complain(problems, found.games.length === 0);
    });
  }

  /**
   * Adds the games of one text, and returns what is wrong with them.
   *
   * @param {Collection} collection
   * @param {string | File} text
   * @param {string} file
   * @param {AbortSignal} signal
   */
  async #add({ games, faults }, text, file, signal) {
    const read = await this.#context.ask("read", text, signal, { codes: "true" });
    /** @type {HTMLElement[]} */
    const problems = [];
    if (text instanceof File && JSON.stringify(read.games).includes("\ufffd")) {
      problems.push(html("p", { class: "problem", role: "alert" }, t.lettersLost));
    }
    for (const [index, game] of read.games.entries()) {
      const place = { file, number: index + 1 };
      if ("start" in game) games.push({ ...treeOfRecord(game), ...place });
      if (!("error" in game)) continue;
      faults.push({ ...place, partly: "start" in game });
      problems.push(problem(game));
    }
    for (const warning of read.warnings) problems.push(problem(warning, { heading: t.notPlayed }));
    return problems;
  }
}
