/** The first offer, and the demonstration. */
import { t } from "../../kit/words.js";

/** @typedef {import("../../kit/types.js").Renderer} Renderer */

/** @type {Renderer["firstTurn"]} */
export function firstTurn({ view }, { ui }) {
  if (view.reveal) return null;
  const last = ["judge"];
  if (Object.keys(view.findings).length) return { at: ".of-call", words: t("Now make your call"), last };
  if (view.marks.length || ui.checking)
    return {
      at: ui.checking ? ".of-check" : ".of-check, .of-turn-over",
      words: t("Spend a token to ask a question"),
      last,
    };
  return { at: ".of-side > *, .of-desk > :first-child", words: t("Read it, and tap a line that worries you"), last };
}

/** @type {Renderer["demonstration"]} */
export function demonstration([, marked]) {
  const phrase = `.of-phrase:nth-child(${marked.view.marks[0] + 1})`;
  return [
    { screen: 0, at: phrase, taps: true, words: t("Tap any line that worries you.") },
    { screen: 1, at: ".of-turn-over", taps: true, words: t("Open the checks.") },
    { screen: 2, at: ".of-found", words: t("A token buys the answer to one question.") },
    { screen: 2, at: '[data-verdict="scam"]', taps: true, words: t("Make your call. Some offers are honest.") },
    { screen: 3, at: ".of-verdict", words: t("See what it really was.") },
  ];
}
