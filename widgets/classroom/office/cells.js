/** What a student did at one step, as a sign and in words. The letters are cryptogames/classroom/results/report.py's. */
import { t } from "../../kit/words.js";

/** @type {Record<string, {sign: string, words: string, kind: string}>} */
export const CELLS = {
  "-": { sign: "", words: t("not reached"), kind: "none" },
  o: { sign: "○", words: t("not done"), kind: "open" },
  a: { sign: "●", words: t("done"), kind: "done" },
  r: { sign: "✓", words: t("right"), kind: "right" },
  w: { sign: "✗", words: t("wrong"), kind: "wrong" },
  R: { sign: "✓*", words: t("right, after seeing the answer"), kind: "right" },
  W: { sign: "✗*", words: t("wrong, after seeing the answer"), kind: "wrong" },
};

export const KINDS = {
  prediction: t("Prediction"),
  exit: t("Exit ticket"),
  question: t("Question"),
  poll: t("Poll"),
  written: t("Written"),
  gifts: t("Poll"),
  game: t("Game"),
};

/** @param {[number|null, number|null]} marks @returns {string} */
export const outOf = ([right, most]) => (most === null ? "" : `${right}/${most}`);
