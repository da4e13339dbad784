/** @import {Database} from "../types.js" */
import { Study } from "./study.js";

/** The number changes with the form of a study, so that an older one is not misread. */
const storageKey = "moulin.session.2";
/** From a change to its saving, in milliseconds. Leaving the page saves at once. */
const savingDelay = 1000;

/** The studies and half-filled forms of one tab of the browser, kept through a reload. */
export class Session {
  /** Tells the addresses that this session wrote from those of one whose study is gone. */
  id = Math.random();
  /** @type {Record<string, string>} What the fields of forms hold, by name. */
  drafts = {};
  /** @type {Record<string, unknown>} Each is plain data until it is asked for. */
  #studies = {};
  #onUnsaved;
  #timer = 0;
  #saved = true;

  /** @param {() => void} onUnsaved Called when the browser begins to refuse to keep them. */
  constructor(onUnsaved) {
    this.#onUnsaved = onUnsaved;
    this.load();
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => document.hidden && this.#save());
  }

  load() {
    try {
      const saved = storage().getItem(storageKey);
      if (saved) ({ id: this.id, drafts: this.drafts, studies: this.#studies } = JSON.parse(saved));
    } catch {
      // The browser forbids the store, which the first attempt to save will report.
    }
  }

  /** @param {Database} database */
  studyOf(database) {
    // Databases that differ only in their move limits or their distance hold the same game.
    const aside = { name: null, move_limit: null, distance: null, endgame_limit: undefined };
    const key = JSON.stringify({ ...database.rules, ...aside });
    const known = this.#studies[key];
    if (known instanceof Study) return known;
    return (this.#studies[key] = new Study(database, () => this.#saveSoon(), known));
  }

  #saveSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), savingDelay);
  }

  #save() {
    clearTimeout(this.#timer);
    const session = { id: this.id, drafts: this.drafts, studies: this.#studies };
    /** @type {(key: string, value: unknown) => unknown} */
    const withoutSteps = (key, value) =>
      Array.isArray(value) && (key === "past" || key === "future") ? [] : value;
    const saved = store(JSON.stringify(session)) || store(JSON.stringify(session, withoutSteps));
    if (this.#saved && !saved) this.#onUnsaved();
    this.#saved = saved;
  }
}

/** An installed app has no tab that would outlast its closing. */
function storage() {
  return matchMedia("(display-mode: standalone)").matches ? localStorage : sessionStorage;
}

/** @param {string} text */
function store(text) {
  try {
    // If this text does not fit, an older one must not pass for it.
    storage().removeItem(storageKey);
    storage().setItem(storageKey, text);
    return true;
  } catch {
    return false;
  }
}
