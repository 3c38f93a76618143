/** A screen read aloud. Only the device's own voices are used, so its words never leave it. */
import { button } from "../kit/parts.js";
import { LANGUAGE, t } from "../kit/words.js";

const speech = globalThis.speechSynthesis;
/** What is being read, and on which screen. @type {{screen: string, last: SpeechSynthesisUtterance}|null} */
let reading = null;

function ownVoice() {
  const spoken = (tag) => tag.slice(0, 2).toLowerCase();
  const fitting = (speech?.getVoices() ?? []).filter(
    (voice) => voice.localService && spoken(voice.lang) === spoken(LANGUAGE),
  );
  return fitting.find((voice) => voice.default) ?? fitting[0];
}

/** A browser lists its voices a moment after it is first asked. @param {() => void} draw */
export function awaitVoices(draw) {
  speech?.addEventListener?.("voiceschanged", draw);
  speech?.getVoices();
}

/** @param {string|null} screen which is on show now. What was being read of any other stops. */
export function hushUnless(screen) {
  if (!reading || reading.screen === screen) return;
  reading = null;
  speech.cancel();
}

/** A line at a time, with a chart's description in place of its ticks. @param {any} node @returns {string[]} */
function linesOf(node) {
  const lines = (text) => (text ?? "").split("\n").filter((line) => line.trim());
  if (!(node instanceof Element)) return lines(node.data);
  if (node.matches(".cr-step-head") || getComputedStyle(node).display === "none") return [];
  if (node.matches("[role=img]")) return lines(node.getAttribute("aria-label"));
  if (node.querySelector("[role=img], .cr-step-head")) return [...node.childNodes].flatMap(linesOf);
  return lines(/** @type {HTMLElement} */ (node).innerText);
}

/**
 * Null, on a device with no voice of its own for the language.
 * @param {string} screen @param {() => void} draw @param {(pressed: HTMLElement) => HTMLElement} find what is to be read
 * @returns {{label: string, press: (event?: any) => void}|null}
 */
export function readingControl(screen, draw, find) {
  const voice = ownVoice();
  const start = ({ target }) => {
    const lines = linesOf(find(target));
    const parts = lines.map((line) => Object.assign(new SpeechSynthesisUtterance(line), { voice, lang: voice.lang }));
    const last = parts[parts.length - 1];
    last.onend = last.onerror = () => {
      if (reading?.last === last) reading = null;
      draw();
    };
    reading = { screen, last };
    parts.forEach((part) => speech.speak(part));
    draw();
  };
  const stop = () => {
    hushUnless(null);
    draw();
  };
  if (!voice) return null;
  return reading ? { label: t("Stop reading"), press: stop } : { label: t("Read aloud"), press: start };
}

/** The button for a step. @param {string} screen @param {() => void} draw */
export function readAloud(screen, draw) {
  const control = readingControl(screen, draw, (pressed) => pressed.closest("section"));
  return control && button(control.label, control.press, { class: "cg-quiet" });
}
