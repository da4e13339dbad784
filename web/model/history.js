const mostSteps = 500;
/** How many characters of JSON the steps on either side of the present may take when saved. */
const savedSize = 1_000_000;

/**
 * @template State
 * @typedef {{past: State[], present: State, future: State[]}} Saved The nearest steps are last.
 */

/**
 * A state with undo and redo. States are data and are never changed in place, so they share what
 * they have in common.
 *
 * @template State
 */
export class History extends EventTarget {
  /**
   * @param {State} initial
   * @param {Saved<State>} [saved] Takes its place.
   */
  constructor(initial, saved = { past: [], present: initial, future: [] }) {
    super();
    this.past = saved.past;
    this.present = saved.present;
    this.future = saved.future;
  }

  /** @param {State} state A change that undo takes back. `null` is nothing yet, and is no step. */
  commit(state) {
    if (this.present !== null) this.past = [...this.past.slice(1 - mostSteps), this.present];
    this.future = [];
    this.amend(state);
  }

  /**
   * Makes a change that is no step of its own, such as a look at another move.
   *
   * @param {State} state
   * @param {boolean} byUser False for what the page does by itself, such as the program's reply.
   */
  amend(state, byUser = true) {
    this.present = state;
    this.dispatchEvent(new CustomEvent("change", { detail: byUser }));
  }

  undo = () => this.#step(this.past, this.future);
  redo = () => this.#step(this.future, this.past);

  /** @param {Saved<State>} saved Takes the place of the state and of all its steps. */
  restore({ past, present, future }) {
    [this.past, this.future] = [past, future];
    this.amend(present);
  }

  /**
   * @param {(byUser: boolean) => void} onChange
   * @param {AbortSignal} [signal]
   */
  watch(onChange, signal = undefined) {
    /** @param {Event} event */
    const listener = (event) => onChange(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener("change", listener, { signal });
    return this;
  }

  /** @returns {Saved<State>} With as many of the nearest steps as fit. */
  toJSON() {
    const [past, future] = [this.past, this.future].map((states) => {
      let room = savedSize;
      const tooFar = states.findLastIndex((state) => (room -= JSON.stringify(state).length) < 0);
      return states.slice(tooFar + 1);
    });
    return { past, present: this.present, future };
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  #step(from, to) {
    const state = from.pop();
    if (state === undefined) return;
    to.push(this.present);
    this.amend(state);
  }
}
