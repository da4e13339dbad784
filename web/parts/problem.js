/** @import {ApiError} from "../net/requests.js" */
/** @import {Refusal} from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { button } from "./controls.js";

/**
 * The cause in the reader's language, or in the server's English where that has no words for it.
 *
 * @param {Refusal} refusal
 */
export function causeOf(refusal) {
  const translated = t.refusal(refusal);
  if (translated) return h("span", translated);
  return h("span.cause", { lang: "en" }, refusal.error);
}

/**
 * A heading, the cause, and the server's command that mends it, if there is one.
 *
 * @param {Refusal} refusal
 * @param {{heading?: string, retry?: () => void}} [options]
 */
export function problem(refusal, { heading, retry } = {}) {
  const { fault, code, command } = refusal;
  return h(
    "div.problem.rows",
    { role: "alert" },
    h("strong", heading ?? t.faults[fault ?? "refused"] ?? t.faults.other),
    causeOf(refusal),
    command && h("code", command),
    code === "replaced"
      ? button(t.reload, () => location.reload())
      : retry && button(t.retry, retry),
  );
}

/** @param {string} text What the page itself has found wrong. */
export function complaint(text) {
  return h("div.problem.rows", { role: "alert" }, h("strong", text));
}

/** @param {ApiError | undefined} error */
export function failure(error) {
  return error && problem(error.refusal, { retry: error.retry });
}
