/** The opener: Bitcoin Moon! with one coin and three buttons, each of which trades and then draws. */
import { lineChart } from "../../kit/chart.js";
import { h } from "../../kit/dom.js";
import { endScreen } from "../../kit/ending.js";
import { lastOf } from "../../kit/lists.js";
import { button } from "../../kit/parts.js";
import { dollars, exactPercent, signedPercent, t } from "../../kit/words.js";
import { coinColour, face, lastDraw } from "./cards.js";
import { wealthLines } from "./ending.js";
import { tradeMarks } from "./prices.js";
import { whyWait } from "./trade.js";

/** @typedef {import("../../kit/types.js").State} State @typedef {import("../../kit/types.js").Table} Table */

/** @param {any} view */
export function openerRules({ rounds, terms }) {
  const words = t(
    "Buy, hold or sell before each of {n:,} {n:card|cards}. Each is drawn at random and goes back into the deck. A trade pays a {fee} fee.",
    { n: rounds, fee: exactPercent(terms.fee / 100) },
  );
  return h("p", {}, words, " ", t("The money is pretend and the headlines are fiction."));
}

/** None is drawn as the obvious one: the game must not nudge. @param {State} state @param {Table} table */
function choices(state, table) {
  const { view } = state;
  const held = view.wallets[0].coins.BTC;
  const largest = (kind) => state.moves.find((move) => move.kind === kind && move.coin === "BTC");
  const [buy, sell] = [largest("buy"), largest("sell")];
  const turn = (trade) => () => {
    if (trade) table.play(trade);
    if (view.phase === "opening") table.play({ kind: "ready" });
    table.play({ kind: "draw" });
  };
  const choice = (kind, label, hint, trade, unless) =>
    button([h("strong", {}, label), h("small", {}, hint)], turn(trade), {
      why: whyWait(state) ?? unless,
      "data-move": kind,
      "data-focus": kind === "hold",
    });
  return h(
    "div",
    { class: "moon-choices" },
    choice(
      "buy",
      t("Buy"),
      buy ? t("{n:,} {n:coin|coins}", { n: buy.amount }) : t("too little cash"),
      buy,
      !buy && t("Your cash would not buy a coin."),
    ),
    choice("hold", t("Hold"), held ? t("keep your coins") : t("keep your cash")),
    choice("sell", t("Sell"), t("{n:,} {n:coin|coins}", { n: held }), sell, !sell && t("You have no coins to sell.")),
  );
}

/** @param {State} state @param {Table} table */
function playing(state, table) {
  const { view } = state;
  const [{ cash, coins, wealth }] = view.wallets;
  const prices = view.points.length ? view.points.map((point) => point.btc) : [view.prices.BTC];
  const figure = (label, value, start, note) => {
    const change = value !== start && signedPercent(value / start - 1);
    return h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", {}, h("strong", {}, dollars(value)), h("b", { class: value > start ? "cg-up" : "cg-down" }, change)),
      h("dd", {}, note),
    );
  };
  return h(
    "div",
    { key: "opener", class: "cg-screen moon-opener" },
    h(
      "dl",
      { class: "moon-figures" },
      figure(
        t("One Bitcoin"),
        view.prices.BTC,
        prices[0],
        t("{n:,} {n:card|cards} to go", { n: view.rounds + 1 - prices.length }),
      ),
      figure(
        t("You have"),
        wealth,
        view.start_cash,
        t("{cash:dollars} and {n:,} {n:coin|coins}", { cash, n: coins.BTC }),
      ),
    ),
    h(
      "div",
      { class: "cg-panel moon-small" },
      lineChart(table, "opener", {
        alt: t("The game's price after each card, from {first:dollars} to {last:dollars}.", {
          first: prices[0],
          last: view.prices.BTC,
        }),
        fill: true,
        xMost: view.rounds,
        yMost: 1.5 * prices[0],
        xTitle: t("cards"),
        lines: [{ label: t("Price"), colour: coinColour("BTC"), weight: 3, values: prices }],
        marks: tradeMarks(state),
      }),
    ),
    view.card
      ? face(view, lastDraw(view)?.step)
      : h(
          "div",
          { class: "moon-no-card" },
          h("strong", {}, t("News is coming, good or bad. Will you buy?")),
          t("Pretend money, and headlines that are fiction."),
        ),
    choices(state, table),
  );
}

/** @param {State} state @param {Table} table */
function ending(state, table) {
  const { view } = state;
  const [{ wealth }] = view.wallets;
  const [cash, held] = [lastOf(view.just_cash), lastOf(view.buy_and_hold)];
  let luck = t("Every card was drawn at random, so luck decided which of these lines ends on top.");
  if (wealth > Math.max(cash, held)) luck = t("You beat both, and that was luck: every card was drawn at random.");
  if (wealth < Math.min(cash, held))
    luck = t("You trail both, through fees and bad luck: every card was drawn at random, so nobody could time it.");
  // Wherever pages are served, each stands beside the others and has their kind of name.
  const link = (page, label, kind) =>
    h(
      "a",
      { class: ["cg-button", kind], href: page + (location.pathname.endsWith(".ipynb") ? ".ipynb" : ".html") },
      label,
    );
  const onward = h(
    "div",
    { class: "moon-onward" },
    link("moon", t("Play the full game"), "cg-primary"),
    button(t("Try new cards"), () => table.send({ type: "again" })),
    link("bull-and-bear", t("Start the lesson")),
  );
  return endScreen(state, table, {
    title: t("You end with {wealth:dollars}", { wealth }),
    result: h(
      "p",
      {},
      t("Keeping the cash gave {cash:dollars}. Buying at the start and holding gave {held:dollars}.", { cash, held }),
    ),
    chart: [
      lineChart(table, "wealth", { ...wealthLines(state), alt: t("Your wealth after each card, beside those two.") }),
      h("p", { class: "cg-finding" }, luck),
      state.local && onward,
    ],
  });
}

/** @param {State} state @param {Table} table */
export function opener(state, table) {
  return state.over ? ending(state, table) : playing(state, table);
}
