// The one way to ask the API: with a time-out, with retries, and never for an outdated answer.

/** @import {Refusal, Routes} from "../types.js" */
import { connection } from "./connection.js";
import { pause } from "./pause.js";
import { send } from "./transport.js";

/** In milliseconds. The time-out doubles whenever it passes, so that slow work still ends. */
const timeouts = { first: 5000, longest: 160_000 };
const delays = { first: 250, longest: 3000 };

/** The server has answered, with a refusal. */
export class ApiError extends Error {
  /** @type {(() => void) | undefined} Runs the job again, if the request was not to blame. */
  retry;

  /**
   * @param {Refusal} refusal
   * @param {number} status
   */
  constructor(refusal, status) {
    super(refusal.error);
    this.refusal = refusal;
    this.status = status;
  }
}

/**
 * Tries until the server answers or the signal aborts. No route changes anything, so any request
 * may be sent twice.
 *
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {string | null} database
 * @param {object | string | Blob} content
 * @param {AbortSignal} signal
 * @param {Record<string, string>} [query] The parameters, if the content is a text.
 * @returns {Promise<Routes[Route]>}
 */
export async function ask(route, database, content, signal, query = undefined) {
  const path = query ? `${route}?${new URLSearchParams(query)}` : route;
  connection.count(1);
  try {
    let limit = timeouts.first;
    for (let delay = delays.first; ; delay = Math.min(2 * delay, delays.longest)) {
      const over = new AbortController();
      const either = AbortSignal.any([signal, over.signal]);
      const timeOut = async () => {
        while (await pause(limit, either, { target: connection, type: "progress" }));
        limit = Math.min(2 * limit, timeouts.longest);
      };
      const sending = send(path, database, content, either);
      const answer = await Promise.race([sending, timeOut()]).catch(() => undefined);
      over.abort();
      signal.throwIfAborted();
      connection.report(Boolean(answer));
      if (answer && answer.status !== 200) throw new ApiError(answer.reply, answer.status);
      if (answer) return answer.reply;
      await pause(delay, signal, { target: connection, type: "retry" });
    }
  } finally {
    connection.count(-1);
  }
}

export function randomSeed() {
  return Math.floor(Math.random() * 1e9);
}
