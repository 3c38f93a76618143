/** The class's own result, drawn out before it is explained: each student's dot, then the yardsticks, then the finding. */
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";

/**
 * The style sheet does the timing, from when this first comes on the screen.
 * @param {string} title the finding @param {any} figure @param {any} [note]
 */
export function unveiled(title, figure, note) {
  const second = `${1 / (window["cryptogamesSpeed"] ?? 1)}s`;
  return h(
    "div",
    { class: "cr-unveiled", style: { "--second": second } },
    h("h2", { "data-before": t("How did the class do?") }, h("span", {}, title)),
    figure,
    note && h("div", { class: "cr-explained" }, note),
  );
}
