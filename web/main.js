/** @import {Database, ViewName} from "./types.js" */
import { fieldsOf, pastedAddress, replaceAddress, wrongField } from "./address.js";
import { Context } from "./context.js";
import { fill, html } from "./dom.js";
import { guardDoubleClicks, onPaste } from "./gestures.js";
import { applyLanguage, t } from "./language.js";
import { Session } from "./model/session.js";
import { ask, Latest } from "./net/requests.js";
import { copyProblem } from "./parts/device_sheet.js";
import { applyTheme, header } from "./parts/header.js";
import { Notices } from "./parts/notices.js";
import { problem } from "./parts/problem.js";
import { device } from "./site/index.js";
import { EditorView } from "./views/editor.js";
import { ExploreView } from "./views/explore.js";
import { playView } from "./views/play.js";
import { PuzzlesView } from "./views/puzzles.js";
import { StatisticsView } from "./views/statistics.js";
import { unavailable } from "./views/unavailable.js";

/** @type {Record<ViewName, (context: Context) => HTMLElement>} */
const views = {
  explore: (context) => new ExploreView(context).element,
  play: playView,
  puzzles: (context) => new PuzzlesView(context).element,
  editor: (context) => new EditorView(context).element,
  statistics: (context) => new StatisticsView(context).element,
};

const notices = new Notices();
const session = new Session(() => notices.show(t.notKept));
const main = html("main");
let banner = html("header");
let showing = new AbortController();
/** @type {Database[]} As last listed, so that the tabs work while the server does not. */
let databases = [];
/** @type {Context | undefined} That of the view on show. */
let context;

/** @param {string} address */
function visit(address) {
  history.pushState(null, "", address);
  scrollTo(0, 0);
  show();
}

/** @param {string} text A view that takes no game or position hands it to the explorer. */
function paste(text) {
  const address = pastedAddress(text);
  if (address) return visit(address);
  if (!context?.onPaste && /\s/.test(text.trim())) context?.go("explore");
  context?.onPaste?.(text);
}

/** A browser gives its clipboard only to a page that came by HTTPS, or from this machine. */
async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    notices.show(t.linkCopied);
  } catch {
    notices.show(t.copyByHand, html("code", {}, location.href));
  }
}

/**
 * @param {ViewName} view
 * @param {Database | undefined} database
 */
function drawHeader(view, database) {
  const focused = banner.contains(document.activeElement) && document.activeElement?.id;
  const fresh = header({
    databases,
    database,
    view,
    visit,
    copyLink,
    redraw: show,
    closed: showing.signal,
  });
  banner.replaceWith(fresh);
  banner = fresh;
  if (focused) document.getElementById(focused)?.focus();
}

/** Builds the page from the address, the study and the settings. */
function show() {
  notices.clear();
  draw();
}

/** As `show`, but a notice stays. */
function draw() {
  showing.abort();
  showing = new AbortController();
  const closed = showing.signal;
  applyLanguage();
  const fields = fieldsOf(location);
  const [name, asked] = [fields.get("db"), fields.get("view") ?? ""];
  const view = /** @type {ViewName} */ (Object.hasOwn(views, asked) ? asked : "explore");
  const chosen = () => databases.find((offered) => name === null || offered.name === name);
  const database = chosen();
  document.title = main.ariaLabel = `${t.views[view]} · moulin`;
  drawHeader(view, database);
  const wrong = wrongField(fields, { view: (each) => Object.hasOwn(views, each) });
  if (wrong) notices.complain(problem(wrong, { heading: t.badLink }));
  context = database && new Context({ session, notices, visit }, database, view, closed);
  const loading = html("p", { class: "notice note", role: "status" }, t.loading);
  fill(main, context ? views[view](context) : loading);

  // Databases come, grow and go while the server runs.
  new Latest(closed, (error) => fill(main, unavailable(error, name, visit, show))).run(
    async (signal) => {
      const before = databases;
      databases = await ask("databases", null, {}, signal);
      // A database that has another name now is still the same game.
      const rules = JSON.stringify(database?.rules);
      const renamed = !chosen() && databases.find((each) => JSON.stringify(each.rules) === rules);
      if (renamed) {
        replaceAddress({ ...Object.fromEntries(fields), db: renamed.name });
        return show();
      }
      /** @param {Database | undefined} each */
      const identity = (each) => JSON.stringify([each?.name, each?.rules, each?.has_distances]);
      if (identity(chosen()) !== identity(database)) return draw();
      if (`${before.map(identity)}` !== `${databases.map(identity)}`) drawHeader(view, database);
      // The server's refusal says what is missing, and which command makes it.
      if (!database) await ask("game", name, {}, signal).then(show);
    },
  );
}

/** A download goes on while its sheet is closed, so each new trouble with it gets a notice. */
function watchCopies() {
  /** @type {Map<string, string | undefined>} */
  const told = new Map();
  device?.addEventListener("change", () => {
    for (const copy of device?.copies ?? []) {
      const trouble = copyProblem(copy);
      const unseen = trouble?.textContent !== told.get(copy.version);
      if (trouble && unseen && !banner.querySelector(".device:popover-open")) notices.show(trouble);
      told.set(copy.version, trouble?.textContent);
    }
  });
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href^='./']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  visit(link.getAttribute("href") ?? "");
});
addEventListener("popstate", show);
// Back may wake a page that the browser had kept, while a later one has changed the study.
addEventListener("pageshow", (event) => {
  if (!(event instanceof PageTransitionEvent && event.persisted)) return;
  session.load();
  show();
});
onPaste(paste);
guardDoubleClicks();
device?.addEventListener("databases", draw);
fill(document.body, banner, main, notices.element);
applyTheme();
watchCopies();
show();
