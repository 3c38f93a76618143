/** Which class a lesson is for. It is asked before any code is shown, so that nobody joins the wrong room. */
import { h } from "../../kit/dom.js";
import { button, verbatim } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { newClassName } from "../rooms.js";

/** @param {import("../teach.js").Dashboard} dash @param {string} lesson its name */
export function whichClass(dash, lesson) {
  const { rooms, menu, own_lessons } = dash.state;
  const teach = (room) => dash.send({ type: "teach", lesson, room });
  const onsubmit = (event) => {
    event.preventDefault();
    teach(dash.ui.newClass ?? "");
  };
  const known = ({ code, name, students }) =>
    button(
      [verbatim(name, "cr-name"), h("small", {}, t("{n} {n:student|students}", { n: students }))],
      () => teach(name),
      { key: code, "aria-label": name },
    );
  return h(
    "section",
    { key: "which", class: "cg-panel cg-stack cr-which" },
    h("p", { class: "cg-label" }, [...own_lessons, ...menu.lessons].find(({ name }) => name === lesson)?.title),
    h("h1", {}, t("Which class is this for?")),
    h("div", { class: "cg-stack" }, rooms.filter(({ name }) => name).map(known)),
    h(
      "form",
      { class: "cg-row", onsubmit },
      newClassName(dash, t("A new class’s name")),
      button(t("Open a new room"), null, { type: "submit" }),
    ),
    h(
      "div",
      { class: "cg-row cr-spaced" },
      button(t("Preview it with no class"), () => dash.preview(lesson), { class: "cg-quiet" }),
      button(t("Cancel"), () => dash.forgetWish(), { class: "cg-quiet" }),
    ),
  );
}
