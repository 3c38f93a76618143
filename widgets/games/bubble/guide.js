/** Bubble's first order, and its demonstration. */
import { t } from "../../kit/words.js";
import { drafted } from "./ticket.js";

/** @typedef {import("../../kit/types.js").Renderer} Renderer */

/** @type {Renderer["firstTurn"]} */
export function firstTurn(state, table) {
  const last = ["buy", "sell", "sit_out"];
  return drafted(state, table)
    ? { at: ".bu-ticket", words: t("Pick your limit, then send"), last }
    : { at: ".bu-ticket", words: t("Buy, sell or sit out. Nobody sees which"), last };
}

/** @type {Renderer["demonstration"]} */
export function demonstration() {
  return [
    { screen: 0, at: ".bu-sides", words: t("Each round: buy, sell or sit out.") },
    { screen: 0, at: ".bu-sides > :first-child", taps: true, words: t("Say that you buy.") },
    { screen: 0, at: ".bu-prices > :nth-child(4)", taps: true, words: t("Pick the most you would pay.") },
    { screen: 0, at: '[data-move="buy"]', taps: true, words: t("Send it, in secret.") },
    { screen: 1, at: ".bu-market, .bu-receipt", words: t("All the orders together make one price.") },
  ];
}
