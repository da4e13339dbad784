/** @import {Source} from "../reader/moulin.js" */
/** @import {CopyReport, Refusal} from "../types.js" */
/** @import {Part} from "./copy.js" */
import { pause } from "../net/pause.js";
import { runInLanes } from "../reader/lanes.js";
import { Copy } from "./copy.js";

/** Fewer than the six connections of HTTP/1.1, so that lookups go on beside a download. */
const lanes = 5;
/** In milliseconds. */
const retryDelay = 2000;

/** Fetches all that it lacks. That outlasts any fault of the host, and goes on at the next visit. */
export class DownloadingCopy extends Copy {
  /** @type {Source | undefined} None while the site does not offer the database. */
  source;
  #running = false;
  /** @type {Refusal | undefined} Why the store has stopped it. */
  #refusal;
  /** @type {Map<Part, Refusal | undefined>} The parts whose last try failed, and the host's fault. */
  #waiting = new Map();
  #stopping = new AbortController();
  /** Orders take effect one after another, however quickly they are given. */
  #last = Promise.resolve();

  /** @returns {Pick<CopyReport, "state" | "refusal">} */
  get status() {
    if (!this.#running) return { state: "idle", refusal: this.#refusal };
    const state = this.#waiting.size > 0 ? "waiting" : "running";
    return { state, refusal: [...this.#waiting.values()].find(Boolean) };
  }

  /** @param {"keep" | "pause" | "remove"} order Stops any that came before it. */
  obey(order) {
    this.#stopping.abort();
    const { signal } = (this.#stopping = new AbortController());
    const work = {
      keep: () => this.#download(signal),
      pause: () => this.save({ wanted: false }),
      remove: () => this.remove(),
    };
    this.#last = this.#last.then(async () => {
      const refusal = await work[order]().then(() => undefined, storeRefusal);
      if (signal.aborted) return;
      [this.#running, this.#refusal] = [false, refusal];
      this.catalog.announce();
    });
  }

  /** @param {AbortSignal} signal */
  async #download(signal) {
    this.#running = true;
    this.#waiting.clear();
    this.catalog.announce();
    await this.save({ wanted: true });
    await (this.record.unchecked ? this.dropSpoilt(undefined, signal) : this.load());
    await this.save({ unchecked: false });
    // Browsers overstate their room, so a write may still fail.
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    const { whole, kept } = this.sizes;
    if (whole - kept > quota - usage) throw new DOMException("no room", "QuotaExceededError");
    // Parts are skipped while there is no source, and a stale index may hide that for a moment.
    while (this.source && this.missing.length > 0) {
      const fetches = this.missing.map((part) => this.#fetchPart.bind(this, part));
      await runInLanes(fetches, lanes, signal);
    }
    await this.save({ wanted: !this.isWhole });
  }

  /**
   * @param {Part} part
   * @param {AbortSignal} signal
   */
  async #fetchPart(part, signal) {
    const { file, offset, length, name } = part;
    /** @type {Uint8Array<any>[]} They outlast a try that fails. */
    const pieces = [];
    const fetchPieces = async (/** @type {Source} */ source, size = this.pieceSize) => {
      for (let done = pieces.length * size; done < length; done += size) {
        pieces.push(await source.read(file, offset + done, Math.min(size, length - done), signal));
      }
    };
    for (let tries = 1, source; (source = this.source); tries += 1) {
      const failure = await fetchPieces(source).catch((error) => error);
      signal.throwIfAborted();
      if (!failure && (await this.add(part, new Blob(pieces.splice(0))))) break;
      const error = `${source.location}${name}: its pieces fail their checksum`;
      const fault = failure ? failure.refusal : { error, fault: "damaged" };
      // The host is named as the cause only if the fault lasts, while the index does arrive.
      this.#waiting.set(part, tries > 3 && this.catalog.isReached ? fault : undefined);
      this.catalog.announce();
      this.catalog.refresh();
      await pause(retryDelay, signal);
    }
    this.#waiting.delete(part);
    this.catalog.announce();
  }
}

/** @param {any} error */
function storeRefusal(error) {
  return { error: `${error}`, code: error?.name === "QuotaExceededError" ? "no_room" : "no_store" };
}
