/** The middle of the table: what is being asked, of whom, and the buttons that answer it. */
import { h } from "../../kit/dom.js";
import { lastOf } from "../../kit/lists.js";
import { avatar, button, countdownBar, seatColour, verbatim } from "../../kit/parts.js";
import { waitingFor } from "../../kit/turns.js";
import { exactDollars, sentence, t } from "../../kit/words.js";
import { art, cardBack, faceOf, smallCard } from "./cards.js";
import { choose, movesOf } from "./hand.js";

/**
 * @typedef {import("../../kit/types.js").State} State
 * @typedef {import("../../kit/types.js").Table} Table
 * @typedef {{title: string, text?: string, shown?: any, answers?: any}} Question
 */

/** @param {State} state @param {number} seat */
function nameOf(state, seat) {
  return state.players[seat].name;
}

/** @param {{name: string, you: boolean}} player */
function playing({ name, you }) {
  return you ? t("Your turn") : t("{name} is playing…", { name });
}

/** A button for the first legal move of a kind, if there is one. @param {State} state @param {Table} table */
function offer(state, table, kind, label, primary = false) {
  const [move] = movesOf(state, kind);
  return move && button(label, () => table.play(move), { key: kind, primary, "data-move": kind });
}

/** @param {State} state @returns {boolean} one person plays with bots, so no wait can give a hand away */
function alone({ players }) {
  return players.filter((player) => !player.bot).length === 1;
}

/** Among people, everyone passes a fixed pause by doing nothing. @param {State} state @param {Table} table @param {string} label */
function decline(state, table, label) {
  return (!state.clock.fixed || alone(state)) && offer(state, table, "pass", label, !state.clock.fixed);
}

/** @param {State} state @param {Table} table @returns {Question} */
function beforeTurn(state, table) {
  const { turn } = state.view;
  const name = nameOf(state, turn);
  return {
    title: turn === state.seat ? t("You are next") : t("Next: {name}", { name }),
    text: t("First, a moment for any rival to cancel the turn with an SEC card."),
    answers: [
      offer(state, table, "sec", t("Play SEC on {name}", { name })),
      decline(state, table, t("Let {name} play", { name })),
    ],
  };
}

/** @param {State} state @param {Table} table @returns {Question} */
function turn(state, table) {
  const { view } = state;
  const passes = t("The pile is gone. Passes in a row: {passes} of the {all} that end the game.", {
    passes: view.passes,
    all: state.players.length,
  });
  if (!state.moves.length) return { title: playing(state.players[view.turn]), text: view.pile_size ? "" : passes };
  if (movesOf(state, table.ui.chosen).length) return chosenCard(state, table, table.ui.chosen);
  const advice =
    state.moves.length > 1
      ? t("Play any outlined cards first. Drawing ends your turn.")
      : t("You have no action to play now.");
  return {
    title: t("Your turn"),
    text: view.pile_size ? advice : passes,
    answers: [
      offer(state, table, "draw", t("Draw and end turn"), true),
      offer(state, table, "end_turn", t("End turn"), true),
    ],
  };
}

/** @param {State} state @param {Table} table @param {string} card @returns {Question} */
function chosenCard(state, table, card) {
  const { title, text } = faceOf(state.view, card);
  const moves = movesOf(state, card);
  const cancel = button(t("Cancel"), () => choose(table, null), { key: "cancel", class: "cg-quiet" });
  if ("depth" in moves[0]) return hiding(state, table, moves, cancel);
  if (!("target" in moves[0]))
    return { title, text, answers: [offer(state, table, card, t("Play {title}", { title }), true), cancel] };
  const target = (move) => {
    const label = [
      avatar(state, move.target),
      t("{name} ({n} {n:card|cards})", { name: nameOf(state, move.target), n: state.view.hand_sizes[move.target] }),
    ];
    return button(label, () => table.play(move), { key: move.target, "data-focus": true, "data-move": card });
  };
  return { title: t("{title}: on whom?", { title }), text, answers: [moves.map(target), cancel] };
}

/** @param {State} state @param {Table} table @param {object[]} moves one for each depth @returns {Question} */
function hiding(state, table, moves, cancel) {
  const depth = Math.min(table.ui.depth, moves.length - 1);
  const confirm = (label) =>
    button(label, () => table.play(moves[depth]), { primary: true, "data-move": "bitconnect_free" });
  if (!state.view.pile_size) {
    return {
      title: t("Throw Bitconnect away"),
      text: t("With no pile, it leaves the game."),
      answers: [confirm(t("Discard Bitconnect")), cancel],
    };
  }
  const place =
    depth === 0 ? t("On top: you would draw it yourself") : t("Card {number} from the top", { number: depth + 1 });
  const edges = moves.map((_, index) =>
    h("span", { class: index === depth && "bc-here" }, index === depth && art("bitconnect")),
  );
  const oninput = (event) => table.set({ depth: Number(event.target.value) });
  const slider = h("input", {
    type: "range",
    max: moves.length - 1,
    value: depth,
    oninput,
    "aria-valuetext": place,
    "data-focus": true,
  });
  return {
    title: t("Where does Bitconnect go?"),
    text: t("Nobody else sees where, and nobody can STOP it."),
    shown: h("label", { class: "bc-hiding" }, h("span", { class: "bc-edges" }, edges), slider, h("strong", {}, place)),
    answers: [confirm(t("Hide it there")), cancel],
  };
}

/** The action, and each STOP played on it. @param {State} state */
function chain(state) {
  const { seat, card, stops } = state.view.action;
  const link = (player, played) => h("li", {}, smallCard(state.view, played), verbatim(nameOf(state, player)));
  return h(
    "ol",
    { class: "bc-chain", "aria-label": t("The chain so far") },
    link(seat, card),
    stops.map((player) => link(player, "stop")),
  );
}

/** @param {State} state @param {Table} table @returns {Question} */
function stop(state, table) {
  const { seat, card, target, stops } = state.view.action;
  const { title, text } = faceOf(state.view, card);
  const stopped = stops.length % 2 === 1;
  const facts = { seat, title, target, n: stops.length };
  const after = stopped
    ? t("After {n} {n:STOP|STOPs}, it is cancelled.", facts)
    : t("After {n} {n:STOP|STOPs}, it goes ahead.", facts);
  const standing = stops.length ? after : `“${text}”`;
  const aimed = () =>
    target === state.seat
      ? t("{seat:name} played {title} on you", facts, state)
      : t("{seat:name} played {title} on {target:name}", facts, state);
  const chance = [t("Others may play a STOP now."), t("You hold no STOP."), ""][state.moves.length];
  return {
    title: target === null ? t("{seat:name} played {title}", facts, state) : aimed(),
    text: `${standing} ${chance}`,
    shown: chain(state),
    answers: [
      decline(state, table, stopped ? t("Leave it stopped") : t("Let it happen")),
      offer(state, table, "stop", stopped ? t("STOP the STOP") : t("STOP it"), state.clock.fixed),
    ],
  };
}

/** @param {State} state @param {Table} table @returns {Question} */
function pick(state, table) {
  const { seat, target } = state.view.action;
  const names = { name: nameOf(state, seat), rival: nameOf(state, target) };
  if (!state.moves.length)
    return {
      title:
        target === state.seat
          ? t("Hacker: {name} picking blind from you", names)
          : t("Hacker: {name} picking blind from {rival}", names),
    };
  const props = (move) => ({
    class: "bc-pick",
    "aria-label": t("Card {number}", { number: move.index + 1 }),
    "data-focus": true,
    "data-move": "pick",
  });
  return {
    title: t("Take a card from {name}", { name: nameOf(state, target) }),
    text: t("They are shuffled, so it is a blind guess."),
    answers: state.moves.map((move) => h("button", { ...props(move), onclick: () => table.play(move) }, cardBack())),
  };
}

/** @param {State} state @param {Table} table @returns {Question} */
function give(state, table) {
  const { view } = state;
  const { seat, target } = view.action;
  const names = { name: nameOf(state, target), rival: nameOf(state, seat) };
  if (!state.moves.length)
    return {
      title:
        seat === state.seat
          ? t("ICO: {name} choosing a card for you", names)
          : t("ICO: {name} choosing a card for {rival}", names),
    };
  const gift = (move) => {
    const worth = move.card in view.values ? ` (${exactDollars(view.values[move.card])})` : "";
    const label = [art(move.card), faceOf(view, move.card).title + worth];
    return button(label, () => table.play(move), { key: move.card, "data-focus": true, "data-move": "give" });
  };
  return {
    title: t("Give {name} a value card", { name: nameOf(state, seat) }),
    text: t("You choose which, and Bitconnect counts as one."),
    answers: [movesOf(state, "give").map(gift), offer(state, table, "give_nothing", t("I have none"), true)],
  };
}

/** @param {State} state @param {Table} table @returns {Question} */
function proof(state, table) {
  return {
    title: t("The ICO found no value card"),
    text: t("Its player may demand to see that hand."),
    answers: [decline(state, table, t("Take their word")), offer(state, table, "demand_proof", t("Demand to see it"))],
  };
}

/** @param {State} state @param {Table} table @returns {Question} */
function reshuffle(state, table) {
  return {
    title: t("The pile was shuffled"),
    text: t("Each rival may demand one more shuffle."),
    answers: [
      decline(state, table, t("That will do")),
      offer(state, table, "demand_shuffle", t("Shuffle it again"), state.clock.fixed),
    ],
  };
}

/** @type {Question} what a table says until it is started */
const GOAL = {
  title: t("End with the richest hand"),
  text: t(
    "Coin cards are worth money, but the Bitconnect card halves your total. In your turn, play any action cards, then draw.",
  ),
};

const TURN_ENDS = ["draw", "end_turn", "skipped", "blocked"];
const QUESTIONS = { sec: beforeTurn, turn, stop, pick, give, proof, reshuffle };

/** @param {State} state @returns {any[]} what has happened since this seat's own last turn, a line to a player */
function news(state) {
  const { log } = state.view;
  const own = lastOf(log.filter((event) => event.seat === state.seat && TURN_ENDS.includes(event.kind)));
  const since = state.seat === null ? lastOf(log)?.step : (own?.step ?? 0);
  const lines = [];
  for (const event of log.filter(({ step, kind }) => step >= since && kind !== "start")) {
    const { seat } = event;
    if (!lines.length || (seat !== null && seat !== lastOf(lines).seat)) lines.push({ seat, said: [] });
    lastOf(lines).said.push(sentence(event, state));
  }
  return lines.map(({ seat, said }) => h("p", { style: { "border-color": seatColour(seat) } }, said.join(" ")));
}

/** Such a pause is over in an instant, so it is not drawn. @param {State} state @returns {boolean} */
function nothingToAsk(state) {
  const choices = state.moves.filter((move) => move.kind !== "sec");
  return state.clock.fixed && alone(state) && !state.replay && (choices.length < 2 || state.passed);
}

/** @param {State} state @param {Table} table */
export function prompt(state, table) {
  const { view, clock } = state;
  const fresh = !clock.started && !state.step && !state.replay;
  const brief = !fresh && nothingToAsk(state);
  const phase = brief ? "turn" : view.phase;
  /** @type {Question} */
  const question = brief ? { title: playing(state.players[view.turn]) } : QUESTIONS[phase](state, table);
  const { title, text, shown, answers } = fresh ? GOAL : question;
  const waiting = !clock.timed && !state.moves.length && state.to_move.length > 0 && waitingFor(state);
  const asked = !fresh && !brief && state.moves.length > (clock.fixed ? 1 : 0);
  // A bot never uses its time, so its countdown would only promise a long wait.
  const counting =
    !fresh && !brief && clock.left !== null && (clock.fixed || state.to_move.some((seat) => !state.players[seat].bot));
  return h(
    "section",
    { class: ["cg-panel bc-prompt", asked && "bc-asked"], "data-phase": phase, "aria-label": t("What happens now") },
    phase !== "stop" && h("div", { class: "bc-news", tabindex: 0 }, h("div", {}, news(state))),
    h("div", { class: "bc-question", "aria-live": asked ? "polite" : "off" }, h("h3", {}, title), h("p", {}, text)),
    shown,
    h(
      "div",
      { key: `${view.question} ${table.ui.chosen}`, class: "bc-answers" },
      answers,
      waiting && h("p", { class: "cg-soft" }, waiting),
    ),
    counting &&
      h(
        "div",
        { key: view.question, class: "bc-clock" },
        countdownBar(state),
        h("span", { "aria-hidden": true }, `${Math.ceil(clock.left)} s`),
      ),
  );
}
