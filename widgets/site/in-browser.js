/** A page of the site. Its Python runs in the browser, in worker.js. */
import { learn } from "../kit/words.js";
import { startPage } from "./page.js";
import { Python, showStatus } from "./python.js";

class InBrowser extends Python {
  /** @param {any} runtime as cryptogames/site/packs.py describes it */
  constructor(runtime) {
    super();
    this.runtime = runtime;
    this.worker = null;
  }

  start() {
    showStatus("loading");
    this.worker = new Worker(this.runtime.worker, { type: "module" });
    this.worker.onerror = () => showStatus("DecompressionStream" in window ? "network" : "old");
    this.worker.onmessage = ({ data }) => this.hear(typeof data === "string" ? JSON.parse(data) : data);
    this.worker.postMessage({ runtime: this.runtime, base: location.href });
  }

  post(order) {
    if (!this.worker) this.start();
    this.worker.postMessage(order);
  }

  hear(news) {
    if (news.phrases) return learn(news.phrases);
    if ("id" in news) return this.deliver(news);
    showStatus(news.status);
    if (news.done) document.querySelector("#site-loading progress").setAttribute("value", news.done);
  }
}

startPage((runtime) => new InBrowser(runtime));
