/** The teacher reads the class's written answers, and picks those to show. */
import { h } from "../../kit/dom.js";
import { button, verbatim } from "../../kit/parts.js";
import { t } from "../../kit/words.js";

/** They stay folded until asked for, since this screen may be on the projector. @param {import("../teach.js").Dashboard} dash @param {any} lesson */
export function writtenAnswers(dash, { written, quotes }) {
  const share =
    (chosen, page = 0) =>
    () =>
      dash.send({ type: "share", students: chosen.map(({ id }) => id), page });
  const shown = written.filter((answer) => answer.shown);
  const pages = Math.ceil(shown.length / quotes.on_a_page);
  const page = quotes.page < pages ? quotes.page : 0;
  const row = (answer) => {
    const chosen = answer.shown ? shown.filter((other) => other !== answer) : [...shown, answer];
    const itsPage = Math.floor(Math.max(0, chosen.length - 1) / quotes.on_a_page);
    return h(
      "li",
      { key: answer.id, class: "cg-row" },
      verbatim(answer.text, "cr-name"),
      button(answer.shown ? t("Hide") : t("Show"), share(chosen, itsPage)),
    );
  };
  const all = shown.length === written.length;
  const { reading } = dash.viewer.ui;
  return [
    h(
      "div",
      { class: "cg-row" },
      button(t("Read answers"), () => dash.viewer.set({ reading: !reading }), { "aria-expanded": Boolean(reading) }),
      written.length > 0 && button(all ? t("Hide all") : t("Show all"), share(all ? [] : written)),
      pages > 1 &&
        button(t("More answers ({page} of {pages})", { page: page + 1, pages }), share(shown, (page + 1) % pages), {
          key: "more",
        }),
    ),
    reading && h("ul", { class: "cr-plain cg-stack cr-written" }, written.map(row)),
  ];
}
