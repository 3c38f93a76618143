/** The lessons' predictions and exit tickets, to put to a class that is playing a single game. */
import { h } from "../kit/dom.js";
import { button } from "../kit/parts.js";
import { t } from "../kit/words.js";

/** @typedef {import("./teach.js").Dashboard} Dashboard */

const KINDS = { prediction: t("Prediction"), exit: t("Exit ticket") };

/** @param {Dashboard} dash @param {string} label @param {any} question @param {boolean} result */
export function askButton(dash, label, { id, texts }, result) {
  const ask = () => dash.send({ type: "ask", question: id, result }, { tab: "board" });
  return button(label, ask, { "aria-label": `${label}: ${t(texts[0])}` });
}

/** @param {Dashboard} dash @param {any} room */
export function questionList(dash, room) {
  const { questions, games } = dash.state.menu;
  const present = dash.ui.lesson ?? games.find(({ name }) => name === room.plan.game)?.lesson ?? questions[0].lesson;
  const lessonButton = (lesson) =>
    button(t(lesson), () => dash.set({ lesson }), { "aria-pressed": lesson === present });
  const row = (question) => {
    const asked = room.asked[question.id];
    const label = h(
      "p",
      { class: "cg-label" },
      KINDS[question.kind],
      asked && [" · ✓ ", t("{n} {n:answer|answers}", { n: asked.answered })],
    );
    return h(
      "li",
      { key: question.id },
      h(
        "div",
        {},
        label,
        question.texts.map((text) => h("p", {}, t(text))),
      ),
      asked && question.kind === "prediction" && askButton(dash, t("Show the result"), question, true),
      askButton(dash, asked ? t("Show again") : t("Ask"), question, false),
    );
  };
  return h(
    "div",
    { class: "cg-stack" },
    h(
      "div",
      { class: "cg-row cr-spaced" },
      h(
        "div",
        { class: "cg-row", role: "group", "aria-label": t("Lesson") },
        [...new Set(questions.map(({ lesson }) => lesson))].map(lessonButton),
      ),
      h("p", { class: "cg-soft" }, t("A question goes to every student’s screen, and pauses the game.")),
    ),
    h(
      "div",
      { class: "cg-panel" },
      h("ul", { class: "cr-plain cr-list" }, questions.filter(({ lesson }) => lesson === present).map(row)),
    ),
  );
}
