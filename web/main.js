/** @import {Database, ViewName} from "./types.js" */
import { fieldsOf, pastedAddress, replaceAddress, wrongField } from "./address.js";
import { Context } from "./context.js";
import { h, redraw, showPage } from "./dom.js";
import { guardDoubleClicks, onPaste } from "./gestures.js";
import { Job } from "./jobs.js";
import { applyLanguage, t } from "./language.js";
import { Session } from "./model/session.js";
import { ask } from "./net/requests.js";
import { copyProblem, DeviceSheet } from "./parts/device_sheet.js";
import { applyTheme, header } from "./parts/header.js";
import { Notices } from "./parts/notices.js";
import { problem } from "./parts/problem.js";
import { device } from "./site/index.js";
import { EditorView } from "./views/editor.js";
import { ExploreView } from "./views/explore.js";
import { PlayView } from "./views/play.js";
import { PuzzlesView } from "./views/puzzles.js";
import { StatisticsView } from "./views/statistics.js";
import { unavailable } from "./views/unavailable.js";

const views = {
  explore: ExploreView,
  play: PlayView,
  puzzles: PuzzlesView,
  editor: EditorView,
  statistics: StatisticsView,
};

const notices = new Notices();
const session = new Session(() => notices.show(t.notKept));
let showing = new AbortController();
/** Counts the views that were shown. Each gets elements of its own. */
let shown = 0;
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
    notices.show(t.copyByHand, h("code", location.href));
  }
}

/** Builds the page from the address, the study and the settings. */
function show() {
  notices.clear();
  openView();
}

/** As `show`, but a notice stays. */
function openView() {
  showing.abort();
  showing = new AbortController();
  const closed = showing.signal;
  applyLanguage();
  const fields = fieldsOf(location);
  const [name, asked] = [fields.get("db"), fields.get("view") ?? ""];
  const view = /** @type {ViewName} */ (Object.hasOwn(views, asked) ? asked : "explore");
  const chosen = () => databases.find((offered) => name === null || offered.name === name);
  const database = chosen();
  document.title = `${t.views[view]} · moulin`;
  const wrong = wrongField(fields, { view: (each) => Object.hasOwn(views, each) });
  if (wrong) notices.complain(problem(wrong, { heading: t.badLink }));
  context = database && new Context({ session, notices, visit }, database, view, closed);
  const content = context && new views[view](context);
  const sheet = device && new DeviceSheet(device);

  // Databases come, grow and go while the server runs.
  const listing = new Job(closed).run(async (signal) => {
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
    if (identity(chosen()) !== identity(database)) return openView();
    // The server's refusal says what is missing, and which command makes it.
    if (!database) await ask("game", name, {}, signal).then(show);
  });

  const key = (shown += 1);
  const main = () => {
    if (listing.error) return unavailable(listing.error, name, { sheet, visit, retry: show });
    return content ? content.draw() : h("p.notice.note", { role: "status" }, t.loading);
  };
  showPage(() => [
    header({ databases, database, view, sheet, key, visit, copyLink, reopen: show }),
    h("main", { key, "aria-label": document.title }, context ? context.draw(main) : main()),
    notices.draw(),
  ]);
}

/** A download goes on while its sheet is closed, so each new trouble with it gets a notice. */
function watchCopies() {
  /** @type {Map<string, string | undefined>} */
  const told = new Map();
  device?.addEventListener("change", () => {
    for (const copy of device?.copies ?? []) {
      const trouble = copyProblem(copy);
      const unseen = trouble && JSON.stringify(trouble) !== told.get(copy.version);
      if (unseen && !document.querySelector(".device:popover-open")) notices.show(trouble);
      told.set(copy.version, JSON.stringify(trouble));
    }
    redraw();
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
device?.addEventListener("databases", openView);
applyTheme();
watchCopies();
show();
