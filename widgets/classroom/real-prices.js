/** Real prices on the teacher's screen: the question before a first lesson, and the button where a step misses them. */
import { h } from "../kit/dom.js";
import { button } from "../kit/parts.js";
import { t } from "../kit/words.js";

/** @typedef {import("./teach.js").Dashboard} Dashboard */

/** While the class joins: the question, and then how the download goes. @param {Dashboard} dash */
export function priceQuestion(dash) {
  const { prices, lesson } = dash.state;
  if (lesson.slide.kind !== "join") return null;
  const content = prices.asking ? question(dash) : news(prices);
  return (
    content &&
    h("div", { key: "prices", class: "cr-real-prices", role: "group", "aria-label": t("Real prices") }, content)
  );
}

/** For the notes of a step that real prices would improve. @param {Dashboard} dash */
export function priceButton(dash) {
  const { prices } = dash.state;
  if (!prices.allowed) return h("p", { class: "cg-soft" }, t("This server’s owner can download real prices."));
  return [
    prices.share === null && button(t("Download real prices"), () => dash.send({ type: "prices" })),
    prices.share === null ? problem(prices) : progress(prices),
    h("p", { class: "cg-soft" }, t("From Coin Metrics (CC BY-NC 4.0). Only this button contacts the internet.")),
  ];
}

/** @param {Dashboard} dash */
function question(dash) {
  const licence = t(
    "Bitcoin’s charts then show every day. The prices come from Coin Metrics, over the internet, under the license CC BY-NC 4.0: give credit, as the charts do, and no commercial use.",
  );
  return [
    h("p", {}, h("strong", {}, t("Download real prices for your lessons?")), " ", licence),
    h(
      "div",
      { class: "cg-row" },
      button(t("Yes, download"), () => dash.send({ type: "prices" })),
      button(t("No, thanks"), () => dash.send({ type: "noprices" })),
    ),
  ];
}

/** @param {any} prices */
function news(prices) {
  const status = (words) => h("p", { role: "status" }, words);
  if (prices.share !== null) return [status(t("Downloading real prices. You can go on.")), progress(prices)];
  if (prices.problem) return [problem(prices), status(t("The lesson works without them."))];
  return prices.came && status(t("Real prices are ready."));
}

/** @param {any} prices */
function progress({ share }) {
  return h("progress", { max: 1, value: share, "aria-label": t("Download") });
}

/** @param {any} prices */
function problem(prices) {
  return prices.problem && h("p", { role: "alert" }, prices.problem);
}
