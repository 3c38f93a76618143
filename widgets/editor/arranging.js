/** Dropping, restoring, moving, adding and copying. Each gives its changes, or throws an error that says why not. */
import { freshToken } from "../kit/files.js";
import { t } from "../kit/words.js";
import { TITLE, adding, setting } from "./draft.js";

/**
 * @typedef {import("./draft.js").Entry} Entry
 * @typedef {import("./outbox.js").Change} Change
 */

const NARROWEST = 1e-6; // gap between two places
const SEQUENCE = ["predict", "reveal", "plot"];

export const freshId = () => freshToken().slice(0, 8);

/** The id of the prediction that this step asks, settles or would give away. @param {Entry} entry */
export function predictionOf({ step, clash }) {
  return clash || !SEQUENCE.includes(step?.kind) ? undefined : (step.question ?? step.after)?.id;
}

/** A prediction's words are those of the first step that asks it. @param {Entry[]} entries @param {Entry} entry */
export function askerOf(entries, entry) {
  const id = predictionOf(entry);
  const askers = entries.filter((other) => id && predictionOf(other) === id && other.step.question);
  return askers.find(({ dropped }) => !dropped) ?? askers[0] ?? entry;
}

/** A step, or a heading and its steps. @param {Entry[]} entries @param {Entry} entry @returns {Entry[]} */
export function blockOf(entries, entry) {
  const start = entries.indexOf(entry);
  const end = entries.findIndex((other, index) => index > start && other.section);
  return entry.section ? entries.slice(start, end < 0 ? undefined : end) : [entry];
}

/** With the other steps of each prediction that it asks or settles. @param {Entry[]} entries @param {Entry[]} block */
function withPartners(entries, block) {
  const asked = block.filter(({ step }) => step?.question).map(predictionOf);
  return entries.filter(
    (entry) => block.includes(entry) || (predictionOf(entry) && asked.includes(predictionOf(entry))),
  );
}

/** @param {Entry[]} entries @param {Entry} entry @returns {Entry} */
export function headingOf(entries, entry) {
  return entries
    .slice(0, entries.indexOf(entry) + 1)
    .filter(({ section }) => section)
    .pop();
}

/** @param {Entry[]} entries @param {Entry} entry @returns {Change[]} */
export function drop(entries, entry) {
  const going = withPartners(entries, blockOf(entries, entry));
  return going.filter(({ dropped }) => !dropped).map((each) => setting(each, ["dropped"], true));
}

/** A step brings its heading back with it. @param {Entry[]} entries @param {Entry} entry @returns {Change[]} */
export function restore(entries, entry) {
  const block = blockOf(entries, entry).filter((each) => each === entry || !each.clash);
  const coming = withPartners(entries, block).flatMap((each) => [headingOf(entries, each), each]);
  const changes = [...new Set(coming)]
    .filter(({ dropped }) => dropped)
    .map((each) => setting(each, ["dropped"], false));
  return entry.clash ? [...changes, setting(entry, ["clash"], false)] : changes;
}

/** @param {Entry[]} entries @param {Entry} entry @returns {Change[]} */
export function erase(entries, entry) {
  const going = withPartners(entries, blockOf(entries, entry)).filter(({ dropped }) => dropped);
  return going.map((each) => ({ entry: each.id, path: [], was: each, now: null }));
}

/** Put these, new or not, after that one. @param {Entry[]} entries @param {Entry[]} block @param {Entry} after @returns {Change[]} */
export function putAfter(entries, block, after) {
  const others = entries.filter((entry) => !block.includes(entry));
  const index = others.indexOf(after) + 1;
  const order = [...others.slice(0, index), ...block, ...others.slice(index)];
  if (outOfOrder(order) > outOfOrder(entries))
    throw new Error(t("A prediction stays before its result, and its chart after that."));
  const placed = (entry, place) =>
    entries.includes(entry) ? setting(entry, ["place"], place) : adding({ ...entry, place });
  const gap = ((others[index]?.place ?? after.place + block.length + 1) - after.place) / (block.length + 1);
  if (gap < NARROWEST) return order.map(placed);
  return block.map((entry, number) => placed(entry, after.place + gap * (number + 1)));
}

/** How many steps stand before one that they must follow. @param {Entry[]} order */
function outOfOrder(order) {
  const linked = order.filter(predictionOf);
  const rank = (entry) => SEQUENCE.indexOf(entry.step.kind);
  const early = (entry, index) =>
    linked.slice(index).some((later) => predictionOf(later) === predictionOf(entry) && rank(later) < rank(entry));
  return linked.filter(early).length;
}

/** A step passes one row, and a section one section. @param {Entry[]} entries @param {Entry} entry @param {boolean} up @returns {Change[]} */
export function move(entries, entry, up) {
  const block = blockOf(entries, entry);
  const beside = entries[entries.indexOf(entry) + (up ? -1 : block.length)];
  const passed = beside && (entry.section ? blockOf(entries, headingOf(entries, beside)) : [beside]);
  if (!passed || passed[0].id === TITLE) throw new Error(up ? t("It is already first.") : t("It is already last."));
  return settle(entries, block, up ? entries[entries.indexOf(passed[0]) - 1] : passed[passed.length - 1]);
}

/** It takes the place of the row that it was dragged to. @param {Entry[]} entries @param {Entry} entry @param {Entry} target @returns {Change[]} */
export function moveTo(entries, entry, target) {
  const block = blockOf(entries, entry);
  if (block.includes(target)) return [];
  const passed = entry.section ? blockOf(entries, headingOf(entries, target)) : [target];
  const up = entries.indexOf(target) < entries.indexOf(entry) && passed[0].id !== TITLE;
  const after = up ? entries[entries.indexOf(passed[0]) - 1] : passed[passed.length - 1];
  return settle(entries, block, after);
}

/** @param {Entry[]} entries @param {Entry[]} block @param {Entry} after @returns {Change[]} */
function settle(entries, block, after) {
  return block.includes(after) ? [] : putAfter(entries, block, after);
}

/**
 * Each question of the copy is a new one, with answers of its own.
 * @param {Entry[]} entries @param {Entry} entry @param {Record<string, any>} settledByPlay @returns {Change[]}
 */
export function copy(entries, entry, settledByPlay) {
  const block = blockOf(entries, entry).filter(({ dropped }) => !dropped);
  const asked = block.filter(({ step }) => step?.question).map(predictionOf);
  const wordsOf = (each) => askerOf(entries, each).step.question;
  const fixed = (each) =>
    predictionOf(each) &&
    asked.includes(predictionOf(each)) &&
    [wordsOf(each).id, wordsOf(each).in_class?.id].some((id) => id in settledByPlay);
  const early = (each) => entries.indexOf(each) < entries.indexOf(entry);
  const originals = withPartners(entries, block).filter((each) => !each.dropped && !early(each));
  const copied = originals.filter((each) => !(fixed(each) && each.step.question));
  if (!copied.length || (entry.step?.question && fixed(entry)))
    throw new Error(t("Play settles this prediction, so a lesson can ask it only once."));
  const mark = freshId().slice(0, 4);
  const renamed = (question) =>
    question && { ...question, id: copyId(question.id, mark), in_class: renamed(question.in_class) };
  const twin = (each) => {
    const { step } = each;
    const changed = step && { ...step };
    if (step?.question) changed.question = renamed(predictionOf(each) ? wordsOf(each) : step.question);
    if (step?.questions) changed.questions = step.questions.map(renamed);
    if (step?.after && asked.includes(step.after.id) && !fixed(each)) changed.after = renamed(step.after);
    return { ...each, id: freshId(), step: changed, section: each.section && { ...each.section, extra: false } };
  };
  const last = entry.section ? blockOf(entries, entry).pop() : originals[originals.length - 1];
  return putAfter(entries, copied.map(twin), last);
}

/** One of ours keeps its id before the plus sign, and with that its translation. @param {string} id @param {string} mark */
function copyId(id, mark) {
  const [stem, ...earlier] = id.split("+");
  return `${stem.replace(/^own-/, "my-")}+${earlier.join("").slice(-4)}${mark}`;
}
