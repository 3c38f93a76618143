/** A reader's answers as text to hand in. It may be passed around, so it never tells which answer is right. */
import { lastOf } from "../kit/lists.js";
import { longDate, t } from "../kit/words.js";
import { wordsOf } from "./question.js";

export const THOUGHT = t("One thing I’d tell a friend after this lesson");

/** @param {string} heading @param {any[]} lines @returns {string[]} */
const under = (heading, lines) => [heading, ...lines.filter(Boolean).map((line) => `  ${line}`)];

/** @param {import("./question.js").Question} question @returns {string[]} */
function gifts({ choices, mine }) {
  const pick = ({ text }) => t("Picked: {feature:phrase}", { feature: text });
  const picked = (mine ?? []).map((id) => choices.find((choice) => choice.id === id)).filter(Boolean);
  return under(t("Find the gifts:"), picked.length ? picked.map(pick) : [t("(none)")]);
}

/** @param {any} view @returns {string[]} */
function hiddenYear({ year, prices, wealth, trades, ending }) {
  const trade = ({ day, kind }) =>
    kind === "Sold" ? t("I sold in week {week}.", { week: day / 7 }) : t("I bought in week {week}.", { week: day / 7 });
  const facts = {
    number: year + 1,
    week: (prices.length - 1) / 7,
    wealth: lastOf(wealth),
    held: ending?.held,
  };
  return under(ending ? t("Hidden year {number}", facts) : t("Hidden year {number}, up to week {week}", facts), [
    ...(trades.length ? trades.map(trade) : [t("I made no trade.")]),
    ending
      ? t("Result: I ended with {wealth:dollars}, and just holding with {held:dollars}.", facts)
      : t("So far I have {wealth:dollars}.", facts),
  ]);
}

/** @param {import("./question.js").Question} question @returns {string[]} */
function entry(question) {
  const { kind, text, mine } = question;
  if (kind === "gifts") return gifts(question);
  const headings = { exit: t("Exit ticket: {text}", { text }), prediction: t("Prediction: {text}", { text }) };
  return under(headings[kind] ?? t("Question: {text}", { text }), [
    t("My answer: {answer}", { answer: (kind === "written" ? mine : wordsOf(question, mine)) ?? t("(none)") }),
  ]);
}

/**
 * @param {import("./viewer.js").Screen} screen
 * @param {{games: {game: string, label: string, lines: string[]}[], foot: string}} packed by course/reader.py
 * @returns {string}
 */
export function sheet({ title, name, thought, questions, years }, { games, foot }) {
  const parts = [
    [`cryptogames: ${title}`, t("Name: {name}", { name: name.trim() }), t("Date: {date}", { date: longDate() })],
    ...questions.map(entry),
    ...years.map(hiddenYear),
    ...games.map(({ game, label, lines }) => under(`${game} (${label})`, lines)),
    [`${THOUGHT}:`, thought],
    [t("The lines below are the same work, for your teacher’s classroom to read. Leave them as they are."), foot],
  ];
  return parts.map((lines) => lines.filter(Boolean).join("\n")).join("\n\n");
}
