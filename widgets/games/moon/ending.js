/** The end screen: everyone's wealth against doing nothing, and what these rules or this shuffle gave. */
import { lineChart } from "../../kit/chart.js";
import { h } from "../../kit/dom.js";
import { endScreen } from "../../kit/ending.js";
import { lastOf } from "../../kit/lists.js";
import { avatar, seatColour, verbatim } from "../../kit/parts.js";
import { dollars, longDate, t, whoWon } from "../../kit/words.js";
import { luckPanel } from "./luck.js";
import { priceChart } from "./prices.js";

/** @typedef {import("../../kit/types.js").State} State @typedef {import("../../kit/types.js").Table} Table */

/** @param {any} view @returns {string} */
function howItEnded({ ending, target, round: n }) {
  if (ending === "target")
    return t("The {target:dollars} target was reached after {n:,} {n:round|rounds}.", { target, n });
  if (ending === "time") return t("Time ran out after {n:,} {n:round|rounds}.", { n });
  return t("The game ended after {n:,} {n:round|rounds}.", { n });
}

/** @param {any} history @returns {any[]} */
function reveal({ btc, alt, dates, simulated }) {
  if (simulated)
    return [
      h("strong", {}, t("Those prices were made up.")),
      " ",
      t("They say nothing about the past. Download real prices to play a stretch of it."),
    ];
  return [
    h("strong", {}, t("That was {first} to {last}.", { first: longDate(dates[0]), last: longDate(lastOf(dates)) })),
    " ",
    t("Bitcoin followed “{btc}” and Altcoin followed “{alt}”, both scaled to start at the same price.", { btc, alt }),
  ];
}

/** @param {State} state */
function standings(state) {
  const { wallets, yardsticks } = state.view;
  const row = (seat) =>
    h(
      "li",
      {},
      avatar(state, seat),
      h(
        "span",
        {},
        verbatim(state.players[seat].name),
        h(
          "small",
          { class: "cg-soft" },
          h("span", {}, `${t("Just cash")} ${dollars(yardsticks[seat].just_cash)}`),
          h("span", {}, `${t("Buy and hold")} ${dollars(yardsticks[seat].buy_and_hold)}`),
        ),
      ),
      h("strong", {}, dollars(wallets[seat].wealth)),
    );
  const seats = [...wallets.keys()].sort((a, b) => wallets[b].wealth - wallets[a].wealth);
  return h(
    "div",
    { class: "cg-panel moon-standings" },
    h("ul", { "aria-label": t("Final wealth, highest first") }, seats.map(row)),
    h(
      "p",
      { class: "cg-key" },
      t("Buy-and-hold spends all it can on Bitcoin at the start."),
      " ",
      t("Both yardsticks get each player’s own bonuses and bills."),
    ),
  );
}

/** @param {State} state @returns {Omit<import("../../kit/chart.js").Chart, "alt">} everyone's wealth, and one seat's yardsticks */
export function wealthLines({ view, players, seat, winners }) {
  const yardstick = (label, values, dash) => ({ label, values, dash, colour: "var(--cg-soft)", weight: 1.6 });
  const lines = players.map(({ name }, each) => ({
    label: name,
    colour: seatColour(each),
    weight: each === (seat ?? winners[0]) ? 3.2 : 1.8,
    values: view.points.map((point) => point.wealth[each]),
  }));
  return {
    fill: true,
    xTitle: t("cards"),
    lines: [
      yardstick(t("Just cash"), view.just_cash, "2 4"),
      yardstick(t("Buy and hold"), view.buy_and_hold, "7 4"),
      ...lines,
    ],
  };
}

/** @param {State} state @param {number} seat @returns {Partial<import("../../kit/ending.js").Ending>} */
function lesson({ view, debrief }, seat) {
  if (view.history) return { finding: reveal(view.history), onward: t("Play it again, knowing what comes") };
  if (view.rules === "classic")
    return {
      finding: t(
        "These rules are kinder than any real market: no price could fall below {floor:dollars}. How would you do without that floor?",
        view.terms,
      ),
      onward: t("Try the realistic rules"),
      twist: "realistic",
    };
  const verdict = debrief?.[seat].verdict;
  return {
    finding: [t("One game is one shuffle."), verdict && ` ${verdict}.`],
    onward: t("Try another shuffle"),
  };
}

/** @param {State} state @param {Table} table */
export function ending(state, table) {
  const { view, players } = state;
  const seat = state.seat ?? state.winners[0];
  const { wealth } = view.wallets[seat];
  const lead = wealth - lastOf(view.buy_and_hold);
  const facts = { seat, wealth, gap: Math.abs(lead) };
  let against = t("{seat:name} finished with {wealth:dollars}, level with buy and hold", facts, state);
  if (lead > 0)
    against = t("{seat:name} finished with {wealth:dollars}, {gap:dollars} ahead of buy and hold", facts, state);
  if (lead < 0)
    against = t("{seat:name} finished with {wealth:dollars}, {gap:dollars} behind buy and hold", facts, state);
  return endScreen(state, table, {
    title: players.length === 1 ? t("Final wealth: {wealth:dollars}", facts) : whoWon(state),
    result: h("p", {}, howItEnded(view)),
    chart: [
      h("h4", {}, against),
      lineChart(table, "wealth", {
        ...wealthLines(state),
        alt: t("Everyone's wealth after each card. {finding}.", { finding: against }),
      }),
    ],
    ...lesson(state, seat),
    summary: t("More: the standings, and luck or skill?"),
    more: [standings(state), luckPanel(state, table), priceChart(state, table)],
  });
}
