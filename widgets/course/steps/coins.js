/** A quiz on coins' logos. They are large, so the host fetches them only for this step. */
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { cover } from "../cover.js";
import { oneMoment } from "../viewer.js";

const AGAIN_AFTER = 2000;

/** @param {import("../viewer.js").Viewer} viewer @returns {any} nothing, until they are here */
function fetched(viewer) {
  if (!viewer.ui.fetching) {
    viewer.ui.fetching = true;
    viewer.host.loadCoins().then(
      (coins) => viewer.set({ coins }),
      () => setTimeout(() => viewer.set({ fetching: false }), AGAIN_AFTER),
    );
  }
  return viewer.ui.coins;
}

/** @type {import("../viewer.js").Renderer} */
export function draw(viewer, screen) {
  const { tickers } = screen;
  const n = tickers.length;
  const closed = cover(viewer, screen, t("Meet the coins"), t("Name {count} logos", { count: n }));
  if (closed) return closed;
  const coins = fetched(viewer);
  if (!coins) return oneMoment();
  const logo = (ticker) => h("div", {}, coins.logo(ticker));
  if (viewer.board)
    return [
      h("h2", {}, t("Name these {n} coins on your phone.", { n })),
      h("div", { class: "cr-logos" }, tickers.map(logo)),
    ];
  const report = ({ learned }) => learned.length === n && viewer.act("named");
  viewer.ui.trainer ??= new coins.Trainer(tickers, report);
  return h("div", { key: "trainer", ref: (slot) => slot.append(viewer.ui.trainer.element) });
}
