/** A table until Python has caught up with it: it shows what cryptogames/site/early.py made ahead, and keeps a tap. */
import { tableName } from "../notebook/keeping.js";
import { attempt } from "../notebook/storage.js";

/** @param {{state: string}} traits @returns {number} */
const stepOf = (traits) => JSON.parse(traits.state).step;

export class EarlyTable {
  /** @param {any} widget @param {import("./model.js").Model} model */
  constructor(widget, model) {
    this.model = model;
    this.ahead = Boolean(widget.first_sight);
    if (this.ahead) model.update(widget.first_sight);
    const deals = (widget.first_turns ?? []).flatMap(({ seeds, file }) => seeds.map((seed) => ({ seed, file })));
    this.key = `cryptogames early ${tableName(model)}`;
    /** What was tapped before a refresh, and is now. @type {{seed?: number, taps: any[][]}} */
    this.kept = attempt(() => JSON.parse(sessionStorage.getItem(this.key))) ?? { taps: [] };
    const begun = deals.find((deal) => deal.seed === this.kept.seed);
    const { seed, file } = begun ?? deals[Math.floor(Math.random() * deals.length)] ?? {};
    this.kept.seed = seed;
    /** What Python must deal, to go on from the first turn. */
    this.deal = file ? { seed } : {};
    /** The traits after each first tap. Without them, that tap waits for Python too. @type {Record<string, any>} */
    this.firstTurn = {};
    this.ready =
      file &&
      fetch(file)
        .then(async (answer) => (this.firstTurn = await answer.json()))
        .catch(() => {});
    /** The messages that the present tap has sent. @type {any[]} */
    this.tap = [];
    this.waiting = false;
    /** Python's own states are not shown until it has played this many moves. */
    this.step = 0;
    /** Python's traits until then. */
    this.held = {};
    /** @type {HTMLElement|null} */
    this.hidden = null;
  }

  /** For a table that will show another game than the build's. @param {HTMLElement} el */
  hide(el) {
    if (!this.ahead) return;
    this.hidden = el;
    el.classList.add("site-waiting");
  }

  /** A tap that cannot be shown is the last that is kept, as any other would be made blind. @param {any} message @returns {boolean} */
  takes(message) {
    if (!this.ahead) return true;
    if (this.waiting) return false;
    if (!this.tap.length) setTimeout(() => this.showTap());
    this.tap.push(message);
    return true;
  }

  /** Make again the taps that a refresh kept from reaching Python. */
  tapAgain() {
    for (const tap of this.ahead ? this.kept.taps.splice(0) : []) {
      for (const message of tap) this.model.send(message);
      this.showTap();
    }
  }

  showTap() {
    if (!this.ahead || !this.tap.length) return;
    this.kept.taps.push(this.tap);
    attempt(() => sessionStorage.setItem(this.key, JSON.stringify(this.kept)));
    const traits = this.firstTurn[this.tap.map(({ move }) => move.kind).join(" ")];
    [this.tap, this.firstTurn, this.waiting] = [[], {}, !traits];
    document.getElementById("site-tapped").hidden = !this.waiting;
    if (!traits) return;
    this.step = stepOf(traits);
    this.model.update(traits);
  }

  /** @param {{state: string}} traits from Python */
  update(traits) {
    if (!this.ahead) return this.model.update(traits);
    Object.assign(this.held, traits);
    if (stepOf(traits) < this.step) return;
    this.ahead = false;
    attempt(() => sessionStorage.removeItem(this.key));
    this.hidden?.classList.remove("site-waiting");
    document.getElementById("site-tapped").hidden = true;
    this.model.update(this.held);
  }
}
