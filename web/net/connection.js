/** Whether requests are under way, and whether they get through. It fires `change`. */
class Connection extends EventTarget {
  #requests = 0;
  #failing = false;

  get waiting() {
    return this.#requests > 0;
  }

  /** The last try failed, and something still waits for its answer. */
  get down() {
    return this.#failing && this.waiting;
  }

  /** @param {1 | -1} change A request begins, or ends. */
  count(change) {
    this.#requests += change;
    this.#announce();
  }

  /** @param {boolean} answered The outcome of one try. */
  report(answered) {
    const recovered = answered && this.#failing;
    this.#failing = !answered;
    if (recovered) this.retryNow();
    this.#announce();
  }

  /** Fires `progress`: part of an answer has come, so its time-out starts again. */
  progress() {
    this.dispatchEvent(new Event("progress"));
  }

  /** Fires `retry`, which ends every wait between two tries. */
  retryNow() {
    this.dispatchEvent(new Event("retry"));
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}

export const connection = new Connection();
