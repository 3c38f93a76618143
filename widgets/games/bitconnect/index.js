/** Dodge Bitconnect's table. */
import { h } from "../../kit/dom.js";
import { logPanel } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { arming } from "./arming.js";
import { discardList, piles, pricePanel, rivals } from "./board.js";
import { art } from "./cards.js";
import { curtain, hideButton } from "./curtain.js";
import { ending } from "./ending.js";
import { demonstration, firstTurn, moment } from "./guide.js";
import { choose, hand, movesOf } from "./hand.js";
import { prompt } from "./prompt.js";
import { travel } from "./travel.js";

/** The key for each answer that may be needed in a hurry. */
const KEYS = { s: "stop", d: "draw", p: "pass" };

/** @type {import("../../kit/types.js").Renderer} */
export const game = {
  hurry: true,
  firstTurn,
  demonstration,
  moment,
  art,

  howTo: ({ clock, local }) => [
    h(
      "ol",
      {},
      h("li", {}, t("Collect coins. The hand worth most at the end wins, but holding Bitconnect halves it.")),
      h(
        "li",
        {},
        t("In your turn, play as many action cards as you like. Each says what it does. Drawing a card ends the turn."),
      ),
      h("li", {}, t("After each action, everyone else may play a STOP on it, or a STOP on that STOP.")),
      h(
        "li",
        {},
        t("An SEC takes away a rival's turn. Press it at any time to arm it, and it is played at the right moment."),
      ),
      h("li", {}, t("Once the pile is gone, the game ends when everyone in a row has passed.")),
    ),
    h(
      "p",
      {},
      clock.timed && [t("If your time runs out, you pass, draw, or give your least valuable card."), " "],
      clock.timed && local && [t("For no clock, choose Untimed under New game."), " "],
      t("Keys: S plays a STOP, D draws, P passes, and Escape puts a card back."),
    ),
  ],

  draw(state, table) {
    if (state.over) return ending(state, table);
    const shared = state.seats.length > 1;
    const mine = state.seat !== null && [arming(state, table), shared && hideButton(state, table), hand(state, table)];
    return h(
      "div",
      { class: ["bc", !state.armed && table.ui.chosen && "bc-choosing"] },
      h(
        "div",
        { class: "cg-screen bc-play" },
        rivals(state, table),
        h("div", { class: "bc-middle" }, piles(state, table), prompt(state, table)),
        h("div", { key: state.seat ?? "nobody", class: "cg-stack bc-near" }, mine || (shared && curtain(state, table))),
      ),
      h("div", { class: "cg-stack bc-side" }, pricePanel(state), logPanel(state), discardList(state)),
    );
  },

  before(state, previous, table) {
    const { chosen } = table.ui;
    const handedOver = previous && previous.seat !== state.seat;
    const stillWanted =
      chosen === "sec"
        ? state.view.hand.includes(chosen) && !state.armed
        : state.view.question === previous?.view.question;
    if (handedOver || !stillWanted) table.ui.chosen = null;
    // The live region and the notice may still hold the last person's secrets.
    if (handedOver)
      table.announce(
        state.seat === null
          ? t("The hands are hidden.")
          : t("{name}'s hand is on show.", { name: state.players[state.seat].name }),
      );
    if (handedOver) table.notify(null);
  },

  after(state, previous, table) {
    if (previous && state.step > previous.step) travel(state, previous, table.root);
  },

  key({ key }, state, table) {
    const [move] = movesOf(state, KEYS[key.toLowerCase()]);
    const putBack = key === "Escape" && Boolean(table.ui.chosen);
    if (move) table.play(move);
    if (putBack) choose(table, null);
    return Boolean(move) || putBack;
  },
};
