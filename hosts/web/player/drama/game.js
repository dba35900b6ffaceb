// The page's side of a drama that runs in its worker, and is kept in the browser.

/** @import { Kept, Pace, Site, StageSet, Update } from "../types.js" */

import * as storage from "idb-keyval";

/** The worker's bundled source, which the export puts here. A page that is opened as a file cannot fetch it. */
const WORKER = /** @type {any} */ (globalThis).CALLBOARD_WORKER;
const SEEDS = 1_000_000;

/**
 * @typedef {{trouble: "failed" | "cannot_keep" | "cannot_resume", lost?: Kept}} Trouble
 */

export class Game {
  /** @type {((update: Update) => void)[]} */
  #listeners = [];
  /** @type {Map<number, {resolve: (result: any) => void, reject: (why: Error) => void}>} */
  #awaited = new Map();
  #lastId = 0;
  /** Messages are taken one at a time, since some wait for the game to be kept. */
  #inbox = Promise.resolve();
  #worker = new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
  #site;
  #seed;
  #key;
  #report;

  /**
   * @param {Site} site
   * @param {number | undefined} seed A link that names a seed has a game of its own.
   * @param {(trouble: Trouble) => void} report
   */
  constructor(site, seed, report) {
    this.#site = site;
    this.#seed = seed;
    this.#report = report;
    // Sites such as itch.io serve many stories from one origin.
    this.#key = JSON.stringify(["callboard", location.pathname.replace(/index\.html$/, ""), site.title, seed]);
    this.#worker.onerror = () => report({ trouble: "failed" });
    this.#worker.onmessage = ({ data }) => {
      this.#inbox = this.#inbox.then(() => this.#receive(data)).catch(reportError);
    };
  }

  /**
   * Goes on from the game that was kept, or begins one. No time passes until it is given a pace.
   * @param {string} engine
   * @returns {Promise<StageSet>}
   */
  async start(engine) {
    /** @type {[Kept | undefined, unknown]} */
    const [kept] = await Promise.all([this.#withStorage(() => storage.get(this.#key)), this.send("start", { engine })]);
    try {
      await this.#open(kept);
    } catch (error) {
      if (!kept) throw error;
      // The new game is about to take its key.
      await this.#withStorage(() => storage.set(`${this.#key} unopened`, kept));
      await this.#open(undefined);
      this.#report({ trouble: "cannot_resume", lost: kept });
    }
    return this.send("set");
  }

  /** Forgets the game in hand, and loads the page again. */
  async restart() {
    this.#worker.terminate();
    await this.#inbox;
    await this.#withStorage(() => storage.del(this.#key));
    location.reload();
  }

  /**
   * Calls one of the methods of `play/src/page/`, such as `enter {text}`, `hear {hypotheses}` or `act {act}`. Whatever
   * it changes has reached the listeners by the time that it returns.
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<any>}
   */
  send(method, params = {}) {
    const id = ++this.#lastId;
    this.#worker.postMessage({ id, method, params });
    return new Promise((resolve, reject) => this.#awaited.set(id, { resolve, reject }));
  }

  /**
   * Sends what the player has asked for. A click may be refused, as when what it was on has just gone, and then does
   * nothing.
   * @param {string} method
   * @param {object} [params]
   */
  attempt(method, params) {
    this.send(method, params).catch(console.warn);
  }

  /** @param {Pace} pace */
  setPace(pace) {
    return this.send("pace", pace);
  }

  /** @param {(update: Update) => void} listener */
  onUpdate(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Kept | undefined} kept */
  #open(kept) {
    const seed = kept?.seed ?? this.#seed ?? Math.floor(Math.random() * SEEDS);
    return this.send("open", { name: this.#site.name, options: { ...this.#site.options, seed }, kept });
  }

  /**
   * An update is shown only once it is kept, so a reload never takes back what has been read.
   * @param {{update?: Update, id: number, result?: unknown, refusal?: string}} message
   */
  async #receive({ update, id, result, refusal }) {
    if (update) {
      if (update.kept) await this.#withStorage(() => storage.set(this.#key, update.kept));
      for (const listener of this.#listeners) listener(update);
      return;
    }
    const { resolve, reject } = this.#awaited.get(id) ?? {};
    this.#awaited.delete(id);
    if (refusal === undefined) resolve?.(result);
    else reject?.(new Error(refusal));
  }

  /**
   * A browser may refuse storage to a frame or a private window. Play goes on without it.
   * @template T
   * @param {() => Promise<T>} use
   */
  async #withStorage(use) {
    try {
      return await use();
    } catch {
      this.#report({ trouble: "cannot_keep" });
    }
  }
}
