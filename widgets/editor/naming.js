/** What a row of the outline is called. */
import { t } from "../kit/words.js";
import { askerOf } from "./arranging.js";

/** @typedef {import("./editor.js").Editor} Editor @typedef {import("./draft.js").Entry} Entry */

const LONE_PICTURE = /^!\[((?:\\.|[^\]\\])*)\]\((data:image\/[^)\s]+)\)$/;

/** @param {string} markdown @returns {{words: string, address: string}|null} if that is all there is to it */
export function lonePicture(markdown) {
  const [, words, address] = LONE_PICTURE.exec(markdown) ?? [];
  return address ? { words: words.replace(/\\(.)/g, "$1"), address } : null;
}

/** @param {Editor} editor @param {Entry} entry @returns {string} */
export function kindOf(editor, entry) {
  const { step } = entry;
  if (!step) return t("Section");
  if (step.kind === "text") return lonePicture(step.markdown) ? t("Picture") : t("Text");
  if (step.kind === "ask")
    return { poll: t("Poll"), written: t("Written answer") }[step.question.kind] ?? t("Question");
  const kinds = {
    predict: t("Prediction"),
    reveal: askerOf(editor.draft.entries, entry) === entry ? t("Prediction and result") : t("Prediction’s result"),
    exit: t("Exit ticket"),
    plot: t("Chart"),
    game: t("Game"),
  };
  return kinds[step.kind] ?? t("Activity");
}

/** @param {Editor} editor @param {Entry} entry @returns {string} */
export function gistOf(editor, entry) {
  const { step, section } = entry;
  if (section) return editor.spoken(section.title);
  if (step.kind === "text") return lonePicture(step.markdown)?.words ?? firstWords(editor.spoken(step.markdown));
  if (step.kind === "game") return editor.dash.title(step.game);
  if (step.kind === "exit") return step.questions.map(({ text }) => editor.spoken(text)).join(" · ");
  if (step.question) {
    const { question } = askerOf(editor.draft.entries, entry).step;
    return editor.spoken((question.in_class ?? question).text);
  }
  const { charts, activities } = editor.shown.offers;
  const offer = [...charts, ...activities].find(
    (each) => each.step.kind === step.kind && each.step.chart === step.chart,
  );
  return offer ? t(offer.title) : (step.chart ?? "");
}

/** @param {string} markdown */
function firstWords(markdown) {
  const words = markdown.replace(/\]\([^)]*\)|<[^>]*>/g, "").replace(/[*_#`>|[\\]|^\s*-/gm, "");
  return words.replace(/^!/gm, "").trim().slice(0, 120);
}
