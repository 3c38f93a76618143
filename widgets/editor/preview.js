/** The chosen step on the projector and on a phone, drawn by what draws it in class. */
import { step as onPhone } from "../classroom/phone/follow.js";
import { fit } from "../classroom/lesson/stage.js";
import { caption, roomViewer } from "../classroom/lesson/steps.js";
import { h } from "../kit/dom.js";
import { button } from "../kit/parts.js";
import { WIDTHS } from "../kit/width.js";
import { t } from "../kit/words.js";
import { headingOf } from "./arranging.js";

/** @typedef {import("./editor.js").Editor} Editor @typedef {import("./draft.js").Entry} Entry */

const PHONE = WIDTHS.map((width) => `cg-upto-${width}`).join(" ");

/** @param {any} screen @param {number} index @returns {string} */
function partLabel({ kind, stage }, index) {
  if (kind === "text") return t("Screen {n}", { n: index + 1 });
  return { result: t("Its result"), votes: t("The votes") }[stage] ?? t("At first");
}

export class Preview {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    const hear = ({ type, setting, question }) => {
      if (type === "adjust") editor.look(setting);
      else editor.set({ featured: editor.chosen.step.questions.findIndex(({ id }) => id === question) });
    };
    const viewer = (board) => roomViewer({ board, draw: () => editor.dash.draw() }, hear);
    this.board = viewer(true);
    this.phone = viewer(false);
  }

  /** @param {Entry} entry */
  draw(entry) {
    const { editor } = this;
    const { parts, drawn, entry: reviewed } = editor.shown;
    const shown = reviewed === entry.id ? parts : [];
    const index = Math.min(editor.ui.part ?? (entry.step?.kind === "reveal" ? 1 : 0), shown.length - 1);
    const section = editor.spoken(headingOf(editor.draft.entries, entry).section.title);
    const screenFor = (size) => {
      const screen = shown[index]?.[size] ?? shown[index]?.board;
      const featured = screen?.questions?.[editor.ui.featured] ? editor.ui.featured : 0;
      return screen && { ...screen, featured, ...(drawn && { drawing: drawn[size], setting: drawn.setting }) };
    };
    const [board, phone] = [screenFor("board"), screenFor("phone")];
    const key = `${entry.id} ${index}`;
    const tab = ({ board: screen }, part) =>
      button(partLabel(screen, part), () => editor.set({ part }), {
        class: "cg-quiet",
        "aria-pressed": part === index,
      });
    const isGame = entry.step?.kind === "game";
    return h(
      "section",
      { key: "preview", class: "ed-preview", "aria-label": t("What a class sees") },
      h(
        "div",
        { class: "cg-row ed-parts" },
        h("h2", { class: "cg-label" }, t("Projector")),
        !isGame && shown.length > 1 && shown.map(tab),
      ),
      h(
        "div",
        { class: "ed-projector" },
        h(
          "div",
          { class: "cr-stage course", "data-kind": board?.kind },
          h("header", {}, h("h1", {}, section)),
          h(
            "div",
            { key, class: "cr-slide", tabindex: 0, "data-step": key },
            board &&
              (isGame ? [caption(board), h("h2", { class: "cr-centred" }, t(board.game))] : this.board.show(board)),
          ),
        ),
      ),
      isGame
        ? h(
            "div",
            {},
            button(t("Play it with a simulated class"), () => editor.tryOut(entry.id)),
          )
        : [
            h("h2", { class: "cg-label" }, t("Phone")),
            h(
              "div",
              { class: `cg ${PHONE} ed-phone`, tabindex: 0, role: "group", "aria-label": t("A student’s phone") },
              phone && onPhone(this.phone, { lesson: { kind: phone.kind, at: [key], section, screen: phone } }),
            ),
          ],
    );
  }

  /** The projector is drawn at its real size, and then shrunk. @returns {boolean} whether to draw again */
  fit() {
    const { root } = this.editor.dash;
    const frame = /** @type {HTMLElement} */ (root.querySelector(".ed-projector"));
    const stage = /** @type {HTMLElement} */ (frame?.firstElementChild);
    if (!stage) return false;
    stage.style.transform = `scale(${frame.clientWidth / stage.offsetWidth})`;
    return fit(/** @type {any} */ ({ root, viewer: this.board }));
  }
}
