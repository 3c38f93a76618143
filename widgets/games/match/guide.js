/** Crypto Match's first call and its demonstration. */
import { t } from "../../kit/words.js";
import { cardsAreUp } from "./calls.js";

/** @typedef {import("../../kit/types.js").Renderer} Renderer */

/** It never points at the coin: the others are racing for it too. @type {Renderer["firstTurn"]} */
export function firstTurn(state, table) {
  if (!cardsAreUp(state, table)) return null;
  const words =
    state.view.calling === "tap" ? t("One logo is on both cards. Tap it") : t("One logo is on both cards. Name it");
  return { at: ".cg-match-status > div, .cg-match-place", words, last: ["call"] };
}

/** @type {Renderer["demonstration"]} */
export function demonstration([{ view }, after]) {
  const coin = `[data-coin="${after.view.last.coin}"]`;
  const tapping = view.calling === "tap";
  const bull = view.market === "bull";
  return [
    { screen: 0, at: ".cg-match-place", words: t("Two cards share exactly one coin.") },
    {
      screen: 0,
      at: tapping ? `[data-owner="0"] ${coin}` : `.cg-match-names ${coin}`,
      taps: true,
      words: tapping ? t("Be the first to tap it.") : t("Be the first to name it."),
    },
    {
      screen: 1,
      at: ".cg-match-terms, .cg-match-piles",
      words: bull
        ? t("You buy a card, and its price goes up. Most cards wins.")
        : t("You sell a card, and its price goes down. Fewest cards wins."),
    },
  ];
}
