/** A card's chart or books. They are asked for one at a time, so that a drag never queues. */

const PATIENCE = 5000;

export class Drawings {
  /** @param {(message: object) => void} send */
  constructor(send) {
    this.send = send;
    this.drawing = this.wanted = this.timer = null;
    this.asked = "";
  }

  /** @param {number[]} setting @param {"phone"|"page"} size */
  want(setting, size) {
    this.wanted = { type: "draw", setting, size };
    this.ask();
  }

  ask() {
    const wish = JSON.stringify(this.wanted);
    if (this.timer || !this.wanted || wish === this.asked) return;
    this.asked = wish;
    this.timer = setTimeout(() => this.hear(this.drawing), PATIENCE);
    this.send(this.wanted);
  }

  /** @param {any} drawing */
  hear(drawing) {
    this.close();
    this.drawing = drawing;
    this.ask();
  }

  /** The prices that it was drawn from have changed. */
  refresh() {
    this.asked = "";
    this.ask();
  }

  close() {
    clearTimeout(this.timer);
    this.timer = null;
  }
}
