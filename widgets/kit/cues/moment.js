/** What nobody may miss, such as a crash: a band across a table or the class's screen, for a few seconds. */
import { h } from "../dom.js";
import { icon } from "../parts.js";
import { t } from "../words.js";

/**
 * @typedef {object} Moment
 * @property {string} title
 * @property {string} text
 * @property {any} [art] a falling line, unless given
 * @property {boolean} [calm] it is no loss
 *
 * @typedef {{at: number, fall: number}} Crash from cryptogames/debriefs/scenes.py
 */

export const MOMENT_TIME = 3200;

/** It takes no presses, so it never costs a player time. @param {Moment} moment */
export function momentBand({ title, text, art = icon("fall"), calm }) {
  return h(
    "div",
    { key: `moment ${title} ${text}`, class: ["cg-moment", calm && "cg-calm"] },
    h("span", { class: "cg-moment-art" }, art),
    h("div", {}, h("strong", {}, title), " ", h("p", {}, text)),
  );
}

/** @param {string} name what fell @param {Crash|null} crash @param {Crash|null} known the last before @returns {Moment|null} */
export function crashMoment(name, crash, known) {
  if (!crash || crash.at === known?.at) return null;
  return { title: t("Crash"), text: t("{name} fell {fall:.0%}.", { name, fall: crash.fall }) };
}
