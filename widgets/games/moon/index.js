/** Bitcoin Moon!'s table. */
import { h } from "../../kit/dom.js";
import { arrive } from "../../kit/motion.js";
import { icon, logPanel } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { botsCards, faceUp, lastDraw, piles } from "./cards.js";
import { ending } from "./ending.js";
import { demonstration, firstTurn, moment } from "./guide.js";
import ICONS from "./icons/";
import { opener, openerRules } from "./opener.js";
import { priceChart } from "./prices.js";
import { charges, tradePanel, whyWait } from "./trade.js";
import { race, wallets } from "./wallets.js";

const PHONE = 736; // pixels: `cg-upto-720`, with the table's padding
const FAR_OFF = 30; // rounds: a limit further away than this is not worth a mention

/** @param {any} view @returns {string} */
function goal({ target, rounds }) {
  if (!target) return t("Richest after round {rounds} wins", { rounds });
  if (rounds > FAR_OFF) return t("First to {target:dollars} wins", { target });
  return t("First to {target:dollars} wins, or richest after round {rounds}", { target, rounds });
}

/** @param {any} view @returns {string} */
function progress({ round, rounds, target }) {
  if (!round) return t("Opening");
  if (target && rounds - round > FAR_OFF) return t("Round {round}", { round });
  return t("Round {round} of {rounds}", { round, rounds });
}

/** @param {any} view */
function rules(view) {
  const step = (lead, words) => h("li", {}, h("b", {}, lead), " ", words);
  const terms = [
    view.terms.floor
      ? t("Classic rules: no price falls below {floor:dollars}. Real coins have no such floor.", view.terms)
      : t(
          "Realistic rules: there is no floor, trades pay a fee, and a rig whose bill is unpaid does not mine. Rival miners keep a rig’s profit small.",
        ),
    view.draw === "independent" && t("Each card goes back before the next is drawn, so nothing is ever due."),
    view.draw === "deck" && t("Used cards stay out until the deck runs out."),
    view.fiction ? t("The money is pretend and the headlines are fiction.") : t("The money is pretend."),
  ];
  return [
    h(
      "ol",
      {},
      step(
        t("Trade."),
        t(
          "You start with {start_cash:dollars}. On your turn, buy or sell coins, or buy mining rigs at {rig_price:dollars} each.",
          view,
        ),
      ),
      step(
        t("Draw."),
        t(
          "News moves prices for everyone. Mining, bills and bonuses are only for whoever drew the card. If you are short of cash, you must sell coins.",
        ),
      ),
      step(
        `${goal(view)}.`,
        view.target
          ? t("Cash and coins count, at the start of your own turn. Rigs count for nothing and cannot be sold.")
          : t("Cash and coins count. Rigs count for nothing and cannot be sold."),
      ),
    ),
    h("p", { class: "cg-soft" }, terms.filter(Boolean).join(" ")),
  ];
}

/** @type {import("../../kit/types.js").Renderer} */
export const game = {
  hurry: true,
  firstTurn,
  demonstration,
  moment,
  art: (topic) => icon(ICONS[topic]),

  bare: ({ view }) => view.opener,

  howTo: ({ view }) => (view.opener ? openerRules(view) : rules(view)),

  before(state, previous, { ui }) {
    ui.faceUp = faceUp(state, ui.faceUp);
  },

  draw(state, table) {
    const { view } = state;
    if (view.opener) return opener(state, table);
    if (state.over) return ending(state, table);
    const mayDraw = view.phase === "trading" && !whyWait(state);
    const phone = table.width <= PHONE;
    const aim = h(
      "p",
      { class: "moon-goal" },
      h("strong", {}, progress(view)),
      ` · ${goal(view)} · ${view.rules === "classic" ? t("classic rules") : t("realistic rules")}`,
    );
    const card = piles(state, table.ui.faceUp, mayDraw ? () => table.play({ kind: "draw" }) : null);
    const [chart, bots, trade] = [priceChart(state, table, phone), botsCards(state), tradePanel(state, table)];
    const drawn = h("div", { class: "moon-drawn" }, card, bots);
    return h(
      "div",
      { class: "moon", "data-phase": view.phase },
      phone
        ? [h("div", { class: "cg-screen" }, aim, race(state), chart, card, bots, trade), charges(state), wallets(state)]
        : [
            h(
              "div",
              { class: "cg-screen" },
              aim,
              wallets(state),
              h("div", { class: "moon-middle" }, drawn, chart, trade),
            ),
            charges(state),
          ],
      logPanel(state),
    );
  },

  after(state, previous, { root, ui }) {
    const deck = root.querySelector(".moon-deck");
    const card = root.querySelector(".moon-card");
    if (previous && ui.faceUp === state && lastDraw(state.view)?.step >= previous.step)
      arrive(card, deck?.clientWidth ? deck : card, { flip: true });
  },
};
