// Answers the routes of the HTTP API from sources of bytes. The WebAssembly module cannot wait for
// a read, so it says which bytes it lacks, and is asked again when they have come.

/** @import {Attempt} from "./glue.js" */
/** @import {Answer, Fetch, Source} from "./moulin.js" */
import { MoulinError } from "./errors.js";
import createGlue from "./glue.js";
import { runInLanes } from "./lanes.js";
import { moduleBytes } from "./module_bytes.js";
import { Reading } from "./reading.js";

/** As the server's. */
export const maxBodyBytes = 1 << 20;
export const bodyTooLong = { status: 413, reply: { error: "the body is longer than 1 MiB" } };
const maxUrlLength = 8 << 10;

/** For one request. With more, a long one would keep those that follow it waiting. */
const readsAtOnce = 24;

export class Reader {
  #fetch;
  /** @type {Promise<Attempt> | undefined} */
  #module;
  /** What the readings of each source share. */
  #shared = new WeakMap();

  /** @param {Fetch} [fetch] Gets the module. */
  constructor(fetch) {
    this.#fetch = fetch;
  }

  /** Loads the module, unless it has. After a failure it tries again. */
  load() {
    return (this.#module ??= instantiate(this.#fetch).catch((error) => {
      this.#module = undefined;
      throw error;
    }));
  }

  /**
   * A refusal is an answer too. Rejects if the signal aborts or a source fails.
   *
   * @param {Source[]} sources The default first.
   * @param {{route: string, query: string[][], text: string}} question
   * @param {AbortSignal} signal
   * @returns {Promise<Answer>}
   */
  async answer(sources, { route, query, text }, signal) {
    const body = new TextEncoder().encode(text);
    if (body.length > maxBodyBytes) return bodyTooLong;
    if (`${route}${query}`.length > maxUrlLength) {
      return { status: 414, reply: { error: "the route's or the database's name is too long" } };
    }
    const [path, search] = `/api/${route}`.split("?");
    const parameters = [...new URLSearchParams(search), ...query];
    const attempt = await this.load();
    try {
      // Bytes that fail their checksum may have been spoilt on the way, or in a cache.
      for (let tries = 1; ; tries += 1) {
        const readings = sources.map((source) => new Reading(source, this.#shared));
        let answer;
        signal.throwIfAborted();
        while (!(answer = attempt(readings, path, parameters, body))) {
          const fetches = readings.flatMap(({ lacking }) => [...lacking.values()]);
          for (const { lacking } of readings) lacking.clear();
          await runInLanes(fetches, readsAtOnce, signal);
        }
        for (const reading of readings) await reading.forgetDamaged();
        if (tries === 2 || readings.every(({ damaged }) => damaged.size === 0)) return answer;
      }
    } catch (error) {
      // The module has stopped in the middle of its work, as when memory runs out.
      if (error instanceof WebAssembly.RuntimeError) this.#module = undefined;
      throw error;
    }
  }
}

/**
 * @param {Fetch} [fetch]
 * @returns {Promise<Attempt>}
 */
async function instantiate(fetch) {
  const compressed = new Blob([await moduleBytes(fetch)]).stream();
  const unpacked = new Response(compressed.pipeThrough(new DecompressionStream("gzip")));
  const bytes = await unpacked.arrayBuffer().catch(() => {
    throw new MoulinError({ error: "the reader's wasm.bin is damaged", fault: "io" });
  });
  return new Promise((resolve, reject) => {
    createGlue({
      instantiateWasm: (imports, done) =>
        WebAssembly.instantiate(bytes, imports).then(({ instance }) => done(instance), reject),
    }).then((glue) => resolve(glue.attempt.bind(null, glue.create())), reject);
  });
}
