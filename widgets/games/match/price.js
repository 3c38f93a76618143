/** The made-up price that the calls move: on the table, and at the end. Python works it out. */
import { lineChart } from "../../kit/chart.js";
import { h } from "../../kit/dom.js";
import { lastOf } from "../../kit/lists.js";
import { seatColour } from "../../kit/parts.js";
import { dollars, t } from "../../kit/words.js";

/** @typedef {import("../../kit/types.js").State} State @typedef {import("../../kit/types.js").Table} Table */

/** The latest prices as steps, and the last in figures. @param {State} state */
export function priceTicker({ view, props: { prices } }) {
  const most = Math.max(...prices);
  const first = view.calls + 1 - prices.length;
  const step = (price, index) => h("i", { key: first + index, style: { height: `${(100 * price) / most}%` } });
  const rising = view.market === "bull";
  return h(
    "div",
    { class: ["cg-match-ticker", rising ? "cg-up" : "cg-down"] },
    h("span", { class: "cg-match-steps", "aria-hidden": true }, prices.map(step)),
    h("b", { key: view.calls }, view.calls > 0 && (rising ? "▲" : "▼"), dollars(lastOf(prices))),
    h("small", {}, t("made-up price")),
  );
}

/** Who made the last trade, and what the winner's trades came to. @param {State} state @param {Table} table */
export function lastTrade(state, table) {
  const { start, trades } = state.debrief;
  if (!trades.length) return null;
  const bull = state.view.market === "bull";
  const last = lastOf(trades);
  const heading = bull
    ? t("{seat:name} bought at the top, for {price:dollars}", last, state)
    : t("{seat:name} sold at the bottom, for {price:dollars}", last, state);
  const seat = trades.some((trade) => trade.seat === state.seat) ? state.seat : last.seat;
  const own = trades.filter((trade) => trade.seat === seat);
  const sum = own.reduce((total, trade) => total + trade.price, 0);
  const facts = { seat, n: own.length, sum, before: own.length * start };
  const finding = bull
    ? t(
        "{seat:name} paid {sum:dollars} for {n} {n:card|cards}. Before the rush, that cost {before:dollars}.",
        facts,
        state,
      )
    : t(
        "{seat:name} got {sum:dollars} for {n} {n:card|cards}. Before the rush, that fetched {before:dollars}.",
        facts,
        state,
      );
  const dot = ({ x, y }) =>
    trades.map(
      (trade, before) =>
        trade.seat === seat &&
        h("circle", { class: "cg-match-trade", cx: x(before + 1), cy: y(trade.price), r: 5, fill: seatColour(seat) }),
    );
  const chart = lineChart(table, "price", {
    alt: t("The made-up price went from {start:dollars} to {price:dollars}.", { start, price: last.price }),
    fill: true,
    xTitle: t("calls"),
    lines: [{ label: t("Price"), colour: "var(--cg-soft)", values: [start, ...trades.map((trade) => trade.price)] }],
    marks: dot,
  });
  const key = t("Dots: trades by {seat:name}. The price is made up, and scores nothing.", { seat }, state);
  return { chart: [h("h4", {}, heading), chart, h("p", { class: "cg-key" }, key)], finding };
}
