/** A lesson's text. Importing this also brings markup.css. */
import { h } from "./dom.js";

/** @param {string} html from `course.prose.html`, which has sanitised it */
export function markup(html) {
  return h("div", { class: "cr-prose", svg: html });
}
