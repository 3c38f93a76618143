/** A reader's answers as text to hand in. It has only as much of each result as they have been shown. */
import { lastOf } from "../kit/lists.js";
import { longDate, sentence, t } from "../kit/words.js";
import { wordsOf } from "./question.js";
import { whenItWas } from "./year.js";

export const THOUGHT = t("One thing I’d tell a friend after this lesson");

/** @param {string} heading @param {any[]} lines @returns {string[]} */
const under = (heading, lines) => [heading, ...lines.filter(Boolean).map((line) => `  ${line}`)];

/** @param {import("./question.js").Question} question @returns {string[]} */
function gifts({ choices, mine }) {
  const pick = ({ text, gift }) => {
    if (gift === undefined) return t("Picked: {feature:phrase}", { feature: text });
    return gift
      ? t("Picked, and a gift: {feature:phrase}", { feature: text })
      : t("Picked, but true to life: {feature:phrase}", { feature: text });
  };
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
    dates: ending && whenItWas(ending),
  };
  return under(
    ending ? t("Hidden year {number}: {dates}", facts) : t("Hidden year {number}, up to week {week}", facts),
    [
      ...(trades.length ? trades.map(trade) : [t("I made no trade.")]),
      ending
        ? t("Result: I ended with {wealth:dollars}, and just holding with {held:dollars}.", facts)
        : t("So far I have {wealth:dollars}.", facts),
      ending && sentence(ending.verdict, null),
    ],
  );
}

/** @param {import("./question.js").Question & {outcome: any}} question @returns {string[]} */
function entry(question) {
  const { kind, text, mine, right, outcome, explanation } = question;
  if (kind === "gifts") return gifts(question);
  const headings = { exit: t("Exit ticket: {text}", { text }), prediction: t("Prediction: {text}", { text }) };
  const result = outcome?.detail ?? wordsOf(question, right);
  return under(headings[kind] ?? t("Question: {text}", { text }), [
    t("My answer: {answer}", { answer: (kind === "written" ? mine : wordsOf(question, mine)) ?? t("(none)") }),
    result &&
      (kind === "prediction" ? t("Result: {result}", { result }) : t("Right answer: {answer}", { answer: result })),
    result && explanation && `${t("Why:")} ${explanation}`,
  ]);
}

/** @param {import("./viewer.js").Screen} screen @returns {string} */
export function sheet({ title, name, thought, questions, years }) {
  const parts = [
    [`cryptogames: ${title}`, t("Name: {name}", { name }), t("Date: {date}", { date: longDate() })],
    ...questions.map(entry),
    ...years.map(hiddenYear),
    [`${THOUGHT}:`, thought],
  ];
  return `${parts.map((lines) => lines.filter(Boolean).join("\n")).join("\n\n")}\n`;
}
