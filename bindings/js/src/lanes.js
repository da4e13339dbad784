/**
 * Runs jobs in their order, so many at once. The first failure stops them all, and is thrown.
 *
 * @param {((signal: AbortSignal) => Promise<unknown>)[]} jobs
 * @param {number} count
 * @param {AbortSignal} signal
 */
export async function runInLanes(jobs, count, signal) {
  signal.throwIfAborted();
  // Each lane has its own signal, since Node warns of many listeners on one.
  const lanes = Array.from({ length: count }, () => new AbortController());
  const stop = (/** @type {unknown} */ reason) => lanes.forEach((lane) => lane.abort(reason));
  const abort = () => stop(signal.reason);
  const queue = jobs.values();
  const work = async (/** @type {AbortController} */ lane) => {
    for (const job of queue) if (!lane.signal.aborted) await job(lane.signal).catch(stop);
  };
  signal.addEventListener("abort", abort);
  await Promise.all(lanes.map(work));
  signal.removeEventListener("abort", abort);
  lanes[0].signal.throwIfAborted();
}
