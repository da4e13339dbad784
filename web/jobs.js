// Work that takes time, and what else a view keeps from one drawing to the next.

import { redraw } from "./dom.js";
import { ApiError } from "./net/requests.js";

/**
 * Runs one piece of work at a time, so that a late answer never overwrites a newer one. The page is
 * drawn again when it begins and when it ends.
 *
 * @template [Value=void]
 */
export class Job {
  busy = false;
  /** @type {Value | undefined} */
  value;
  /** @type {ApiError | undefined} */
  error;
  /** Settles when the last work has ended. */
  done = Promise.resolve();
  #running = new AbortController();
  #closed;
  #onError;

  /**
   * @param {AbortSignal} closed Ends all work.
   * @param {(error: ApiError) => void} [onError]
   */
  constructor(closed, onError = undefined) {
    this.#closed = closed;
    this.#onError = onError;
  }

  /** Also forgets how the last work ended. */
  cancel() {
    this.#running.abort();
    [this.busy, this.value, this.error] = [false, undefined, undefined];
    redraw();
  }

  /** @param {(signal: AbortSignal) => Promise<Value>} work */
  run(work) {
    this.cancel();
    this.busy = true;
    this.#running = new AbortController();
    this.done = this.#finish(work, AbortSignal.any([this.#closed, this.#running.signal]));
    return this;
  }

  /**
   * @param {(signal: AbortSignal) => Promise<Value>} work
   * @param {AbortSignal} signal
   */
  async #finish(work, signal) {
    try {
      const value = await work(signal);
      signal.throwIfAborted();
      this.value = value;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      if (error.status !== 400) error.retry = () => signal.aborted || this.run(work);
      this.error = error;
      this.#onError?.(error);
    }
    this.busy = false;
    redraw();
  }
}

/** Keeps things by name for as long as each drawing asks for them, and ends the others. */
export class Scope {
  /** @type {Map<string, {keys: unknown[], value: any, ending: AbortController}>} */
  #kept = new Map();
  #asked = new Set();

  /** @param {AbortSignal} closed Ends them all. */
  constructor(closed) {
    this.closed = closed;
  }

  /**
   * @template Result
   * @param {() => Result} describe
   */
  draw(describe) {
    this.#asked.clear();
    const result = describe();
    for (const [name, { ending }] of this.#kept) {
      if (this.#asked.has(name)) continue;
      ending.abort();
      this.#kept.delete(name);
    }
    return result;
  }

  /**
   * @template Value
   * @param {string} name
   * @param {unknown[]} keys When one of them changes, the thing ends and is made anew.
   * @param {(ended: AbortSignal) => Value} make
   * @returns {Value}
   */
  keep(name, keys, make) {
    this.#asked.add(name);
    const known = this.#kept.get(name);
    if (known?.keys.every((key, index) => key === keys[index])) return known.value;
    known?.ending.abort();
    const ending = new AbortController();
    const value = make(AbortSignal.any([this.closed, ending.signal]));
    this.#kept.set(name, { keys, value, ending });
    return value;
  }

  /**
   * A job that does the work once for these keys, if there is any.
   *
   * @param {string} name
   * @param {unknown[]} keys
   * @param {((signal: AbortSignal) => Promise<void>) | false | undefined} work
   */
  task(name, keys, work) {
    return this.keep(name, [...keys, Boolean(work)], (ended) =>
      work ? new Job(ended).run(work) : new Job(ended),
    );
  }

  /**
   * Listens for a key wherever the focus is.
   *
   * @param {string} name
   * @param {(event: KeyboardEvent) => void} listener
   * @param {{type?: "keydown" | "keyup", capture?: boolean}} options
   */
  onKey(name, listener, { type = "keydown", capture = false } = {}) {
    const latest = this.keep(`key ${name}`, [], (signal) => {
      /** @param {KeyboardEvent} event */
      const relay = (event) => {
        latest.listener(event);
        redraw();
      };
      document.addEventListener(type, relay, { signal, capture });
      return { listener };
    });
    latest.listener = listener;
  }
}
