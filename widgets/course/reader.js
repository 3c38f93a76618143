/**
 * A lesson on one page. The reader's work stays in the browser. It goes to cryptogames/course/reader.py with what they
 * have done since, and comes back with every card's screen.
 */
import { lastOf } from "../kit/lists.js";
import { store, stored, storedText } from "../notebook/storage.js";
import { Outbox } from "./outbox.js";
import { actsKey, CHANGED, greet, screensKey, sittingOf, workKey } from "./readers.js";

const PATIENCE = 5000;

/** @typedef {{send: (message: object) => void, draw: () => void}} Card any one can carry a message to Python */

/** Each card has its own copy of this module, so they share through the page. @type {Set<Reader>} */
const open = (globalThis.cgReaders ??= new Set());

/**
 * The one reader that a lesson's cards share.
 * @param {{lesson: string, draft?: string, edition?: string}} state a card's. In a notebook, each kernel's run of a
 *   lesson is a `draft`. The site names its `edition`, for which screens are kept until Python has started.
 * @returns {Reader}
 */
export function readerFor({ lesson, draft, edition }) {
  const others = [...open].filter((reader) => reader.lesson === lesson);
  if (!others.length) greet(lesson);
  return others.find((reader) => reader.draft === draft) ?? new Reader(lesson, draft, edition);
}

class Reader {
  /** @param {string} lesson @param {string} [draft] @param {string} [edition] */
  constructor(lesson, draft, edition) {
    this.lesson = lesson;
    this.draft = draft;
    this.edition = edition;
    /** @type {Card[]} */
    this.cards = [];
    this.serial = 0;
    this.closing = new AbortController();
    this.sit();
    open.add(this);
    const { signal } = this.closing;
    for (const event of [CHANGED, "storage"]) addEventListener(event, () => this.follow(), { signal });
  }

  /** Begin with whoever is at the lesson now. */
  sit() {
    this.sitting = sittingOf(this.lesson);
    const name = (this.name = this.sitting.reader);
    this.outbox = new Outbox({ get: () => stored(actsKey(name)), set: (value) => store(actsKey(name), value) });
    const kept = this.edition && stored(screensKey(name));
    this.screens = kept && kept.edition === this.edition ? kept.screens : {};
    /** @type {Record<string, string>} */
    this.problems = {};
    /** By serial, what went with each request that has not been answered. */
    this.requests = new Map();
    this.seen = storedText(workKey(name));
    this.stopWaiting();
  }

  /** The reader or their work may have changed, in this tab or another. */
  follow() {
    if (this.sitting !== sittingOf(this.lesson)) this.sit();
    else if (this.seen === storedText(workKey(this.name))) return;
    this.sync();
    this.draw();
  }

  /** @param {Card} card */
  join(card) {
    this.cards.push(card);
    this.sync();
  }

  /** @param {Card} card */
  leave(card) {
    this.cards = this.cards.filter((other) => other !== card);
    if (this.carrier === card) {
      this.stopWaiting();
      this.sync();
    }
    if (this.cards.length) return;
    open.delete(this);
    this.closing.abort();
  }

  /**
   * @param {{first: any, checked?: {by: string, screen: any}}} state a card's: its screen for someone who has done
   *   nothing, and on the site that which follows a check, so that a result need not wait for Python
   * @returns {any} null until it is known
   */
  screen({ first, checked }) {
    const known = this.screens[first.step] ?? (this.seen === null ? first : null);
    const acts = this.waiting();
    const check = acts.findIndex(({ type, step }) => type === "check" && step === checked?.by);
    if (!known || check < 0 || known.stage === "result") return known;
    const answers = acts.slice(0, check).filter(({ type }) => type === "answer");
    const withMine = (question, index) => {
      const given = lastOf(answers.filter((act) => act.question === question.id));
      return { ...question, mine: given?.answer ?? known.questions[index].mine };
    };
    return { ...checked.screen, questions: checked.screen.questions?.map(withMine) };
  }

  /** @returns {any} as it is stored */
  work() {
    return stored(workKey(this.name));
  }

  /** @returns {any[]} */
  waiting() {
    return this.outbox.entries.map(({ act }) => act);
  }

  /** @param {any} act */
  act(act) {
    delete this.problems[act.step];
    this.outbox.add(act);
    this.sync();
    this.draw();
  }

  /** One request at a time, unless Python is late with its answer. */
  sync() {
    this.again = Boolean(this.carrier) && !this.late;
    if (this.again || !this.name || !this.cards.length) return;
    const { entries, serial: upTo } = this.outbox;
    const serial = ++this.serial;
    this.seen = storedText(workKey(this.name));
    this.requests.set(serial, { from: this.seen, upTo: entries.length ? upTo : null });
    this.carrier = this.cards[this.cards.length - 1];
    this.timer ??= setTimeout(() => {
      this.late = true;
      if (this.again) this.sync();
      this.draw();
    }, PATIENCE);
    this.carrier.send({ type: "sync", serial, work: this.work(), acts: this.waiting() });
  }

  stopWaiting() {
    clearTimeout(this.timer);
    this.timer = this.carrier = null;
    this.late = false;
  }

  /** @param {{serial: number, work: any, screens: any, problems: Record<string, string>}} reply */
  hear({ serial, work, screens, problems }) {
    const request = this.requests.get(serial);
    if (!request) return;
    for (const earlier of this.requests.keys()) if (earlier <= serial) this.requests.delete(earlier);
    this.stopWaiting();
    // Work that has changed meanwhile, as in another tab, is never overwritten.
    if (request.from !== storedText(workKey(this.name))) return this.sync();
    this.screens = screens;
    this.problems = problems;
    if (work && request.upTo !== null) {
      store(workKey(this.name), { ...work, changed: Date.now() });
      this.outbox.acknowledge(request.upTo);
      this.seen = storedText(workKey(this.name));
      dispatchEvent(new Event(CHANGED));
    }
    if (this.edition && this.seen !== null) store(screensKey(this.name), { edition: this.edition, screens });
    if (this.again) this.sync();
    this.draw();
  }

  draw() {
    for (const card of this.cards) card.draw();
  }
}
