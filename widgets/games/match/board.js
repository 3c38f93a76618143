/** The table in play: everyone's pile in a row, and below it, large, the cards that this screen compares. */
import { h } from "../../kit/dom.js";
import { fly } from "../../kit/motion.js";
import { button, seatColour, verbatim } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import {
  call,
  callers,
  cardsAreUp,
  contenders,
  face,
  faceNext,
  keysShown,
  namePicker,
  rivalOf,
  rivals,
  whyNot,
} from "./calls.js";
import { cardBack, cardFace } from "./card.js";
import { statusLine, terms, whose } from "./status.js";

/**
 * @typedef {import("../../kit/types.js").State} State
 * @typedef {import("../../kit/types.js").Table} Table
 * @typedef {number|null} Owner a seat, or null for the centre
 */

const ABOVE_CARDS = 138; // pixels, on a phone

/** @param {State} state @param {Table} table */
export function board(state, table) {
  const naming = state.view.calling === "name" && callers(state).length > 0;
  const owners = staged(state, table);
  const inRow = naming || !callers(state).length;
  return [
    terms(state),
    h(
      "ul",
      { class: "cg-match-piles", "aria-label": t("Players") },
      state.players.map((_, seat) => pile(state, table, seat)),
    ),
    statusLine(state, table),
    h(
      "div",
      {
        class: [
          "cg-match-stage",
          naming && "cg-match-naming",
          !inRow && "cg-match-zigzag",
          owners.length > 2 && "cg-match-three",
          inRow && owners.length > 2 && "cg-match-many",
        ],
        style: owners.length === 2 ? cornerToCorner(table) : {},
      },
      owners.map((owner) => place(state, table, owner)),
    ),
    naming &&
      h(
        "div",
        { class: "cg-match-pickers" },
        callers(state).map((seat) => namePicker(state, table, seat)),
      ),
  ];
}

/** The two largest round cards that a phone has room for, and how far they overlap in height. @param {Table} table */
function cornerToCorner({ width, room }) {
  const across = Math.min(width - 24, 400);
  const down = Math.min(room - ABOVE_CARDS, 1.3 * across);
  const apart = across + down - Math.sqrt(2 * across * down); // between their centres
  return { "--card": `${apart - 6}px`, "--nesting": `${down - 2 * apart + 6}px`, "--beside": `${across - apart}px` };
}

/** @param {State} state @param {Table} table @returns {Owner[]} whose cards are drawn large, in order */
function staged(state, table) {
  const { centre, last } = state.view;
  const pair = table.ui.lit ? [last.rival, last.seat] : [];
  const here = callers(state);
  if (state.over && pair.length) return pair;
  const faced = new Set(here.map((seat) => rivalOf(state, table, seat)).filter((owner) => !here.includes(owner)));
  const left = Math.floor(here.length / 2);
  const everyone = [...(centre ? [null] : []), ...contenders(state)];
  const owners = here.length ? [...here.slice(0, left), ...faced, ...here.slice(left)] : everyone;
  // The winning pair borrows the places of cards that are not in it.
  const missing = pair.filter((owner) => !owners.includes(owner));
  return owners.map((owner) => (missing.length && !pair.includes(owner) ? missing.shift() : owner));
}

/** @param {State} state @param {Owner} owner @returns {import("./card.js").Face|undefined} */
function topOf({ view, props }, owner) {
  return props.faces[owner === null ? view.centre_card : view.top_cards[owner]];
}

/** A player's pile and count. For someone alone at the screen it is also how to pick a rival. */
function pile(state, table, seat) {
  const { name } = state.players[seat];
  const cards = state.view.counts[seat];
  const [me] = state.seats.length === 1 ? callers(state) : [];
  const open = me === undefined ? [] : rivals(state, me);
  const top = topOf(state, seat);
  const showing = top && cardsAreUp(state, table) && !(state.clock.locked[me] > 0);
  const content = [
    h("span", { class: "cg-match-mini", "aria-hidden": true }, cards > 0 && (showing ? cardFace(top) : cardBack())),
    verbatim(name, "cg-match-name"),
    h("span", { class: "cg-match-count" }, cards, h("span", { class: "cg-unseen" }, " ", t("held"))),
  ];
  const props = {
    class: ["cg-match-pile", state.view.turn === seat && !state.over && "cg-match-turn"],
    style: { "--seat": seatColour(seat) },
    title: name,
    "data-pile": seat,
  };
  if (open.length < 2 || !open.includes(seat)) return h("li", {}, h("div", props, content));
  const picks = {
    type: "button",
    "aria-pressed": rivalOf(state, table, me) === seat,
    onclick: () => face(state, table, me, seat),
  };
  return h(
    "li",
    {},
    h("button", { ...props, ...picks }, h("span", { class: "cg-unseen" }, t("Call against"), " "), content),
  );
}

/** A large card, with whose it is. @param {State} state @param {Table} table @param {Owner} owner */
function place(state, table, owner) {
  const cards = owner === null ? state.view.centre_count : state.view.counts[owner];
  const sharing = state.seats.length > 1 && callers(state).includes(owner);
  return h(
    "div",
    {
      class: "cg-match-place",
      style: { "--seat": owner === null ? "var(--cg-soft)" : seatColour(owner) },
      "data-owner": owner ?? "centre",
    },
    h("div", { class: "cg-match-holder" }, largeCard(state, table, owner)),
    h(
      "div",
      { class: "cg-match-owner" },
      h("strong", {}, whose(state, owner)),
      h("span", { class: "cg-soft" }, t("Pile of {cards}", { cards })),
      sharing && rivals(state, owner).length > 1 && rivalSwitch(state, table, owner),
    ),
  );
}

/** @param {State} state @param {Table} table @param {number} seat */
function rivalSwitch(state, table, seat) {
  const key = keysShown(state, table, seat)?.rival;
  const label = [
    key && h("kbd", { "aria-hidden": true }, key),
    h("span", {}, t("vs {name}", { name: state.players[rivalOf(state, table, seat)].name })),
  ];
  return button(label, () => faceNext(state, table, seat), { title: t("Change rival") });
}

/** @param {State} state @param {Table} table @param {Owner} owner */
function largeCard(state, table, owner) {
  const { view, clock, props } = state;
  const label = whose(state, owner);
  if (table.ui.lit) {
    const { seat, rival, mine, theirs, coin } = view.last;
    return owner === seat || owner === rival
      ? cardFace(props.faces[owner === seat ? mine : theirs], { label, lit: coin })
      : cardBack();
  }
  if (!cardsAreUp(state, table)) {
    const counting = !clock.paused && clock.hold > 0 && (!view.calls || view.tied.length > 0);
    return cardBack(counting && h("b", {}, Math.ceil(clock.hold)));
  }
  const here = callers(state);
  if (here.includes(owner) && clock.locked[owner] > 0)
    return cardBack([t("No match. Wait"), h("b", {}, Math.ceil(clock.locked[owner]))]);
  // Alone at the screen, one may tap either card. On a shared screen a tap is its card's owner's.
  const caller = state.seats.length === 1 ? here[0] : here.find((seat) => seat === owner);
  if (view.calling !== "tap" || caller === undefined || whyNot(state, table, caller))
    return cardFace(topOf(state, owner), { label });
  const own = caller === owner;
  return cardFace(topOf(state, owner), {
    label,
    call: (ticker) => call(state, table, caller, ticker),
    keys: own && keysShown(state, table, caller)?.coins,
    focus: own && state.seats.length === 1,
  });
}

/** While the winning pair is still drawn, send the card that moved to its new pile. @param {State} state @param {Table} table */
export function travel({ view }, { root }) {
  const { seat, rival } = view.last;
  const [from, to] = view.market === "bull" ? [rival, seat] : [seat, rival];
  const large = (owner) => root.querySelector(`[data-owner="${owner ?? "centre"}"] .cg-match-card`);
  const card = large(from);
  const end = to === null ? large(to) : root.querySelector(`[data-pile="${to}"] .cg-match-mini`);
  if (card) fly(root, /** @type {HTMLElement} */ (card.cloneNode(true)), card, end, { duration: 600 });
}
