import { html } from "../dom.js";
import { formatNumber, t } from "../language.js";

/** The time left for one move. */
export class Clock {
  element = html("span", { class: "clock", role: "timer", "aria-label": t.timeLeft });
  #limit;
  #timer = 0;

  /**
   * @param {number} seconds
   * @param {AbortSignal} closed
   */
  constructor(seconds, closed) {
    this.#limit = seconds * 1000;
    closed.addEventListener("abort", () => this.reset());
    this.reset();
  }

  /** Stops, and shows that much time: by default all of it. */
  reset(milliseconds = this.#limit) {
    clearInterval(this.#timer);
    this.element.classList.remove("running");
    this.#show(milliseconds);
  }

  /**
   * Counts by the time of day, since a hidden tab's timers run late.
   *
   * @param {number} deadline As `Date.now` gives it.
   * @param {() => void} onTimeUp
   */
  run(deadline, onTimeUp) {
    this.reset(Math.max(deadline - Date.now(), 0));
    this.element.classList.add("running");
    this.#timer = setInterval(() => {
      const left = deadline - Date.now();
      if (left > 0) return this.#show(left);
      this.reset(0);
      onTimeUp();
    }, 100);
  }

  /** @param {number} milliseconds */
  #show(milliseconds) {
    const low = milliseconds < Math.min(10_000, this.#limit / 2);
    const seconds = low ? Math.floor(milliseconds / 100) / 10 : Math.ceil(milliseconds / 1000);
    const digits = { minimumIntegerDigits: 2, minimumFractionDigits: low ? 1 : 0 };
    this.element.textContent = `${Math.floor(seconds / 60)}:${formatNumber(seconds % 60, digits)}`;
    this.element.classList.toggle("low", low);
    this.element.style.setProperty("--share", `${milliseconds / this.#limit}`);
  }
}
