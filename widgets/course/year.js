/** The hidden market: a year unrolls two weeks at a time, and the player is in or out. */
import { lineChart } from "../kit/chart.js";
import { h } from "../kit/dom.js";
import { lastOf } from "../kit/lists.js";
import { button } from "../kit/parts.js";
import { dollars, exactPercent, monthAndYear, sentence, signedPercent, t } from "../kit/words.js";

/** @typedef {import("../kit/chart.js").Surface} Surface */

const SIGNS = { Sold: "▼", Bought: "▲" };

/** @param {Surface} surface @param {any} view @param {[number, number][]} [sales] a class's: how many on which day */
export function yearChart(surface, view, sales = []) {
  const { prices, wealth, trades, ending, days } = view;
  const xs = prices.map((_, day) => day / 7);
  const price = { label: ending ? t("Holding") : t("Price"), colour: "var(--cg-btc)", values: prices, xs, weight: 1.8 };
  const yours = { label: t("You"), colour: "var(--cg-accent)", values: wealth, xs };
  const marks = ({ x, y }) => {
    const mark = (day, words, drop) =>
      h(
        "text",
        { class: "cg-halo course-mark", x: x(day / 7), y: y(prices[day]) + drop, "text-anchor": "middle" },
        words,
      );
    const sold = ([day, people]) =>
      h("circle", { class: "course-sales", cx: x(day / 7), cy: y(prices[day]), r: 3 * Math.sqrt(people) + 1 });
    return [
      sales.map(sold),
      trades.map(({ day, kind }) => mark(day, SIGNS[kind], 5)),
      ending && mark(ending.top_day, t("The top"), -8),
    ];
  };
  const traded = (kind, week) =>
    kind === "Sold" ? t("Sold in week {week}", { week }) : t("Bought in week {week}", { week });
  const key = trades.map(({ day, kind }) => `${SIGNS[kind]} ${traded(kind, day / 7)}`).join(" · ");
  const drawn = lineChart(surface, "market", {
    alt: t("The price began at {first:dollars}, has been as high as {most:dollars}, and is {last:dollars}.", {
      first: prices[0],
      most: Math.max(...prices),
      last: lastOf(prices),
    }),
    lines: trades.length ? [price, yours] : [price],
    height: 250,
    xMost: days / 7,
    xTitle: t("weeks"),
    marks,
  });
  return [drawn, ending && key && h("p", { class: "cg-soft" }, key)];
}

/** @param {[string, string][]} pairs */
function figures(pairs) {
  const figure = ([label, value]) => h("div", {}, h("p", { class: "cg-label" }, label), h("strong", {}, value));
  return h("div", { class: "course-figures" }, pairs.map(figure));
}

/** @param {Surface} surface @param {any} view @param {(swap: boolean) => void} choose */
function playing(surface, view, choose) {
  const { prices, wealth, holding, step, fee, trades_left: left } = view;
  const change = signedPercent(lastOf(prices) / prices[prices.length - 1 - step] - 1);
  const news = t("Week {week}. The price moved {change} in two weeks. You have {wealth:dollars}.", {
    week: (prices.length - 1) / 7,
    change,
    wealth: lastOf(wealth),
  });
  return [
    figures([
      [holding ? t("Your coin") : t("Your cash"), dollars(lastOf(wealth))],
      [t("Last change"), change],
      [t("Trades left"), String(left)],
    ]),
    yearChart(surface, view),
    h(
      "div",
      { key: "choices", class: "course-moves" },
      button(holding ? t("Keep holding") : t("Stay out"), () => choose(false), { primary: true }),
      button(holding ? t("Sell it all") : t("Buy back in"), () => choose(true), {
        why: !left && t("You have used all your trades."),
      }),
    ),
    h(
      "p",
      { class: "cg-soft" },
      !left && `${t("No trades left.")} `,
      t("Each choice moves on two weeks. A trade costs {fee}.", { fee: exactPercent(fee) }),
    ),
    h("p", { class: "cg-unseen", role: "status" }, news),
  ];
}

/** @param {{span: string[]}} ending @returns {string} */
export function whenItWas({ span }) {
  const [first, last] = span.map((day) => monthAndYear(Date.parse(day), "long"));
  return first ? t("{first} to {last}", { first, last }) : t("a made-up year");
}

/** @param {any} view @returns {string} */
export function whatItWas({ simulated, ending }) {
  const facts = { coin: ending.name, dates: whenItWas(ending) };
  return simulated ? t("That was {coin}, a made-up coin.", facts) : t("That was {coin}, {dates}.", facts);
}

/** @param {Surface} surface @param {any} view @param {() => void} [another] */
function ended(surface, view, another) {
  const { wealth, ending, year, years, stake, simulated, source } = view;
  const last = year + 1 === years;
  const credit = simulated
    ? t("Its moves were drawn at random, so they say nothing about any real coin.")
    : source
      ? t("Prices: {source}.", { source: t(source) })
      : t("Prices: added on this computer.");
  return [
    figures([
      [t("You"), dollars(lastOf(wealth))],
      [t("Just holding"), dollars(ending.held)],
      [t("Just cash"), dollars(stake)],
    ]),
    yearChart(surface, view),
    h(
      "p",
      { key: "verdict", tabindex: -1, "data-focus": true },
      h("strong", {}, whatItWas(view)),
      " ",
      sentence(ending.verdict, null),
    ),
    another &&
      h(
        "div",
        { class: "cg-row" },
        button(last ? t("Back to the first year") : t("Try another year"), another, { primary: !last }),
      ),
    h("p", { class: "cg-soft" }, `${credit} ${t("We chose these years to differ. They aren’t a fair sample.")}`),
  ];
}

/**
 * @param {Surface} surface @param {any} view
 * @param {{choose?: (swap: boolean) => void, another?: () => void}} moves
 */
export function hiddenYear(surface, view, { choose, another }) {
  return [
    h(
      "div",
      { class: "cg-row" },
      h("h3", {}, t("Hidden year {number} of {all}", { number: view.year + 1, all: view.years })),
      view.simulated && h("span", { class: "course-tag" }, t("A made-up coin")),
    ),
    view.ending ? ended(surface, view, another) : playing(surface, view, choose),
  ];
}
