/** @import {Child} from "../dom.js" */
/** @import {History} from "../model/history.js" */
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { connection } from "../net/connection.js";
import { device } from "../site/index.js";
import { button, iconButton } from "./controls.js";
import { problem } from "./problem.js";

/** The strip at the foot of the window: an outage while it lasts, and one other message. */
export class Notices {
  #outage = html("div", { class: "outage", role: "alert", hidden: true });
  #message = html("div", { role: "status", hidden: true });
  element = html("aside", { class: "notices" }, this.#message, this.#outage);
  #shown = new AbortController();
  #complaining = false;
  #outageState = "";

  constructor() {
    // One request often ends just as the next begins.
    connection.addEventListener("change", () => setTimeout(() => this.#drawOutage()));
    addEventListener("online", () => connection.retryNow());
  }

  /** @param {...Child} content Stays until it is closed or replaced, or the view is left. */
  show(...content) {
    this.clear();
    fill(
      this.#message,
      html("div", {}, content),
      iconButton("close", t.close, () => this.clear()),
    );
    this.#message.hidden = false;
  }

  /** @param {HTMLElement} problem Also goes when the user goes on with something else. */
  complain(problem) {
    this.show(problem);
    this.#complaining = true;
  }

  /**
   * Says what the last change of a history took out of sight, until the user's next change.
   *
   * @param {string} text
   * @param {History<any>} history
   * @param {() => void} bringBack
   */
  offerUndo(text, history, bringBack = () => history.undo()) {
    this.show(html("span", {}, text), button(t.bringBack, bringBack));
    history.watch((byUser) => byUser && this.clear(), this.#shown.signal);
  }

  clearComplaint() {
    if (this.#complaining) this.clear();
  }

  clear() {
    this.#shown.abort();
    this.#shown = new AbortController();
    this.#complaining = false;
    this.#message.hidden = true;
    fill(this.#message);
  }

  #drawOutage() {
    const { down } = connection;
    const { lang } = document.documentElement;
    const fault = device?.fault;
    const state = `${down} ${lang} ${fault?.code ?? fault?.fault}`;
    if (state === this.#outageState) return;
    [this.#outageState, this.#outage.hidden] = [state, !down];
    const retry = button(t.retryNow, () => connection.retryNow());
    const cause = fault ? problem(fault) : device ? t.siteOutage : t.outage;
    fill(this.#outage, down && [html("div", {}, cause), retry]);
  }
}
