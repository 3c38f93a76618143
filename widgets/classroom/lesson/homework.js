/** Setting a lesson as homework, and closing it again. */
import { h } from "../../kit/dom.js";
import { button } from "../../kit/parts.js";
import { t } from "../../kit/words.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

/** For the lesson that is on the screens. The room goes back to its lobby. @param {Dashboard} dash */
export function setHomework(dash) {
  const set = (missed_only) => () => dash.send({ type: "sethomework", missed_only }, { tab: "lessons" });
  return h(
    "section",
    { key: "set", class: "cg-stack", "aria-label": t("Set as homework") },
    h("h2", { class: "cg-label" }, t("Set as homework")),
    h(
      "div",
      { class: "cg-row" },
      button(t("Only what each student missed"), set(true)),
      button(t("The whole lesson"), set(false)),
    ),
  );
}

/** @param {Dashboard} dash @param {any} room */
export function openHomework(dash, { homework }) {
  const row = ({ teaching, title, left }) =>
    h(
      "li",
      { key: teaching },
      h(
        "div",
        {},
        h("strong", {}, title),
        h("p", { class: "cg-soft" }, t("{n} {n:student has|students have} some of it left.", { n: left })),
      ),
      button(t("Close"), () => dash.send({ type: "closehomework", teaching }), {
        "aria-label": t("Close {title}", { title }),
      }),
    );
  return (
    homework.length > 0 &&
    h(
      "section",
      { key: "homework", class: "cg-panel cg-stack" },
      h("h2", {}, t("Open as homework")),
      h("p", { class: "cg-soft" }, t("Students join this room as in class, at any time while the server runs.")),
      h("ul", { class: "cr-plain cr-list" }, homework.map(row)),
    )
  );
}
