// A site's requests time out on silence, and not on their length.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fetchUntilSilence } from "../../web/site/silence.js";

test("an answer may trickle for minutes, and fails after 30 s with no byte", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let wire;
  t.mock.method(globalThis, "fetch", async (_, { signal }) => {
    signal.onabort = () => wire.error(signal.reason);
    return new Response(new ReadableStream({ start: (controller) => (wire = controller) }));
  });
  const body = (await fetchUntilSilence()(new URL("http://127.0.0.1/"), {})).body.getReader();
  for (let bytes = 0; bytes < 10; bytes += 1) {
    t.mock.timers.tick(29_000);
    wire.enqueue(Uint8Array.of(bytes));
    assert.deepEqual([...(await body.read()).value], [bytes]);
  }
  t.mock.timers.tick(30_000);
  await assert.rejects(body.read(), { name: "AbortError" });
});
