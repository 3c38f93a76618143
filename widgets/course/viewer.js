/** What a lesson's step is drawn on, in every host, and what it keeps while it is on show. */
import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";

const SEND_EVERY = 150; // while a slider is dragged
const TRUSTED_FOR = 1200; // a setting that was just sent is shown in place of the host's

/**
 * @typedef {Record<string, any>} Screen from cryptogames/course/screens.py
 * @typedef {(viewer: Viewer, screen: Screen) => any} Renderer
 * @typedef {{get: (step: string) => string|undefined, set: (step: string, text: string) => void}} Drafts
 *
 * @typedef {object} Host
 * @property {boolean} board whether this is the class's screen
 * @property {() => void} draw
 * @property {(act: any) => void} act one of cryptogames/course/acts.py
 * @property {() => any[]} waiting the acts that Python has not yet acknowledged
 * @property {(setting: number[]) => void} adjust
 * @property {() => Promise<any>} loadCoins
 * @property {Drafts} [drafts] where unsent words outlast the page
 * @property {(lesson: number, question: string) => void} [revisit] the teacher puts one of a ticket's questions up
 * @property {() => void} [downloadPrices] where the screen has `download`
 * @property {(sign: object, tokens: string[]) => Promise<any>} [pack] the parts of a hand-in that Python makes
 * @property {() => void} [handOver] a reader alone makes way for the next
 * @property {(tokens: string[]) => void} [erase] or starts afresh, without the games kept under these tokens
 */

export const oneMoment = () => h("p", { class: "cg-soft", role: "status" }, t("One moment…"));

export class Viewer {
  /** @param {Record<string, Renderer>} renderers by the kind of screen @param {Host} host */
  constructor(renderers, host) {
    this.renderers = renderers;
    this.host = host;
    this.id = Math.random().toString(36).slice(2);
    this.board = host.board;
    this.magnify = 1;
    this.tallest = host.board ? 190 : Infinity;
    /** @type {Record<string, any>} */
    this.ui = {};
    /** @type {Drafts} written answers as typed, by step, which are still here when the class goes back */
    this.drafts = host.drafts ?? new Map();
    this.step = "";
    this.dragging = this.unsent = this.trusting = null;
  }

  /** @param {Screen} screen */
  show(screen) {
    if (screen.step !== this.step) {
      this.leaveStep();
      this.step = screen.step;
    }
    return this.renderers[screen.kind](this, screen);
  }

  /** Drop all that was typed or opened here, but for what the host keeps. */
  forget() {
    this.leaveStep();
    this.drafts = this.host.drafts ?? new Map();
  }

  leaveStep() {
    this.ui = {};
    this.unsent = null;
  }

  /** @param {object} changes */
  set(changes) {
    Object.assign(this.ui, changes);
    this.host.draw();
  }

  /** @param {string} type @param {object} [details] */
  act(type, details) {
    this.host.act({ type, step: this.step, ...details });
    this.host.draw();
  }

  /** This step's latest such act that Python has yet to acknowledge. @param {string} type @param {string} [question] */
  waiting(type, question) {
    const fits = (act) => act.step === this.step && act.type === type && act.question === question;
    return this.host.waiting().filter(fits).pop();
  }

  /** @param {Screen} screen @returns {[number[], (index: number, value: number) => void]} the setting, and its setter */
  controls(screen) {
    const setting = this.ui.setting ?? screen.setting;
    const flush = () => {
      this.dragging = this.unsent && setTimeout(flush, SEND_EVERY);
      if (this.unsent) this.host.adjust(this.unsent);
      this.unsent = null;
    };
    const choose = (index, value) => {
      const next = setting.map((old, place) => (place === index ? value : old));
      this.ui.setting = this.unsent = next;
      clearTimeout(this.trusting);
      this.trusting = setTimeout(() => this.set({ setting: null }), TRUSTED_FOR);
      if (!this.dragging) flush();
      this.host.draw();
    };
    return [setting, choose];
  }
}
