/** A chart and its controls. Its host has it drawn for each setting. */
import { menu, slider } from "../../charts/controls.js";
import { offer } from "../../charts/offer.js";
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { oneMoment } from "../viewer.js";

/** @type {import("../viewer.js").Renderer} */
export function draw(viewer, screen) {
  const { drawing, controls, try_this, download, alone, hidden } = screen;
  if (hidden) return null;
  const [setting, choose] = viewer.controls(screen);
  const control = ({ label, options, slides }, index) =>
    (slides ? slider : menu)(label, options, setting[index], (value) => choose(index, value));
  const title = [drawing?.title, " ", drawing?.badge && h("span", { class: "cr-badge" }, drawing.badge)];
  const parts = [
    drawing?.title &&
      (alone ? h("p", { class: "course-title", role: "status" }, title) : h("h2", { role: "status" }, title)),
    drawing?.problem && h("p", { class: "cg-problem" }, t(drawing.problem)),
    drawing ? h("div", { key: "plot", class: "cr-plot", svg: drawing.svg }) : oneMoment(),
    controls.length > 0 && h("div", { key: "controls", class: "cr-knobs" }, controls.map(control)),
    !viewer.board && try_this && h("p", {}, h("strong", {}, t("Try this.")), " ", try_this),
    !viewer.board && drawing?.note && h("p", { class: "cr-source" }, drawing.note),
    drawing?.wants_prices && download && offer(download, viewer.host.downloadPrices),
  ];
  return alone ? h("div", { class: ["course-card course-chart", !drawing && "course-coming"] }, parts) : parts;
}
