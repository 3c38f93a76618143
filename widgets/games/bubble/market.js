/** The price so far, what one holds, and what became of the last order. */
import { h } from "../../kit/dom.js";
import { linesChart } from "../../kit/lines.js";
import { lastOf } from "../../kit/lists.js";
import { dollars, numeral, sentence, signedPercent, t } from "../../kit/words.js";
import { drafted } from "./ticket.js";

/**
 * @typedef {import("../../kit/types.js").State} State
 * @typedef {import("../../kit/types.js").Table} Table
 */

const BESIDE = 700; // pixels: in a wider table the chart stands beside the controls

/** @param {Table} table @param {number} rest the height of all else in a phone's table @returns {number} */
export function chartHeight(table, rest) {
  return table.width > BESIDE ? 290 : Math.max(84, Math.min(260, table.room - rest));
}

/** @param {State} state @returns {string} */
export function whoTrades({ view, players }) {
  const facts = { bots: view.crowd + players.filter(({ bot }) => bot).length, all: view.crowd + view.players };
  return t("{bots} of {all} traders {bots:is a bot|are bots}.", facts);
}

/** One's own trades, on a price chart. @param {number[][]} trades each a round, tokens bought and a price */
export function tradeMarks(trades) {
  return ({ x, y }) =>
    trades.map(([round, tokens, price]) =>
      h("path", {
        class: "bu-trade",
        transform: `translate(${x(round)} ${y(price)})`,
        d: tokens > 0 ? "M0-7 7 5H-7z" : "M0 7 7-5H-7z",
      }),
    );
}

/**
 * The order on the chart: the one being made or just sent, or else the last and what became of it.
 * @param {State} state @param {Table} table @returns {{round: number, limit: number, words: string, price?: number}|null}
 */
function orderShown(state, table) {
  const { order, wallet, prices, price } = state.view;
  const open = order ?? drafted(state, table);
  if (open?.limit) return { round: prices.length + 1, limit: open.limit, words: t("Your limit {limit:dollars}", open) };
  const last = wallet && lastOf(wallet.receipts);
  if (!last?.order.limit) return null;
  const facts = { limit: last.order.limit, n: Math.abs(last.tokens) };
  let words = t("Your limit {limit:dollars}: no trade", facts);
  if (last.tokens > 0) words = t("Your limit {limit:dollars}: bought {n}", facts);
  if (last.tokens < 0) words = t("Your limit {limit:dollars}: sold {n}", facts);
  return { round: prices.length, limit: facts.limit, words, price };
}

/** A bar at the limit, tied to the price that the round made. @param {ReturnType<typeof orderShown>} order @param {number} rounds */
function orderMark({ round, limit, words, price }, rounds) {
  return ({ x, y, top, bottom }) => {
    const level = Math.max(top, y(limit));
    const late = round > rounds / 2;
    const under = level < top + 24 || (price > limit && level < bottom - 24);
    const label = {
      x: x(round) + (late ? 12 : -12),
      y: level + (under ? 20 : -11),
      "text-anchor": late ? "end" : "start",
    };
    return h(
      "g",
      { key: `order ${round}`, class: "bu-limit" },
      price && h("line", { x1: x(round), x2: x(round), y1: level, y2: y(price) }),
      h("rect", { x: x(round) - 12, y: level - 2, width: 24, height: 4, rx: 2 }),
      h("text", { class: "cg-halo", ...label }, words),
    );
  };
}

/** @param {State} state @param {Table} table */
export function market(state, table) {
  const { prices, price, volumes, wallet } = state.view;
  const { rounds, worth } = state.props;
  const path = [worth, ...prices];
  const change = price / (path[path.length - 2] ?? worth) - 1;
  const chart = {
    title: t("The price after each round: {prices}.", { prices: path.map(dollars).join(", ") }),
    lines: [{ label: t("Price"), rounds: path.map((_, round) => round), dollars: path }],
    rounds,
    columns: volumes,
  };
  const trades = (wallet?.receipts ?? []).map(({ tokens }, index) => [index + 1, tokens, prices[index]]);
  const order = orderShown(state, table);
  const marks = (scales) => [
    order && orderMark(order, rounds)(scales),
    tradeMarks(trades.filter(([, tokens]) => tokens))(scales),
  ];
  const volume = lastOf(volumes) ? t("{n} traded", { n: numeral(lastOf(volumes)) }) : t("No trade");
  return h(
    "div",
    { class: "cg-panel bu-market" },
    h(
      "div",
      { class: "bu-quote" },
      h("strong", { class: "bu-price" }, dollars(price)),
      h(
        "p",
        {},
        change !== 0 && h("b", { class: change < 0 ? "cg-down" : "cg-up" }, signedPercent(change)),
        h("span", {}, prices.length ? volume : t("To start")),
      ),
      h(
        "p",
        {},
        h("b", {}, t("Round {round} of {rounds}", { round: prices.length + 1, rounds })),
        h("span", {}, whoTrades(state)),
      ),
    ),
    linesChart(table, "price", chart, { height: chartHeight(table, 332), marks }),
  );
}

/** What the tokens in hand cost, beside what they would fetch. @param {number} cost @param {number} fetch */
function stake(cost, fetch) {
  const most = Math.max(cost, fetch);
  const row = (label, sum, kind) =>
    h(
      "div",
      { class: kind },
      h("dt", {}, label),
      h("dd", { class: "bu-bar", "aria-hidden": true }, h("i", { style: { width: `${(100 * sum) / most}%` } })),
      h("dd", {}, dollars(sum)),
    );
  return h(
    "dl",
    { class: "bu-stake" },
    row(t("Your tokens cost"), cost),
    row(t("At the last price"), fetch, fetch !== cost && (fetch > cost ? "cg-up" : "cg-down")),
  );
}

/** @param {State} state */
export function holdings({ view: { wallet, log, price }, props }) {
  if (!wallet) return null;
  const last = lastOf(wallet.receipts);
  const told = last && last.outcome !== "sat_out" && lastOf(log.filter((event) => event.kind === "order"));
  const news = told
    ? sentence(told, null)
    : last
      ? t("You sat out the last round.")
      : t("Orders are secret until the round clears.");
  const figure = (label, value, detail) => h("div", {}, h("dt", {}, label), h("dd", {}, value, h("small", {}, detail)));
  return [
    h("p", { class: ["bu-receipt", last?.tokens && "bu-traded"] }, news),
    h(
      "dl",
      { class: "bu-holdings" },
      figure(
        t("Cash"),
        dollars(wallet.cash),
        last ? t("+{sum} in interest", { sum: dollars(last.interest) }) : t("Earns interest"),
      ),
      figure(
        t("Tokens"),
        numeral(wallet.tokens),
        last
          ? t("+{sum} in dividends", { sum: dollars(last.dividends) })
          : t("Bought back at {worth}", { worth: dollars(props.worth) }),
      ),
    ),
    props.cost === null
      ? h("p", { class: "bu-stake" }, t("You hold no tokens."))
      : stake(props.cost, wallet.tokens * price),
  ];
}
