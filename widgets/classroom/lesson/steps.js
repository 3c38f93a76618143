/** What a phone and the class's screen share of a lesson: its viewer, and the words on Next. */
import { awaitVoices } from "../../course/aloud.js";
import { RENDERERS } from "../../course/steps/all.js";
import { Viewer } from "../../course/viewer.js";
import { h } from "../../kit/dom.js";
import { markup } from "../../kit/markup.js";
import { LANGUAGE, t } from "../../kit/words.js";
import { serverUrl } from "../page.js";

/** The sentence and the picture that go with a step. @param {import("../../course/viewer.js").Screen} screen */
export function caption(screen) {
  return screen?.caption && h("div", { key: "caption", class: "cr-caption" }, markup(screen.caption));
}

/** @type {Record<string, import("../../course/viewer.js").Renderer>} */
const CAPTIONED = Object.fromEntries(
  Object.entries(RENDERERS).map(([kind, draw]) => [kind, (viewer, screen) => [caption(screen), draw(viewer, screen)]]),
);

/**
 * @param {{board: boolean, draw: () => void} & Partial<import("../../course/viewer.js").Host>} host
 * @param {(message: object) => void} send
 */
export function roomViewer(host, send) {
  let tries = 0; // a browser remembers an import that failed
  const coins = () => serverUrl(`cryptogames/classroom/coins.js?lang=${LANGUAGE}&try=${tries++}`).href;
  const viewer = new Viewer(CAPTIONED, {
    act: () => {},
    waiting: () => [],
    adjust: (setting) => send({ type: "adjust", step: viewer.step, setting }),
    revisit: (lesson, question) => send({ type: "revisit", lesson, question }),
    loadCoins: async () => (await import(coins())).entries,
    ...host,
  });
  if (!host.board) awaitVoices(host.draw);
  return viewer;
}

/** What Next leads to. @param {any} slide @param {boolean} playing whether a game would be ended @returns {string} */
export function nextLabel({ onward, kind: here, stage: now }, playing) {
  const { kind, stage, game, section } = onward;
  const named = (name) => t("Next: {name}", { name });
  if (here === "join") return t("Next: begin");
  if (stage === "debrief" && now === "debrief") return t("Next: more results");
  if (stage === "debrief") return playing ? t("Next: end the game") : t("Next: the class’s results");
  if (kind === "game") return now === "ready" ? t("Next: go!") : named(t(game));
  if (stage === "votes") return t("Next: the class’s votes");
  if (stage === "result") return kind === "exit" ? t("Next: the answers") : t("Next: the result");
  if (kind === "text" && section) return named(section.replace(/^\d+\. /, ""));
  const labels = {
    text: t("Next: read on"),
    ask: t("Next: a question"),
    exit: t("Next: the exit ticket"),
    plot: t("Next: a chart"),
    coins: t("Next: the coin quiz"),
    market: t("Next: the hidden market"),
    gifts: t("Next: find the gifts"),
    ponzi: t("Next: run a scheme"),
    end: t("Next: finish"),
  };
  return labels[kind] ?? t("Next: a prediction");
}
