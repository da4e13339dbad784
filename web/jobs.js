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
    const signal = AbortSignal.any([this.#closed, this.#running.signal]);
    const attempt = async () => {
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
    };
    this.done = attempt();
    return this;
  }
}
