/** The reader's answers as a file to hand in, and a clean page for the next person. */
import { h } from "../kit/dom.js";
import { download } from "../kit/files.js";
import { button } from "../kit/parts.js";
import { longDate, t } from "../kit/words.js";
import { mountCard } from "./card.js";
import { setReader, writeNotes } from "./notes.js";
import { chosen, happened, truth, worded } from "./question.js";
import { whenItWas } from "./year.js";

/** @typedef {import("./card.js").Card} Card */

const THOUGHT = t("One thing I’d tell a friend after this lesson");
const NONE = t("(none)");
const ERASE = t("Erase your answers to this lesson, and its games?");

/** @param {string} heading @param {(string|false)[]} lines @returns {string[]} */
const under = (heading, lines) => [heading, ...lines.filter(Boolean).map((line) => `  ${line}`)];

/** @param {import("./notes.js").Notes} notes @returns {string[]} */
function gifts({ guesses }) {
  const picks = Object.entries(guesses).map(([feature, kind]) => {
    if (kind === "gift") return t("Picked, and a gift: {feature:phrase}", { feature });
    return kind === "fair"
      ? t("Picked, but true to life: {feature:phrase}", { feature })
      : t("Picked: {feature:phrase}", { feature });
  });
  return picks.length ? under(t("Find the gifts, in the order that I picked:"), picks) : [];
}

/** @param {import("./notes.js").Year} played @returns {string[]} */
function hiddenYear({ year, week, wealth, trades, ending }) {
  const trade = ({ day, kind }) =>
    kind === "Sold" ? t("I sold in week {week}.", { week: day / 7 }) : t("I bought in week {week}.", { week: day / 7 });
  const facts = { number: year + 1, week, wealth, held: ending?.held, dates: ending && whenItWas(ending) };
  return under(
    ending ? t("Hidden year {number}: {dates}", facts) : t("Hidden year {number}, up to week {week}", facts),
    [
      ...(trades.length ? trades.map(trade) : [t("I made no trade.")]),
      ending
        ? t("Result: I ended with {wealth:dollars}, and just holding with {held:dollars}.", facts)
        : t("So far I have {wealth:dollars}.", facts),
      ending && happened(ending.verdict),
    ],
  );
}

/** An answer that is not yet out on the page stays out of the file. @param {Card} card @param {any} question @returns {string[]} */
function entry(card, question) {
  const said = (words) => worded(question, words);
  const text = said(question.text);
  const headings = { exit: t("Exit ticket: {text}", { text }), prediction: t("Prediction: {text}", { text }) };
  const result = card.notes.shown[question.id] && truth(card, question);
  return under(headings[question.kind] ?? t("Question: {text}", { text }), [
    t("My answer: {answer}", { answer: said(chosen(card, question)) ?? NONE }),
    result &&
      (question.kind === "prediction"
        ? t("Result: {result}", { result: happened(result) })
        : t("Right answer: {answer}", { answer: said(result.choice) })),
    result && question.explanation && `${t("Why:")} ${said(question.explanation)}`,
  ]);
}

/** @param {Card} card @returns {string} */
function sheet(card) {
  const { notes, state } = card;
  const parts = [
    [
      `cryptogames: ${state.shown_title}`,
      t("Name: {name}", { name: notes.name }),
      t("Date: {date}", { date: longDate() }),
    ],
    ...state.questions.map((question) => entry(card, question)),
    gifts(notes),
    ...notes.years.map(hiddenYear),
    [`${THOUGHT}:`, notes.thought],
  ].filter((lines) => lines.length);
  return `${parts.map((lines) => lines.filter(Boolean).join("\n")).join("\n\n")}\n`;
}

/** @param {Card} card */
function screen(card) {
  const { notes, state } = card;
  const answered = state.questions.filter((question) => chosen(card, question)).length;
  const field = (tag, label, name, maxlength) =>
    h(
      "label",
      { class: "course-field" },
      label,
      h(tag, {
        maxlength,
        value: notes[name],
        oninput: ({ target }) => card.note((kept) => (kept[name] = target.value)),
      }),
    );
  const fileName = `${
    `${state.shown_title} ${notes.name}`
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "answers"
  }.txt`;
  const save = () => download(fileName, sheet(card), "text/plain;charset=utf-8");
  const clear = () => {
    card.ui.asking = false;
    writeNotes(state.lesson);
    card.send({ erase: Object.values(notes.opened).filter((token) => token !== true) });
  };
  return h(
    "div",
    { class: "course-card" },
    h("p", { class: "cg-label" }, t("Your answers")),
    field("textarea", THOUGHT, "thought", 2000),
    field("input", t("Name, if you’re handing this in"), "name", 60),
    card.ui.asking
      ? h(
          "div",
          { key: "asking", class: "cg-row", role: "group", "aria-label": ERASE },
          h("strong", {}, ERASE),
          button(t("Keep them"), () => card.set({ asking: false }), { primary: true }),
          button(t("Erase"), clear),
        )
      : h(
          "div",
          { class: "cg-row" },
          button(t("Download my answers"), save, { primary: true }),
          button(t("Start afresh"), () => card.set({ asking: true })),
          answered > 0 && button(t("Hand over to someone else"), () => setReader(state.lesson, null)),
        ),
    h(
      "p",
      { class: "cg-soft" },
      t("{answered} of {all} answered, in the whole lesson. Answers stay in this browser.", {
        answered,
        all: state.questions.length,
      }),
    ),
  );
}

/** @param {import("./card.js").Context} context */
export function render(context) {
  return mountCard(context, screen);
}
