/** The reader's answers as a file to hand in, and a clean page for the next person. */
import { h } from "../../kit/dom.js";
import { download } from "../../kit/files.js";
import { button } from "../../kit/parts.js";
import { IN_A_FRAME, selectAll, storageWorks } from "../../notebook/storage.js";
import { t } from "../../kit/words.js";
import { sheet, THOUGHT } from "../sheet.js";

const ERASE = t("Erase your answers to this lesson, and its games?");

/** @param {string} title @param {string} name @returns {string} */
function fileName(title, name) {
  const words = `${title} ${name}`.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return `${words?.join("-") ?? "answers"}.txt`;
}

/** A frame may block a download, and tells nobody. @param {string} text */
function toCopy(text) {
  return h(
    "label",
    { class: "course-field" },
    t("If no file arrived, this page’s frame blocks downloads. Copy your answers from here."),
    h("textarea", { readonly: true, rows: 8, value: text, onfocus: selectAll }),
  );
}

/** @param {import("../viewer.js").Viewer} viewer @param {string[]} tokens */
function confirmation(viewer, tokens) {
  return h(
    "div",
    { key: "asking", class: "cg-row", role: "group", "aria-label": ERASE },
    h("strong", {}, ERASE),
    button(t("Keep them"), () => viewer.set({ asking: false }), { primary: true }),
    button(t("Erase"), () => viewer.host.erase(tokens)),
  );
}

/** @type {import("../viewer.js").Renderer} */
export function draw(viewer, screen) {
  const { title, questions, tokens } = screen;
  const waiting = viewer.host.waiting();
  const { name, thought } = waiting.filter(({ type }) => type === "sign").pop() ?? screen;
  const signed = { name, thought };
  const field = (tag, label, part, maxlength) =>
    h(
      "label",
      { class: "course-field" },
      label,
      h(tag, {
        maxlength,
        value: signed[part],
        oninput: ({ target }) => viewer.act("sign", { ...signed, [part]: target.value }),
      }),
    );
  const handIn = async () => {
    viewer.set({ packing: true, problem: null });
    const packed = await viewer.host.pack({ type: "sign", step: screen.step, ...signed }, tokens);
    const made = !packed.problem && { file: fileName(title, name), text: sheet({ ...screen, ...signed }, packed) };
    if (made) download(made.file, made.text, "text/plain;charset=utf-8");
    viewer.set({ packing: false, problem: packed.problem, made });
  };
  const behind = waiting.some(({ type }) => type !== "sign") && t("Saving…");
  const why = name.trim() ? behind : t("Write your name first.");
  const { packing, problem, made } = viewer.ui;
  const progress = () => {
    if (packing) return t("One moment…");
    if (made) return t("Send your teacher the file {file}.", { file: made.file });
    return why || t("“Hand in” makes one file, for you to send to your teacher.");
  };
  const counts = { answered: questions.filter(({ mine }) => mine !== null).length, all: questions.length };
  return h(
    "div",
    { class: "course-card" },
    h("p", { class: "cg-label" }, t("Your answers")),
    field("textarea", THOUGHT, "thought", 2000),
    field("input", t("Your name"), "name", 60),
    viewer.ui.asking
      ? confirmation(viewer, tokens)
      : h(
          "div",
          { class: "cg-row" },
          button(t("Hand in"), handIn, { primary: true, why }),
          button(t("Start afresh"), () => viewer.set({ asking: true })),
          (counts.answered > 0 || tokens.length > 0 || behind) &&
            button(t("Hand over to someone else"), viewer.host.handOver),
        ),
    problem && h("p", { class: "cg-problem", role: "alert" }, problem),
    h("p", { role: "status" }, progress()),
    made && IN_A_FRAME && toCopy(made.text),
    h(
      "p",
      { class: "cg-soft" },
      storageWorks()
        ? t("{answered} of {all} answered, in the whole lesson. Answers stay in this browser.", counts)
        : t("{answered} of {all} answered, in the whole lesson. A reload would lose them.", counts),
    ),
  );
}
