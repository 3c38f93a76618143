/** The end screen: who traded last, how fast everyone was, and what hurrying has cost in a real market. */
import { h } from "../../kit/dom.js";
import { endScreen } from "../../kit/ending.js";
import { button, seatColour, verbatim } from "../../kit/parts.js";
import { dollars, longDate, seconds, t, whoWon } from "../../kit/words.js";
import { about, coinList } from "./coins.js";
import { lastTrade } from "./price.js";

/** @typedef {import("../../kit/types.js").State} State @typedef {import("../../kit/types.js").Table} Table */

const GUESSES = [t("Under $500"), t("$500 to $2,000"), t("Over $2,000")];
const panel = (title, ...content) => h("div", { class: "cg-panel cg-stack" }, h("h3", {}, title), content);

/** @param {State} state @param {Table} table */
export function ending(state, table) {
  const { view, debrief } = state;
  const times = debrief.raced && reactionTimes(state);
  const bull = view.market === "bull";
  const priced = lastTrade(state, table);
  const question = bull
    ? t("Does it feel the same when everyone is rushing to sell?")
    : t("Does it feel the same when everyone is rushing to buy?");
  return endScreen(state, table, {
    title: view.tied.length ? t("{result} the tie-break", { result: whoWon(state) }) : whoWon(state),
    chart: priced?.chart,
    finding: [priced && `${priced.finding} `, question],
    onward: bull ? t("Try the bear market") : t("Try the bull market"),
    twist: "market",
    summary: t("More: what would the hurry really cost?"),
    more: [hurry(state, table), scores(state), times, state.seats.map((seat) => slowCoins(state, seat))],
  });
}

/** @param {State} state */
function scores({ view, players, debrief }) {
  const headings = [t("Player"), t("Cards"), t("Right calls"), t("Wrong calls"), debrief.raced && t("Median time")];
  const row = ({ right, wrong, typical }, seat) => {
    const cells = [view.counts[seat], right, wrong, debrief.raced && (typical === null ? t("none") : seconds(typical))];
    const name = h("th", { scope: "row", translate: "no", style: { color: seatColour(seat) } }, players[seat].name);
    return h(
      "tr",
      {},
      name,
      cells.map((cell) => cell !== false && h("td", {}, cell)),
    );
  };
  const head = h(
    "tr",
    {},
    headings.map((heading) => heading && h("th", { scope: "col" }, heading)),
  );
  return h(
    "table",
    { class: "cg-match-scores", "aria-label": t("The calls") },
    h("thead", {}, head),
    h("tbody", {}, debrief.reports.map(row)),
  );
}

/** A dot for each right call, on a line for each player and their cards. @param {State} state */
function reactionTimes({ players, debrief, view }) {
  const all = debrief.reports.flatMap((report) => report.times);
  if (!all.length) return null;
  const longest = 2 * Math.ceil(Math.max(1, ...all) / 2);
  const line = ({ times }, seat) => {
    const label = times.length
      ? t("From {least} to {most}", { least: seconds(Math.min(...times)), most: seconds(Math.max(...times)) })
      : t("No right calls");
    const dot = (time) => h("i", { style: { left: `${(100 * time) / longest}%`, background: seatColour(seat) } });
    return [
      verbatim(players[seat].name),
      h("strong", {}, t("{n} {n:card|cards}", { n: view.counts[seat] })),
      h("div", { class: "cg-match-dots", role: "img", "aria-label": label }, times.map(dot)),
    ];
  };
  const axis = h(
    "div",
    { class: "cg-match-axis", "aria-hidden": true },
    [0, longest / 2, longest].map((time) => h("span", {}, `${time} s`)),
  );
  return [
    h("h4", {}, t("The fastest call took {time}", { time: seconds(Math.min(...all)) })),
    h("div", { class: "cg-match-times" }, debrief.reports.map(line), axis),
    h("p", { class: "cg-key" }, t("Each dot is a right call, timed from the cards turning up.")),
  ];
}

/** @param {State} state @param {number} seat */
function slowCoins({ seats, players, debrief }, seat) {
  const searches = new Map(debrief.reports[seat].slowest.map((search) => [search.coin, search]));
  const describe = (ticker) => {
    const { ended, seconds: time } = searches.get(ticker);
    const facts = { time: seconds(time) };
    const how = {
      found: t("Found after {time}", facts),
      beaten: t("Beaten to it after {time}", facts),
      wrong: debrief.raced ? t("Missed with a wrong call after {time}", facts) : t("Missed with a wrong call"),
    }[ended];
    return h("div", {}, about(ticker), h("p", { class: "cg-soft" }, how));
  };
  const title =
    seats.length > 1 ? t("The coins that slowed {name}", { name: players[seat].name }) : t("The coins that slowed you");
  return panel(title, searches.size ? coinList([...searches.keys()], describe) : h("p", {}, t("None did.")));
}

/** A guess first, then what happened. @param {State} state @param {Table} table */
function hurry({ view, debrief }, table) {
  const { stake, dear, lucky, source } = debrief;
  const buying = view.market === "bull";
  const question = buying
    ? t(
        "This game pays whoever buys first. Suppose you had rushed to buy {sum} of Bitcoin on {day}, as its price soared.",
        { sum: dollars(stake), day: longDate(dear.day) },
      )
    : t(
        "This game pays whoever sells first. Suppose you had rushed to sell {sum} of Bitcoin on {day}, as its price crashed.",
        { sum: dollars(stake), day: longDate(dear.day) },
      );
  const guess = (text) =>
    button(text, () => table.set({ guess: table.ui.guess ?? text }), { "aria-pressed": table.ui.guess === text });
  const luck = {
    day: longDate(lucky.day),
    sum: dollars(Math.abs(lucky.worth - stake)),
    later: longDate(lucky.later_day),
  };
  const answer = [
    h(
      "p",
      {},
      h(
        "strong",
        {},
        t("{worth}: the hurry cost {cost}.", {
          worth: dollars(dear.worth),
          cost: dollars(Math.abs(dear.worth - stake)),
        }),
        " ",
      ),
      t("Bitcoin went from {price} to {later}.", { price: dollars(dear.price), later: dollars(dear.later_price) }),
    ),
    h(
      "p",
      {},
      buying
        ? t("The same rush on {day} would have gained you {sum} by {later}.", luck)
        : t("The same rush on {day} would have saved you {sum} by {later}.", luck),
      " ",
      t("We picked both days with hindsight. What could have told you, in a few seconds, which kind of day it was?"),
    ),
    h("p", { class: "cg-soft" }, `${t(source)}.`),
  ];
  return panel(
    t("What would the hurry cost in a real market?"),
    h("p", {}, question, " ", t("What were those coins worth on {day}?", { day: longDate(dear.later_day) })),
    h("div", { class: "cg-row" }, GUESSES.map(guess)),
    h("div", { class: "cg-stack", role: "status" }, table.ui.guess && answer),
  );
}
