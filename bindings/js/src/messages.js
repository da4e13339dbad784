// A worker's end of the messages that `connect` sends.

/** @import {Answer, Content, Source} from "./moulin.js" */
import { ConnectionError, MoulinError } from "./errors.js";
import { moduleBytes } from "./module_bytes.js";
import { bodyTooLong, maxBodyBytes, Reader } from "./reader.js";

/**
 * The parameter `blocks` over a network, unless the request gives one. docs/site.md has what a
 * game then costs.
 *
 * @type {Record<string, number | undefined>}
 */
const networkBudgets = {
  position: 18,
  line: 18,
  move: 24,
  review: 8,
  puzzle: 2000,
  puzzle_lengths: 2000,
};
/** The share of those for a host with no ranges, from which a block costs a whole piece. */
const shareWithoutRanges = 1 / 2;

/** @type {typeof import("./moulin.js").answerMessages} */
export function answerMessages(port, list, { fetch } = {}) {
  const reader = new Reader(() => moduleBytes(fetch));
  /** @type {Map<number, AbortController>} */
  const running = new Map();

  /**
   * @param {{route: string, database: string | null, content: Content}} request
   * @param {AbortSignal} signal
   * @returns {Promise<Answer>}
   */
  const answer = async ({ route, database, content }, signal) => {
    if (content instanceof Blob && content.size > maxBodyBytes) return bodyTooLong;
    const [sources] = await Promise.all([list(database), reader.load()]);
    const source = sources.find(({ name }) => name === (database ?? name));
    const share = source?.lacksRanges?.() ? shareWithoutRanges : 1;
    const budget = networkBudgets[route];
    const body = new TextEncoder().encode(await textOf(content, source, budget && budget * share));
    return reader.answer(sources, { route, database, body }, signal);
  };

  port.addEventListener("message", async (event) => {
    const { data } = /** @type {MessageEvent} */ (event);
    if (data?.moulin === "abort") running.get(data.id)?.abort();
    if (data?.moulin !== "ask") return;
    const stop = new AbortController();
    running.set(data.id, stop);
    const outcome = await answer(data, stop.signal).then((answer) => ({ answer }), outcomeOf);
    running.delete(data.id);
    port.postMessage({ moulin: "answer", id: data.id, ...outcome });
  });
}

/**
 * @param {Content} content
 * @param {Source | undefined} source
 * @param {number | undefined} blocks
 * @returns {Promise<string>}
 */
async function textOf(content, source, blocks) {
  if (typeof content === "string") return content;
  if (!(content instanceof Blob)) {
    const given = /** @type {{blocks?: unknown}} */ (content).blocks;
    return JSON.stringify(source?.remote ? { ...content, blocks: given ?? blocks } : content);
  }
  // Unlike Blob.text, this follows a byte-order mark, which overrides the encoding that is named.
  const encoding = isUtf8(await content.arrayBuffer()) ? "utf-8" : "windows-1252";
  const file = new FileReader();
  file.readAsText(content, encoding);
  return new Promise((resolve, reject) => {
    file.onload = () => resolve(/** @type {string} */ (file.result));
    file.onerror = () => reject(file.error);
  });
}

/** @param {ArrayBuffer} bytes */
function isUtf8(bytes) {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** @param {unknown} error */
function outcomeOf(error) {
  if (error instanceof ConnectionError) return { failure: error.message };
  const reply = error instanceof MoulinError ? error.refusal : { error: `${error}` };
  return { answer: { status: 500, reply } };
}
