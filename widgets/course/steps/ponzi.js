/** A Ponzi scheme whose terms the student sets. Its host has the books worked out for each setting. */
import { screensAndTill } from "../../games/ponzi/books.js";
import { collapse, scheme, termSliders } from "../../games/ponzi/terms.js";
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { cover } from "../cover.js";
import { oneMoment } from "../viewer.js";

const TALLEST = 160; // on the class's screen, where a caption and the sliders need room too

/** @type {import("../viewer.js").Renderer} */
export function draw(viewer, screen) {
  const closed = cover(viewer, screen, t("A Ponzi scheme, from the inside"), t("Open the books"));
  if (closed) return closed;
  const { drawing: books, limits, alone } = screen;
  if (!books?.months) return books ? h("p", { class: "cg-problem" }, t(books.problem)) : oneMoment();
  const sliders = termSliders(limits, ...viewer.controls(screen));
  if (alone) return h("div", { class: "pz-sliders" }, scheme(viewer, sliders, books));
  if (!viewer.board) return scheme(viewer, sliders, books);
  const surface = { ui: viewer.ui, set: (changes) => viewer.set(changes), magnify: viewer.magnify, tallest: TALLEST };
  return [
    collapse(books, h("span", { class: "cr-badge" }, t("Simulated"))),
    h("div", { class: "cr-till" }, screensAndTill(books, surface)),
    sliders,
  ];
}
