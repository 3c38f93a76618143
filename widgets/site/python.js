/** The page's end of cryptogames/pages/worker.py, wherever that runs, and the bar that says how it stands. */

/** @param {string|null} status the one to show, of those in shared.html.j2 */
export function showStatus(status) {
  /** @type {HTMLElement} */ for (const bar of document.querySelectorAll(".site-status"))
    bar.hidden = bar.id !== `site-${status}`;
}

/**
 * @typedef {object} Half a widget's side of its link to Python
 * @property {() => object} open what Python is to make. It is asked again after a lost connection.
 * @property {(news: any) => void} hear
 * @property {(message: any) => boolean} [lasts] whether a message is sent again then, if it is the last of its type
 */

export class Python {
  constructor() {
    /** @type {Map<number, Half & {lasting: Map<string, object>}>} */
    this.halves = new Map();
    this.count = 0;
  }

  /** Each kind of Python has its own way. @param {{id: number, open?: object, message?: object}} order */
  post(order) {
    throw new Error(`Nothing carries order ${order.id}`);
  }

  /**
   * Give a widget its other half. Messages wait, in order, until Python has started.
   * @param {Half} half @param {AbortSignal} signal @returns {(message: any) => void}
   */
  connect(half, signal) {
    const id = this.count++;
    const lasting = new Map();
    this.halves.set(id, { ...half, lasting });
    this.post({ id, open: half.open() });
    signal.addEventListener("abort", () => {
      this.halves.delete(id);
      this.post({ id });
    });
    return (message) => {
      if (half.lasts?.(message) ?? true) lasting.set(message.type, message);
      this.post({ id, message });
    };
  }

  /** @param {{id: number} & Record<string, any>} news */
  deliver(news) {
    this.halves.get(news.id)?.hear(news);
  }
}
