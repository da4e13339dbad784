/** @import {Fields} from "./address.js" */
/** @import {History} from "./model/history.js" */
/** @import {Session} from "./model/session.js" */
/** @import {Notices} from "./parts/notices.js" */
/** @import {Database, Refusal, Routes, ViewName} from "./types.js" */
import { addressOf, fieldsOf, pastedAddress, replaceAddress } from "./address.js";
import { redraw } from "./dom.js";
import { Job, Scope } from "./jobs.js";
import { t } from "./language.js";
import { ask } from "./net/requests.js";
import { failure, problem } from "./parts/problem.js";

/**
 * What outlives the views.
 *
 * @typedef {object} Page
 * @property {Session} session
 * @property {Notices} notices
 * @property {(address: string) => void} visit
 */

/**
 * @param {ViewName} view
 * @param {string | undefined} db
 * @param {Fields} [fields]
 * @returns {Fields}
 */
export function viewFields(view, db, fields = {}) {
  return { db, view: view === "explore" ? null : view, ...fields };
}

/** What a view is given: its database, the study, and its ties to the address. */
export class Context extends Scope {
  fields = fieldsOf(location);
  /** Whether the link is still being read. Until then the study is not what the view is to show. */
  opening = false;
  /** @type {((text: string) => void) | undefined} Set by a view that takes games or positions. */
  onPaste;
  #view;
  #visit;
  #session;
  #errands;

  /**
   * @param {Page} page
   * @param {Database} database
   * @param {ViewName} view
   * @param {AbortSignal} closed Aborts when the view is left.
   */
  constructor({ session, notices, visit }, database, view, closed) {
    super(closed);
    this.database = database;
    this.study = session.studyOf(database);
    this.drafts = session.drafts;
    this.notices = notices;
    this.#view = view;
    this.#visit = visit;
    this.#session = session.id;
    /** Whether the address is the page's own record of an earlier view, and no link from outside. */
    this.revisited = history.state === session.id;
    this.#errands = new Job(closed, (error) => notices.complain(failure(error)));
  }

  /**
   * @template {keyof Routes} Route
   * @param {Route} route
   * @param {object | string | Blob} content
   * @param {AbortSignal} signal
   * @param {Record<string, string>} [query]
   */
  ask(route, content, signal, query = undefined) {
    return ask(route, this.database.name, content, signal, query);
  }

  /**
   * The reply that a drawing needs. It is asked for once, and has no value until it has come.
   *
   * @template {keyof Routes} Route
   * @param {Route} route
   * @param {object | false | "" | null | undefined} parameters None if nothing is to be asked.
   * @param {string} name Tells several questions to one route apart.
   */
  answer(route, parameters, name = route) {
    const question = JSON.stringify(parameters || null);
    /** @type {{question?: string, value?: Routes[Route]}} */
    const last = this.keep(`answer ${name}`, [], () => ({}));
    const known = last.question === question;
    /** @param {AbortSignal} signal */
    const work = async (signal) => {
      last.value = await this.ask(route, parameters || {}, signal);
      last.question = question;
    };
    const { error } = this.task(`question ${name}`, [question], !!parameters && !known && work);
    return { value: known ? last.value : undefined, error };
  }

  /** @param {(signal: AbortSignal) => Promise<void>} job Its refusal has no place in the view. */
  errand(job) {
    this.notices.clearComplaint();
    this.#errands.run(job);
  }

  /**
   * Keeps a part of the study, the address and the view in step. If a link fails in part or whole,
   * it stays in the address until the user's next change.
   *
   * @template State
   * @param {History<State>} history
   * @param {object} view
   * @param {boolean} view.linked Whether the address names something to open.
   * @param {(state: NonNullable<State>) => Fields} view.fieldsFor
   * @param {(signal: AbortSignal) => Promise<{show?: () => void, refused?: Refusal | null}>} view.open
   *   Reads the link. Its `show` then changes the history.
   * @param {() => void} [view.onChange] Also called once at first, when the link has been read.
   */
  follow(history, { linked, fieldsFor, open, onChange }) {
    const { fields, notices, closed } = this;
    let faulty = false;
    /** @param {Refusal | null} [refusal] */
    const update = (refusal = undefined) => {
      if (refusal) notices.complain(problem(refusal, { heading: t.badLink }));
      faulty ||= Boolean(refusal);
      if (history.present && !faulty) this.remember(fieldsFor(history.present));
      this.opening = false;
      onChange?.();
      redraw();
    };
    const opening = new Job(closed, ({ refusal }) => update(refusal));
    let showing = false;
    history.watch((byUser) => {
      if (showing) return;
      if (byUser) {
        opening.cancel();
        notices.clearComplaint();
        faulty = false;
      }
      update();
    }, closed);

    const inHand =
      history.present &&
      Object.entries(fieldsFor(history.present)).every(
        ([name, value]) => `${value ?? ""}` === (fields.get(name) ?? ""),
      );
    if (!linked || inHand) return update();
    this.opening = true;
    opening.run(async (signal) => {
      const { show, refused } = await open(signal);
      showing = true;
      show?.();
      showing = false;
      update(refused);
    });
  }

  /** @param {Fields} fields Rewrites the address. */
  remember(fields) {
    if (this.closed.aborted) return;
    replaceAddress(viewFields(this.#view, this.database.name, fields), this.#session);
  }

  /**
   * @param {ViewName} view
   * @param {Fields} [fields]
   */
  link(view, fields) {
    return addressOf(viewFields(view, this.database.name, fields));
  }

  /**
   * @param {ViewName} view
   * @param {Fields} [fields]
   */
  go(view, fields) {
    this.#visit(this.link(view, fields));
  }

  /**
   * Goes where the text leads, if it is a link to this page. Returns whether it is.
   *
   * @param {string} text
   */
  goToLink(text) {
    const address = pastedAddress(text);
    if (address) this.#visit(address);
    return address !== undefined;
  }
}
