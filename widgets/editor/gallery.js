/** All that can be added to a lesson. */
import { h } from "../kit/dom.js";
import { button } from "../kit/parts.js";
import { t } from "../kit/words.js";
import { pictureButton, pictureMarkdown } from "./pictures.js";
import { blankQuestion } from "./questions.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** @param {Editor} editor @param {string} kind */
export function addQuestion(editor, kind) {
  editor.add([{ step: { kind: "ask", question: blankQuestion(kind) } }]);
}

/** @param {Editor} editor */
function addPrediction(editor) {
  const question = blankQuestion("prediction");
  editor.add([{ step: { kind: "predict", question } }, { step: { kind: "reveal", question, asked: true } }]);
}

/** @param {Editor} editor */
export function gallery(editor) {
  const { offers, thumbnails } = editor.shown;
  const add = (step) => editor.add([{ step }]);
  const about = (title, words) => [h("strong", {}, title), words && h("small", {}, words)];
  const tile = (title, words, action) => button(about(title, words), action, { key: title, class: "ed-tile" });
  const group = (title, tiles) => [h("h3", { class: "cg-label" }, title), h("div", { class: "ed-tiles" }, tiles)];
  const chart = ({ title, step }, index) =>
    button(
      [
        h("span", { class: "ed-thumbnail cr-plot", "aria-hidden": true, svg: thumbnails?.[index]?.svg ?? "" }),
        about(t(title), thumbnails?.[index]?.title),
      ],
      () => add(step),
      { key: title, class: "ed-tile" },
    );
  return h(
    "section",
    { key: "gallery", class: "ed-gallery cg-stack", "aria-label": t("Add something else") },
    h(
      "div",
      { class: "cg-row cr-spaced" },
      h("h2", {}, t("What would you like to add?")),
      editor.chosen && button(t("Cancel"), () => editor.open(null)),
    ),
    group(t("Your own"), [
      tile(t("Text"), t("A screen of words."), () => add({ kind: "text", markdown: "" })),
      pictureButton(
        editor,
        about(t("Picture"), t("From a file or a camera.")),
        (address) => add({ kind: "text", markdown: pictureMarkdown("", address) }),
        "ed-tile",
      ),
      tile(t("Marked question"), t("It counts in the gradebook."), () => addQuestion(editor, "question")),
      tile(t("Poll"), t("No choice is right."), () => addQuestion(editor, "poll")),
      tile(t("Written answer"), t("A sentence or two from each."), () => addQuestion(editor, "written")),
      tile(t("Prediction"), t("A guess now, and its result later."), () => addPrediction(editor)),
      tile(t("Exit ticket"), t("Marked questions, answered together."), () =>
        add({ kind: "exit", questions: [blankQuestion("exit")] }),
      ),
      tile(t("Section"), t("A heading, with its minutes."), () => editor.add([{ section: { title: "", minutes: 5 } }])),
    ]),
    group(
      t("Games"),
      editor.dash.state.menu.games.map((game) => tile(t(game.title), t(game.about), () => editor.games.add(game))),
    ),
    group(
      t("Activities"),
      offers.activities.map(({ title, step }) => tile(t(title), "", () => add(step))),
    ),
    group(t("Charts"), offers.charts.map(chart)),
  );
}
