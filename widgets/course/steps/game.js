/** A game for a reader alone. Once its box is open, the card shows its table. */
import { t } from "../../kit/words.js";
import { cover } from "../cover.js";

/** @type {import("../viewer.js").Renderer} */
export function draw(viewer, screen) {
  return cover(viewer, screen, t(screen.game), screen.label);
}
