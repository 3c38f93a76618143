/** The true books of a Ponzi scheme, as findings. Python works out every figure. */
import { lineChart } from "../../kit/chart.js";
import { h } from "../../kit/dom.js";
import { lastOf } from "../../kit/lists.js";
import {
  dollars,
  exactDollars,
  exactPercent,
  longDate,
  monthAndYear,
  percent,
  percentReached,
  shortDollars,
  shortNumeral,
  signedPercent,
  t,
} from "../../kit/words.js";
import { balanceSheet, bars, finding, gain, realCase, remark, resultBars } from "../../scams/report.js";

/** @typedef {import("../../kit/chart.js").Surface} Table */

/** @param {object} books @returns {string} "75%" */
export function shareWhoLost({ behind, by_joining }) {
  return percent(behind.people / by_joining.reduce((sum, group) => sum + group.people, 0));
}

/**
 * @param {object} books @param {Table} table @param {number} [joined] the month in which the players came
 * @param {boolean} [fill] @returns {[string, any]} what the chart shows, and the chart
 */
export function tillChart({ months }, table, joined, fill = false) {
  const line = (label, field, colour, dash) => ({
    label,
    colour,
    dash,
    values: [0, ...months.map((row) => row[field])],
  });
  const title = t("Screens showed {sum} at the end. The cash was gone", { sum: shortDollars(lastOf(months).shown) });
  const most = shortDollars(Math.max(...months.map((row) => row.till)));
  const arrival = ({ x, top, bottom }) => [
    h("line", { class: "cg-level", x1: x(joined), x2: x(joined), y1: top, y2: bottom }),
    h(
      "text",
      {
        class: "cg-halo",
        x: x(joined) + (joined > months.length / 2 ? -5 : 5),
        y: top + 14,
        "text-anchor": joined > months.length / 2 ? "end" : "start",
      },
      t("You joined"),
    ),
  ];
  return [
    title,
    lineChart(table, "till", {
      fill,
      alt: `${title}. ${t("It never held more than {sum}.", { sum: most })}`,
      lines: [
        line(t("On screens"), "shown", "var(--cg-accent)", "6 4"),
        line(t("Real cash"), "till", "var(--cg-down)"),
      ],
      xTitle: t("Month"),
      marks: joined ? arrival : undefined,
    }),
  ];
}

/** @param {object} books @param {Table} table */
export function screensAndTill(books, table) {
  return finding(...tillChart(books, table));
}

/** @param {object} books */
export function payouts(books) {
  const bar = ({ label, from_newcomers, from_earlier }) => ({
    label,
    text: shortDollars(from_newcomers + from_earlier),
    parts: [
      [from_newcomers, "sc-solid"],
      [from_earlier, "sc-striped"],
    ],
  });
  const sum = (field) => shortDollars(books.payouts.reduce((total, row) => total + row[field], 0));
  return finding(
    t("Every payout was someone's deposit"),
    bars(books.payouts.map(bar)),
    remark(
      t(
        "Solid: from that month's new deposits, {fresh}. Striped: from earlier deposits, {earlier}. From trading: $0.",
        { fresh: sum("from_newcomers"), earlier: sum("from_earlier") },
      ),
    ),
  );
}

/** @param {object} books */
export function theRun({ months, run }) {
  const first = Math.max(2, run - 3);
  const bar = ({ asked, paid, recruits }, index) => ({
    label: t("Month {month}", { month: first + index }),
    note: t("{recruits:,} joined", { recruits }),
    text: t("{share} paid", { share: percentReached(paid, asked) }),
    parts: [
      [paid, "sc-solid"],
      [asked - paid, "sc-lost"],
    ],
  });
  const { asked, paid } = months[run - 1];
  return finding(
    t("The run: in month {month}, members asked for {asked} and got {paid}", {
      month: run,
      asked: shortDollars(asked),
      paid: shortDollars(paid),
    }),
    bars(months.slice(first - 1).map(bar)),
    remark(
      t(
        "Each bar is what members asked for. New money fell short, a payment was missed, and then everyone wanted out.",
      ),
    ),
  );
}

/** @param {object} books */
export function whoLost(books) {
  const { ahead, behind, operator } = books;
  return finding(
    t("{share} of members lost money", { share: shareWhoLost(books) }),
    remark(t("Gain or loss on what they paid in, by when they joined.")),
    resultBars(books.by_joining, signedPercent),
    balanceSheet(
      [
        [t("{people:,} {people:member|members} who lost", behind), gain(behind)],
        [t("{people:,} {people:member|members} who gained", ahead), gain(ahead)],
        [t("The operator"), operator],
      ],
      dollars,
    ),
  );
}

/** @param {object} books @param {Table} table */
export function recruitsNeeded({ needed, earth, terms }, table) {
  const title = t("To keep paying, it needs more people than live on Earth by month {month}", { month: needed.length });
  return finding(
    title,
    lineChart(table, "recruits", {
      alt: t(
        "To keep paying, it needs more people than live on Earth by month {month}, starting from {first} members.",
        { month: needed.length, first: needed[0] },
      ),
      lines: [
        { label: t("Members"), colour: "var(--cg-accent)", values: needed, xs: needed.map((_, index) => index + 1) },
      ],
      levels: [{ y: earth, label: t("Everyone on Earth") }],
      yLabel: shortNumeral,
      xTitle: t("Month"),
    }),
    remark(
      t("The fewest members whose deposits pay everyone {rate} a month, after the operator's {cut} cut.", {
        rate: exactPercent(terms.rate / 100),
        cut: exactPercent(terms.cut / 100),
      }),
    ),
  );
}

/** @param {object} books @param {Table} table */
export function bitconnect({ bitconnect: real, terms, in_a_year }, table) {
  const top = real.prices.indexOf(Math.max(...real.prices));
  const fall = t("Its coin closed at {peak} on {peakDay} and at {last} on {lastDay}.", {
    peak: exactDollars(real.prices[top]),
    peakDay: longDate(real.dates[top]),
    last: exactDollars(lastOf(real.prices)),
    lastDay: longDate(lastOf(real.dates)),
  });
  /** @returns {import("../../scams/report.js").Bar} */
  const promise = (label, note, times) => ({
    label,
    note,
    text: dollars(100 * times),
    parts: [[times, "sc-striped"]],
  });
  const dated = (months) => monthAndYear(new Date(real.dates[0]).getTime() + (months * 365 * 86_400_000) / 12);
  return finding(
    t("BitConnect made a promise like this one, for real"),
    remark(t("What each promised that $100 would become in a year.")),
    bars([
      promise(t("This scheme"), t("{rate} a month", { rate: exactPercent(terms.rate / 100) }), in_a_year),
      promise("BitConnect", t("up to {rate} a month", { rate: exactPercent(real.rate / 100) }), real.in_a_year),
    ]),
    lineChart(table, "bitconnect", {
      alt: [t("BitConnect's price."), fall].join(" "),
      lines: [{ label: t("Its coin"), colour: "var(--cg-btc)", values: real.prices, xs: real.months, weight: 0 }],
      height: 150,
      xLabel: dated,
      marks: ({ x, y }) =>
        real.prices.map((price, index) =>
          h("circle", { cx: x(real.months[index]), cy: y(price), r: 4, fill: "var(--cg-btc)" }),
        ),
    }),
    remark([fall, t("The dots are real closes, from CoinMarketCap.")].join(" ")),
    realCase(real.case),
  );
}
