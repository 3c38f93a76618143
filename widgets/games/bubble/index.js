/** Bubble: the market, what one holds, and one secret order a round. */
import { h } from "../../kit/dom.js";
import { crashMoment } from "../../kit/cues/moment.js";
import { icon } from "../../kit/parts.js";
import { curtain } from "../../kit/turns.js";
import { dollars, percent, t } from "../../kit/words.js";
import { ending } from "./ending.js";
import { demonstration, firstTurn } from "./guide.js";
import ICONS from "./icons/";
import { holdings, market, whoTrades } from "./market.js";
import { ticket } from "./ticket.js";

/** @typedef {import("../../kit/types.js").State} State */

/** What everyone is told at the start. @param {State} state */
function terms({ props: { rounds, interest, dividend, worth } }) {
  return [
    t("After each round, cash earns {rate}.", { rate: percent(interest) }),
    t("Each token pays $0 or {dividend} a round, with equal chance. On average, {worth} in cash earns the same.", {
      dividend: dollars(dividend),
      worth: dollars(worth),
    }),
    t("After round {rounds}, each token is bought back for {worth}.", { rounds, worth: dollars(worth) }),
  ].map((line) => h("li", {}, line));
}

/** @param {State} state */
function opening(state) {
  const { wallet, earlier } = state.view;
  return h(
    "div",
    { key: "opening", class: "cg-panel cg-stack bu-opening" },
    earlier.length > 0 && h("p", { class: "cg-label" }, t("The second market")),
    h("h3", {}, icon(ICONS.token), t("A token is worth {worth} in every round", { worth: dollars(state.props.worth) })),
    h("ul", {}, terms(state)),
    h("p", {}, h("strong", {}, t("Its price is whatever the traders make it."))),
    h(
      "p",
      { class: "cg-soft" },
      wallet && [
        t("You start with {cash:dollars} and {tokens} {tokens:token|tokens}, like everyone else.", wallet),
        " ",
      ],
      whoTrades(state),
    ),
  );
}

/** @type {import("../../kit/types.js").Renderer} */
export const game = {
  firstTurn,
  demonstration,
  moment: (state, previous) => crashMoment(t("The price"), state.props.crash, previous.props.crash),

  draw(state, table) {
    if (state.over) return ending(state, table);
    if (!state.clock.started && !state.replay) return opening(state);
    const side = h("div", { class: "cg-panel bu-side" }, holdings(state), ticket(state, table));
    return curtain(state, table) ?? h("div", { key: "live", class: "bu-live" }, market(state, table), side);
  },

  howTo: (state) =>
    h(
      "ol",
      {},
      h("li", {}, t("Each round, in secret: buy or sell, choose your limit, and send. Or sit out.")),
      h("li", {}, t("All orders clear at one price, where supply meets demand. Better limits go first.")),
      h("li", {}, t("A buyer never pays more than their limit, and a seller never gets less.")),
      terms(state),
      h(
        "li",
        {},
        t("So a token is always worth {worth}. Nobody wins, and forecasts are optional.", {
          worth: dollars(state.props.worth),
        }),
      ),
    ),
};
