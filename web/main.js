/** @import {Database, ViewName} from "./types.js" */
import { fieldsOf, followLink, replaceAddress, visit, wrongField } from "./address.js";
import { h, redraw, showPage } from "./dom.js";
import { guardDoubleClicks, isModified, onPaste } from "./gestures.js";
import { Job } from "./jobs.js";
import { applyLanguage, t } from "./language.js";
import { Session } from "./model/session.js";
import { ask } from "./net/requests.js";
import { copyProblem, DeviceSheet } from "./parts/device_sheet.js";
import { applyTheme, header } from "./parts/header.js";
import { Notices } from "./parts/notices.js";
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
/** @type {InstanceType<(typeof views)[ViewName]> | undefined} */
let view;

/** @param {string} text A view that takes no game or position hands it to the explorer. */
function paste(text) {
  if (followLink(text)) return;
  if (!view?.onPaste && /\s/.test(text.trim())) view?.go({ view: "explore" });
  view?.onPaste?.(text);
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
  const { db: name = null, view: asked = "explore" } = fields;
  const wrong = wrongField({ view: (each) => Object.hasOwn(views, each) });
  const tab = /** @type {ViewName} */ (wrong ? "explore" : asked);
  const chosen = () => databases.find((offered) => name === null || offered.name === name);
  const database = chosen();
  document.title = `${t.views[tab]} · moulin`;
  notices.refuseLink(wrong);
  view = database && new views[tab](tab, database, { session, notices }, closed);
  view?.start();
  const sheet = device && new DeviceSheet(device);

  // Databases come, grow and go while the server runs.
  const listing = new Job(closed).run(async (signal) => {
    databases = await ask("databases", null, {}, signal);
    // A database that has another name now is still the same game.
    const rules = JSON.stringify(database?.rules);
    const renamed = !chosen() && databases.find((each) => JSON.stringify(each.rules) === rules);
    if (renamed) {
      replaceAddress({ ...fields, db: renamed.name });
      return show();
    }
    /** @param {Database | undefined} each */
    const identity = (each) => JSON.stringify([each?.name, each?.rules, each?.has_distances]);
    if (identity(chosen()) !== identity(database)) return openView();
    // The server's refusal says what is missing, and which command makes it.
    if (!database) await ask("game", name, {}, signal).then(show);
  });

  const key = (shown += 1);
  const loading = !view && h("p.notice.note", { role: "status" }, t.loading);
  showPage(() => {
    const content = listing.error ? unavailable(listing.error.refusal, sheet) : view?.draw();
    view?.sweep();
    return [
      header({ databases, database, tab, sheet, key, notices }),
      h("main", { key, "aria-label": document.title }, content ?? loading),
      notices.draw(),
    ];
  });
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
  if (!(link instanceof HTMLAnchorElement) || isModified(event) || event.shiftKey) return;
  event.preventDefault();
  visit(fieldsOf(link));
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
