/** A prediction, its result, a teacher's own question or the exit ticket. */
import { h } from "../../kit/dom.js";
import { button } from "../../kit/parts.js";
import { rich, t } from "../../kit/words.js";
import { answerOf, checkButton, choiceList, wordsOf, writtenAnswer } from "../question.js";
import { counted, quoted, uncounted } from "../votes.js";

/**
 * @typedef {import("../viewer.js").Viewer} Viewer
 * @typedef {import("../viewer.js").Screen} Screen
 */

const status = (words) => h("p", { class: "cg-soft", role: "status" }, words);

/** @param {Viewer} viewer @param {Screen} screen @returns {number} */
function leftToAnswer(viewer, { questions }) {
  return questions.filter((question) => !question.closed && answerOf(viewer, question) === null).length;
}

/** What has become of their answers. @param {Viewer} viewer @param {Screen} screen @returns {string} */
function progress(viewer, screen) {
  const { alone, questions } = screen;
  const left = leftToAnswer(viewer, screen);
  const predicting = questions[0].kind === "prediction";
  if (questions.every(({ closed }) => closed))
    return alone || (predicting && questions[0].mine) ? t("Locked in.") : t("This is closed, since its result is out.");
  if (left && predicting) return t("Guess. This isn’t graded.");
  if (left) return alone ? t("This isn’t graded.") : t("{left} still to answer.", { left });
  if (questions.some(({ id }) => viewer.waiting("answer", id))) return alone ? t("Saving…") : t("Sending…");
  if (!alone) return t("Saved. You can still change it.");
  return predicting ? t("Saved. You’ll see how it turns out further down.") : t("Saved.");
}

/** One of a ticket's questions, under a button for each with its share of right answers. @param {Viewer} viewer @param {Screen} screen */
function mostMissed(viewer, { questions, featured, lesson }) {
  const tab = ({ id, choices, counts, right }, index) => {
    const all = counts.reduce((sum, count) => sum + count, 0);
    const facts = { number: index + 1, right: counts[choices.findIndex((choice) => choice.id === right)], all };
    const label = t("Question {number}: {right} of {all} right", facts);
    const props = { key: id, "aria-pressed": index === featured, "aria-label": label };
    return button(`${index + 1}. ✓ ${facts.right}/${all}`, () => viewer.host.revisit(lesson, id), props);
  };
  return [h("div", { class: "cr-ticket" }, questions.map(tab)), counted(viewer, questions[featured], null)];
}

/** @param {Viewer} viewer @param {Screen} screen */
function ticketItems(viewer, { questions }) {
  return questions.map((question, index) =>
    h(
      "div",
      { class: "course-item cg-stack" },
      choiceList(viewer, question, index + 1),
      question.explanation && h("p", {}, h("strong", {}, t("Why:")), " ", question.explanation),
    ),
  );
}

/** @param {Screen} screen @returns {{right: number, all: number}} */
function score({ questions }) {
  return { right: questions.filter((question) => question.mine === question.right).length, all: questions.length };
}

/** @param {Viewer} viewer @param {Screen} screen */
function ownTicket(viewer, screen) {
  return [h("h2", { role: "status" }, t("You got {right} of {all}.", score(screen))), ticketItems(viewer, screen)];
}

/** @param {Viewer} viewer @param {Screen} screen */
function inRoom(viewer, screen) {
  const { kind, questions, stage, outcome, quotes, first_votes } = screen;
  const [first] = questions;
  if (first.kind === "written")
    return [viewer.board ? h("h2", {}, first.text) : writtenAnswer(viewer, first, false), quoted(quotes)];
  if (kind === "exit" && stage === "result")
    return viewer.board ? mostMissed(viewer, screen) : ownTicket(viewer, screen);
  if (stage !== "open") return counted(viewer, first, outcome, first_votes);
  if (viewer.board && questions.length > 1)
    return h("h2", {}, t("Answer the {n} questions on your phone, by yourself.", { n: questions.length }));
  const again = first_votes && h("p", { class: "cr-explanation" }, t("Convince a neighbor. Then vote again."));
  if (viewer.board) return [h("h2", {}, first.text), uncounted(first), again];
  return [
    again,
    questions.map((question, index) => choiceList(viewer, question, questions.length > 1 ? index + 1 : null)),
    status(progress(viewer, screen)),
  ];
}

/** @param {Viewer} viewer @param {Screen} screen */
function predict(viewer, screen) {
  return h(
    "div",
    { class: "course-card" },
    h("p", { class: "cg-label" }, t("Predict")),
    choiceList(viewer, screen.questions[0]),
    status(progress(viewer, screen)),
  );
}

/** @param {Viewer} viewer @param {Screen} screen */
function ask(viewer, screen) {
  const [question] = screen.questions;
  const unanswered = leftToAnswer(viewer, screen) > 0;
  return h(
    "div",
    { class: "course-card" },
    question.kind === "written" ? writtenAnswer(viewer, question, true) : choiceList(viewer, question),
    question.kind === "question"
      ? screen.stage === "open" && checkButton(viewer, t("Check my answer"), unanswered && t("Choose an answer first."))
      : status(progress(viewer, screen)),
    question.explanation && h("p", { tabindex: -1, "data-focus": true }, question.explanation),
  );
}

/** @param {Viewer} viewer @param {Screen} screen */
function exit(viewer, screen) {
  const left = leftToAnswer(viewer, screen);
  return h(
    "div",
    { class: "course-card course-exit" },
    ticketItems(viewer, screen),
    screen.stage === "result"
      ? h(
          "p",
          { class: "course-ask", tabindex: -1, "data-focus": true },
          t("You got {right} of {all}. Each answer is explained above.", score(screen)),
        )
      : checkButton(viewer, t("Check my answers"), left > 0 && t("{left} still to answer.", { left })),
  );
}

/** Nothing is shown until the reader has predicted. @param {Viewer} viewer @param {Screen} screen */
function beforeResult(viewer, { questions: [question], asked, unplayed }) {
  const mine = answerOf(viewer, question);
  const recalled = asked && mine && !viewer.ui.askedHere;
  const noteAsked = () => !recalled && (viewer.ui.askedHere = true);
  return h(
    "div",
    { key: "before", class: "course-card", onfocusin: noteAsked, onchange: noteAsked },
    h("p", { class: "cg-label" }, recalled ? t("Back to your prediction") : t("Predict")),
    recalled
      ? [
          h("p", { class: "course-ask" }, question.text),
          h("p", {}, rich("You said: {choice}", { choice: h("strong", {}, wordsOf(question, mine)) })),
        ]
      : choiceList(viewer, question),
    mine && unplayed && !viewer.waiting("check")
      ? h(
          "div",
          { class: "cg-row" },
          button(t("Go on without playing"), () => viewer.act("check")),
          h("span", { class: "cg-soft" }, t("Finish the game above to see your result.")),
        )
      : checkButton(viewer, t("Show the result"), !mine && t("Choose an answer first.")),
  );
}

/** @param {Screen} screen */
function besideResult({ questions: [question], outcome }) {
  const { mine, right, text, explanation } = question;
  const truth = right ?? outcome?.choice;
  const side = (label, words, detail, kind) =>
    h(
      "div",
      { class: kind },
      h("p", { class: "cg-label" }, label),
      h("strong", {}, words),
      detail && h("p", { class: "cg-soft" }, detail),
    );
  const verdict = mine && truth && (mine === truth ? t("✓ You called it.") : t("Not this time."));
  const result = outcome?.detail ?? wordsOf(question, right) ?? t("No finished game yet");
  return h(
    "div",
    {
      key: "after",
      class: "course-card",
      tabindex: -1,
      "data-focus": true,
      role: "group",
      "aria-label": t("The result"),
    },
    h("p", { class: "course-ask" }, text),
    h(
      "div",
      { class: "course-beside" },
      side(t("You predicted"), wordsOf(question, mine) ?? t("(none)"), verdict),
      side(t("The result"), result, null, "course-result"),
    ),
    h("p", {}, explanation),
  );
}

/** @type {import("../viewer.js").Renderer} */
export function draw(viewer, screen) {
  if (!screen.alone) return inRoom(viewer, screen);
  if (screen.kind === "reveal") return screen.stage === "result" ? besideResult(screen) : beforeResult(viewer, screen);
  return { predict, ask, exit }[screen.kind](viewer, screen);
}
