// The WebAssembly module: loading it, and calling what exports.cpp exports.

/** @import {Glue, Host} from "./glue.js" */
import { MoulinError } from "./errors.js";
import createGlue from "./glue.js";

/**
 * @typedef {object} Question
 * @property {string} route
 * @property {string | null} database
 * @property {string} [notation] Of the text that `read` takes.
 * @property {Uint8Array} body
 */

export class Module {
  #glue;
  #reader;

  /** @param {Glue} glue */
  constructor(glue) {
    this.#glue = glue;
    this.#reader = glue.ccall("moulin_create", "number", [], []);
  }

  /** @param {Uint8Array<ArrayBuffer>} compressed */
  static async load(compressed) {
    const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const bytes = await new Response(stream).arrayBuffer().catch(() => {
      throw new MoulinError({ error: "the reader's wasm.bin is damaged", fault: "io" });
    });
    const compiled = await WebAssembly.compile(bytes);
    return new Promise((resolve, reject) => {
      createGlue({
        instantiateWasm: (imports, done) =>
          WebAssembly.instantiate(compiled, imports).then(done, reject),
      }).then((glue) => resolve(new Module(glue)), reject);
    });
  }

  /**
   * The answer, or nothing if `host` lacked some bytes.
   *
   * @param {{number: number, name: string, location: string}[]} offers
   * @param {Question} question
   * @param {Host} host
   * @returns {import("./moulin.js").Answer | undefined}
   */
  attempt(offers, { route, database, notation, body }, host) {
    const [glue, reader] = [this.#glue, this.#reader];
    glue.host = host;
    for (const { number, name, location } of offers) {
      const types = ["number", "number", "string", "string"];
      glue.ccall("moulin_offer", null, types, [reader, number, name, location]);
    }
    const pointer = glue._malloc(body.length + 1);
    glue.HEAPU8.set(body, pointer);
    const status = glue.ccall(
      "moulin_answer",
      "number",
      ["number", "string", "string", "string", "number", "number"],
      [reader, `/api/${route}`, database ?? "", notation ?? "", pointer, body.length],
    );
    glue._free(pointer);
    if (status === 0) return undefined;
    return {
      status,
      reply: JSON.parse(glue.ccall("moulin_reply", "string", ["number"], [reader])),
    };
  }
}
