/** Dodge Bitconnect's first turn, its demonstration, and the moment when a card changes hands. */
import { lastOf } from "../../kit/lists.js";
import { t } from "../../kit/words.js";
import { smallCard } from "./cards.js";
import { movesOf } from "./hand.js";

/** @typedef {import("../../kit/types.js").Renderer} Renderer */

/** @type {Renderer["firstTurn"]} */
export function firstTurn(state, { ui }) {
  if (!movesOf(state, "draw").length || ui.chosen) return null;
  const acted = state.view.log.some((event) => event.kind === "play" && event.seat === state.seat);
  const last = ["draw"];
  return state.moves.length > 1 && !acted
    ? { at: ".bc-slot[data-ready]", words: t("Tap an outlined card to play it, or just draw"), last }
    : { at: '[data-move="draw"]', words: t("Drawing ends your turn"), last, below: true };
}

/** @type {Renderer["demonstration"]} */
export function demonstration() {
  return [
    { screen: 0, at: ".bc-slot", words: t("Collect coins. The Bitconnect card halves them.") },
    { screen: 0, at: '.bc-slot[data-card="hacker"]', taps: true, words: t("In your turn, play any action cards.") },
    { screen: 1, at: ".bc-pick:first-child", taps: true, words: t("A Hacker steals a card, unseen.") },
    { screen: 2, at: '[data-move="draw"]', taps: true, words: t("Draw to end your turn.") },
    { screen: 3, at: ".bc-slot", words: t("The richest hand at the end wins.") },
  ];
}

/** Only the two players are told which card it was. @type {Renderer["moment"]} */
export function moment(state, previous) {
  const { view, seat } = state;
  const news = view.log.filter((event) => event.step >= previous.step);
  const mine = (event) => seat !== null && (event.seat === seat || event.facts.target === seat);
  const theft = lastOf(news.filter((event) => ["take", "give"].includes(event.kind) && mine(event)));
  if (!theft) return null;
  const { card, title } = news[news.indexOf(theft) + 1].facts;
  const facts = { title, thief: theft.seat, victim: theft.facts.target };
  const art = smallCard(view, card);
  const scam = card === "bitconnect";
  if (theft.seat === seat) {
    const text = t("{title:phrase}, from {victim:name}.", facts, state);
    return { title: scam ? t("You got the scam") : t("You got a card"), text, art, calm: !scam };
  }
  const text = t("{thief:name} now has your {title:phrase}.", facts, state);
  if (scam) return { title: t("You are rid of it"), text, art, calm: true };
  return { title: theft.kind === "take" ? t("Stolen") : t("Handed over"), text, art };
}
