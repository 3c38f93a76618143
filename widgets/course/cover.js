/** The box of a game or an activity, which a reader alone opens when they reach it. */
import { h } from "../kit/dom.js";
import { freshToken } from "../kit/files.js";
import { button } from "../kit/parts.js";

/**
 * @param {import("./viewer.js").Viewer} viewer @param {import("./viewer.js").Screen} screen
 * @param {string} title @param {string} label
 * @returns {any} nothing in a room, or once it is open
 */
export function cover(viewer, screen, title, label) {
  if (!screen.alone || screen.token || viewer.waiting("open")) return null;
  const open = () => viewer.act("open", { token: freshToken() });
  return h(
    "div",
    { class: "course-cover" },
    h("div", { class: "course-picture", "aria-hidden": true, svg: screen.picture }),
    h("div", {}, h("h3", {}, title), button(label, open, { primary: true, "aria-label": `${title}: ${label}` })),
  );
}
