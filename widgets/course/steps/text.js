/** A lesson's words in a room. A reader alone has them on the page. */
import { h } from "../../kit/dom.js";

/** Python made the markup, and kept only harmless tags. @type {import("../viewer.js").Renderer} */
export function draw(viewer, { html }) {
  return h("div", { class: "cr-prose", svg: html });
}
