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
  const { status, reply } = await connection.track(async () => {
    let limit = timeouts.first;
    for (let delay = delays.first; ; delay = Math.min(2 * delay, delays.longest)) {
      const over = new AbortController();
      const timeout = silence(limit, over.signal);
      const either = AbortSignal.any([signal, timeout]);
      const answer = await send(path, database, content, either).catch(() => undefined);
      over.abort();
      signal.throwIfAborted();
      connection.report(answer !== undefined);
      if (answer) return answer;
      if (timeout.aborted) limit = Math.min(2 * limit, timeouts.longest);
      await pause(delay, signal, connection);
    }
  });
  signal.throwIfAborted();
  if (status !== 200) throw new ApiError(reply, status);
  return reply;
}

/**
 * A signal that aborts when there has been no progress for so long.
 *
 * @param {number} milliseconds
 * @param {AbortSignal} over Ends the watch.
 */
function silence(milliseconds, over) {
  const passed = new AbortController();
  let timer = 0;
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(() => passed.abort(), milliseconds);
  };
  connection.addEventListener("progress", restart, { signal: over });
  over.addEventListener("abort", () => clearTimeout(timer));
  restart();
  return passed.signal;
}

export function randomSeed() {
  return Math.floor(Math.random() * 1e9);
}
