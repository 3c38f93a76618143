/** Sentences, numbers, dates and names, as a player reads them. No other module formats them. */
import SPOKEN from "./language.json";

/** The page's language, such as "en" or "es-419". */
export const LANGUAGE = SPOKEN.tag;
const LOCALE = LANGUAGE === "en" ? "en-US" : LANGUAGE;
const PROSE_LOCALE = LANGUAGE === "en" ? "en-GB" : LANGUAGE; // "A, B and C", and the day before the month
const PLURAL_KINDS = ["zero", "one", "two", "few", "many"];
const PLACE = /\{\{|\}\}|\{([\w.]+)(?:![rs])?(?::([^{}]*))?\}/g;

/** By their English words. All of a page's modules share them. @type {Map<string, string>} */
const phrases = ((globalThis.cgPhrases ??= {})[LANGUAGE] ??= new Map());

/** Python sends the translations of a state's phrases ahead of that state. @param {Record<string, string>} [more] */
export function learn(more = {}) {
  for (const [words, translation] of Object.entries(more)) phrases.set(words, translation);
}
learn(SPOKEN.phrases);

/** @param {any} model a widget's */
export function learnFrom(model) {
  learn(model.get("phrases"));
  model.on("change:phrases", () => learn(model.get("phrases")));
}

/**
 * A phrase in the page's language. With facts it is a template, as for `sentence`.
 * @param {string} words @param {Record<string, any>} [facts] @param {State|null} [state] for players' names
 * @returns {string}
 */
export function t(words, facts, state = null) {
  return facts ? sentence({ words, facts }, state) : (phrases.get(words) ?? words);
}

/** The same, where some facts are elements. @param {string} words @param {Record<string, any>} facts @param {State|null} [state] @returns {any[]} */
export function rich(words, facts, state = null) {
  const marked = Object.entries(facts).map(([name, fact]) => [name, fact?.tag ? `\0${name}\0` : fact]);
  const parts = t(words, Object.fromEntries(marked), state).split("\0");
  return parts.map((part, index) => (index % 2 ? facts[part] : part));
}

/** @param {Intl.NumberFormatOptions} options @returns {(value: number) => string} with a true minus sign */
function writer(options) {
  const { format } = new Intl.NumberFormat(LOCALE, options);
  return (value) => format(value || 0).replace("-", "−");
}

/** @param {Intl.NumberFormatOptions} [options] */
const money = (options) => writer({ style: "currency", currency: "USD", currencyDisplay: "narrowSymbol", ...options });

const wholeMoney = money({ minimumFractionDigits: 0, maximumFractionDigits: 0 });
const tinyMoney = money({ maximumFractionDigits: 6 });
const wholePercent = writer({ style: "percent", signDisplay: "always" });
const tinyPercent = writer({ style: "percent", signDisplay: "always", maximumFractionDigits: 1 });
const tenths = writer({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
const plurals = new Intl.PluralRules(LOCALE);
const ordinals = new Intl.PluralRules(LOCALE, { type: "ordinal" });
const lists = new Intl.ListFormat(PROSE_LOCALE);
const alternatives = new Intl.ListFormat(PROSE_LOCALE, { type: "disjunction" });

/** "1,200" or "−2.5" */
export const numeral = writer({ maximumFractionDigits: 1 });

/** "0.125" */
export const exactNumeral = writer({ maximumFractionDigits: 4 });

/** "8.1B" */
export const shortNumeral = writer({ notation: "compact", maximumSignificantDigits: 2 });

/** "+3", "−3" or "0" */
export const signed = writer({ signDisplay: "exceptZero" });

/** "$20K" or "$1.25M" */
export const shortDollars = money({ notation: "compact", maximumSignificantDigits: 3 });

/** "$12.00" or "−$0.50" */
export const dollarsAndCents = money();

/** @param {number} amount @returns {string} "$20,000" or "−$500" */
export function dollars(amount) {
  return wholeMoney(Math.abs(amount) < 0.5 ? 0 : amount);
}

/** @param {number} amount @returns {string} "$12", "$12.30" or "$0.0123": cents only where there are any */
export function exactDollars(amount) {
  if (Number.isInteger(amount)) return wholeMoney(amount);
  return Math.abs(amount) < 1 ? tinyMoney(amount) : dollarsAndCents(amount);
}

/** A share as "75%". */
export const percent = writer({ style: "percent" });

/** A rate or a fee, given as a share, as "40%" or "0.25%". */
export const exactPercent = writer({ style: "percent", maximumFractionDigits: 2 });

/** @param {number} part @param {number} [whole] @returns {string} rounded down, so that only the whole is "100%" */
export function percentReached(part, whole = 1) {
  return percent(Math.floor((100 * part) / whole) / 100);
}

/** @param {number} share @returns {string} "under 1%", "40%" or "over 99%": never rounded to none or to all */
export function chance(share) {
  if (share > 0 && share < 0.01) return t("under {share}", { share: percent(0.01) });
  return share > 0.99 && share < 1 ? t("over {share}", { share: percent(0.99) }) : percent(share);
}

/** @param {number} share @returns {string} "+12%" or "−0.4%" */
export function signedPercent(share) {
  return Math.abs(share) < 0.01 ? tinyPercent(share) : wholePercent(share);
}

/** @param {number} place @returns {string} "1st", "12th" */
export function ordinal(place) {
  const forms = { one: t("{place}st"), two: t("{place}nd"), few: t("{place}rd") };
  return (forms[ordinals.select(place)] ?? t("{place}th")).replace("{place}", numeral(place));
}

/** @param {string[]} items @returns {string} "A, B and C" */
export function listed(items) {
  return lists.format(items);
}

/** @param {number} time @returns {string} "1.5 s" */
export function seconds(time) {
  return `${tenths(time)} s`;
}

/** @param {number} time in seconds @returns {string} "4:05" */
export function minutesAndSeconds(time) {
  const whole = Math.ceil(time);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {string} [day] in ISO form; the reader's today if left out @returns {string} "17 December 2017" */
export function longDate(day) {
  const date = day ? new Date(day) : new Date();
  return date.toLocaleDateString(PROSE_LOCALE, { dateStyle: "long", timeZone: day && "UTC" });
}

/** @param {number} time in milliseconds since 1970 @param {"short"|"long"} [month] @returns {string} "Dec 2017" */
export function monthAndYear(time, month = "short") {
  return new Date(time).toLocaleDateString(PROSE_LOCALE, { month, year: "numeric", timeZone: "UTC" });
}

/** @param {number} time in milliseconds since 1970 @returns {string} "17 December 2017", in the reader's own way and zone */
export function localDay(time) {
  return new Date(time).toLocaleDateString(LANGUAGE === "en" ? undefined : LOCALE, { dateStyle: "long" });
}

/** @param {number} time in milliseconds since 1970 @returns {string} "17 December at 09:05", in the reader's zone */
export function dayAndTime(time) {
  return new Date(time).toLocaleString(PROSE_LOCALE, {
    day: "numeric",
    month: "long",
    hour: "2-digit",
    minute: "2-digit",
  });
}

/** @typedef {import("./types.js").State} State */

/**
 * The names that we give are translated: "You", "Player 2" and a built-in bot's, such as "Miner 2". No other is.
 * @param {State["players"][number]} player @param {number} [seat] @returns {string}
 */
export function shownName({ name, bot, you }, seat) {
  if (!bot && name === `Player ${seat + 1}`) return t("Player {number}", { number: seat + 1 });
  if (!bot) return you && name === "You" ? t("You") : name;
  const [, stem, number] = /^(.*?)((?: \d+)?)$/s.exec(name);
  return stem.toLowerCase() === bot.replace(/[_-]/g, " ") ? t(stem) + number : name;
}

/** @param {State|null} state @param {number} seat @param {boolean} [opens] it begins a sentence @returns {string} */
export function nameOf(state, seat, opens = true) {
  const player = state?.players[seat];
  if (player?.you) return opens ? t("You") : t("you");
  return player?.name ?? t("Player {number}", { number: seat + 1 });
}

/** @param {any} fact @param {string} format as in Python: ",", ".2f", "+.0%" @returns {string} */
function formatted(fact, format) {
  const [, plus, grouped, places, kind] = /^(\+)?(,)?(?:\.(\d))?([df%])?$/.exec(format) ?? [];
  if (typeof fact !== "number" || !format) return Array.isArray(fact) ? fact.join(", ") : String(fact);
  return writer({
    style: kind === "%" ? "percent" : "decimal",
    signDisplay: plus ? "always" : "auto",
    useGrouping: Boolean(grouped),
    minimumFractionDigits: Number(places ?? 0),
    maximumFractionDigits: Number(places ?? 6),
  })(fact);
}

/** Two forms are for one and for the rest. More follow the language's own kinds. @param {number} number @param {string[]} forms */
function form(number, forms) {
  const { pluralCategories } = plurals.resolvedOptions();
  const kinds =
    forms.length > 2 ? PLURAL_KINDS.filter((kind) => pluralCategories.some((category) => category === kind)) : ["one"];
  return forms[kinds.indexOf(plurals.select(number))] ?? forms[forms.length - 1];
}

/**
 * An event or a refusal in words, with the players' names. `fill` in cryptogames/base/words.py lists the formats.
 * @param {{words: string, facts?: Record<string, any>, seat?: number|null}} told
 * @param {State|null} state
 * @returns {string}
 */
export function sentence({ words, facts = {}, seat }, state) {
  const seats = { who: seat, whom: facts.target };
  return t(words).replace(PLACE, (whole, path, format = "", place) => {
    if (!path) return whole[0];
    const fact = path.split(".").reduce((data, name) => data?.[name], facts);
    const name = (of, index = 0) => nameOf(state, of, place === 0 && index === 0);
    if (format.startsWith("you=")) {
      const [yours, theirs] = format.slice(4).split("|");
      return state?.players[fact ?? seats[path]]?.you ? yours : theirs.replace("#", () => name(fact ?? seats[path]));
    }
    if (fact === undefined) return path in seats ? name(seats[path]) : whole;
    if (format === "dollars") return dollars(fact);
    if (format === "cents") return dollarsAndCents(fact / 100);
    if (format === "name") return name(fact);
    if (format === "names") return listed(fact.map(name));
    if (format === "either") return alternatives.format(fact.map(name));
    if (format === "phrase") return t(fact);
    if (format === "phrases") return fact.map((words) => t(words)).join(", ");
    return format.includes("|") ? form(fact, format.split("|")) : formatted(fact, format);
  });
}

/** @param {import("./types.js").Refusal} refusal @param {State|null} [state] @returns {string} */
export function refusalText(refusal, state = null) {
  return Object.keys(refusal.facts ?? {}).length ? sentence(refusal, state) : t(refusal.words);
}

/** @param {State} state @returns {string} "You win", "Ana and Ben share the win" */
export function whoWon(state) {
  const names = state.winners.map((seat) => nameOf(state, seat));
  if (names.length > 1) return t("{names} share the win", { names: listed(names) });
  return state.players[state.winners[0]].you ? t("You win") : t("{name} wins", { name: names[0] });
}
