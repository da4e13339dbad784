// Where the WebAssembly module comes from. A bundler takes bundled/module_bytes.js instead, which
// holds the bytes itself (see package.json and scripts/build-reader).

import { FileHost } from "./http.js";

export const moduleUrl = new URL("./wasm.bin", import.meta.url);

/**
 * The module, compressed with gzip.
 *
 * @param {import("./moulin.js").Fetch} [fetch]
 */
export function moduleBytes(fetch) {
  return new FileHost(fetch).whole(moduleUrl);
}
