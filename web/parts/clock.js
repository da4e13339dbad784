import { h, redraw } from "../dom.js";
import { formatNumber, t } from "../language.js";
import { connection } from "../net/connection.js";

/**
 * Counts by the time of day, since a hidden tab's timers run late. The time stands still while the
 * page waits for the server.
 *
 * @param {{left: number}} time In milliseconds. It is kept up to date.
 * @param {() => void} onTimeUp
 * @param {AbortSignal} signal
 */
export function countDown(time, onTimeUp, signal) {
  let [since, counting] = [Date.now(), !connection.waiting];
  const count = () => {
    if (counting) time.left = Math.max(time.left - Math.max(Date.now() - since, 0), 0);
    [since, counting] = [Date.now(), !connection.waiting];
  };
  const timer = setInterval(() => {
    count();
    redraw();
    if (time.left > 0) return;
    clearInterval(timer);
    onTimeUp();
  }, 100);
  connection.addEventListener("change", count, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * The time left for one move, in milliseconds.
 *
 * @param {number} limit
 * @param {number} left
 * @param {boolean} running
 */
export function clock(limit, left = limit, running = false) {
  const low = left < Math.min(10_000, limit / 2);
  const seconds = low ? Math.floor(left / 100) / 10 : Math.ceil(left / 1000);
  const digits = { minimumIntegerDigits: 2, minimumFractionDigits: low ? 1 : 0 };
  const kind = `${running ? "running" : ""} ${low ? "low" : ""}`;
  return h(
    "span.clock.card",
    { class: kind, role: "timer", "aria-label": t.timeLeft, style: { "--share": left / limit } },
    `${Math.floor(seconds / 60)}:${formatNumber(seconds % 60, digits)}`,
  );
}
