/** One's own cards, fanned in as many rows as the screen needs so that every card can be read. */
import { h } from "../../kit/dom.js";
import { lastOf } from "../../kit/lists.js";
import { t } from "../../kit/words.js";
import { faceOf, fullCard, isValueCard } from "./cards.js";

/** @typedef {import("../../kit/types.js").State} State @typedef {import("../../kit/types.js").Table} Table */

const WIDE = 918; // pixels: `cg-over-900`, where the prices stand beside the play
const PHONE = 536; // pixels: `cg-upto-520`, with the table's padding

/** @param {State} state @param {string} kind @returns {object[]} the legal moves of that kind */
export function movesOf(state, kind) {
  return state.moves.filter((move) => move.kind === kind);
}

/** @param {State} state @param {string} card @returns {string|null} why pressing this action card does nothing now */
function whyNot(state, card) {
  if (state.replay) return t("You are stepping through the game.");
  if (card === "sec" || movesOf(state, card).length) return null;
  if (card === "stop") return t("Keep it ready: after each rival's action you are asked whether to STOP it.");
  if (state.view.phase !== "turn" || !state.moves.length) return t("Play this in your own turn, before you draw.");
  return card === "bitconnect_free"
    ? t("This needs the Bitconnect card, and you don't hold it.")
    : t("No rival holds a card.");
}

/** Hold up a card, or with null put it down, and send the focus to what comes next. @param {Table} table @param {string|null} card */
export function choose(table, card) {
  const held = table.ui.chosen;
  table.set({ chosen: card, depth: 1 });
  const next =
    card === "sec" ? ".bc-arming button" : card ? ".bc-prompt [data-focus]" : `.bc-slot[data-card="${held}"]`;
  table.root.querySelector(next)?.focus();
}

/** @param {State} state @param {Table} table @param {string} card @returns {object} what makes a card a button */
function control(state, table, card) {
  const gift = state.moves.find((move) => move.card === card);
  if (isValueCard(card)) return gift && { onclick: () => table.play(gift), "data-ready": true };
  const why = whyNot(state, card);
  if (why) return { "aria-disabled": true, "data-why": `${faceOf(state.view, card).text} ${why}` };
  if (card === "stop") return { onclick: () => table.play(movesOf(state, card)[0]), "data-ready": true };
  const chosen = table.ui.chosen === card;
  return {
    onclick: () => choose(table, chosen ? null : card),
    "aria-pressed": chosen,
    "data-ready": state.view.phase === "turn" && movesOf(state, card).length > 0,
  };
}

/**
 * @param {number} width of the table @param {number} cards
 * @returns {{length: number, crowded: boolean}} how many cards go in a row, and whether that leaves no room for their words
 */
function rowOf(width, cards) {
  if (width <= PHONE) {
    const length = cards > 3 ? Math.ceil(cards / 2) : cards;
    return { length, crowded: length > 4 };
  }
  if (width > WIDE) return { length: cards, crowded: (width - 310) / cards < 86 };
  const rows = Math.ceil(cards / Math.floor((width - 40) / 106));
  return { length: Math.ceil(cards / rows), crowded: false };
}

/** @param {State} state @param {Table} table */
export function hand(state, table) {
  const { view } = state;
  const kinds = [...new Set(view.hand)];
  const { length, crowded } = rowOf(table.width, kinds.length);
  const latest = lastOf(view.log.filter((event) => event.kind === "card" && event.seat === state.seat))?.facts.card;
  const slot = (card, index) => {
    const copies = view.hand.filter((held) => held === card).length;
    const inRow = Math.min(length, kinds.length - index + (index % length));
    const props = control(state, table, card);
    return [
      index > 0 && index % length === 0 && h("span", { class: "bc-break" }),
      h(
        props ? "button" : "div",
        {
          key: card,
          class: "bc-slot",
          "data-card": card,
          style: { "--bc-turn": (index % length) - (inRow - 1) / 2 },
          ...props,
        },
        fullCard(view, card),
        copies > 1 && h("span", { class: "bc-badge bc-copies" }, `×${copies}`),
        card === latest && h("span", { class: "bc-badge bc-new" }, t("New")),
      ),
    ];
  };
  const owner = state.seats.length > 1 ? t("{name}'s hand", { name: state.players[state.seat].name }) : t("Your hand");
  return h(
    "section",
    { class: "bc-mine", "aria-label": owner },
    h("h3", { class: "cg-label" }, `${owner}: `, t("{n} {n:card|cards}", { n: view.hand.length })),
    h(
      "div",
      {
        class: ["bc-hand", crowded && "bc-crowded"],
        "data-seat": state.seat,
        style: { "--bc-row": length, "--bc-rows": Math.ceil(kinds.length / length) || 1 },
      },
      kinds.map(slot),
    ),
  );
}
