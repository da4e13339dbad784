/** @import {Source} from "../reader/index.js" */
/** @import {CopyReport, Refusal} from "../types.js" */
/** @import {Catalog} from "./catalog.js" */
/** @import {Copy, Part} from "./copy.js" */
import { pause } from "../net/pause.js";

/** Fewer than the six connections of HTTP/1.1, so that lookups go on beside a download. */
const lanes = 5;
/** In milliseconds. */
const retryDelay = 2000;

/** Fetches all that a copy lacks. It outlasts any fault of the host, and goes on at the next visit. */
export class Download {
  /** @type {Source | undefined} None while the site does not offer the database. */
  source;
  #catalog;
  #onChange;
  #running = false;
  /** @type {Refusal | undefined} Why the store has stopped it. */
  #refusal;
  /** @type {Map<Part, Refusal | undefined>} The parts whose last try failed, and the host's fault. */
  #waiting = new Map();
  #stopping = new AbortController();
  /** Orders take effect one after another, however quickly they are given. */
  #last = Promise.resolve();

  /**
   * @param {Copy} copy
   * @param {Pick<Catalog, "refresh" | "isReached">} catalog
   * @param {() => void} onChange
   */
  constructor(copy, catalog, onChange) {
    this.copy = copy;
    this.#catalog = catalog;
    this.#onChange = onChange;
  }

  /** @returns {Pick<CopyReport, "state" | "refusal">} */
  get status() {
    if (!this.#running) return { state: "idle", refusal: this.#refusal };
    const state = this.#waiting.size > 0 ? "waiting" : "running";
    return { state, refusal: [...this.#waiting.values()].find(Boolean) };
  }

  keep() {
    this.#order(async (signal) => {
      this.#running = true;
      this.#waiting.clear();
      this.#onChange();
      await this.copy.save({ wanted: true });
      await (this.copy.record.unchecked
        ? this.copy.dropSpoilt(undefined, signal)
        : this.copy.load());
      await this.copy.save({ unchecked: false });
      await this.#checkRoom();
      // Parts are skipped while there is no source, and a stale index may hide that for a moment.
      while (this.source && this.copy.missing.length > 0) await this.#fetchMissing(signal);
      await this.copy.save({ wanted: !this.copy.isWhole });
    });
  }

  pause() {
    this.#order(() => this.copy.save({ wanted: false }));
  }

  remove() {
    this.#order(() => this.copy.remove());
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work Stops any that came before it. */
  #order(work) {
    this.#stopping.abort();
    const { signal } = (this.#stopping = new AbortController());
    this.#last = this.#last.then(async () => {
      const refusal = await work(signal).then(() => undefined, storeRefusal);
      if (signal.aborted) return;
      [this.#running, this.#refusal] = [false, refusal];
      this.#onChange();
    });
  }

  /** Browsers overstate their room, so a write may still fail. */
  async #checkRoom() {
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    const { whole, kept } = this.copy.sizes;
    if (whole - kept > quota - usage) throw new DOMException("no room", "QuotaExceededError");
  }

  /** @param {AbortSignal} stopped */
  async #fetchMissing(stopped) {
    const queue = this.copy.missing;
    const failed = new AbortController();
    const signal = AbortSignal.any([stopped, failed.signal]);
    const work = async () => {
      for (let part; (part = queue.shift());) await this.#fetchPart(part, signal);
    };
    await Promise.all(
      Array.from({ length: lanes }, () => work().catch((error) => failed.abort(error))),
    );
    signal.throwIfAborted();
  }

  /**
   * @param {Part} part
   * @param {AbortSignal} signal
   */
  async #fetchPart(part, signal) {
    /** @type {Uint8Array<ArrayBuffer>[]} They outlast a try that fails. */
    const pieces = [];
    for (let tries = 1, source; (source = this.source); tries += 1) {
      const failure = await this.#fetchPieces(source, part, pieces, signal).catch((error) => error);
      signal.throwIfAborted();
      if (!failure && (await this.copy.add(part, new Blob(pieces.splice(0))))) break;
      const error = `${source.location}${part.name}: its pieces fail their checksum`;
      const fault = failure ? failure.refusal : { error, fault: "damaged" };
      // The host is named as the cause only if the fault lasts, while the index does arrive.
      this.#waiting.set(part, tries > 3 && this.#catalog.isReached ? fault : undefined);
      this.#onChange();
      this.#catalog.refresh();
      await pause(retryDelay, signal);
    }
    this.#waiting.delete(part);
    this.#onChange();
  }

  /**
   * @param {Source} source
   * @param {Part} part
   * @param {Uint8Array[]} pieces Gets those that it lacks.
   * @param {AbortSignal} signal
   */
  async #fetchPieces(source, { file, offset, length }, pieces, signal) {
    const size = this.copy.pieceSize;
    for (let done = pieces.length * size; done < length; done += size) {
      pieces.push(await source.read(file, offset + done, Math.min(size, length - done), signal));
    }
  }
}

/**
 * @param {any} error
 * @returns {Refusal}
 */
function storeRefusal(error) {
  return { error: `${error}`, code: error?.name === "QuotaExceededError" ? "no_room" : "no_store" };
}
