/** Bitcoin Moon!'s first turn, its demonstration, and its moments. */
import { crashMoment } from "../../kit/cues/moment.js";
import { icon } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { COINS } from "./cards.js";
import ICONS from "./icons/";

/** @typedef {import("../../kit/types.js").Renderer} Renderer */

const MILLION = 1_000_000;

/** @type {Renderer["firstTurn"]} */
export function firstTurn({ view, seat }) {
  const last = ["draw"];
  if (view.opener) return { at: ".moon-choices", words: t("Pick one, and a card is drawn"), last, topic: "opener" };
  if (view.phase === "trading") return { at: ".moon-go", words: t("Now draw: the news moves the prices"), last };
  if (view.phase !== "opening") return null;
  return view.wallets[seat].cash === view.start_cash
    ? { at: ".moon-trading", words: t("Buy coins or rigs, or keep your cash") }
    : { at: ".moon-go", words: t("Press here when you have enough") };
}

/** @type {Renderer["demonstration"]} */
export function demonstration() {
  return [
    { screen: 0, at: '[data-trade="buy BTC"]', taps: true, words: t("Buy coins, or keep your cash.") },
    { screen: 1, at: ".moon-go", taps: true, words: t("Say when you are done.") },
    { screen: 2, at: ".moon-go", taps: true, words: t("Each turn, trade and then draw a card.") },
    { screen: 3, at: ".moon-small, .moon-card", words: t("The news moves the prices, up or down.") },
  ];
}

/** Someone's wealth has reached a million for the first time. @type {Renderer["moment"]} */
function million(state, previous) {
  const reached = ({ points }, seat) => points.some((point) => point.wealth[seat] >= MILLION);
  const seat = state.players.findIndex((_, seat) => reached(state.view, seat) && !reached(previous.view, seat));
  if (seat < 0) return null;
  const facts = { seat, sum: state.view.wallets[seat].wealth };
  const text = t("{seat:name}: {sum:dollars}, at today’s prices.", facts, state);
  return { title: t("A million"), text, art: icon(ICONS.moon), calm: true };
}

/** @type {Renderer["moment"]} */
export function moment(state, previous) {
  const crashes = Object.values(COINS)
    .filter((coin) => !state.view.opener || coin === COINS.BTC)
    .map((coin) => crashMoment(coin, state.props.crashes[coin], previous.props.crashes[coin]));
  return million(state, previous) ?? crashes.find(Boolean);
}
