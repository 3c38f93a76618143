/** Crypto Match's renderer. */
import { h } from "../../kit/dom.js";
import { button, icon } from "../../kit/parts.js";
import { refusalText, t } from "../../kit/words.js";
import { board, travel } from "./board.js";
import { key } from "./calls.js";
import { ALL_COINS, logo, NO_ENDORSEMENT } from "./coins.js";
import { ending } from "./ending.js";
import { demonstration, firstTurn } from "./guide.js";
import { botsCalls, spoken } from "./status.js";
import { Trainer } from "./trainer.js";

/** @typedef {import("../../kit/types.js").State} State @typedef {import("../../kit/types.js").Table} Table */

const LIT_TIME = 1100;
const LIT_SHARE = 0.6; // of the dealer's pause, so that it is over before the next cards turn up
const NOTE_TIME = 2500;
const USUAL_DECK = 57;

const MOVES = {
  centralized: {
    bull: t("A right call takes the exchange's card."),
    bear: t("A right call puts your card on the exchange's pile."),
  },
  decentralized: {
    bull: t("A right call takes that rival's card."),
    bear: t("A right call gives your card to that rival."),
  },
};

/** @param {{bell: number|null, market: string}} view @returns {string} */
function goal({ bell, market }) {
  if (bell)
    return market === "bull"
      ? t("When a pile runs out, or the bell rings after {bell} right calls, the player with the most cards wins.", {
          bell,
        })
      : t("When a pile runs out, or the bell rings after {bell} right calls, the player with the fewest cards wins.", {
          bell,
        });
  return market === "bull"
    ? t("When a pile runs out, the player with the most cards wins.")
    : t("When a pile runs out, the player with the fewest cards wins.");
}

/** @param {State} state */
function howTo({ view, seats }) {
  const typing = view.calling === "name" && seats.length < 2;
  const steps = [
    view.exchange === "centralized"
      ? t("Your card shares exactly one coin with the exchange's card. Find it.")
      : t("Your card shares exactly one coin with the card of any rival you pick. Find it."),
    view.calling === "tap" ? t("Tap its logo.") : t("Pick its name from the list, or type its name or ticker."),
    MOVES[view.exchange][view.market],
    view.turn === null
      ? t("Everyone looks at once, and the first call wins. A wrong one hides your card for a moment.")
      : t("There is no race: each player in turn has one call."),
    t("Each right call moves a made-up price, which scores nothing."),
    goal(view),
    view.turn === null
      ? t("One more call breaks a tie.")
      : t("The last round is played out, so everyone has as many calls. A tie is shared."),
  ];
  const keys = typing
    ? t("Keys: Enter makes the call, and the down arrow changes rival.")
    : t("Keys: Press the letter shown on a coin. 1 changes the first person's rival, and 0 the second's.");
  return [
    h(
      "ol",
      {},
      steps.map((step) => h("li", {}, step)),
    ),
    h("p", { class: "cg-soft" }, `${keys} ${NO_ENDORSEMENT}`),
  ];
}

/** @param {State} state @param {Table} table */
function paused({ clock, local }, table) {
  const { training } = table.ui;
  const go = () => table.send({ type: "pause", paused: false });
  return h(
    "div",
    { key: "paused", class: "cg-banner" },
    !local && h("strong", {}, clock.started ? t("The game is paused.") : t("Waiting for the start.")),
    local && button([icon("play"), clock.started ? t("Resume") : t("Start")], go, { primary: true }),
    button(training ? t("Back to the table") : t("Learn the coins"), () => table.set({ training: !training })),
  );
}

/** @param {State} state @param {Table} table */
function draw(state, table) {
  const { ui } = table;
  if (state.debrief && !ui.lit) return ending(state, table);
  if (!ui.training || state.replay)
    return [h("div", { key: "board", class: "cg-match" }, board(state, table)), botsCalls(state, table)];
  ui.trainer ??= new Trainer(state.view.coins);
  return h("div", { key: "trainer", ref: (element) => element.append(ui.trainer.element) });
}

/** A new right call lights up its pair for a moment, and then its card travels. @param {State} state @param {Table} table */
function before(state, previous, table) {
  const { ui } = table;
  if (!state.clock.paused) ui.training = false;
  if (!previous || (previous.step === state.step && !state.replay)) return;
  clearTimeout(ui.dimmer);
  const called = JSON.stringify(state.view.last) !== JSON.stringify(previous.view.last);
  ui.lit = called && state.view.last?.right && !state.replay && !previous.replay;
  if (!ui.lit) return;
  ui.typed = "";
  const dim = () => {
    if (table.ui !== ui) return;
    if (!state.over) travel(state, table);
    table.set({ lit: false });
  };
  ui.dimmer = setTimeout(dim, Math.min(LIT_TIME, state.clock.hold * 1000 * LIT_SHARE || LIT_TIME));
}

/** @param {State} state @param {State|null} previous @param {Table} table */
function after(state, previous, table) {
  if (previous?.step !== state.step || previous.clock.paused !== state.clock.paused)
    table.announce(spoken(state, table));
}

/** A refusal goes in the status line, where it covers no card. @type {import("../../kit/types.js").Renderer["refused"]} */
function refused(refusal, state, table) {
  if (refusal.seat == null || !table.root.querySelector(".cg-match-status")) return false;
  clearTimeout(table.ui.eraser);
  const note = state.players[refusal.facts?.faster]?.you ? t("You were faster.") : refusalText(refusal, state);
  table.set({ note, eraser: setTimeout(() => table.set({ note: null }), NOTE_TIME) });
  table.announce(note);
  return true;
}

/** Something to do while a room fills up. @returns {HTMLElement} */
function lobby() {
  return new Trainer(ALL_COINS.slice(0, USUAL_DECK).map((coin) => coin.ticker)).element;
}

export const game = { draw, howTo, paused, before, after, key, refused, lobby, firstTurn, demonstration, art: logo };
