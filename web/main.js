/** @import {Fields} from "./address.js" */
/** @import {Database} from "./types.js" */
import { addressOf, currentFields, replaceAddress } from "./address.js";
import { ApiError, ask } from "./api.js";
import { fill, html } from "./dom.js";
import { applyLanguage, t } from "./language.js";
import { applyTheme, header } from "./parts/header.js";
import { EditorView } from "./views/editor.js";
import { ExploreView } from "./views/explore.js";
import { PlayView } from "./views/play.js";
import { PuzzlesView } from "./views/puzzles.js";
import { StatisticsView } from "./views/statistics.js";
import { unavailable } from "./views/unavailable.js";

/**
 * What a view is given.
 *
 * @typedef {object} Context
 * @property {Database} database
 * @property {URLSearchParams} fields Of its URL.
 * @property {any} memory What it last remembered at this place in the history.
 * @property {AbortSignal} closed
 * @property {(fields: Fields, memory?: unknown) => void} remember Rewrites its URL.
 * @property {(view: ViewName, fields?: Fields) => string} link
 * @property {(view: ViewName, fields?: Fields, memory?: unknown) => void} go
 */
/** @typedef {keyof typeof t.views} ViewName */

/** @type {Record<ViewName, new (context: Context) => {element: HTMLElement}>} */
const views = {
  explore: ExploreView,
  play: PlayView,
  puzzles: PuzzlesView,
  editor: EditorView,
  statistics: StatisticsView,
};

let showing = new AbortController();

/**
 * @param {string} address
 * @param {unknown} [memory]
 */
function visit(address, memory = null) {
  history.pushState(memory, "", address);
  scrollTo(0, 0);
  show();
}

/**
 * @param {Database} database
 * @param {ViewName} current
 * @param {AbortSignal} closed
 * @returns {Context}
 */
function contextFor(database, current, closed) {
  /** @type {(view: ViewName, fields?: Fields) => Fields} */
  const whole = (view, fields) => ({
    db: database.name,
    view: view === "explore" ? null : view,
    ...fields,
  });
  return {
    database,
    closed,
    fields: currentFields(),
    memory: history.state,
    remember(fields, memory = null) {
      if (!closed.aborted) replaceAddress(whole(current, fields), memory);
    },
    link: (view, fields) => addressOf(whole(view, fields)),
    go: (view, fields, memory) => visit(addressOf(whole(view, fields)), memory),
  };
}

/** Builds the whole page from the URL and the settings. */
async function show() {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  applyLanguage();
  const fields = currentFields();
  const asked = fields.get("view") ?? "";
  const view = /** @type {ViewName} */ (Object.hasOwn(views, asked) ? asked : "explore");

  /** @type {Database[]} */
  let databases = [];
  let database, content;
  try {
    databases = await ask("databases", null, {}, signal);
    const name = fields.get("db");
    database = databases.find((offered) => name === null || offered.name === name);
    // The server's refusal says what is missing, and which command makes it.
    if (!database) await ask("game", name, {}, signal);
    content = database ? new views[view](contextFor(database, view, signal)).element : null;
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    content = unavailable(error, show);
  }

  const focused = document.activeElement?.id;
  document.title = `${t.views[view]} · moulin`;
  fill(
    document.body,
    header({ databases, database, view, visit, redraw: show }),
    html("main", { "aria-label": t.views[view] }, content),
  );
  if (focused) document.getElementById(focused)?.focus();
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href^='./']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  visit(link.getAttribute("href") ?? "");
});
addEventListener("popstate", show);
applyTheme();
show();
