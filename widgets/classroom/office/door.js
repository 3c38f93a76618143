/** Those who have typed a name, and wait for the teacher to say whose it is. */
import { h } from "../../kit/dom.js";
import { button, verbatim } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { panel, studentMenu } from "./people.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

/** It has no names, so it may stand beside the class's screen. @param {Dashboard} dash @param {any} room */
export function knocking(dash, { asking }) {
  if (!asking.length || dash.ui.tab === "roster" || dash.projected) return null;
  const label = t("{n} {n:asks|ask} to be let in", { n: asking.length });
  return button(label, () => dash.set({ tab: "roster" }), { key: "knocking", class: "cr-urgent" });
}

/** @param {Dashboard} dash @param {any} room */
export function door(dash, { asking, students }) {
  if (!asking.length) return null;
  const row = ({ number, name, guess }) => {
    const [menu, student] = studentMenu(dash, `asker ${number}`, t("Who {name} is", { name }), {
      ...guess,
      orNew: true,
    });
    return h(
      "li",
      { key: number },
      h("div", {}, verbatim(`${number}`, "cr-code"), " ", verbatim(name, "cr-name")),
      menu,
      button(t("Let in"), () => dash.send({ type: "letin", askers: [[number, student]] }), {
        class: "cg-primary",
        why: student === undefined && t("Choose who this is first."),
        "aria-label": t("Let in {name}", { name }),
      }),
      button(t("Turn away"), () => dash.send({ type: "turnaway", number }), {
        "aria-label": t("Turn away {name}", { name }),
      }),
    );
  };
  const claimed = (id) => asking.filter(({ guess }) => guess.sure === id).length;
  const isIn = (id) => students.some((student) => student.id === id && student.connected);
  const plain = asking.filter(({ guess: { sure } }) => sure && claimed(sure) === 1 && !isIn(sure));
  const letAllIn = () => dash.send({ type: "letin", askers: plain.map(({ number, guess }) => [number, guess.sure]) });
  return panel(
    t("Asking to be let in"),
    h(
      "p",
      { class: "cg-soft" },
      t("Each has this number on their own screen. Whoever you let in gets that student’s work."),
    ),
    plain.length > 1 && h("div", {}, button(t("Let in the {n} whose names are clear", { n: plain.length }), letAllIn)),
    h("ul", { class: "cr-plain cr-list" }, asking.map(row)),
  );
}
