/** The lesson as this tab shows it: the server's, with the changes that are on their way, and undo. */
import { samePlace } from "./outbox.js";

/**
 * @typedef {import("./outbox.js").Change} Change
 * @typedef {import("./outbox.js").Path} Path
 * @typedef {{id: string, place: number, section?: any, step?: any, dropped?: boolean, clash?: boolean, form?: any}} Entry
 */

export const TITLE = "title";
const ONE_BURST = 1500; // of typing, which is undone as one
const MOST_UNDONE = 200;

/** @param {any} value @param {Path} path */
export const valueAt = (value, path) => path.reduce((holder, key) => holder?.[key], value) ?? null;

/** @param {any} holder @param {Path} path @param {any} value @returns {any} a new one */
function withValue(holder, [key, ...rest], value) {
  if (key === undefined) return value;
  if (!holder) return holder;
  const changed = Array.isArray(holder) ? [...holder] : { ...holder };
  changed[key] = withValue(holder[key], rest, value);
  if (changed[key] === null) delete changed[key]; // as the server does, for which null is the default
  return changed;
}

/** Half of an emoji, as a paste that was cut short leaves, cannot be sent. @param {any} value */
const wellFormed = (value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "") : value);

/** @param {Entry} entry @param {Path} path @param {any} now @returns {Change} */
export const setting = (entry, path, now) => ({
  entry: entry.id,
  path,
  was: valueAt(entry, path),
  now: wellFormed(now),
});

/** @param {Entry} entry @returns {Change} */
export const adding = (entry) => ({ entry: entry.id, path: [], was: null, now: entry });

/** @param {Change[]} changes @returns {Change[]} */
const reversed = (changes) => changes.map((change) => ({ ...change, was: change.now, now: change.was })).reverse();

export class Draft {
  /** @param {import("./outbox.js").Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
    /** @type {Entry[]} */
    this.saved = [];
    /** In order. @type {Entry[]} */
    this.entries = [];
    /** @type {Change[][]} */
    this.done = [];
    /** @type {Change[][]} */
    this.undone = [];
    this.changedAt = 0;
  }

  /** @param {{entries: Record<string, Entry>, applied: Record<string, number>}} state */
  hear({ entries, applied }) {
    this.saved = Object.values(entries);
    this.outbox.confirm(applied);
    this.addUp();
  }

  addUp() {
    const byId = new Map(this.saved.map((entry) => [entry.id, entry]));
    for (const { entry, path, now } of this.outbox.waiting) byId.set(entry, withValue(byId.get(entry), path, now));
    const others = [...byId.values()].filter((entry) => entry && entry.id !== TITLE);
    others.sort((one, other) => one.place - other.place || (one.id < other.id ? -1 : 1));
    this.entries = [byId.get(TITLE), ...others];
  }

  /** @param {string} id @returns {Entry|undefined} */
  find(id) {
    return this.entries.find((entry) => entry.id === id);
  }

  /** @param {Change[]} changes which are undone together */
  change(changes) {
    if (!changes.length) return;
    const last = this.done[this.done.length - 1] ?? [];
    const typedOn =
      typeof changes[0].now === "string" &&
      Date.now() - this.changedAt < ONE_BURST &&
      last.length === changes.length &&
      changes.every((change, index) => samePlace(change, last[index]));
    if (typedOn) this.done.pop();
    this.done.push(typedOn ? changes.map((change, index) => ({ ...change, was: last[index].was })) : changes);
    Object.assign(this, { done: this.done.slice(-MOST_UNDONE), undone: [], changedAt: Date.now() });
    this.make(changes);
  }

  /** @param {Change[]} changes */
  make(changes) {
    this.outbox.add(changes);
    this.addUp();
  }

  /** @param {boolean} back false to redo @returns {string|undefined} the entry that it changed */
  undo(back) {
    const [from, to] = back ? [this.done, this.undone] : [this.undone, this.done];
    const changes = from.pop();
    if (!changes) return undefined;
    to.push(reversed(changes));
    this.changedAt = 0;
    this.make(reversed(changes));
    return changes[back ? 0 : changes.length - 1].entry;
  }
}
