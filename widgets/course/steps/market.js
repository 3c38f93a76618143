/** The hidden market. Python plays each choice. */
import { offer } from "../../charts/offer.js";
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { hiddenYear, whatItWas, yearChart } from "../year.js";

/** @type {import("../viewer.js").Renderer} */
function playing(viewer, { view, made, download, alone }) {
  // A second tap, made before the first has been played, would be a choice about a week that they have not seen.
  const trade = (swap) => viewer.waiting("trade") || viewer.act("trade", { made, swap });
  const year = hiddenYear(viewer, view, { choose: trade, another: () => trade(false) });
  if (!alone) return year;
  const offered = download && view.simulated && (view.ending || download.busy || download.problem || made === 1);
  return h("div", { class: "course-card course-market" }, year, offered && offer(download, viewer.host.downloadPrices));
}

/** @type {import("../viewer.js").Renderer} */
export function draw(viewer, screen) {
  const { stage, view, sales, own } = screen;
  if (stage === "open" && viewer.board)
    return [h("h2", {}, t("Hold or sell? Play the year on your phone.")), yearChart(viewer, view)];
  if (stage === "open") return playing(viewer, screen);
  if (own) return hiddenYear(viewer, view, {});
  return [
    h("h2", {}, whatItWas(view)),
    yearChart(viewer, view, sales),
    sales.length > 0 && h("p", {}, t("Each dot is where the class sold. A bigger dot is more people.")),
  ];
}
