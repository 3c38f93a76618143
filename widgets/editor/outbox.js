/** Changes that the server has yet to confirm. The browser keeps them, through a refresh or an outage. */
import { storageKey } from "../classroom/page.js";
import { freshToken } from "../kit/files.js";

/**
 * @typedef {(string|number)[]} Path
 * @typedef {{entry: string, path: Path, was: any, now: any}} Change as in cryptogames/course/editing/changes.py
 * @typedef {Change & {serial: number}} Numbered
 */

const SEND_AFTER = 250;
const SEND_AGAIN_AFTER = 5000;
const MOST_CHANGES = 200; // in one message
const MOST_CHARACTERS = 3_000_000;

/** @param {Change} one @param {Change} other */
export const samePlace = (one, other) =>
  one.entry === other.entry && one.path.length > 0 && one.path.join() === other.path.join();

export class Outbox {
  /** @param {string} lesson @param {(message: object) => boolean} send false if the server cannot be reached */
  constructor(lesson, send) {
    this.lesson = lesson;
    this.send = send;
    this.prefix = storageKey(`editor ${lesson} `);
    this.writer = freshToken();
    this.serial = this.sent = 0;
    /** @type {Numbered[]} */
    this.own = [];
    /** What other tabs left unsent, or this one before a refresh. @type {Map<string, Numbered[]>} */
    this.left = new Map();
    /** Whether the browser has all that the server has not. */
    this.safe = true;
    this.awaited = this.timer = null;
    this.connect();
  }

  /** The server is there, at last or again. */
  connect() {
    this.left = this.stored();
    this.left.delete(this.writer);
    this.sendAfresh();
  }

  /** @returns {Numbered[]} */
  get waiting() {
    return [...this.left.values(), this.own].flat();
  }

  /** @returns {Map<string, Numbered[]>} */
  stored() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return new Map(keys.map((key) => [key.slice(this.prefix.length), JSON.parse(localStorage.getItem(key))]));
    } catch {
      return new Map();
    }
  }

  /** @param {string} writer @param {Numbered[]} changes */
  store(writer, changes) {
    try {
      if (changes.length) localStorage.setItem(this.prefix + writer, JSON.stringify(changes));
      else localStorage.removeItem(this.prefix + writer);
      this.safe = true;
    } catch {
      this.safe = false;
    }
  }

  /** @param {Change[]} changes */
  add(changes) {
    for (const change of changes) {
      const last = this.own[this.own.length - 1];
      const typedOn = last && last.serial > this.sent && samePlace(last, change);
      this.own.push({ ...change, was: typedOn ? this.own.pop().was : change.was, serial: ++this.serial });
    }
    this.store(this.writer, this.own);
    this.sendIn(SEND_AFTER);
  }

  /** @param {Record<string, number>} applied by tab, the last change that the server has */
  confirm(applied) {
    const unconfirmed = (writer, changes) => changes.filter(({ serial }) => serial > (applied[writer] ?? 0));
    for (const [writer, changes] of this.left) {
      this.left.set(writer, unconfirmed(writer, changes));
      if (this.left.get(writer).length) continue;
      this.left.delete(writer);
      this.store(writer, unconfirmed(writer, this.stored().get(writer) ?? []));
    }
    const own = unconfirmed(this.writer, this.own);
    if (own.length < this.own.length) this.store(this.writer, (this.own = own));
    if (this.awaited && applied[this.awaited.writer] >= this.awaited.serial) this.sendAfresh();
  }

  /** No answer is awaited any more. */
  sendAfresh() {
    clearTimeout(this.timer);
    this.awaited = this.timer = null;
    this.sendIn(SEND_AFTER);
  }

  /** @param {number} wait */
  sendIn(wait) {
    this.timer ??= setTimeout(() => this.sendSome(), wait);
  }

  sendSome() {
    this.timer = null;
    const [writer, waiting] = [...this.left][0] ?? [this.writer, this.own];
    if (!waiting.length) return;
    const changes = [];
    let size = 0;
    for (const change of waiting.slice(0, MOST_CHANGES)) {
      size += JSON.stringify(change).length;
      if (changes.length && size > MOST_CHARACTERS) break;
      changes.push(change);
    }
    if (this.send({ type: "save", lesson: this.lesson, writer, changes })) {
      this.awaited = { writer, serial: changes[changes.length - 1].serial };
      if (writer === this.writer) this.sent = this.awaited.serial;
    }
    this.sendIn(SEND_AGAIN_AFTER);
  }

  close() {
    clearTimeout(this.timer);
  }
}
