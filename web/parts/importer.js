/** @import {Context} from "../context.js" */
/** @import {Tree} from "../model/game_tree.js" */
import { fill, html, onStrayPaste } from "../dom.js";
import { t } from "../language.js";
import { treeOfRecord } from "../model/records.js";
import { Latest } from "../net/requests.js";
import { button, drafted, field } from "./controls.js";
import { failure, problem } from "./problem.js";

/** A file may hold a thousand bad games. */
const mostComplaints = 20;

/** Takes in games, a position or a link: typed, pasted anywhere on the page, or from a file. */
export class Importer {
  #context;
  #receiver;
  #reading;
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
   * @param {(games: Tree[]) => void} receiver.open
   * @param {(text: string) => void} receiver.propose Is given a stray paste of a single move.
   */
  constructor(context, receiver) {
    this.#context = context;
    this.#receiver = receiver;
    this.#reading = new Latest(context.closed, (error) => this.#complain([failure(error)]));
    drafted(this.#text, context.drafts, "import");

    const file = html("input", { type: "file", hidden: true });
    file.addEventListener("change", async () => {
      const chosen = file.files?.[0];
      // A copy, since a retry could not read a file that has changed in the meantime.
      if (chosen) this.#read(new Blob([await chosen.arrayBuffer()]));
      file.value = "";
    });
    onStrayPaste((text) => this.take(text), context.closed);

    this.element = html(
      "div",
      { class: "stack" },
      field(t.paste, this.#text),
      html(
        "div",
        { class: "buttons" },
        button(t.import, () => this.#read(this.#text.value), { class: "button primary" }),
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
    else if (trimmed !== "") this.#read(text, { stray: !trimmed.includes("\n") });
  }

  /** @param {Tree[]} trees */
  #isOneMove([tree, ...others]) {
    const fromStart = tree?.start === this.#context.database.start;
    return fromStart && others.length === 0 && tree.plies.length === 2;
  }

  /** @param {HTMLElement[]} problems */
  #complain(problems) {
    fill(this.#complaints, problems);
    if (problems.length > 0) this.#complaints.scrollIntoView({ block: "nearest" });
  }

  /** @param {string | Blob} content A file goes as it is: the server knows the encodings. */
  #read(content, { stray = false } = {}) {
    if (typeof content === "string" && this.#context.goToLink(content)) return;
    this.#reading.run(async (signal) => {
      const { games, warnings } = await this.#context.ask("read", content, signal);
      const refusals = games.filter((game) => "error" in game);
      const trees = games.filter((game) => "start" in game).map(treeOfRecord);
      if (stray && this.#isOneMove(trees)) return this.#receiver.propose(`${content}`.trim());
      if (trees.length > 0) this.#receiver.open(trees);
      const problems = [
        ...refusals.map((refusal) => problem(refusal)),
        ...warnings.map((error) => problem({ error }, { heading: t.notPlayed })),
      ];
      if (content instanceof Blob && JSON.stringify(games).includes("\ufffd")) {
        problems.unshift(html("p", { class: "problem", role: "alert" }, t.lettersLost));
      }
      if (problems.length === 0 && content === this.#text.value) {
        this.#text.value = this.#context.drafts.import = "";
      }
      const more = problems.splice(mostComplaints).length;
      if (more > 0) problems.push(html("p", { class: "note" }, t.moreFaults(more)));
      this.#complain(problems);
    });
  }
}
