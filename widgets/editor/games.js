/** A game's step, set with the game's own form. The server turns its answers into options. */
import { h } from "../kit/dom.js";
import { filledIn, questions } from "../kit/form.js";
import { t } from "../kit/words.js";
import { freshId } from "./arranging.js";
import { setting } from "./draft.js";
import { labelled, menu, numbers, words } from "./fields.js";

/** @typedef {import("./editor.js").Editor} Editor @typedef {import("./draft.js").Entry} Entry */

const TOO_MANY_FOR_A_TABLE = 8;

export class GameForms {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** The form that is on show. @type {{entry: string, from: string, answers: any, files: any, problem?: string}|null} */
    this.typed = null;
    this.asked = this.next = null;
  }

  /** One at a time. @param {any} game @param {string} entry @param {number|null} seats @param {any} typed */
  async ask(game, entry, seats, typed) {
    const { dash } = this.editor;
    try {
      this.next = { type: "gameform", entry, game: game.name, seats, ...(await filledIn(game.fields, typed)) };
    } catch (error) {
      return dash.set({ notice: error.message });
    }
    if (!this.asked) this.askNext();
  }

  askNext() {
    Object.assign(this, { asked: this.next, next: null });
    if (this.asked) this.editor.dash.send(this.asked);
  }

  /** @param {any} game */
  add(game) {
    this.ask(game, freshId(), null, { answers: game.answers, files: {} });
  }

  /** @param {{entry: string, answers: any, fields: any, problem: string|null}} answer */
  hear({ entry: id, answers, fields, problem }) {
    const { editor, asked, typed } = this;
    const entry = editor.draft.find(id);
    this.askNext();
    if (entry && typed?.entry === id) Object.assign(typed, { problem }, fields && { from: JSON.stringify(answers) });
    else if (problem) editor.dash.set({ notice: problem });
    if (fields && entry) {
      editor.change([setting(entry, ["step"], { ...entry.step, ...fields }), setting(entry, ["form"], answers)]);
    } else if (fields && asked) {
      editor.add([{ id, step: { kind: "game", game: asked.game, label: "Play", ...fields }, form: answers }]);
    }
  }

  /** @param {Entry} entry */
  draw(entry) {
    const { editor } = this;
    const { step, form = {} } = entry;
    const game = editor.dash.state.menu.games.find(({ name }) => name === step.game);
    if (!game) return null;
    const from = JSON.stringify(form);
    if (this.typed?.entry !== entry.id || this.typed.from !== from)
      this.typed = { entry: entry.id, from, answers: { ...form }, files: {} };
    const { typed } = this;
    const seats = step.players?.length ?? step.players ?? null;
    const usual = game.one_market ? t("One market: everyone alone") : t("As usual");
    const sizes = numbers(game.least, Math.min(game.most, TOO_MANY_FOR_A_TABLE));
    return [
      h("p", { class: "cg-soft" }, t(game.about)),
      menu(t("Seats at a table"), [[null, usual], ...sizes], seats, (size) => this.ask(game, entry.id, size, typed)),
      h(
        "div",
        { key: "options", onchange: () => this.ask(game, entry.id, seats, typed) },
        questions(game.fields, typed, () => editor.dash.draw()),
      ),
      h("div", { key: "problem", role: "alert" }, typed.problem && h("p", { class: "cg-problem" }, typed.problem)),
      labelled(
        t("Its button, for someone working alone"),
        words(editor, entry, ["step", "label"], { maxlength: editor.shown.offers.limits.title }),
      ),
    ];
  }
}
