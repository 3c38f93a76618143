/** The pump and dump: a trading app and the group's chat. */
import { lineChart } from "../../kit/chart.js";
import { h } from "../../kit/dom.js";
import { lastOf } from "../../kit/lists.js";
import { icon } from "../../kit/parts.js";
import { crashMoment } from "../../kit/cues/moment.js";
import { dollarsAndCents, signedPercent, sentence, t } from "../../kit/words.js";
import { appCard, controls, feed, figures, firstTurn, liveScreen } from "../../scams/live.js";
import { curtain } from "../../kit/turns.js";
import { ending } from "./ending.js";
import { priceChart } from "./prices.js";

/**
 * @typedef {import("../../kit/types.js").State} State
 * @typedef {import("../../kit/types.js").Table} Table
 */

/** @param {State} state @returns {string} */
function receipt({ view }) {
  const fill = lastOf(view.log.filter((event) => event.kind === "fill"));
  if (lastOf(view.wallet.fills)?.turn === view.turn) return sentence(fill, null);
  return view.wallet.coins ? t("You hold {coins:,} {coins:coin|coins}.", view.wallet) : t("You hold no coins.");
}

/** @param {State} state @param {Table} table */
function trading(state, table) {
  const { view } = state;
  const { turn, lot, prices, wallet, chat } = view;
  const change = lastOf(prices) - 1;
  const moved = signedPercent(change);
  const choices = [
    { kind: "sell", label: t("Sell"), hint: t("all your coins"), unless: t("You have no coins to sell.") },
    { kind: "wait", label: wallet?.coins ? t("Hold") : t("Wait"), hint: t("one more turn") },
    {
      kind: "buy",
      label: t("Buy"),
      hint: t("{sum:dollars} of coins", { sum: lot / 100 }),
      unless: t("You have less than {sum:dollars} in cash.", { sum: lot / 100 }),
    },
  ];
  const purse =
    wallet &&
    figures([
      [t("Your cash"), dollarsAndCents(wallet.cash / 100)],
      [t("Coins, on paper"), dollarsAndCents(wallet.on_paper / 100)],
      [t("If sold now"), dollarsAndCents(wallet.if_sold / 100)],
    ]);
  const chart = {
    alt: t("The price is {change} since the signal.", { change: moved }),
    fill: true,
    xMost: Math.max(5, turn + 1),
  };
  return liveScreen(
    appCard(
      "Glowworm",
      t("Turn {turn}", { turn: turn + 1 }),
      h(
        "p",
        { class: ["sc-big", change < 0 ? "cg-down" : "cg-up"] },
        moved,
        h("small", { class: "cg-soft" }, t("since the signal")),
      ),
      lineChart(table, "price", priceChart(view, wallet, chart)),
      wallet && h("p", { class: "sc-receipt" }, receipt(state)),
    ),
    controls(state, table, t("What is your order?"), choices, purse),
    feed(t("The group chat"), chat),
  );
}

/** @type {import("../../kit/types.js").Renderer} */
export const game = {
  firstTurn,
  art: icon,

  demonstration: () => [
    { screen: 0, at: ".sc-feed", words: t("A chat group tips a tiny coin.") },
    { screen: 0, at: ".sc-choices", words: t("Each turn, in secret: sell, wait or buy.") },
    { screen: 1, at: ".sc-app", words: t("Buying lifts the price, and selling lowers it.") },
  ],

  moment: (state, previous) => crashMoment("Glowworm", state.props.crash, previous.props.crash),

  draw: (state, table) => (state.over ? ending(state, table) : (curtain(state, table) ?? trading(state, table))),

  howTo: ({ view }) =>
    h(
      "ol",
      {},
      h("li", {}, t("You have joined a group that tips a tiny coin. The signal has just gone out.")),
      h(
        "li",
        {},
        t("Each turn, in secret: buy {sum:dollars} of it, wait, or sell all that you hold.", { sum: view.lot / 100 }),
      ),
      h("li", {}, t("The market is thin. Every purchase lifts the price and every sale lowers it, yours included.")),
      h(
        "li",
        {},
        t(
          "Orders are filled in a random order, among those of simulated members. You may not get the price that you see.",
        ),
      ),
      h("li", {}, t("Nobody wins this game. When it ends, you see what the organisers did.")),
    ),
};
