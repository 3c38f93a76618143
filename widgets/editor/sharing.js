/** Handing a lesson on: as a link, as a data file or as a notebook. */
import { publicUrl, serverUrl } from "../classroom/page.js";
import { h } from "../kit/dom.js";
import { download } from "../kit/files.js";
import { button } from "../kit/parts.js";
import { t } from "../kit/words.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** @param {Editor} editor @param {{what: string, text: string, unfinished: number}} file */
export function save(editor, { what, text, unfinished }) {
  const letters = editor.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["lesson"];
  const name = `my-${letters.join("-").slice(0, 60)}`;
  if (what === "notebook") download(`${name}.ipynb`, text, "application/x-ipynb+json");
  else download(`${name}.lesson.json`, text);
  if (unfinished)
    editor.dash.set({ notice: t("Left out, since they are unfinished in the editor: {n}.", { n: unfinished }) });
}

/** @param {Editor} editor */
export function sharing(editor) {
  const { dash, name } = editor;
  const { link, source, offers } = editor.shown;
  const share = (shared) => () => dash.send({ type: "sharelesson", shared });
  const again = (lesson) => () => editor.whenSaved(() => dash.send({ type: "edit", lesson, fresh: true }));
  const part = (title, words, ...controls) =>
    h(
      "div",
      { key: title, class: "cg-stack ed-item" },
      h("h3", {}, title),
      h("p", { class: "cg-soft" }, words),
      h("div", { class: "cg-row" }, controls),
    );
  const { steps, text, question, picture } = offers.limits;
  return h(
    "section",
    { key: "sharing", class: "ed-sharing cg-stack", "aria-label": t("Share") },
    h(
      "div",
      { class: "cg-row cr-spaced" },
      h("h2", {}, t("Share")),
      button(t("Done"), () => editor.open(null)),
    ),
    part(
      t("With a colleague on this server"),
      t("A teacher who opens the link gets a copy of their own, with your notes and answers. Yours stays as it is."),
      link
        ? [
            h("input", {
              class: "ed-link",
              readonly: "",
              "aria-label": t("The link"),
              value: new URL(`${serverUrl("teach").pathname}?edit=${link}`, publicUrl() ?? location.href).href,
              onfocus: ({ target }) => target.select(),
            }),
            button(t("Stop sharing"), share(false)),
          ]
        : button(t("Make a link"), share(true)),
    ),
    part(
      t("With a colleague elsewhere"),
      t("They choose “Open a lesson’s file” in their list of lessons."),
      button(t("Download data file"), () => editor.export("data")),
    ),
    part(
      t("With yourself"),
      t("A copy is a lesson of its own."),
      button(t("Make another copy"), again(name)),
      source && source !== "new" && button(t("Copy the original afresh"), again(source)),
    ),
    h(
      "p",
      { class: "cg-soft" },
      t(
        "A lesson has up to {steps} steps. A text has up to {text:,} characters, and a question {question}. Pictures are shrunk to {picture} KB.",
        { steps, text, question, picture: picture / 1000 },
      ),
    ),
  );
}
