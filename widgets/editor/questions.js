/** The forms of a question, a prediction and an exit ticket. */
import { h } from "../kit/dom.js";
import { button, icon } from "../kit/parts.js";
import { t } from "../kit/words.js";
import { askerOf, freshId } from "./arranging.js";
import { setting, valueAt } from "./draft.js";
import { labelled, tick, words } from "./fields.js";

/**
 * @typedef {import("./editor.js").Editor} Editor
 * @typedef {import("./draft.js").Entry} Entry
 * @typedef {import("./outbox.js").Path} Path
 */

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** @param {string} kind */
export function blankQuestion(kind) {
  const choices = kind === "written" ? [] : ["", "", "", ""];
  return { id: `my-${freshId()}`, lesson: "", kind, text: "", choices, explanation: "", answer: null };
}

/** @param {any} question @returns {string[]} */
const keysOf = ({ choices, choice_ids }) => (choice_ids?.length ? choice_ids : LETTERS.slice(0, choices.length));

/** The others keep their ids, and so the answers that were given. @param {any} question @param {number} gone */
function withoutChoice(question, gone) {
  const kept = (_, place) => place !== gone;
  const choice_ids = keysOf(question).filter(kept);
  const answer = choice_ids.indexOf(keysOf(question)[question.answer]);
  return { ...question, choices: question.choices.filter(kept), choice_ids, answer: answer < 0 ? null : answer };
}

/** @param {any} question */
function withChoice(question) {
  const keys = keysOf(question);
  const key = LETTERS[Math.max(...keys.map((each) => LETTERS.indexOf(each))) + 1] ?? freshId();
  return { ...question, choices: [...question.choices, ""], choice_ids: [...keys, key] };
}

/** @param {Editor} editor @param {Entry} entry @param {Path} path */
function choices(editor, entry, path) {
  const question = valueAt(entry, path);
  const { limits, settled_by_play } = editor.shown.offers;
  const byPlay = question.id in settled_by_play;
  const marked = !byPlay && question.kind !== "poll";
  const keep = (changed) => editor.change([setting(entry, path, changed)]);
  const row = (text, place) =>
    h(
      "div",
      { key: place, class: ["ed-choice", marked && question.answer === place && "ed-right"] },
      marked &&
        h(
          "label",
          { title: t("This one is right") },
          h("input", {
            type: "radio",
            name: `right ${path.join()}`,
            checked: question.answer === place,
            "aria-label": t("Choice {n} is right", { n: place + 1 }),
            onchange: () => editor.change([setting(entry, [...path, "answer"], place)]),
          }),
        ),
      words(editor, entry, [...path, "choices", place], {
        "aria-label": t("Choice {n}", { n: place + 1 }),
        placeholder: t("Choice {n}", { n: place + 1 }),
      }),
      !byPlay &&
        question.choices.length > 2 &&
        button(icon("close"), () => keep(withoutChoice(question, place)), {
          class: "cg-quiet",
          "aria-label": t("Remove choice {n}", { n: place + 1 }),
        }),
    );
  const add = ({ target }) => {
    const list = target.closest("fieldset");
    keep(withChoice(question));
    [...list.querySelectorAll("textarea")].pop().focus();
  };
  return h(
    "fieldset",
    { key: "choices", class: "ed-choices" },
    h("legend", {}, marked ? t("Choices: mark the right one") : t("Choices")),
    question.choices.map(row),
    byPlay && h("p", { class: "cg-soft" }, t("Play decides which comes true, so keep each one’s meaning.")),
    !byPlay &&
      question.choices.length < limits.choices &&
      button([icon("plus"), t("Another choice")], null, { class: "cg-quiet", onclick: add }),
  );
}

/** @param {Editor} editor @param {Entry} entry @param {Path} path @param {number} [page] its place in an exit ticket */
function wording(editor, entry, path, page = 0) {
  const question = valueAt(entry, path);
  const show = (part) => () => editor.set({ part, featured: page });
  const written = question.kind === "written";
  return [
    labelled(t("Question"), words(editor, entry, [...path, "text"], { rows: 2, onfocus: show(0) })),
    !written && choices(editor, entry, path),
    !written &&
      labelled(
        t("Explanation, shown with the result"),
        words(editor, entry, [...path, "explanation"], { rows: 2, onfocus: show(1) }),
      ),
  ];
}

/** @param {Editor} editor @param {Entry} entry */
export function askForm(editor, entry) {
  const path = ["step", "question"];
  const { kind } = entry.step.question;
  const mark = (marked) => editor.change([setting(entry, [...path, "kind"], marked ? "question" : "poll")]);
  return [
    wording(editor, entry, path),
    kind !== "written" && tick(t("It counts in the gradebook"), kind !== "poll", mark),
  ];
}

/** @param {Editor} editor @param {Entry} entry @returns {{asker: Entry, path: Path}} of what a class is asked */
export function predictionFor(editor, entry) {
  const asker = askerOf(editor.draft.entries, entry);
  return { asker, path: asker.step.question?.in_class ? ["step", "question", "in_class"] : ["step", "question"] };
}

/** @param {Editor} editor @param {Entry} entry */
export function predictionForm(editor, entry) {
  const { asker, path } = predictionFor(editor, entry);
  return [
    wording(editor, asker, path),
    asker.step.question.in_class &&
      h(
        "details",
        { key: "alone" },
        h("summary", {}, t("What someone working alone is asked instead")),
        h("div", { class: "cg-stack" }, wording(editor, asker, ["step", "question"])),
      ),
  ];
}

/** @param {Editor} editor @param {Entry} entry */
export function exitForm(editor, entry) {
  const { questions } = entry.step;
  const keep = (changed) => editor.change([setting(entry, ["step", "questions"], changed)]);
  const one = (question, index) =>
    h(
      "section",
      { key: question.id, class: "cg-stack ed-item", "aria-label": t("Question {n}", { n: index + 1 }) },
      wording(editor, entry, ["step", "questions", index], index),
      h(
        "div",
        { class: "cg-row" },
        index > 0 &&
          button(t("Ask it earlier"), () => {
            const others = questions.filter((other) => other !== question);
            keep([...others.slice(0, index - 1), question, ...others.slice(index - 1)]);
          }),
        questions.length > 1 &&
          button(t("Remove question {n}", { n: index + 1 }), () =>
            keep(questions.filter((other) => other !== question)),
          ),
      ),
    );
  const add = () => {
    keep([...questions, blankQuestion("exit")]);
    editor.focus(".ed-item:last-of-type textarea");
  };
  return [
    questions.map(one),
    questions.length < editor.shown.offers.limits.exit &&
      h("div", { key: "more" }, button([icon("plus"), t("Another exit question")], add)),
  ];
}
