/** Choosing at the same time and in secret: the curtain on a shared screen, and who is still to choose. */
import { h } from "./dom.js";
import { avatar, button, verbatim } from "./parts.js";
import { listed, rich, t } from "./words.js";

/**
 * @typedef {import("./types.js").State} State
 * @typedef {import("./types.js").Table} Table
 */

/** @param {State} state @returns {boolean} */
function shared(state) {
  return state.seats.length > 1 && !state.replay;
}

/** Shown instead of the game while a shared screen changes hands. @param {State} state @param {Table} table */
export function curtain(state, table) {
  const next = state.to_move.find((seat) => state.seats.includes(seat));
  if (!shared(state) || next === undefined || state.to_move.includes(state.seat)) return null;
  const { name } = state.players[next];
  return h(
    "div",
    { key: "curtain", class: "cg-panel cg-curtain" },
    avatar(state, next),
    h("h3", {}, rich("Pass the screen to {name}", { name: verbatim(name) })),
    h("p", { class: "cg-soft" }, t("Choices are secret until everyone has made one.")),
    button(t("I am {name}", { name }), () => table.look(next), { primary: true }),
  );
}

/** At the end, lets each person at a shared screen see their own result. @param {State} state @param {Table} table */
export function whoseResult(state, table) {
  const choice = (seat) =>
    button(state.players[seat].name, () => table.look(seat), { "aria-pressed": seat === state.seat, translate: "no" });
  return (
    shared(state) &&
    h("div", { class: "cg-row" }, h("span", { class: "cg-soft" }, t("Result for")), state.seats.map(choice))
  );
}

/** In a class nobody is named, so that nobody is hurried. @param {State} state @returns {string} "Waiting for Ana and Ben." */
export function waitingFor(state) {
  const names = state.to_move.map((seat) => state.players[seat].name);
  if (names.length > 3 || !state.local) return t("Waiting for {n} {n:player|players}.", { n: names.length });
  return t("Waiting for {names}.", { names: listed(names) });
}

/** @param {State} state @returns {string|null} why this screen can make no move at all */
export function whyStill(state) {
  if (state.replay) return t("You are stepping through the game.");
  if (state.seat === null) return t("You are watching.");
  if (state.clock.paused) return state.clock.started ? t("The game is paused.") : t("The game has not started yet.");
  return state.to_move.includes(state.seat) ? null : waitingFor(state);
}
