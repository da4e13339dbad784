// What is used of glue.js, which emscripten writes from exports.cpp.

import type { Answer } from "./moulin.js";
import type { Reading } from "./reading.js";

/** The answer, or nothing if a reading lacked some bytes. The default database is the first. */
export type Attempt = (
  readings: Reading[],
  path: string,
  query: string[][],
  body: Uint8Array,
) => Answer | void;

export default function createGlue(options: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ): void;
}): Promise<{
  create(): number;
  attempt(answerer: number, ...rest: Parameters<Attempt>): Answer | void;
}>;
