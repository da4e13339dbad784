/** @import {Child} from "../dom.js" */
/** @import {Database, ViewName} from "../types.js" */
/** @import {DeviceSheet} from "./device_sheet.js" */
/** @import {Notices} from "./notices.js" */
import { addressOf, reopen, visit } from "../address.js";
import { h } from "../dom.js";
import { languages, t } from "../language.js";
import { saveSetting, setting } from "../settings.js";
import { iconButton, menu } from "./controls.js";
import { rulesSheet, titleOf } from "./rules.js";

/** @param {"database" | "language"} id */
const named = (id) => ({ id, "aria-label": t[id] });

/** With no choice made, the style sheet follows the system. */
export function applyTheme() {
  document.documentElement.style.colorScheme = setting("theme") ?? "";
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  saveSetting("theme", (setting("theme") ?? system) === "dark" ? "light" : "dark");
  applyTheme();
}

/**
 * Each database's title, with the folder's name where that is not enough to tell it from others.
 *
 * @param {Database[]} databases
 */
function databaseOptions(databases) {
  const titles = databases.map(titleOf);
  return databases.map(({ name }, index) => {
    const shared = titles.indexOf(titles[index]) !== titles.lastIndexOf(titles[index]);
    return [name, shared ? `${titles[index]} (${name})` : titles[index]];
  });
}

/** @param {Notices} notices A browser gives its clipboard only by HTTPS, or on this machine. */
async function copyLink(notices) {
  try {
    await navigator.clipboard.writeText(location.href);
    notices.show(t.linkCopied);
  } catch {
    notices.show(t.copyByHand, h("code", location.href));
  }
}

/**
 * @param {object} page
 * @param {Database[]} page.databases
 * @param {Database | undefined} page.database
 * @param {ViewName} page.tab
 * @param {DeviceSheet | undefined} page.sheet
 * @param {number} page.key When it changes, an open sheet closes.
 * @param {Notices} page.notices
 */
export function header({ databases, database, tab, sheet, key, notices }) {
  const tabs = Object.entries(t.views).map(([view, label]) => {
    const href = addressOf({ db: database?.name, view });
    return h("a", { href, id: `tab-${view}`, "aria-current": view === tab && "page" }, label);
  });
  const open = (/** @type {string} */ db) => visit({ db, view: tab });
  /** @type {(name: "rules" | "device", content: Child) => Child} */
  const popover = (name, content) => [
    iconButton(name, false, { popovertarget: name }),
    h("section.card.sheet", { key, id: name, class: name, popover: "auto" }, content),
  ];
  const ofDatabase = database && [
    menu(databaseOptions(databases), database.name, open, named("database")),
    popover("rules", rulesSheet(database)),
    sheet && popover("device", sheet.draw(databases, open)),
  ];
  const copy = iconButton("copyLink", () => copyLink(notices));
  return h(
    "header.site.inline",
    h("h1.inline", h("img", { src: "icon.svg", alt: "" }), h("span", "moulin")),
    h("nav", tabs),
    h("div.settings", ofDatabase, copy, languageMenu(), iconButton("switchTheme", switchTheme)),
  );
}

function languageMenu() {
  // On a phone the database's title needs the room.
  const narrow = matchMedia("(width < 480px), (height < 480px)").matches;
  const codes = Object.keys(languages);
  const options = codes.map((code) => [
    code,
    narrow ? code.toUpperCase() : languages[code].ownName,
  ]);
  const choose = (/** @type {string} */ code) => {
    saveSetting("language", code);
    reopen();
  };
  return menu(options, document.documentElement.lang, choose, named("language"));
}
