/** The deck, and the face of the card last drawn. */
import { h } from "../../kit/dom.js";
import { lastOf } from "../../kit/lists.js";
import { dealNotes } from "../../kit/notes.js";
import { icon, seatColour, verbatim } from "../../kit/parts.js";
import { dollars, sentence, shortDollars, signedPercent, t } from "../../kit/words.js";
import ICONS from "./icons/";

/** @typedef {import("../../kit/types.js").State} State */

export const COINS = { BTC: "Bitcoin", ALT: "Altcoin" };

/** @param {string} coin @returns {string} a CSS colour */
export function coinColour(coin) {
  return `var(--cg-${coin.toLowerCase()})`;
}

/** @param {string} coin */
export function coinToken(coin) {
  return h("span", { class: "moon-token", style: { background: coinColour(coin) } }, icon(ICONS[coin]));
}

/** @param {string} coin */
export function rigToken(coin) {
  return h("span", { class: "moon-rig", style: { color: coinColour(coin) } }, icon(ICONS.rig));
}

/** A deck's words: ours are translated, and a teacher's stay as written. @param {any} view @param {string} text */
export function deckWords(view, text) {
  return view.own_words.includes(text) ? text : t(text);
}

/** @param {any} view @returns {{tone: string, text: string}[]} what the face-up card does */
function effects({ card, rules }) {
  const lines = [];
  for (const [coin, name] of Object.entries(COINS)) {
    const change = card[coin.toLowerCase()];
    if (!change) continue;
    const size = rules === "classic" ? `${change > 0 ? "+" : ""}${dollars(change)}` : signedPercent(change / 100);
    lines.push({ tone: change > 0 ? "up" : "down", text: `${change > 0 ? "▲" : "▼"} ${name} ${size}` });
  }
  const plain = (text) => lines.push({ tone: "plain", text });
  if (card.cash > 0) plain(t("Collect {sum:dollars}", { sum: card.cash }));
  if (card.cash < 0) plain(t("Pay {sum:dollars}", { sum: -card.cash }));
  if (card.bill) plain(t("Pay {sum:dollars} for each rig", { sum: card.bill }));
  if (card.mine === "both") plain(t("Each rig mines 1 coin"));
  else if (card.mine) plain(t("Each {coin} rig mines 1", { coin: COINS[card.mine] }));
  return lines;
}

/** @param {any} view @param {number} step the move that drew it */
export function face(view, step) {
  const { card } = view;
  const lines = effects(view);
  const tones = new Set(lines.map((line) => line.tone).filter((tone) => tone !== "plain"));
  const tone = tones.size === 1 ? [...tones][0] : "plain";
  return h(
    "div",
    { key: `card ${step}`, class: `moon-card moon-${tone}` },
    h("div", { class: "moon-art" }, icon(ICONS[card.topic ?? "news"])),
    h(
      "div",
      { class: "moon-words" },
      h("h3", {}, deckWords(view, card.headline)),
      h(
        "ul",
        {},
        lines.map((line) => h("li", { class: `moon-${line.tone}` }, line.text)),
      ),
      card.why && h("p", {}, deckWords(view, card.why)),
    ),
  );
}

/** @param {any} view @returns {import("../../kit/types.js").GameEvent|undefined} */
export function lastDraw(view) {
  return lastOf(view.log.filter((event) => event.kind === "draw"));
}

/** What the last card did to the player who drew it. @param {State} state @returns {string} */
function outcome(state) {
  const draw = lastDraw(state.view);
  if (!draw) return state.view.fiction ? t("Game headlines are fiction.") : t("The money is pretend.");
  const own = state.view.log.filter(
    (event) => event.step >= draw.step && ["pay", "cash", "mine", "owe"].includes(event.kind),
  );
  return own.length
    ? own.map((event) => sentence(event, state)).join(" ")
    : t("Drawn by {seat:name}.", { seat: draw.seat }, state);
}

/**
 * Bots play faster than anyone reads, so a person's card stays face up until the next person draws.
 * @param {State} state @param {State|undefined} kept what this last gave
 * @returns {State} the state whose card is shown
 */
export function faceUp(state, kept) {
  const byBot = (shown) => state.players[lastDraw(shown.view)?.seat]?.bot !== null;
  return kept && !state.replay && !kept.replay && byBot(state) && !byBot(kept) ? kept : state;
}

/** A line for each bot, with its latest card and what that did to the prices. @param {State} state */
export function botsCards({ view, players }) {
  const drawn = Math.max(0, view.points.length - 1);
  const line = ({ name, bot }, seat) => {
    if (!bot) return null;
    const at = drawn - ((drawn - 1 - seat + players.length) % players.length);
    const [point, before] = [view.points[at], view.points[at - 1]];
    const headline = before && deckWords(view, point.headline);
    const moved = ([coin, label]) => {
      const change = point[coin.toLowerCase()] - before[coin.toLowerCase()];
      const size = [change > 0 ? "▲" : "▼", h("span", { class: "moon-size" }, shortDollars(Math.abs(change)))];
      const unseen = h("span", { class: "cg-unseen" }, label);
      return change !== 0 && h("b", { class: change > 0 ? "cg-up" : "cg-down" }, coinToken(coin), unseen, size);
    };
    return h(
      "li",
      { key: `${seat} ${Math.max(at, 0)}`, style: { "--seat": seatColour(seat) } },
      verbatim(name, "moon-drawer"),
      h("span", { title: headline }, headline ?? t("No card yet")),
      before && Object.entries(COINS).map(moved),
    );
  };
  const lines = players.map(line).filter(Boolean);
  return lines.length > 0 && h("ul", { class: "moon-recap", "aria-label": t("The bots’ latest cards") }, lines);
}

/**
 * @param {State} now @param {State} state whose card is shown, which may be an earlier one
 * @param {(() => void)|null} draw given when this screen may draw now
 */
export function piles(now, state, draw) {
  const left = now.view.pile_size;
  const { view } = state;
  return h(
    "div",
    { class: "moon-piles" },
    h(
      "div",
      // The Draw button does the same for keyboards.
      { class: ["moon-deck", draw && "moon-drawable", !left && "moon-used"], onclick: draw },
      icon(ICONS.moon),
      h("strong", {}, t("{n:,} {n:card|cards}", { n: left })),
      h("span", {}, deckWords(view, view.deck)),
    ),
    view.card
      ? face(view, lastDraw(view)?.step)
      : h(
          "div",
          { class: "moon-no-card" },
          dealNotes(view.conversions) ??
            t("Coins rise and fall with the news. Rigs earn coins when you draw a mining card."),
        ),
    h("p", { class: "moon-outcome" }, outcome(state)),
  );
}
