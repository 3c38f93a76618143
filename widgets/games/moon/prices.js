/** The live price chart, with the floor, the biggest news and the player's own trades on it. */
import { lineChart } from "../../kit/chart.js";
import { h } from "../../kit/dom.js";
import { signedPercent, t } from "../../kit/words.js";
import { COINS, coinColour, deckWords } from "./cards.js";

const NEWS_SHOWN = 3;

/** @param {any} view @returns {any[]} the points so far, of which there are none during the opening */
function pointsOf(view) {
  return view.points.length ? view.points : [{ btc: view.prices.BTC, alt: view.prices.ALT }];
}

/** @param {any[]} points @returns {{at: number, price: number, size: number, headline: string}[]} oldest first */
function biggestNews(points) {
  const moves = points.slice(1).map((point, before) => {
    const size = (coin) => Math.abs(point[coin] - points[before][coin]);
    const coin = size("btc") >= size("alt") ? "btc" : "alt";
    return { at: before + 1, price: point[coin], size: size(coin), headline: point.headline };
  });
  const biggest = moves.filter((move) => move.size).sort((a, b) => b.size - a.size || b.at - a.at);
  return biggest.slice(0, NEWS_SHOWN).sort((a, b) => a.at - b.at);
}

/** A triangle for each of this seat's trades. @param {import("../../kit/types.js").State} state */
export function tradeMarks({ view, seat }) {
  const points = pointsOf(view);
  const trades = [...view.points, view]
    .flatMap((each) => each.trades)
    .filter((trade) => trade.seat === seat && trade.point < points.length);
  return ({ x, y }) =>
    trades.map(({ point, coin, amount }) => {
      const price = points[point][coin.toLowerCase()];
      const shape = amount > 0 ? "l6 11h-12z" : "l6-11h-12z";
      const facts = { n: Math.abs(amount), coin: COINS[coin], price };
      const words =
        amount > 0 ? t("Bought {n} {coin} at {price:dollars}", facts) : t("Sold {n} {coin} at {price:dollars}", facts);
      return h(
        "path",
        { class: "moon-traded", d: `M${x(point)} ${y(price)}${shape}`, fill: coinColour(coin) },
        h("title", {}, words),
      );
    });
}

/**
 * @param {import("../../kit/types.js").State} state @param {import("../../kit/types.js").Table} table
 * @param {boolean} [small] with no words around it, for a phone
 */
export function priceChart(state, table, small = false) {
  const { view } = state;
  const points = pointsOf(view);
  const news = small ? [] : biggestNews(points);
  const standing = (coin) => signedPercent(view.prices[coin] / points[0][coin.toLowerCase()] - 1);
  const title =
    points.length > 1
      ? t("Bitcoin {btc}, Altcoin {alt} since the start", { btc: standing("BTC"), alt: standing("ALT") })
      : t("Both coins start at {price:dollars}", { price: points[0].btc });

  const marks = ({ x, y, top }) => [
    news.map((item, index) => {
      const flag = y(item.price) + (y(item.price) - 20 < top ? 20 : -20);
      return h(
        "g",
        { class: "moon-news" },
        h("title", {}, deckWords(view, item.headline)),
        h("line", { x1: x(item.at), x2: x(item.at), y1: flag, y2: y(item.price) }),
        h("circle", { cx: x(item.at), cy: flag, r: 8 }),
        h("text", { x: x(item.at), y: flag + 4, "text-anchor": "middle" }, index + 1),
      );
    }),
    tradeMarks(state)({ x, y }),
  ];

  return h(
    "figure",
    { class: ["cg-panel moon-prices", small && "moon-small"] },
    !small && h("h3", {}, title),
    lineChart(table, "prices", {
      alt: t("Game prices after each card. {finding}.", { finding: title }),
      height: 212,
      fill: !state.over,
      xMost: 12,
      yMost: 2 * points[0].btc,
      xTitle: t("cards"),
      levels: view.terms.floor
        ? [{ y: view.terms.floor, label: small ? "" : t("{floor:dollars} floor", view.terms) }]
        : [],
      lines: Object.entries(COINS).map(([coin, label]) => ({
        label,
        colour: coinColour(coin),
        dash: coin === "ALT" ? "6 3" : null,
        values: points.map((point) => point[coin.toLowerCase()]),
      })),
      marks,
    }),
    !small &&
      h(
        "figcaption",
        {},
        state.seat !== null && h("span", {}, t("▲ you bought ▼ you sold")),
        news.map((item, index) => h("span", {}, h("b", {}, index + 1), deckWords(view, item.headline))),
      ),
  );
}
