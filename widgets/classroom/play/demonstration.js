/** One turn, played on the class's screen by the game's own renderer, on a picture of a phone. */
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";

/** @typedef {import("../../kit/types.js").Beat} Beat */

const PHONE = { width: 360, height: 560, room: 494 };
const LONGEST_BEAT = 5000;

class Phone {
  /**
   * @param {HTMLElement} holder @param {any} loaded the game's module @param {{seconds: number, screens: any[]}} shown
   * @param {Beat[]} beats @param {(beat: number) => void} reached
   */
  constructor(holder, loaded, { seconds, screens }, beats, reached) {
    this.holder = holder;
    this.screens = screens;
    this.beats = beats;
    this.reached = reached;
    this.beat = this.deal = 0;
    // Behind a shadow root, the big screen's sizes and widths don't reach the phone's.
    const glass = holder.appendChild(document.createElement("div"));
    glass.style.cssText = `width: ${PHONE.width}px; height: ${PHONE.height}px`;
    const inside = glass.attachShadow({ mode: "open" });
    for (const sheet of document.querySelectorAll("style[id^=cg-style-]")) inside.append(sheet.cloneNode(true));
    const root = inside.appendChild(document.createElement("div"));
    root.className = "cr-demonstrated";
    const host = { send() {}, room: PHONE.room, pointer: () => ({ at: beats[this.beat].at }) };
    this.shell = new loaded.Shell(root, loaded.game, host);
    this.size = new ResizeObserver(() => {
      const scale = Math.min(holder.clientWidth / PHONE.width, holder.clientHeight / PHONE.height);
      glass.style.transform = `translate(-50%, -50%) scale(${scale})`;
    });
    this.size.observe(holder);
    this.timer = setInterval(() => this.goOn(), Math.min(LONGEST_BEAT, (1000 * seconds) / beats.length));
    this.show();
  }

  show() {
    const { screen, taps } = this.beats[this.beat];
    const seat = { seats: [0], deal: this.deal, local: false, replay: null, debrief: null };
    this.shell.root.classList.toggle("cr-tapping", Boolean(taps));
    this.shell.show({ ...this.screens[screen], ...seat });
    this.reached(this.beat);
  }

  goOn() {
    if (!this.holder.isConnected) return this.close();
    const { at, taps } = this.beats[this.beat];
    if (taps) this.shell.root.querySelector(at)?.click();
    this.beat = (this.beat + 1) % this.beats.length;
    if (this.beat === 0) this.deal++;
    this.show();
  }

  close() {
    clearInterval(this.timer);
    this.size.disconnect();
    this.shell.close();
  }
}

/**
 * @param {import("../../kit/chart.js").Surface} surface @param {any} loaded the game's module
 * @param {{seconds: number, screens: any[]}} shown from cryptogames/classroom/play/demonstration.py
 */
export function demonstration(surface, loaded, shown) {
  const beats = loaded.game.demonstration(shown.screens);
  const now = surface.ui.beat ?? 0;
  const begin = (holder) =>
    queueMicrotask(() => new Phone(holder, loaded, shown, beats, (beat) => surface.set({ beat })));
  const caption = ({ words }, beat) =>
    h("li", { "aria-current": beat === now ? "step" : null }, h("b", {}, beat + 1), h("span", {}, words));
  return h(
    "div",
    { key: `demonstration ${shown.screens[0].game}`, class: "cr-demonstration" },
    h("div", { class: "cr-pictured-phone", "aria-hidden": true, inert: "", ref: begin }),
    h(
      "div",
      { class: "cr-captions" },
      h("h2", { role: "status" }, t("{title:phrase}: one turn", shown.screens[0])),
      h("ol", { class: "cr-plain" }, beats.map(caption)),
    ),
  );
}
