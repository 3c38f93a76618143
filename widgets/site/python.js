/** The page's end of its worker, and the bar that says how far Python has got. */
import { learn } from "../kit/words.js";

/** @param {"loading"|"old"|"network"|"failed"|null} status the one to show */
export function showStatus(status) {
  /** @type {HTMLElement} */ for (const bar of document.querySelectorAll(".site-status"))
    bar.hidden = bar.id !== `site-${status}`;
}

export class Python {
  /** @param {any} runtime as cryptogames/site/packs.py describes it */
  constructor(runtime) {
    this.runtime = runtime;
    this.worker = null;
    /** @type {((news: any) => void)[]} */
    this.listeners = [];
  }

  start() {
    if (this.worker) return;
    showStatus("loading");
    this.worker = new Worker(this.runtime.worker, { type: "module" });
    this.worker.onerror = () => showStatus("DecompressionStream" in window ? "network" : "old");
    this.worker.onmessage = ({ data }) => this.hear(typeof data === "string" ? JSON.parse(data) : data);
    this.worker.postMessage({ runtime: this.runtime, base: location.href });
  }

  hear(news) {
    if (news.phrases) return learn(news.phrases);
    if ("id" in news) return this.listeners[news.id]?.(news);
    showStatus(news.status);
    if (news.done) document.querySelector("#site-loading progress").setAttribute("value", news.done);
  }

  /**
   * Give a widget its other half. Messages wait, in order, until Python has started.
   * @param {object} open what cryptogames/pages/worker.py is to make
   * @param {(news: any) => void} listener
   * @param {AbortSignal} signal
   * @returns {(message: object) => void}
   */
  connect(open, listener, signal) {
    this.start();
    const id = this.listeners.push(listener) - 1;
    this.worker.postMessage({ id, open });
    signal.addEventListener("abort", () => {
      this.listeners[id] = null;
      this.worker.postMessage({ id });
    });
    return (message) => this.worker.postMessage({ id, message });
  }
}
