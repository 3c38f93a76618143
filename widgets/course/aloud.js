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

/** A line at a time, with a chart's description in place of its ticks. @param {HTMLElement} root @returns {string[]} */
function linesOf(root) {
  return [...root.children].flatMap((/** @type {any} */ part) => {
    if (part.matches(".cr-step-head")) return [];
    const chart = part.matches(".cr-plot") && part.querySelector("[aria-label]");
    return (chart ? chart.getAttribute("aria-label") : part.innerText).split("\n").filter((line) => line.trim());
  });
}

/** Nothing, on a device with no voice of its own for the language. @param {string} screen @param {() => void} draw */
export function readAloud(screen, draw) {
  const voice = ownVoice();
  const start = ({ target }) => {
    const lines = linesOf(target.closest("section"));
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
  return voice && button(reading ? t("Stop reading") : t("Read aloud"), reading ? stop : start, { class: "cg-quiet" });
}
