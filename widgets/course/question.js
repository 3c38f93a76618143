/** One question, for a student to answer. */
import { h } from "../kit/dom.js";
import { button } from "../kit/parts.js";
import { t } from "../kit/words.js";

/**
 * @typedef {import("./viewer.js").Viewer} Viewer
 *
 * @typedef {object} Question as cryptogames/course/screens.py sends it, in the reader's language
 * @property {string} id
 * @property {string} kind
 * @property {string} text
 * @property {{id: string, text: string, gift?: boolean, why?: string}[]} choices
 * @property {number} longest a written answer
 * @property {any} mine a choice's id, several, written words or null
 * @property {boolean} closed
 * @property {number[]|null} counts
 * @property {string|null} right
 * @property {string|null} explanation
 */

/** Their answer, which may still be on its way to Python. @param {Viewer} viewer @param {Question} question */
export function answerOf(viewer, question) {
  const sent = !question.closed && viewer.waiting("answer", question.id);
  const answer = sent ? sent.answer : question.mine;
  return answer?.length ? answer : null;
}

/** @param {Question} question @param {string|null} choice @returns {string|undefined} */
export function wordsOf(question, choice) {
  return question.choices.find(({ id }) => id === choice)?.text;
}

/**
 * With it a reader alone asks for the result.
 * @param {Viewer} viewer @param {string} label @param {string|false} why it is off
 */
export function checkButton(viewer, label, why) {
  const reason = why || (viewer.waiting("check") && t("One moment…"));
  return h(
    "div",
    { class: "cg-row" },
    button(label, () => viewer.act("check"), { primary: true, why: reason }),
    reason && h("span", { class: "cg-soft" }, reason),
  );
}

/** Once the right choice is known, it is pointed out. @param {Viewer} viewer @param {Question} question @param {number} [number] */
export function choiceList(viewer, question, number) {
  const mine = answerOf(viewer, question);
  const locked = question.closed || Boolean(viewer.waiting("check"));
  const choice = ({ id, text }) => {
    const right = id === question.right;
    const wrong = question.right !== null && !right && id === mine;
    return h(
      "label",
      {
        class: [
          "course-choice",
          locked && "course-locked",
          id === mine && "course-mine",
          right && "course-right",
          wrong && "course-wrong",
        ],
      },
      h("input", {
        type: "radio",
        name: `${viewer.id} ${question.id}`,
        checked: id === mine,
        disabled: locked,
        onchange: () => viewer.act("answer", { question: question.id, answer: id }),
      }),
      h("span", {}, text),
      (right || wrong) && h("b", {}, right ? t("✓ Right") : t("✗ Yours")),
    );
  };
  return h(
    "fieldset",
    { class: "course-question" },
    h("legend", { class: "course-ask" }, number && `${number}. `, question.text),
    h("div", { class: "course-choices" }, question.choices.map(choice)),
  );
}

/** A reader alone saves as they type. In a room they send it. @param {Viewer} viewer @param {Question} question @param {boolean} alone */
export function writtenAnswer(viewer, question, alone) {
  const mine = answerOf(viewer, question);
  const draft = viewer.drafts.get(viewer.step) ?? mine ?? "";
  const send = (text) => viewer.act("answer", { question: question.id, answer: text.trim() ? text : [] });
  const oninput = ({ target: { value } }) => {
    viewer.drafts.set(viewer.step, value);
    viewer.host.draw();
    if (alone) send(value);
  };
  const field = h(
    "label",
    { class: "course-written" },
    h("span", { class: "course-ask" }, question.text),
    h("textarea", { value: draft, maxlength: question.longest, rows: 3, oninput }),
  );
  if (alone) return field;
  const sending = viewer.waiting("answer", question.id)?.answer === draft;
  const sent = draft.trim().split(/\s+/).join(" ") === question.mine;
  const label = sent ? t("✓ Sent") : t("Send");
  return [
    field,
    button(sending ? t("Sending…") : label, () => send(draft), {
      primary: !sent,
      why: (question.closed || !draft.trim()) && t("Write first."),
    }),
    h("p", { class: "cg-soft" }, t("Your teacher reads it, and may show it to the class without your name.")),
  ];
}
