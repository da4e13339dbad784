/** @import {Database, ViewName} from "../types.js" */
import { addressOf } from "../address.js";
import { viewFields } from "../context.js";
import { html } from "../dom.js";
import { languages, t } from "../language.js";
import { saveSetting, setting } from "../settings.js";
import { device } from "../site/index.js";
import { iconButton, menu } from "./controls.js";
import { deviceSheet } from "./device_sheet.js";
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
 * A button, and the sheet that it opens.
 *
 * @param {"rules" | "device"} name
 * @param {string} label
 * @param {HTMLElement[]} content
 */
function popover(name, label, content) {
  const sheet = html("section", { class: `card sheet ${name}`, popover: true }, content);
  const opener = iconButton(name, label, () => {});
  opener.popoverTargetElement = sheet;
  return [opener, sheet];
}

/**
 * @param {object} page
 * @param {Database[]} page.databases
 * @param {Database | undefined} page.database
 * @param {ViewName} page.view
 * @param {(address: string) => void} page.visit
 * @param {() => void} page.copyLink
 * @param {() => void} page.redraw
 * @param {AbortSignal} page.closed
 */
export function header({ databases, database, view, visit, copyLink, redraw, closed }) {
  /** @type {(name: string, db?: string) => string} */
  const address = (name, db) => addressOf(viewFields(/** @type {ViewName} */ (name), db));
  const tabs = Object.entries(t.views).map(([name, label]) => {
    const href = address(name, database?.name);
    return html("a", { href, id: `tab-${name}`, "aria-current": name === view && "page" }, label);
  });
  const open = (/** @type {string} */ name) => visit(address(view, name));
  const databaseMenu = menu(databaseOptions(databases), database?.name ?? "", open, {
    id: "database",
    "aria-label": t.database,
    hidden: !database,
  });
  // On a phone the database's title needs the room.
  const narrow = matchMedia("(width < 480px), (height < 480px)").matches;
  const languageMenu = menu(
    [...languages].map(([code, { ownName }]) => [code, narrow ? code.toUpperCase() : ownName]),
    document.documentElement.lang,
    (code) => {
      saveSetting("language", code);
      redraw();
    },
    { id: "language", "aria-label": t.language },
  );
  return html(
    "header",
    { class: "site" },
    html("h1", {}, html("img", { src: "icon.svg", alt: "" }), html("span", {}, "moulin")),
    html("nav", {}, tabs),
    html(
      "div",
      { class: "settings" },
      databaseMenu,
      database && popover("rules", t.rules, rulesSheet(database)),
      database &&
        device &&
        popover("device", t.device, deviceSheet(device, databases, open, closed)),
      iconButton("link", t.copyLink, copyLink),
      languageMenu,
      iconButton("theme", t.switchTheme, switchTheme),
    ),
  );
}
