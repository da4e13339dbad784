// The one place that knows how a request travels: to a server, or on a site to a worker.

import { device } from "../site/index.js";

/** With these a server, or a proxy before it, says that it cannot answer just now. */
const passingStatuses = [408, 429, 502, 503, 504];

/** Sends one request. Rejects if no answer came, so that another try may help. */
export const send = device?.send ?? sendToServer;

/**
 * By POST, since a long game does not fit a URL.
 *
 * @param {string} route
 * @param {string | null} database
 * @param {object | string | Blob} content The parameters, or the text of a route that takes one.
 * @param {AbortSignal} signal
 * @returns {Promise<{status: number, reply: any}>}
 */
async function sendToServer(route, database, content, signal) {
  const joint = route.includes("?") ? "&" : "?";
  const query = database === null ? "" : joint + new URLSearchParams({ db: database });
  const raw = typeof content === "string" || content instanceof Blob;
  const body = raw ? content : JSON.stringify(content);
  const response = await fetch(`api/${route}${query}`, { method: "POST", body, signal });
  const { ok, status, statusText, headers } = response;
  if (passingStatuses.includes(status)) throw new Error(statusText);
  // A proxy words its refusals in HTML.
  const fromApi = ok || headers.get("Content-Type")?.includes("json");
  return { status, reply: fromApi ? await response.json() : { error: `${status} ${statusText}` } };
}
