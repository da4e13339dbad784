/** @import {Fields} from "./address.js" */
/** @import {History} from "./model/history.js" */
/** @import {Session} from "./model/session.js" */
/** @import {Notices} from "./parts/notices.js" */
/** @import {Database, Refusal, Routes, ViewName} from "./types.js" */
import { fieldsOf, replaceAddress, visit } from "./address.js";
import { redraw } from "./dom.js";
import { Job } from "./jobs.js";
import { ask } from "./net/requests.js";

/**
 * A tab of the page, with its database, the study, and its ties to the address. Each kind adds
 * `start`, which is called once, and `draw`, which describes it after each gesture and reply.
 */
export class View {
  fields = fieldsOf(location);
  /** Whether the link is still being read. Until then the study is not what the view is to show. */
  opening = false;
  /** @type {((text: string) => void) | undefined} Set by a view that takes games or positions. */
  onPaste;
  /** @type {Map<string, {keys: unknown[], value: any, ending: AbortController}>} */
  #kept = new Map();
  #asked = new Set();
  #session;
  #errands;

  /**
   * @param {ViewName} name
   * @param {Database} database
   * @param {{session: Session, notices: Notices}} page What outlives the views.
   * @param {AbortSignal} closed Aborts when the view is left.
   */
  constructor(name, database, { session, notices }, closed) {
    this.name = name;
    this.database = database;
    this.study = session.studyOf(database);
    this.drafts = session.drafts;
    this.notices = notices;
    this.closed = closed;
    this.#session = session.id;
    /** Whether the address is the page's own record of an earlier view, and no link from outside. */
    this.revisited = history.state === session.id;
    this.#errands = new Job(closed, notices.fail);
  }

  start() {}

  /** Called after each drawing. Ends all that was kept, and that it has not asked for again. */
  sweep() {
    for (const [name, { ending }] of this.#kept) {
      if (this.#asked.delete(name)) continue;
      ending.abort();
      this.#kept.delete(name);
    }
  }

  /**
   * Keeps a thing from one drawing to the next, for as long as each asks for it.
   *
   * @template Value
   * @param {string} name
   * @param {unknown[]} keys When one of them changes, the thing ends and is made anew.
   * @param {(ended: AbortSignal) => Value} make
   * @returns {Value}
   */
  keep(name, keys, make) {
    this.#asked.add(name);
    const known = this.#kept.get(name);
    if (known?.keys.every((key, index) => key === keys[index])) return known.value;
    known?.ending.abort();
    const ending = new AbortController();
    const value = make(AbortSignal.any([this.closed, ending.signal]));
    this.#kept.set(name, { keys, value, ending });
    return value;
  }

  /**
   * A job that does the work once for these keys, if there is any.
   *
   * @template Value
   * @param {string} name
   * @param {unknown[]} keys
   * @param {((signal: AbortSignal) => Promise<Value>) | false} [work]
   * @returns {Job<Value>}
   */
  task(name, keys, work = false) {
    return this.keep(name, [...keys, Boolean(work)], (ended) => {
      const job = /** @type {Job<Value>} */ (new Job(ended));
      return work ? job.run(work) : job;
    });
  }

  /**
   * Listens for a key wherever the focus is, for as long as each drawing does so.
   *
   * @param {string} name
   * @param {(event: KeyboardEvent) => void} listener
   */
  onKey(name, listener, { up = false, capture = false } = {}) {
    const latest = this.keep(`key ${name}`, [], (signal) => {
      /** @param {KeyboardEvent} event */
      const relay = (event) => {
        latest.listener(event);
        redraw();
      };
      document.addEventListener(up ? "keyup" : "keydown", relay, { signal, capture });
      return { listener };
    });
    latest.listener = listener;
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
   * @param {unknown} view.linked Whether the address names something to open.
   * @param {(state: NonNullable<State>) => Fields} view.fieldsFor
   * @param {(signal: AbortSignal) => Promise<{show?: () => void, refused?: Refusal | null}>} view.open
   *   Reads the link. Its `show` then changes the history.
   * @param {() => void} view.onChange Also called once at first, when the link has been read.
   */
  follow(history, { linked, fieldsFor, open, onChange }) {
    let [faulty, showing] = [false, false];
    /** @param {Refusal | null} [refusal] */
    const update = (refusal = undefined) => {
      this.notices.refuseLink(refusal);
      faulty ||= Boolean(refusal);
      if (history.present && !faulty) this.remember(fieldsFor(history.present));
      this.opening = false;
      onChange();
      redraw();
    };
    const opening = new Job(this.closed, ({ refusal }) => update(refusal));
    history.watch((byUser) => {
      if (showing || (this.opening && !byUser)) return;
      if (byUser) {
        opening.cancel();
        this.notices.clearComplaint();
        faulty = false;
      }
      update();
    }, this.closed);

    const held = history.present && Object.entries(fieldsFor(history.present));
    const inHand =
      held && held.every(([name, own]) => `${own ?? ""}` === (this.fields[name] ?? ""));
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
    replaceAddress({ db: this.database.name, view: this.name, ...fields }, this.#session);
  }

  /** @param {Fields & {view: ViewName}} fields Of a link within this database. */
  go(fields) {
    visit({ db: this.database.name, ...fields });
  }
}
