/** In milliseconds. */
const longestSilence = 30_000;

/**
 * A `fetch` whose requests fail when none of them has had a byte for a while. However slow the
 * connection is, they go on as long as something arrives.
 *
 * @param {() => void} [onProgress]
 * @returns {import("../reader/moulin.js").Fetch}
 */
export function fetchUntilSilence(onProgress = () => {}) {
  let [silent, timer] = [new AbortController(), 0];
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      silent.abort();
      silent = new AbortController();
    }, longestSilence);
  };
  const hear = () => {
    wait();
    onProgress();
  };
  return async (url, options) => {
    wait();
    const signal = AbortSignal.any([silent.signal, options.signal ?? silent.signal]);
    const response = await fetch(url, { ...options, signal });
    hear();
    if (!response.body || options.method === "HEAD") return response;
    const listener = new TransformStream({
      transform(chunk, next) {
        hear();
        next.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(listener), response);
  };
}
