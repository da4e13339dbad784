/** @import {Database, Game, GameRecord, Puzzle, Rating, ReviewedMove, Sector} from "./types.js" */

/** The server's refusal, or its absence. */
export class ApiError extends Error {
  /** @param {{error: string, fault?: string, command?: string}} reply */
  constructor({ error, fault, command }) {
    super(error);
    this.fault = fault;
    this.command = command;
  }
}

/**
 * @typedef {object} Routes
 * @property {Database[]} databases
 * @property {Game} game
 * @property {Rating} position
 * @property {{move: string}} move
 * @property {{moves: ReviewedMove[]}} review
 * @property {{games: (GameRecord | {error: string})[]}} read
 * @property {{record: string}} record
 * @property {Puzzle} puzzle
 * @property {{sectors: Sector[]}} stats
 */

/**
 * Asks by POST, since a long game does not fit a URL.
 *
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {string | null} database
 * @param {object | string | Blob} [content] The parameters, or for `read` the text.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Routes[Route]>}
 */
export async function ask(route, database, content = {}, signal = undefined) {
  const query = database === null ? "" : `?${new URLSearchParams({ db: database })}`;
  const raw = typeof content === "string" || content instanceof Blob;
  const body = raw ? content : JSON.stringify(content);
  let response, reply;
  try {
    response = await fetch(`api/${route}${query}`, { method: "POST", body, signal });
    reply = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new ApiError({ error: "", fault: "unreachable" });
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new ApiError(reply);
  return reply;
}

/** Runs one job at a time, so that a late answer never overwrites a newer one. */
export class Latest {
  #running = new AbortController();
  #closed;
  #onError;

  /**
   * @param {AbortSignal} closed Ends every job.
   * @param {(error: ApiError) => void} onError
   */
  constructor(closed, onError) {
    this.#closed = closed;
    this.#onError = onError;
  }

  cancel() {
    this.#running.abort();
  }

  /** @param {(signal: AbortSignal) => Promise<void>} job */
  async run(job) {
    this.cancel();
    this.#running = new AbortController();
    const signal = AbortSignal.any([this.#closed, this.#running.signal]);
    try {
      await job(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      this.#onError(error);
    }
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

export function randomSeed() {
  return Math.floor(Math.random() * 1e9);
}
