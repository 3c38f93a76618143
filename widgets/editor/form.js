/** The chosen step or section: what can be done with it, what it lacks, and its words. */
import { h } from "../kit/dom.js";
import { button } from "../kit/parts.js";
import { listed, t } from "../kit/words.js";
import { blockOf, copy, erase, headingOf, move } from "./arranging.js";
import { setting } from "./draft.js";
import { box, formatting, labelled, markdown, menu, numbers, tick, words } from "./fields.js";
import { kindOf, lonePicture } from "./naming.js";
import { dropOrRestore } from "./outline.js";
import { pictureButton, pictureMarkdown } from "./pictures.js";
import { askForm, exitForm, predictionFor, predictionForm } from "./questions.js";

/** @typedef {import("./editor.js").Editor} Editor @typedef {import("./draft.js").Entry} Entry */

/** @type {Record<string, (editor: Editor, entry: Entry) => any>} */
const FORMS = {
  text: textForm,
  ask: askForm,
  predict: predictionForm,
  reveal: predictionForm,
  exit: exitForm,
  plot: chartForm,
  game: (editor, entry) => editor.games.draw(entry),
  coins: coinsForm,
  ponzi: ponziForm,
  gifts: giftsForm,
  answers: () => h("p", {}, t("Someone who takes the lesson alone hands in their answers here. A class skips it.")),
};

/** @param {Editor} editor @param {Entry} entry */
export function form(editor, entry) {
  const lack = editor.lack(entry);
  const { left_out, entry: reviewed } = editor.shown;
  const lost = reviewed === entry.id && left_out?.length > 0;
  return h(
    "section",
    { key: entry.id, class: "ed-form cg-stack", "aria-label": t("The chosen step") },
    h("div", { class: "cg-row ed-actions" }, h("h2", {}, kindOf(editor, entry)), actions(editor, entry)),
    h(
      "p",
      { key: "lack", class: "ed-lack", role: "status" },
      lack && [h("strong", {}, t("Unfinished")), ": ", lack],
      entry.clash && t("Another tab wrote this at the same time. Restore it, or delete it."),
      lost && t("A class cannot be shown: {names}.", { names: listed(left_out) }),
    ),
    entry.section ? sectionForm(editor, entry) : [FORMS[entry.step.kind]?.(editor, entry), everyStep(editor, entry)],
  );
}

/** @param {Editor} editor @param {Entry} entry */
function actions(editor, entry) {
  const { entries } = editor.draft;
  const action = (label, changes, said) =>
    button(label, () => editor.arrange(changes, said), { key: label, class: "cg-quiet" });
  const toggle = button(entry.dropped ? t("Restore") : t("Drop"), () => dropOrRestore(editor, entry), { key: "drop" });
  if (entry.dropped) return [action(t("Delete it"), () => erase(entries, entry), t("Deleted.")), toggle];
  return [
    action(t("Move up"), () => move(entries, entry, true), t("Moved.")),
    action(t("Move down"), () => move(entries, entry, false), t("Moved.")),
    action(t("Copy"), () => copy(entries, entry, editor.shown.offers.settled_by_play), t("Copied.")),
    toggle,
  ];
}

/** @param {Editor} editor @param {Entry} entry */
function sectionForm(editor, entry) {
  const { limits } = editor.shown.offers;
  const keep = (name, value) => editor.change([setting(entry, ["section", name], value)]);
  const oninput = ({ target }) =>
    keep("minutes", Math.max(0, Math.min(limits.minutes, Math.floor(Number(target.value)))) || null);
  return [
    labelled(t("Title"), words(editor, entry, ["section", "title"], { maxlength: limits.title })),
    labelled(
      t("Planned minutes"),
      h("input", { type: "number", min: 0, max: limits.minutes, value: entry.section.minutes ?? "", oninput }),
    ),
    tick(t("The second period or homework begins here"), Boolean(entry.section.extra), (extra) => keep("extra", extra)),
  ];
}

/** A note that a section's steps share is changed for them all. @param {Editor} editor @param {Entry} entry */
function everyStep(editor, entry) {
  const { entries } = editor.draft;
  const { kind, note, only = null } = entry.step;
  const section = blockOf(entries, headingOf(entries, entry));
  const sharers = section.filter((other) => other !== entry && note && other.step?.note === note);
  const audiences = /** @type {[any, string][]} */ ([
    [null, t("Everyone")],
    ["class", t("Only in class")],
    ["alone", t("Only alone")],
  ]);
  return h(
    "div",
    { key: "every", class: "cg-stack ed-every" },
    kind !== "text" && labelled(t("Words above it, on the same screen"), markdown(editor, [entry], "caption", 1)),
    labelled(
      t("Your notes, which no student sees"),
      markdown(editor, [entry, ...sharers], "note", 2),
      sharers.length > 0 && t("{n} {n:step|steps} of this section share them.", { n: sharers.length + 1 }),
    ),
    kind !== "answers" &&
      menu(t("Who gets this step"), audiences, only, (who) => editor.change([setting(entry, ["step", "only"], who)])),
  );
}

/** @param {Editor} editor @param {Entry} entry */
function textForm(editor, entry) {
  const keep = (text) => editor.change([setting(editor.draft.find(entry.id), ["step", "markdown"], text)]);
  const picture = lonePicture(entry.step.markdown);
  if (picture)
    return [
      labelled(
        t("What it shows, for those who cannot see it"),
        box(picture.words, (typed) => keep(pictureMarkdown(typed, picture.address)), { rows: 2, maxlength: 500 }),
      ),
      h(
        "div",
        {},
        pictureButton(editor, t("Choose another picture"), (address) => keep(pictureMarkdown(picture.words, address))),
      ),
    ];
  const append = (address) => keep(`${editor.spoken(entry.step.markdown)}\n\n${pictureMarkdown("", address)}`.trim());
  return [
    labelled(t("Text"), markdown(editor, [entry], "markdown", 6), formatting()),
    h("div", {}, pictureButton(editor, t("Put a picture in it"), append)),
  ];
}

/** @param {Editor} editor @param {Entry} entry */
function chartForm(editor, entry) {
  const { controls = [], after } = entry.step;
  const first = ({ label, options, index }, number) =>
    menu(
      t("{label}: at first", { label: t(label) }),
      options.map((text, place) => [place, t(text)]),
      index,
      (place) => editor.change([setting(entry, ["step", "controls", number, "index"], place)]),
    );
  const { asker, path } = predictionFor(editor, entry);
  return [
    controls.map(first),
    after && asker.step.question && labelled(t("Try this."), words(editor, asker, [...path, "try_this"], { rows: 2 })),
  ];
}

/** @param {Editor} editor @param {Entry} entry */
function coinsForm(editor, entry) {
  const { coins, limits } = editor.shown.offers;
  return menu(t("Coins"), numbers(limits.fewest_coins, coins.length), entry.step.tickers.length, (count) =>
    editor.change([setting(entry, ["step", "tickers"], coins.slice(0, count))]),
  );
}

/** @param {Editor} editor @param {Entry} entry */
function ponziForm(editor, entry) {
  const labels = [t("Promised each month"), t("Newcomers each month"), t("The operator’s cut")];
  return Object.values(editor.shown.offers.limits.ponzi).map(([least, most], index) =>
    menu(
      t("{label}: at first", { label: labels[index] }),
      numbers(least, most, (share) => `${share}%`),
      entry.step.terms[index],
      (share) => editor.change([setting(entry, ["step", "terms", index], share)]),
    ),
  );
}

/** @param {Editor} editor @param {Entry} entry */
function giftsForm(editor, entry) {
  return entry.step.features.map(({ gift }, index) => {
    const path = ["step", "features", index];
    return h(
      "section",
      { key: index, class: "cg-stack ed-item" },
      labelled(t("Statement {n}", { n: index + 1 }), words(editor, entry, [...path, "text"])),
      tick(t("No real market promises this"), gift, (is) => editor.change([setting(entry, [...path, "gift"], is)])),
      labelled(t("Explanation, shown with the result"), words(editor, entry, [...path, "why"])),
    );
  });
}
