/** @import {Child} from "../dom.js" */
/** @import {History} from "../model/history.js" */
/** @import {ApiError} from "../net/requests.js" */
/** @import {Refusal} from "../types.js" */
import { h, redraw } from "../dom.js";
import { t } from "../language.js";
import { connection } from "../net/connection.js";
import { device } from "../site/index.js";
import { button, iconButton } from "./controls.js";
import { failure, problem } from "./problem.js";

/** The strip at the foot of the window: an outage while it lasts, and one other message. */
export class Notices {
  /** @type {Child} */
  #message;
  #shown = new AbortController();
  #complaining = false;
  #down = false;

  constructor() {
    const update = () => {
      if (this.#down || connection.down) redraw();
      this.#down = connection.down;
    };
    // One request often ends just as the next begins.
    connection.addEventListener("change", () => setTimeout(update));
    addEventListener("online", () => connection.retryNow());
  }

  /** @param {...Child} content Stays until it is closed or replaced, or the view is left. */
  show(...content) {
    this.clear();
    this.#message = [h("div.inline", content), iconButton("close", () => this.clear())];
  }

  /** @param {Child} problem Also goes when the user goes on with something else. */
  complain(problem) {
    this.show(problem);
    this.#complaining = true;
  }

  /** @param {ApiError} error */
  fail = (error) => this.complain(failure(error));

  /** @param {Refusal | null | undefined} refusal */
  refuseLink(refusal) {
    if (refusal) this.complain(problem(refusal, { heading: t.badLink }));
  }

  /**
   * Says what the last change of a history took out of sight, until the user's next change.
   *
   * @param {string} text
   * @param {History<any>} history
   * @param {() => void} bringBack
   */
  offerUndo(text, history, bringBack = history.undo) {
    this.show(h("span", text), button(t.bringBack, bringBack));
    history.watch((byUser) => byUser && this.clear(), this.#shown.signal);
  }

  clearComplaint() {
    if (this.#complaining) this.clear();
  }

  clear() {
    this.#shown.abort();
    [this.#shown, this.#message, this.#complaining] = [new AbortController(), null, false];
    redraw();
  }

  draw() {
    const fault = device?.fault;
    const cause = fault ? problem(fault) : device ? t.siteOutage : t.outage;
    const retry = button(t.retryNow, () => connection.retryNow());
    const outage = this.#down && [h("div.inline", cause), retry];
    return h(
      "aside.notices.rows",
      h("div.card.inline", { role: "status", hidden: !this.#message }, this.#message),
      h("div.card.inline.outage", { role: "alert", hidden: !outage }, outage),
    );
  }
}
