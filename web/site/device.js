/** @import {Send} from "../reader/moulin.js" */
/** @import {Order, Refusal, Report, SiteReport} from "../types.js" */
import { connection } from "../net/connection.js";
import { connect } from "../reader/connect.js";
import { saveSetting, setting } from "../settings.js";

const site = new URL("../../..", import.meta.url);
/** How many seconds the worker's scripts may take to load, before they are asked for again. */
const workerPatience = 60;

/**
 * The page's end of a site: the worker that answers it, and what this device keeps. It fires
 * `change` when any of that changes, and `databases` when there are others to open.
 */
export class Device extends EventTarget {
  /** Whether the page's own files are kept, so that it opens with no network. */
  pageKept = false;
  /** Whether the browser has promised not to delete what the site keeps. */
  promised = false;
  /** @type {(() => void) | undefined} Set while the browser offers to install the page. */
  install;
  /** @type {SiteReport} */
  #report = { report: "site", usable: "", copies: [] };
  /** @type {Refusal[]} The host's faults since the last answer. */
  #faults = [];
  #send = connect(() => this.#startWorker());
  /** @type {Worker | undefined} */
  #worker;
  #timer = 0;

  constructor() {
    super();
    addEventListener("beforeinstallprompt", (event) => this.#offerInstallation(event));
    const refresh = () => this.order({ order: "refresh" });
    addEventListener("online", refresh);
    // A read may have failed because the site has changed.
    connection.addEventListener("change", () => connection.down && refresh());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      refresh();
      this.order({ order: "recount" });
    });
    navigator.storage?.persisted?.().then((promised) => (this.promised = promised));
    if (matchMedia("(display-mode: standalone)").matches) this.#returnToLastAddress();
    this.#keepPageIn(0);
  }

  get copies() {
    return this.#report.copies;
  }

  /** The host's fault, if it has lasted for several tries while the site's index does arrive. */
  get fault() {
    return this.#report.page && this.#faults.length > 3 ? this.#faults.at(-1) : undefined;
  }

  /** @type {Send} A fault of the host counts as no answer, so the page tries again. */
  send = async (route, database, content, signal) => {
    const answer = await this.#send(route, database, content, signal);
    const failed = /^(io|damaged)$/.test(answer.reply.fault) && !this.isFromDisk(database ?? "");
    this.#faults = failed ? [...this.#faults.slice(-3), answer.reply] : [];
    if (failed) throw new Error(answer.reply.error);
    return answer;
  };

  /** @param {Order} order */
  order(order) {
    this.#worker?.postMessage(order);
  }

  /** @param {string} version Of a database, all of which is then downloaded. */
  async keep(version) {
    this.order({ order: "keep", version });
    this.promised = await navigator.storage?.persist?.();
    this.#announce();
  }

  /**
   * Offers each database among the files of a folder, and returns the name of the first.
   *
   * @param {File[]} files
   * @returns {string | undefined}
   */
  openFolder(files) {
    const folders = Map.groupBy(files, (file) => file.webkitRelativePath.replace(/\/[^/]*$/, ""));
    const databases = [...folders]
      .filter(([, held]) => held.some(({ name }) => name === "manifest.json"))
      .map(([path, held]) => ({ name: `disk/${path}`, files: held }));
    for (const database of databases) this.order({ order: "open", ...database });
    return databases[0]?.name;
  }

  /** @param {string} name */
  isFromDisk(name) {
    return name.startsWith("disk/");
  }

  #startWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    // Its scripts load with no sign of progress, so that time does not count as an outage.
    let seconds = 0;
    const loading = setInterval(() => {
      if ((seconds += 1) < workerPatience) connection.progress();
      else worker.dispatchEvent(new Event("error"));
    }, 1000);
    // To `connect`, an event with no message means that the worker must be started again.
    const fail = (/** @type {Event} */ event) => {
      event.preventDefault();
      clearInterval(loading);
      worker.dispatchEvent(new Event("error"));
    };
    worker.addEventListener("error", fail, { once: true });
    worker.addEventListener("message", (/** @type {MessageEvent<Report>} */ { data }) => {
      clearInterval(loading);
      worker.removeEventListener("error", fail);
      if (data.report === "progress") connection.progress();
      if (data.report !== "site") return;
      const before = this.#report;
      this.#report = data;
      if (data.page !== before.page) this.#keepPageIn(1000);
      if (before.usable && data.usable !== before.usable) this.#announce("databases");
      this.#announce();
    });
    return (this.#worker = worker);
  }

  /** @param {number} delay In milliseconds. */
  #keepPageIn(delay) {
    clearTimeout(this.#timer);
    // Only a page that came by HTTPS has a service worker.
    if (navigator.serviceWorker) this.#timer = setTimeout(() => this.#keepPage(delay), delay);
  }

  /**
   * Has the browser install the service worker of the page that the index names, until it has.
   *
   * @param {number} waited
   */
  async #keepPage(waited) {
    const { serviceWorker } = navigator;
    const found = await serviceWorker.getRegistration().catch(() => undefined);
    const { active, installing } = (found?.scope === site.href && found) || {};
    this.pageKept = Boolean(
      active?.scriptURL.includes("?") || (active && serviceWorker.controller),
    );
    this.#announce();
    const script = new URL(`service_worker.js?page=${this.#report.page}`, site).href;
    if (!installing && (!this.#report.page || active?.scriptURL === script)) return;
    // The files are not to hold up the first values.
    if (installing || (connection.waiting && !connection.down)) return this.#keepPageIn(1000);
    await serviceWorker.register(script).catch(() => {});
    this.#keepPageIn(Math.min(waited + 1000, 30_000));
  }

  /** An app starts at the site's bare address, however it was left. */
  #returnToLastAddress() {
    const name = `address ${site.pathname}`;
    const fields = () => location.search + location.hash;
    if (!fields()) history.replaceState(null, "", setting(name));
    document.addEventListener("visibilitychange", () => saveSetting(name, fields()));
  }

  /** @param {Event} offer */
  #offerInstallation(offer) {
    this.install = () => {
      /** @type {Event & {prompt(): void}} */ (offer).prompt();
      this.install = undefined;
      this.#announce();
    };
    this.#announce();
  }

  #announce(type = "change") {
    this.dispatchEvent(new Event(type));
  }
}
