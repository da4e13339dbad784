/** @import {Child} from "../dom.js" */
/** @import {Collection} from "../model/explorer.js" */
/** @import {View} from "../view.js" */
import { followLink } from "../address.js";
import { h } from "../dom.js";
import { Job } from "../jobs.js";
import { t } from "../language.js";
import { treeOfRecord } from "../model/records.js";
import { ApiError } from "../net/requests.js";
import { button, drafted, field, fileButton, primary, reveal } from "./controls.js";
import { proposeMove } from "./move_entry.js";
import { failure, problem } from "./problem.js";

/** A file may hold a thousand bad games. */
const mostComplaints = 20;
const likeAMove = /^(\d+[.…]+\s*)?[\w×/–-]{1,12}([x×]\w{2,3})*[!?]*$/;

/** Takes in games, a position or a link: typed, pasted anywhere on the page, or from files. */
export class Importer {
  #view;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
    /** @type {Job<{problems: Child[], refused: boolean} | undefined>} If refused, nothing was taken. */
    this.reading = new Job(view.closed);
    view.onPaste = (text) => {
      if (!document.activeElement?.matches("textarea")) return this.take(text);
      view.drafts.import = text.replace(/\r\n?/g, "\n"); // As the field holds it.
      this.#import();
    };
  }

  draw() {
    const draft = drafted(this.#view.drafts, "import", () => this.drop());
    const look = { rows: 3, spellcheck: "false", placeholder: "1. d6 f4 2. b4 g4 …" };
    const { value, error } = this.reading;
    const problems = error ? [failure(error)] : (value?.problems ?? []);
    const more = problems.length - mostComplaints;
    return h(
      "div.stack",
      field(t.paste, h("textarea.notation", { ...look, ...draft })),
      h(
        "div.buttons",
        button(t.import, () => this.#import(), primary),
        fileButton(t.openFile, { multiple: true }, (files) => this.#openFiles(files)),
      ),
      h(
        "div.stack",
        { effect: problems.length > 0 && reveal, when: error ?? value },
        problems.slice(0, mostComplaints),
        more > 0 && h("p.note", t.moreFaults(more)),
      ),
    );
  }

  /** @param {string} text That may not have been meant as a game. One move never replaces one. */
  take(text) {
    const trimmed = text.trim();
    if (likeAMove.test(trimmed)) proposeMove(this.#view, trimmed);
    else if (trimmed !== "") this.#read([text], { stray: !trimmed.includes("\n") });
  }

  /** @param {Collection} collection Replaces the explorer's games. */
  open(collection) {
    const [{ notices }, { explorer }] = [this.#view, this.#view.study];
    const { games } = explorer.present;
    if (!this.reading.busy) this.reading.cancel();
    explorer.commit(collection);
    if (!games.every((game) => game.isBare)) notices.offerUndo(t.replaced(games.length), explorer);
    scrollTo(0, 0);
  }

  /** Drops a refusal. The faults of the open files stay. */
  drop() {
    if (this.reading.error || this.reading.value?.refused) this.reading.cancel();
  }

  #import() {
    const text = this.#view.drafts.import;
    if (text?.trim()) this.#read([text]);
  }

  /** @param {File[]} files Are copied, since a retry could not read one that has changed. */
  async #openFiles(files) {
    const copies = files.map(async (file) => new File([await file.arrayBuffer()], file.name));
    if (files.length > 0) this.#read(await Promise.all(copies));
  }

  /** @param {(string | File)[]} texts A file goes as it is: the server knows the encodings. */
  #read(texts, { stray = false } = {}) {
    const [first] = texts;
    if (typeof first === "string" && followLink(first)) return;
    this.reading.run(async (signal) => {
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
        if (file && own.length > 0) problems.push(h("h3", file));
        problems.push(...own);
      }
      const { drafts, database } = this.#view;
      const [only] = stray && found.games.length === 1 ? found.games : [];
      const oneMove = only?.start === database.start && only.plies.length === 2;
      if (oneMove) return void proposeMove(this.#view, `${first}`.trim());
      if (found.games.length > 0) this.open(found);
      if (problems.length === 0 && first === drafts.import) drafts.import = "";
      return { problems, refused: found.games.length === 0 };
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
    const read = await this.#view.ask("read", text, signal, { codes: "true" });
    /** @type {Child[]} */
    const problems = [];
    if (text instanceof File && JSON.stringify(read.games).includes("\ufffd")) {
      problems.push(h("p.problem.rows", { role: "alert" }, t.lettersLost));
    }
    for (const [index, game] of read.games.entries()) {
      const place = { file, number: index + 1 };
      if ("start" in game) games.push(treeOfRecord(game).with(place));
      if (!("error" in game)) continue;
      faults.push({ ...place, partly: "start" in game });
      problems.push(problem(game));
    }
    for (const warning of read.warnings) problems.push(problem(warning, { heading: t.notPlayed }));
    return problems;
  }
}
