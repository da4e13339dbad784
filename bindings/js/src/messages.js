// A worker's end of the messages that `connect` sends.

/** @import {Answer, Content} from "./moulin.js" */
import { ConnectionError, MoulinError } from "./errors.js";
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

/** A file with none of these is UTF-8 if it can be. */
const byteOrderMarks = Object.entries({
  "utf-8": [0xef, 0xbb, 0xbf],
  "utf-16le": [0xff, 0xfe],
  "utf-16be": [0xfe, 0xff],
});

/** @type {typeof import("./moulin.js").answerMessages} */
export function answerMessages(port, list, { fetch } = {}) {
  const reader = new Reader(fetch);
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
    const budget = source?.remote ? networkBudgets[route] : undefined;
    const share = source?.lacksRanges?.() ? shareWithoutRanges : 1;
    const text = await textOf(content, budget && budget * share);
    return reader.answer(
      sources,
      { route, query: database ? [["db", database]] : [], text },
      signal,
    );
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
 * @param {number | undefined} budget
 */
async function textOf(content, budget) {
  if (typeof content === "string") return content;
  if (!(content instanceof Blob)) {
    const { blocks } = /** @type {{blocks?: unknown}} */ (content);
    return JSON.stringify(budget ? { ...content, blocks: blocks ?? budget } : content);
  }
  const bytes = new Uint8Array(await content.arrayBuffer());
  const marked = byteOrderMarks.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte));
  try {
    return new TextDecoder(marked?.[0], { fatal: !marked }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @param {unknown} error */
function outcomeOf(error) {
  if (error instanceof ConnectionError) return { failure: error.message };
  const reply = error instanceof MoulinError ? error.refusal : { error: `${error}` };
  return { answer: { status: 500, reply } };
}
