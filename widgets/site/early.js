/** A table until Python has caught up with it: it shows what cryptogames/site/early.py made ahead, and keeps a tap. */

/** @param {{state: string}} traits @returns {number} */
const stepOf = (traits) => JSON.parse(traits.state).step;

export class EarlyTable {
  /** @param {any} widget @param {import("./model.js").Model} model */
  constructor(widget, model) {
    this.model = model;
    this.ahead = Boolean(widget.first_sight);
    if (this.ahead) model.update(widget.first_sight);
    const deals = (widget.first_turns ?? []).flatMap(({ seeds, file }) => seeds.map((seed) => ({ seed, file })));
    const { seed, file } = deals[Math.floor(Math.random() * deals.length)] ?? {};
    /** What Python must deal, to go on from the first turn. */
    this.deal = file ? { seed } : {};
    /** The traits after each first tap. Without them, that tap waits for Python too. @type {Record<string, any>} */
    this.firstTurn = {};
    this.ready =
      file &&
      fetch(file)
        .then(async (answer) => (this.firstTurn = await answer.json()))
        .catch(() => {});
    /** The kinds of the moves that the present tap has made. @type {string[]} */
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

  /** A tap that cannot be shown is the last that is kept, as any other would be made blind. @param {{kind: string}} move @returns {boolean} */
  takes(move) {
    if (!this.ahead) return true;
    if (this.waiting) return false;
    if (!this.tap.length) setTimeout(() => this.showTap());
    this.tap.push(move.kind);
    return true;
  }

  showTap() {
    if (!this.ahead) return;
    const traits = this.firstTurn[this.tap.join(" ")];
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
    this.hidden?.classList.remove("site-waiting");
    document.getElementById("site-tapped").hidden = true;
    this.model.update(this.held);
  }
}
