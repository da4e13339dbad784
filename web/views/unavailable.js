/** @import {ApiError} from "../api.js" */
import { html } from "../dom.js";
import { t } from "../language.js";
import { button, problem } from "../parts/controls.js";

/**
 * What stands in for every view when there is no database to show.
 *
 * @param {ApiError} error
 * @param {() => void} retry
 */
export function unavailable(error, retry) {
  const advice = [
    html("h2", {}, t.faults.no_database),
    html("p", {}, t.makeDatabase),
    html("code", {}, error.command),
    html("p", {}, t.makeSmallDatabase),
    html("code", {}, "moulin solve --variant six"),
  ];
  const plain = error.command === "moulin solve";
  return html(
    "section",
    { class: "card stack notice" },
    error.command ? advice.slice(0, plain ? undefined : 3) : problem(error),
    html(
      "div",
      { class: "buttons" },
      button(t.retry, retry, { class: "button primary" }),
      !error.fault && html("a", { class: "button", href: "./" }, t.firstDatabase),
    ),
  );
}
