/** @import {Child} from "../dom.js" */
/** @import {Database, ViewName} from "../types.js" */
/** @import {DeviceSheet} from "./device_sheet.js" */
import { addressOf } from "../address.js";
import { viewFields } from "../context.js";
import { h } from "../dom.js";
import { languages, t } from "../language.js";
import { saveSetting, setting } from "../settings.js";
import { iconButton, menu } from "./controls.js";
import { rulesSheet, titleOf } from "./rules.js";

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
 * @returns {[string, string][]}
 */
function databaseOptions(databases) {
  const titles = databases.map(titleOf);
  return databases.map(({ name }, index) => {
    const shared = titles.indexOf(titles[index]) !== titles.lastIndexOf(titles[index]);
    return [name, shared ? `${titles[index]} (${name})` : titles[index]];
  });
}

/**
 * @param {object} page
 * @param {Database[]} page.databases
 * @param {Database | undefined} page.database
 * @param {ViewName} page.view
 * @param {DeviceSheet | undefined} page.sheet
 * @param {number} page.key When it changes, an open sheet closes.
 * @param {(address: string) => void} page.visit
 * @param {() => void} page.copyLink
 * @param {() => void} page.reopen
 */
export function header({ databases, database, view, sheet, key, visit, copyLink, reopen }) {
  /** @type {(name: string, db?: string) => string} */
  const address = (name, db) => addressOf(viewFields(/** @type {ViewName} */ (name), db));
  const tabs = Object.entries(t.views).map(([name, label]) => {
    const href = address(name, database?.name);
    return h("a", { href, id: `tab-${name}`, "aria-current": name === view && "page" }, label);
  });
  const open = (/** @type {string} */ name) => visit(address(view, name));
  /** @type {(name: "rules" | "device", content: Child) => Child} */
  const popover = (name, content) => [
    iconButton(name, t[name], false, { popovertarget: name }),
    h("section.card.sheet", { key, id: name, class: name, popover: "auto" }, content),
  ];
  const ofDatabase = database && [
    menu(databaseOptions(databases), database.name, open, {
      id: "database",
      "aria-label": t.database,
    }),
    popover("rules", rulesSheet(database)),
    sheet && popover("device", sheet.draw(databases, open)),
  ];
  return h(
    "header.site",
    h("h1", h("img", { src: "icon.svg", alt: "" }), h("span", "moulin")),
    h("nav", tabs),
    h(
      "div.settings",
      ofDatabase,
      iconButton("link", t.copyLink, copyLink),
      languageMenu(reopen),
      iconButton("theme", t.switchTheme, switchTheme),
    ),
  );
}

/** @param {() => void} onChange */
function languageMenu(onChange) {
  // On a phone the database's title needs the room.
  const narrow = matchMedia("(width < 480px), (height < 480px)").matches;
  return menu(
    [...languages].map(([code, { ownName }]) => [code, narrow ? code.toUpperCase() : ownName]),
    document.documentElement.lang,
    (code) => {
      saveSetting("language", code);
      onChange();
    },
    { id: "language", "aria-label": t.language },
  );
}
