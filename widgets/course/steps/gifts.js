/** Things that are true of the classic game. The student looks for those that real markets lack. */
import { h } from "../../kit/dom.js";
import { button } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { answerOf, checkButton } from "../question.js";
import { uncounted, votes } from "../votes.js";

/**
 * @typedef {import("../viewer.js").Viewer} Viewer
 * @typedef {import("../viewer.js").Screen} Screen
 */

/** @param {Viewer} viewer @param {Screen} screen */
function picking(viewer, { questions: [question], most, alone }) {
  const picks = answerOf(viewer, question) ?? [];
  const tile = ({ id, text }) => {
    const answer = picks.includes(id) ? picks.filter((pick) => pick !== id) : [...picks, id];
    const pick = () => {
      viewer.set({ tooMany: answer.length > most });
      if (answer.length <= most) viewer.act("answer", { question: question.id, answer });
    };
    const disabled = question.closed || Boolean(viewer.waiting("check"));
    return button(text, pick, { "aria-pressed": picks.includes(id), disabled });
  };
  const count = viewer.ui.tooMany
    ? t("Pick at most {n}. Tap one again to take it back.", { n: most })
    : t("Picked: {n} of {most}", { n: picks.length, most });
  return [
    h("div", { class: "cg-stack cr-picks" }, question.choices.map(tile)),
    h("p", { class: "cg-soft", role: "status" }, count),
    alone && checkButton(viewer, t("Check my answers"), !picks.length && t("Choose an answer first.")),
  ];
}

/** @param {Screen} screen */
function explained({ questions: [{ choices, mine }], most }) {
  const picked = ({ id }) => Boolean(mine?.includes(id));
  const tile = (choice) =>
    h(
      "li",
      { class: choice.gift ? "course-gift" : "course-fair" },
      h("strong", {}, choice.text, picked(choice) && h("em", {}, " ", t("(your pick)"))),
      h("p", {}, h("b", {}, choice.gift ? t("A gift.") : t("True to life.")), " ", choice.why),
    );
  const found = choices.filter((choice) => choice.gift && picked(choice)).length;
  return [
    h("ul", { class: "course-gifts" }, choices.map(tile)),
    h(
      "p",
      { key: "found", class: "course-ask", tabindex: -1, "data-focus": true },
      t("Gifts found: {found} of {all}", { found, all: most }),
    ),
  ];
}

/** @param {Viewer} viewer @param {Screen} screen */
function counted(viewer, { questions: [{ choices, counts, mine }], most, voters }) {
  const row = ({ id, text, gift, why }, index) => ({
    label: text,
    counts: [counts[index]],
    right: gift,
    mark: t("Gift:"),
    mine: Boolean(mine?.includes(id)),
    more: !viewer.board && why && h("small", {}, why),
  });
  return [h("h2", {}, t("The {most} gifts, and the class’s votes", { most })), votes(choices.map(row), voters)];
}

/** @type {import("../viewer.js").Renderer} */
export function draw(viewer, screen) {
  const { questions, most, stage, alone } = screen;
  const all = questions[0].choices.length;
  const task = t("All {all} are true in the game. Pick the {most} that no real market promises.", { all, most });
  if (alone) {
    const body = stage === "result" ? explained(screen) : picking(viewer, screen);
    return h("div", { class: "course-card" }, h("p", { class: "course-ask" }, task), body);
  }
  if (stage !== "open") return counted(viewer, screen);
  return [h("h2", {}, task), viewer.board ? uncounted(questions[0]) : picking(viewer, screen)];
}
