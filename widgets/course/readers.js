/**
 * Who has answered a lesson in this browser, and which of them is at it now. Each has a name for their keys: the
 * lesson's title, and from the second on a number. The cards show nothing that was stored until they know whose it is.
 */
import { attempt, store, stored, storedKeys } from "../notebook/storage.js";

/** On the window, when a lesson's reader or their work has changed in this tab. */
export const CHANGED = "cg-reader";

/** By lesson, the reader's name (null until they say). It is a new object for each sitting. */
const sittings = (globalThis.cgSittings ??= {});

/** Their work, as cryptogames/course/work.py describes it, and when it `changed`. @param {string} reader */
export const workKey = (reader) => `cryptogames lesson ${reader}`;

/** What they have done since. @param {string} reader */
export const actsKey = (reader) => `cryptogames acts ${reader}`;

/** What Python last made of it, where Python is slow to start. @param {string} reader */
export const screensKey = (reader) => `cryptogames screens ${reader}`;

/** @typedef {{reader: string, name: string, answers: number, changed?: number}} Earlier */

/** @param {string} reader @returns {Earlier|null} null if nothing of theirs is stored */
function summary(reader) {
  const work = stored(workKey(reader));
  const acts = (stored(actsKey(reader))?.entries ?? []).map(({ act }) => act);
  if (!acts.length && (work === null || isBlank(work))) return null;
  const answered = new Set([
    ...Object.keys(work?.choices ?? {}), // format 1
    ...Object.keys(work?.responses ?? {}).filter((question) => work.responses[question]?.answer),
    ...acts.filter(({ type }) => type === "answer").map(({ question }) => question),
  ]);
  return { reader, name: String(work?.name ?? "").trim(), answers: answered.size, changed: work?.changed };
}

/** Format 1 left such a record after "Start afresh". @param {any} work @returns {boolean} */
function isBlank({ format, name, thought, choices, opened, guesses, market }) {
  const parts = [name, thought, choices, opened, guesses, market?.swaps];
  return format === 1 && !market?.year && parts.every((part) => !Object.keys(part ?? {}).length);
}

/** @param {string} lesson @returns {Earlier[]} all who have done anything, the latest first */
export function earlierReaders(lesson) {
  const named = storedKeys().map((key) => key.match(/^cryptogames (?:lesson|acts) (.*)$/s)?.[1]);
  return [...new Set(named)]
    .filter((reader) => reader === lesson || reader?.replace(/ #\d+$/, "") === lesson)
    .map(summary)
    .filter(Boolean)
    .sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
}

/** @param {string} lesson @returns {{reader: string|null}} */
export function sittingOf(lesson) {
  return sittings[lesson];
}

/** @param {string} lesson @param {string|null} reader null asks again */
export function setReader(lesson, reader) {
  sittings[lesson] = { reader };
  attempt(() => sessionStorage.setItem(workKey(lesson), reader ? workKey(reader) : ""));
  dispatchEvent(new Event(CHANGED));
}

/** @param {string} lesson */
export function addReader(lesson) {
  const taken = earlierReaders(lesson).map(({ reader }) => reader);
  let reader = lesson;
  for (let number = 2; taken.includes(reader); number++) reader = `${lesson} #${number}`;
  setReader(lesson, reader);
}

/** The present reader starts afresh. @param {string} lesson */
export function eraseReader(lesson) {
  const { reader } = sittingOf(lesson);
  for (const key of [workKey, actsKey, screensKey]) store(key(reader), null);
  setReader(lesson, reader);
}

/** Whoever opens a lesson is asked who they are, unless nobody has answered it or they have only refreshed. @param {string} lesson */
export function greet(lesson) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const refreshed = visit?.type === "reload" && !(lesson in sittings);
  const known = refreshed && attempt(() => sessionStorage.getItem(workKey(lesson)))?.replace(workKey(""), "");
  if (known || earlierReaders(lesson).length) setReader(lesson, known || null);
  else addReader(lesson);
}
