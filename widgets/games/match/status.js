/** What the table says: the goal, what just happened, and what to do now. */
import { h } from "../../kit/dom.js";
import { icon, verbatim } from "../../kit/parts.js";
import { listed, t, whoWon } from "../../kit/words.js";
import { callers, rivalOf, rivals } from "./calls.js";
import { readOut } from "./card.js";
import { coin, logo, nameAndTicker } from "./coins.js";
import ICONS from "./icons/";
import { priceTicker } from "./price.js";

/** @typedef {import("../../kit/types.js").State} State @typedef {import("../../kit/types.js").Table} Table */

/** @param {State} state @param {number|null} owner a seat, or null for the centre @returns {string} */
export function whose(state, owner) {
  if (owner === null) return t("Exchange");
  return state.seats.length === 1 && state.seats[0] === owner ? t("Your card") : state.players[owner].name;
}

/** The variant, how near the bell is, and the price. @param {State} state */
export function terms(state) {
  const { view } = state;
  const goal = view.market === "bull" ? t("Bull: most cards wins") : t("Bear: fewest cards wins");
  const bell = view.last_round ? t("Last round") : view.bell && t("Bell: {calls} of {bell} calls", view);
  return h(
    "div",
    { class: "cg-match-terms" },
    h(
      "p",
      {},
      h("span", { class: view.market === "bull" ? "cg-up" : "cg-down" }, icon(ICONS[view.market]), goal),
      bell && h("span", {}, icon(ICONS.bell), bell),
    ),
    priceTicker(state),
  );
}

/** @param {State} state @returns {string} the last call, in the past tense */
function lastCall(state) {
  const { view, over } = state;
  if (!view.last) return "";
  const { seat, rival, right } = view.last;
  const facts = { seat, rival, coin: coin(view.last.coin).name };
  if (!right) return t("{seat:name} called {coin}: no match.", facts, state);
  if (over && view.tied.length) return t("{seat:name} broke the tie.", facts, state);
  if (rival === null)
    return view.market === "bull"
      ? t("{seat:name} bought a card from the exchange.", facts, state)
      : t("{seat:name} sold a card to the exchange.", facts, state);
  return view.market === "bull"
    ? t("{seat:name} bought a card from {rival:name}.", facts, state)
    : t("{seat:name} sold a card to {rival:name}.", facts, state);
}

/** With no race, each bot's latest call, which came too fast to read. @param {State} state @param {Table} table */
export function botsCalls(state, { ui }) {
  if (state.view.turn === null) return null;
  ui.calls ??= {};
  const { last } = state.view;
  if (last && state.players[last.seat].bot && !state.replay) ui.calls[last.seat] = lastCall(state);
  return h("p", { class: "cg-soft cg-match-calls" }, Object.values(ui.calls).join(" "));
}

/** @param {State} state @returns {string} */
function task(state) {
  const { view, players, clock } = state;
  const here = callers(state).filter((seat) => state.to_move.includes(seat));
  const ask = view.calling === "tap" ? t("Tap the shared coin.") : t("Name the shared coin.");
  if (state.over) return `${whoWon(state)}.`;
  if (clock.paused && !state.replay)
    return clock.started ? t("The game is paused.") : t("Spot the coin that two cards share.");
  if (view.tied.length && (clock.hold > 0 || !here.length))
    return t("Tie-break: {names}", { names: listed(view.tied.map((seat) => players[seat].name)) });
  if (state.replay) return t("Right calls so far: {calls}", { calls: view.calls });
  if (clock.hold > 0) return t("Get ready…");
  if (view.turn === null) return here.length ? ask : t("The race is on.");
  if (!here.length) return t("{name} is looking…", { name: players[view.turn].name });
  return state.seats.length > 1 ? `${players[view.turn].name}: ${ask}` : `${t("Your turn.")} ${ask}`;
}

/** @param {State} state @returns {string} */
function hint(state) {
  const [seat] = callers(state);
  if (state.view.tied.length && !state.over && state.view.last?.right) return t("The first right call wins the game.");
  const picks = state.seats.length === 1 && seat !== undefined && rivals(state, seat).length > 1;
  return lastCall(state) || (picks ? t("Pick any rival from the row above.") : t("Any two cards share exactly one."));
}

/** @param {State} state @param {Table} table */
export function statusLine(state, table) {
  const { lit, note } = table.ui;
  const { last } = state.view;
  const pictured = last?.right && (lit || state.replay) && last.coin;
  return h(
    "div",
    { class: "cg-match-status" },
    pictured && logo(pictured),
    h(
      "div",
      {},
      h("strong", {}, pictured ? verbatim(nameAndTicker(pictured)) : task(state)),
      h("p", { class: note ? "cg-match-note" : "cg-soft" }, note ?? (pictured ? lastCall(state) : hint(state))),
    ),
  );
}

/** For screen readers: the last call and, on a person's untimed turn, both cards. @param {State} state @param {Table} table */
export function spoken(state, table) {
  const { view } = state;
  const said = [view.last?.right && `${coin(view.last.coin).name}.`, lastCall(state), task(state)];
  if (callers(state).includes(view.turn)) {
    for (const owner of [view.turn, rivalOf(state, table, view.turn)]) {
      said.push(`${whose(state, owner)}: ${readOut(owner === null ? view.centre : view.tops[owner])}.`);
    }
  }
  return said.filter(Boolean).join(" ");
}
