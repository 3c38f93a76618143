/** A lesson's words in a room. A reader alone has them on the page. */
import { markup } from "../../kit/markup.js";

/** @type {import("../viewer.js").Renderer} */
export function draw(viewer, { html }) {
  return markup(html);
}
