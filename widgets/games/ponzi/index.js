/** The Ponzi scheme: the investor's app while it lasts, and then the books. */
import { h } from "../../kit/dom.js";
import { endScreen } from "../../kit/ending.js";
import { lastOf } from "../../kit/lists.js";
import { icon } from "../../kit/parts.js";
import { dollars, exactPercent, t } from "../../kit/words.js";
import { appCard, controls, feed, figures, firstTurn, liveScreen } from "../../scams/live.js";
import { findings, gain, remark, tableResult } from "../../scams/report.js";
import { curtain, whoseResult } from "../../kit/turns.js";
import { bitconnect, payouts, recruitsNeeded, shareWhoLost, theRun, tillChart, whoLost } from "./books.js";

const VANISHED = { title: t("Plumvault has vanished"), text: t("Every balance went with it.") };

/**
 * @typedef {import("../../kit/types.js").State} State
 * @typedef {import("../../kit/types.js").Table} Table
 */

const FEWEST_COLUMNS = 8;

/** A balance, above its growth month by month. @param {string} label @param {number[]} balances @param {number} rate */
function growth(label, balances, rate) {
  const most = Math.max(...balances);
  const column = (_, index) =>
    h(
      "div",
      {},
      index < balances.length && h("i", { style: { height: `${(100 * balances[index]) / most}%` } }),
      h("span", {}, index + 1),
    );
  const columns = Array.from({ length: Math.max(FEWEST_COLUMNS, balances.length) }, column);
  const promise = h("small", { class: "cg-up" }, t("+{rate} every month", { rate: exactPercent(rate / 100) }));
  return [
    h("div", {}, h("p", { class: "cg-label" }, label), h("p", { class: "sc-big" }, dollars(lastOf(balances)), promise)),
    h(
      "div",
      {
        class: "pz-growth",
        role: "img",
        "aria-label": t("By month: {balances}.", { balances: balances.map(dollars) }),
      },
      columns,
    ),
  ];
}

/** @param {{added: number, asked: number, received: number}} statement @param {number} month */
function receipt({ added, asked, received }, month) {
  if (month === 1) return t("A friend got you in last month, with {added:dollars} of your savings.", { added });
  if (received < asked)
    return t("You asked for {asked:dollars} and got {received:dollars}. The rest is “processing”.", {
      asked,
      received,
    });
  if (asked) return t("Your {received:dollars} arrived in full.", { received });
  return added ? t("You added {added:dollars}.", { added }) : t("You changed nothing last month.");
}

/** @param {State} state @param {Table} table */
function investing(state, table) {
  const { month, rate, stake, advertised, statements, savings, news } = state.view;
  const latest = lastOf(statements);
  const sum = (field) => dollars(statements.reduce((total, statement) => total + statement[field], 0));
  const account = latest
    ? [
        growth(
          t("Your balance"),
          statements.map(({ balance }) => balance),
          rate,
        ),
        h("p", { class: "sc-receipt" }, receipt(latest, month)),
      ]
    : growth(t("{stake:dollars} left alone now shows", { stake }), advertised, rate);
  const choices = [
    {
      kind: "withdraw",
      label: t("Withdraw"),
      hint: t("all of it"),
      unless: t("You have nothing in the scheme to withdraw."),
    },
    { kind: "stay", label: latest?.balance ? t("Stay") : t("Stay out"), hint: t("for a month") },
    {
      kind: "add",
      label: t("Add"),
      hint: dollars(stake),
      unless: t("You have less than {stake:dollars} in savings.", { stake }),
    },
  ];
  const purse =
    latest &&
    figures([
      [t("Your savings"), dollars(savings)],
      [t("Paid in"), sum("added")],
      [t("Taken out"), sum("received")],
    ]);
  return liveScreen(
    appCard("Plumvault", t("Month {month}", { month }), account),
    controls(state, table, t("What do you do this month?"), choices, purse),
    feed(t("Messages"), news),
  );
}

/** Coming out ahead is told as plainly as losing, and never as a win. @param {State} state */
function ownResult({ debrief: { mine, books }, view }) {
  if (!mine) return null;
  const { balance } = lastOf(view.statements);
  const sums = t("You paid in {paid_in:dollars} and got back {taken_out:dollars}.", mine);
  const screen = balance > 0 && [t("The {balance:dollars} on your screen was never there.", { balance }), " "];
  const meaning =
    gain(mine) > 0
      ? t("The extra {sum:dollars} was other people's savings. You could not see the end coming: you were lucky.", {
          sum: gain(mine),
        })
      : t("You lost {sum:dollars}, and you are not alone: {share} of members lost too.", {
          sum: -gain(mine),
          share: shareWhoLost(books),
        });
  return h("p", {}, sums, " ", screen, h("strong", {}, gain(mine) === 0 ? t("You broke even, by luck.") : meaning));
}

/** @param {State} state @param {Table} table */
function ending(state, table) {
  const { debrief } = state;
  const books = debrief?.books;
  const title = t("The site has gone. There never was a trading bot.");
  if (!books) return endScreen(state, table, { title });
  const [heading, chart] = tillChart(books, table, debrief.joined, true);
  return endScreen(state, table, {
    title,
    result: [whoseResult(state, table), ownResult(state)],
    chart: [h("h4", {}, heading), chart],
    finding: t("The only safe move was not to join. In another scheme, could you tell when the end is near?"),
    onward: t("Look for signs in another scheme"),
    summary: t("More: the true books, and BitConnect"),
    more: [
      tableResult(debrief.table, state.players.length),
      remark(
        t("Each month, the risk of collapse outweighed the interest. Here are the simulated scheme's true books."),
      ),
      findings(payouts(books), theRun(books), recruitsNeeded(books, table), whoLost(books), bitconnect(books, table)),
    ],
  });
}

/** @type {import("../../kit/types.js").Renderer} */
export const game = {
  firstTurn,
  art: icon,

  demonstration: () => [
    { screen: 0, at: ".sc-app", words: t("An app says that your money grows every month.") },
    { screen: 0, at: ".sc-choices", words: t("Each month, in secret: withdraw, stay or add.") },
    { screen: 1, at: ".sc-app, .sc-feed", words: t("When everyone has chosen, a month goes by.") },
  ],

  moment({ over, view }) {
    if (!over) return null;
    const balance = lastOf(view.statements)?.balance;
    return balance ? { ...VANISHED, text: t("Your {balance:dollars} went with it.", { balance }) } : VANISHED;
  },

  finale: VANISHED,

  draw: (state, table) => (state.over ? ending(state, table) : (curtain(state, table) ?? investing(state, table))),

  howTo: ({ view }) =>
    h(
      "ol",
      {},
      h(
        "li",
        {},
        t("Plumvault says that its trading bot earns {rate} a month. You have put in {stake:dollars}.", {
          rate: exactPercent(view.rate / 100),
          stake: view.stake,
        }),
      ),
      h(
        "li",
        {},
        t("Each month, in secret: stay, add {stake:dollars} from your savings, or ask for your whole balance.", view),
      ),
      h("li", {}, t("The other members are simulated. You do not know how long it has been running.")),
      h("li", {}, t("Nobody wins this game. When it ends, you see the books.")),
    ),
};
