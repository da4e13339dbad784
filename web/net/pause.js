/**
 * Waits for so long, or until an event. Returns whether the event came.
 *
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @param {{target: EventTarget, type: string}} [event]
 */
export async function pause(milliseconds, signal, event = undefined) {
  const over = new AbortController();
  let timer = 0;
  const came = await new Promise((resolve) => {
    timer = setTimeout(resolve, milliseconds);
    signal.addEventListener("abort", resolve, { signal: over.signal });
    event?.target.addEventListener(event.type, resolve, { signal: over.signal });
  });
  clearTimeout(timer);
  over.abort();
  signal.throwIfAborted();
  return Boolean(came);
}
