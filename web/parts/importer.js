/** @import {Context} from "../context.js" */
/** @import {Child} from "../dom.js" */
/** @import {Collection} from "../model/collection.js" */
/** @import {Tree} from "../model/game_tree.js" */
import { h } from "../dom.js";
import { Job } from "../jobs.js";
import { t } from "../language.js";
import { treeOfRecord } from "../model/records.js";
import { ApiError } from "../net/requests.js";
import { drafted, field, fileButton, mainButton, reveal } from "./controls.js";
import { failure, problem } from "./problem.js";

/** A file may hold a thousand bad games. */
const mostComplaints = 20;

/** Takes in games, a position or a link: typed, pasted anywhere on the page, or from files. */
export class Importer {
  #context;
  #receiver;
  #reading;
  /** Whether the problems are those of a text of which nothing was taken. */
  #refused = false;
  /** @type {Child[]} */
  #problems = [];

  /**
   * @param {Context} context
   * @param {object} receiver
   * @param {(collection: Collection) => void} receiver.open
   * @param {(text: string) => void} receiver.propose Is given a stray paste of a single move.
   */
  constructor(context, receiver) {
    this.#context = context;
    this.#receiver = receiver;
    this.#reading = new Job(context.closed, (error) => this.#complain([failure(error)], true));
    context.onPaste = (text) => {
      if (!document.activeElement?.matches("textarea")) return this.take(text);
      context.drafts.import = text.replace(/\r\n?/g, "\n"); // As the field holds it.
      this.#import();
    };
  }

  /** Settles when the last text has been read or refused. */
  get idle() {
    return this.#reading.done;
  }

  draw() {
    const draft = drafted(this.#context.drafts, "import", () => this.clear());
    const look = { rows: 3, spellcheck: "false", placeholder: t.pasteExample };
    const problems = this.#problems;
    const more = problems.length - mostComplaints;
    return h(
      "div.stack",
      field(t.paste, h("textarea.notation", { ...look, ...draft })),
      h(
        "div.buttons",
        mainButton(t.import, () => this.#import()),
        fileButton(t.openFile, { multiple: true }, (files) => this.#openFiles(files)),
      ),
      h(
        "div.stack",
        { effect: problems.length > 0 && reveal, when: problems },
        problems.slice(0, mostComplaints),
        more > 0 && h("p.note", t.moreFaults(more)),
      ),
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
    if (all || this.#refused) this.#problems = [];
  }

  #import() {
    const text = this.#context.drafts.import;
    if (text?.trim()) this.#read([text]);
  }

  /** @param {File[]} files Are copied, since a retry could not read one that has changed. */
  async #openFiles(files) {
    const copies = files.map(async (file) => new File([await file.arrayBuffer()], file.name));
    if (files.length > 0) this.#read(await Promise.all(copies));
  }

  /** @param {Tree[]} trees */
  #isOneMove([tree, ...others]) {
    const fromStart = tree?.start === this.#context.database.start;
    return fromStart && others.length === 0 && tree.plies.length === 2;
  }

  /**
   * @param {Child[]} problems
   * @param {boolean} refused
   */
  #complain(problems, refused) {
    [this.#problems, this.#refused] = [problems, refused];
  }

  /** @param {(string | File)[]} texts A file goes as it is: the server knows the encodings. */
  #read(texts, { stray = false } = {}) {
    const [first] = texts;
    if (typeof first === "string" && this.#context.goToLink(first)) return;
    this.#reading.run(async (signal) => {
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
      if (stray && this.#isOneMove(found.games)) return this.#receiver.propose(`${first}`.trim());
      if (found.games.length > 0) this.#receiver.open(found);
      const { drafts } = this.#context;
      if (problems.length === 0 && first === drafts.import) drafts.import = "";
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
    /** @type {Child[]} */
    const problems = [];
    if (text instanceof File && JSON.stringify(read.games).includes("\ufffd")) {
      problems.push(h("p.problem", { role: "alert" }, t.lettersLost));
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
