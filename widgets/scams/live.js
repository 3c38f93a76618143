/** The live screen that the Ponzi scheme and the pump share: an app, its messages, and three choices. */
import { h } from "../kit/dom.js";
import { button, countdownBar } from "../kit/parts.js";
import { waitingFor, whyStill } from "../kit/turns.js";
import { t } from "../kit/words.js";

/**
 * @typedef {import("../kit/types.js").State} State
 * @typedef {{kind: string, label: string, hint: string, unless?: string}} Choice `unless` says why it may be illegal
 */

const MESSAGES_SHOWN = 3;

/** It points at all three choices alike. @type {import("../kit/types.js").Renderer["firstTurn"]} */
export function firstTurn({ moves }) {
  return { at: ".sc-choices", words: t("Pick one. Nobody sees which"), last: moves.map((move) => move.kind) };
}

/** @param {any} app @param {any} controls @param {any} messages */
export function liveScreen(app, controls, messages) {
  return h("div", { key: "live", class: "cg-screen sc-live" }, app, controls, messages);
}

/** @param {string} name @param {string} when @param {...any} body */
export function appCard(name, when, ...body) {
  return h(
    "div",
    { class: "cg-panel sc-app" },
    h(
      "div",
      { class: "sc-app-bar" },
      h("h3", {}, name),
      h("span", { class: "sc-tag" }, t("Simulated")),
      h("strong", {}, when),
    ),
    h("div", { class: "sc-app-body" }, body),
  );
}

/** @param {[string, string][]} pairs a label and a value each */
export function figures(pairs) {
  const figure = ([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return h("dl", { class: "sc-figures" }, pairs.map(figure));
}

/** The latest messages, newest first. @param {string} title @param {[string, string][]} messages */
export function feed(title, messages) {
  const items = messages.map(([voice, text], key) => h("li", { key }, h("strong", {}, t(voice)), t(text)));
  return h(
    "div",
    { class: "cg-panel cg-stack sc-feed" },
    h("h3", { class: "cg-label" }, title),
    h("ol", {}, items.slice(-MESSAGES_SHOWN).reverse()),
  );
}

/**
 * None of the choices is drawn as the obvious one: the game must not nudge.
 * @param {State} state @param {import("../kit/types.js").Table} table
 * @param {string} question @param {Choice[]} choices @param {any} purse
 */
export function controls(state, table, question, choices, purse) {
  const chosen = state.view.choice?.kind;
  /** @param {Choice} choice */
  const choice = ({ kind, label, hint, unless }) =>
    button([h("strong", {}, label), h("small", {}, hint)], () => table.play({ kind }), {
      key: kind,
      class: kind === chosen ? "sc-choice sc-chosen" : "sc-choice",
      why: whyStill(state) ?? (!state.moves.some((move) => move.kind === kind) && unless),
      "aria-current": kind === chosen,
      "data-move": kind,
      "data-focus": !unless,
    });
  const heading = chosen ? `${t("Done.")} ${waitingFor(state)}` : state.seat === null ? waitingFor(state) : question;
  return h(
    "div",
    { class: "cg-panel cg-stack sc-controls" },
    purse,
    h("h3", {}, heading),
    countdownBar(state),
    state.seat !== null && h("div", { class: "sc-choices" }, choices.map(choice)),
  );
}
