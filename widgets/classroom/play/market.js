/** One market's prices on the class's screen, as far as the slowest student has seen them. */
import { lineChart } from "../../kit/chart.js";
import { lastOf } from "../../kit/lists.js";
import { dollars, t } from "../../kit/words.js";

const STYLES = [{ colour: "var(--cg-btc)" }, { colour: "var(--cg-alt)", dash: "6 3" }];

/** @param {import("../../kit/chart.js").Surface} screen @param {Record<string, number[]>} prices by coin, from the start */
export function marketChart(screen, prices) {
  const coins = Object.entries(prices);
  const [[, first]] = coins;
  const title = coins.map(([coin, values]) => `${t(coin)} ${dollars(lastOf(values))}`).join(" · ");
  const facts = { round: first.length - 1, title };
  return lineChart(screen, "market", {
    alt: facts.round
      ? t("Game prices after round {round}: {title}.", facts)
      : t("Game prices at the start: {title}.", facts),
    fill: true,
    xMost: 10,
    yMost: 2 * first[0],
    xTitle: t("rounds"),
    lines: coins.map(([label, values], index) => ({ label: t(label), values, weight: 3, ...STYLES[index] })),
  });
}
