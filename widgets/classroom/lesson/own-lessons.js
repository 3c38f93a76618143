/** A teacher's own lessons on the dashboard: making one, and giving a class its latest edits. */
import { h } from "../../kit/dom.js";
import { encoded } from "../../kit/form.js";
import { button, icon } from "../../kit/parts.js";
import { t } from "../../kit/words.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

/** @param {Dashboard} dash */
export function newLesson(dash) {
  const onchange = async ({ target }) => {
    const files = [...target.files];
    target.value = "";
    try {
      for (const upload of await encoded(files)) dash.send({ type: "importlesson", upload });
    } catch (error) {
      dash.set({ notice: error.message });
    }
  };
  return h(
    "div",
    { class: "cg-row" },
    button([icon("plus"), t("New lesson")], () => dash.edit("new")),
    h(
      "label",
      { class: "cg-button cg-quiet cr-chooser" },
      t("Open a lesson’s file"),
      h("input", { type: "file", accept: ".json", class: "cg-unseen", onchange }),
    ),
  );
}

/** @param {Dashboard} dash @param {{lesson: string, title: string}} edited */
function update(dash, { lesson, title }) {
  return h(
    "div",
    { key: `edited ${lesson}`, class: "cg-panel cg-stack cr-edited" },
    h("p", {}, t("You have edited {title} since this class got it. Updating keeps their answers.", { title })),
    h(
      "div",
      {},
      button(t("Update this class"), () => dash.send({ type: "updatelesson", lesson })),
    ),
  );
}

/** For the lesson that is on the screens. @param {Dashboard} dash */
export function editedNotice(dash) {
  const { edited, lesson } = dash.state;
  const found = edited.find(({ teaching }) => teaching === lesson.slide.teaching);
  return found ? update(dash, found) : null;
}

/** For the room's other lessons. @param {Dashboard} dash */
export function editedLessons(dash) {
  const { edited, lesson } = dash.state;
  return edited.filter(({ teaching }) => teaching !== lesson.slide.teaching).map((found) => update(dash, found));
}
