/** On a shared computer: whose answers these are. It stands in for every card until the reader says. */
import { h } from "../kit/dom.js";
import { button } from "../kit/parts.js";
import { dayAndTime, t } from "../kit/words.js";
import { addReader, earlierReaders, setReader } from "./readers.js";

/** @param {string} lesson @param {import("./readers.js").Earlier} earlier */
function carryOn(lesson, { reader, name, answers, changed }) {
  const facts = { answers, when: changed && dayAndTime(changed) };
  const words = facts.when
    ? t("{answers} {answers:answer|answers}, last changed on {when}", facts)
    : t("{answers} {answers:answer|answers}", facts);
  return h(
    "li",
    { key: reader, class: "cg-row" },
    button(name ? t("Carry on as {name}", { name }) : t("Carry on"), () => setReader(lesson, reader)),
    h("span", { class: "cg-soft" }, words),
  );
}

/**
 * @param {import("./viewer.js").Viewer} viewer @param {string} lesson
 * @param {boolean} first on the page: the others ask only when pressed
 */
export function whose(viewer, lesson, first) {
  if (!first && !viewer.ui.asksWhose) {
    const ask = button(t("Say who you are to see this part"), () => viewer.set({ asksWhose: true }));
    return h("div", { key: "waiting", class: "course-card" }, h("div", {}, ask));
  }
  return h(
    "div",
    { key: "whose", class: "course-card", role: "group", "aria-label": t("Whose answers are these?") },
    h("p", { class: "course-ask" }, t("This browser has answers to this lesson. Are they yours?")),
    h(
      "div",
      { class: "cg-row" },
      button(t("Start as someone new"), () => addReader(lesson), { primary: true }),
      h("span", { class: "cg-soft" }, t("Nobody’s answers are lost.")),
    ),
    h(
      "ul",
      { class: "cg-stack course-readers" },
      earlierReaders(lesson).map((earlier) => carryOn(lesson, earlier)),
    ),
  );
}
