/** The editor of a teacher's own lesson. The dashboard fetches it when it is first opened, and draws it. */
import { h } from "../kit/dom.js";
import { button, icon } from "../kit/parts.js";
import { t } from "../kit/words.js";
import { blockOf, freshId, headingOf, putAfter } from "./arranging.js";
import { Draft, TITLE, setting } from "./draft.js";
import { form } from "./form.js";
import { addQuestion, gallery } from "./gallery.js";
import { GameForms } from "./games.js";
import { Outbox } from "./outbox.js";
import { outline } from "./outline.js";
import { Preview } from "./preview.js";
import { save, sharing } from "./sharing.js";

/** @typedef {import("./draft.js").Entry} Entry @typedef {import("./outbox.js").Change} Change */

export class Editor {
  /** @param {import("../classroom/teach.js").Dashboard} dash @param {string} name */
  constructor(dash, name) {
    this.dash = dash;
    this.name = name;
    this.outbox = new Outbox(name, (message) => {
      if (this.connected) dash.link.send(message);
      return this.connected;
    });
    this.draft = new Draft(this.outbox);
    this.games = new GameForms(this);
    this.preview = new Preview(this);
    /** What the server last said. It stays while the server is away. @type {any} */
    this.shown = null;
    this.ui = { chosen: "", part: null, featured: 0, panel: null, said: "" };
    /** The data that each short name stands for. @type {string[]} */
    this.pictures = [];
    this.translations = new Map();
    this.dragged = this.onceSaved = null;
    this.looked = "";
    this.stop = new AbortController();
    const { signal } = this.stop;
    (dash.standalone ? document : dash.root).addEventListener("keydown", (event) => this.press(event), { signal });
    addEventListener("beforeunload", (event) => this.unsafe && event.preventDefault(), { signal });
    this.show();
  }

  get connected() {
    return this.dash.link.online && this.dash.state?.editor?.name === this.name;
  }

  get unsafe() {
    return !this.outbox.safe && this.outbox.waiting.length > 0;
  }

  get title() {
    return this.spoken(this.draft.entries[0].section.title);
  }

  /** @returns {Entry|undefined} */
  get chosen() {
    return this.draft.find(this.ui.chosen) ?? this.draft.entries[1];
  }

  /** Our words in the teacher's language. Any others stay. @param {string} words @returns {string} */
  spoken(words) {
    return this.translations.get(words) ?? words;
  }

  /** @param {Entry} entry @returns {string|undefined} */
  lack({ id, dropped }) {
    return dropped ? undefined : new Map(Object.entries(this.shown.lacks ?? {})).get(id);
  }

  /** The dashboard has a new state. */
  show() {
    if (!this.connected) return;
    this.shown = this.dash.state.editor;
    if (this.shown.spoken) this.translations = new Map(Object.entries(this.shown.spoken));
    this.draft.hear(this.shown);
    const { onceSaved } = this;
    if (!onceSaved || this.outbox.waiting.length) return;
    this.onceSaved = null;
    queueMicrotask(onceSaved);
  }

  /** @param {any} message */
  hear(message) {
    if (message.type === "game") this.games.hear(message);
    else if (message.type === "file") save(this, message);
    else this.games.askNext();
    if (message.type !== "editing") return;
    this.looked = "";
    this.outbox.connect();
  }

  /** Call this after drawing. @returns {boolean} whether to draw again */
  drawn() {
    if (this.shown) this.look();
    return this.preview.fit();
  }

  /** The server draws only what is looked at. @param {number[]} [controls] of its chart */
  look(controls) {
    const wanted = { type: "look", entry: this.chosen?.id ?? "", gallery: this.panel === "gallery" };
    const key = JSON.stringify([wanted, this.chosen?.step?.controls, this.chosen?.step?.terms]);
    if (!this.connected || (key === this.looked && !controls)) return;
    this.looked = key;
    this.dash.link.send({ ...wanted, setting: controls });
  }

  close() {
    this.outbox.close();
    this.stop.abort();
  }

  /** @param {object} changes to `ui` */
  set(changes) {
    Object.assign(this.ui, changes);
    this.dash.draw();
  }

  /** @param {string} selector */
  focus(selector) {
    /** @type {HTMLElement} */ (this.dash.root.querySelector(selector))?.focus();
  }

  /** @param {string} id @param {boolean} [tapped] on a narrow screen its form is then brought into view */
  choose(id, tapped = false) {
    this.set({ chosen: id, part: null, panel: null });
    this.dash.root.querySelector(".ed-row [aria-current]")?.scrollIntoView({ block: "nearest" });
    if (tapped) this.dash.root.querySelector(".ed-actions")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {"gallery"|"sharing"|null} panel */
  open(panel) {
    this.set({ panel });
    this.focus(panel ? ".ed-main button:not(.cr-spaced *), .ed-link" : ".ed-row [aria-current]");
  }

  get panel() {
    return this.ui.panel ?? (this.chosen ? null : "gallery");
  }

  /** @param {Change[]} changes */
  change(changes) {
    this.draft.change(changes);
    this.set({ said: "" });
  }

  /** @param {() => Change[]} work which may refuse @param {string} said */
  arrange(work, said) {
    let changes;
    try {
      changes = work();
    } catch (error) {
      return this.set({ said: error.message });
    }
    const chosen = changes.find(({ path, now }) => now && !path.length)?.entry ?? this.chosen?.id;
    this.draft.change(changes);
    this.ui.said = said;
    if (chosen === this.ui.chosen || !changes.some(({ entry }) => entry === chosen)) this.set({ chosen });
    else this.choose(chosen);
  }

  /** They go after the chosen step, and the cursor into the first one's words. @param {Partial<Entry>[]} parts */
  add(parts) {
    const { entries } = this.draft;
    const chosen = this.chosen ?? entries[0];
    const heading = headingOf(entries, chosen);
    const kept = entries.slice(0, entries.indexOf(chosen) + 1).filter(({ dropped }) => !dropped);
    const beside = heading.dropped ? kept[kept.length - 1] : chosen;
    const after = parts[0].section ? blockOf(entries, heading).pop() : beside;
    const note = (beside.step ?? entries[entries.indexOf(beside) + 1]?.step)?.note;
    const made = parts.map((part) => ({ id: freshId(), place: 0, ...part, step: part.step && { ...part.step, note } }));
    this.change(putAfter(entries, made, after));
    this.choose(made[0].id);
    this.focus(".ed-form :is(textarea, select)");
  }

  /** @param {boolean} back */
  undo(back) {
    const changed = this.draft.undo(back);
    const here = this.chosen?.id;
    this.ui.said = "";
    if (changed !== TITLE && changed !== here && this.draft.find(changed)) this.choose(changed);
    else this.dash.draw();
  }

  /** @param {any} event */
  press(event) {
    const key = event.key?.toLowerCase();
    if (key === "escape" && this.ui.panel) this.open(null);
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y", "s"].includes(key)) return;
    event.preventDefault();
    if (key !== "s") this.undo(key === "z" && !event.shiftKey);
  }

  /** @param {() => void} action */
  whenSaved(action) {
    if (!this.connected) this.dash.set({ notice: t("The server is not answering, so that was not done.") });
    else if (this.outbox.waiting.length) this.onceSaved = action;
    else action();
  }

  /** @param {"notebook"|"data"} what */
  export(what) {
    this.whenSaved(() => this.dash.send({ type: "export", what }));
  }

  /** @param {string} [entry] to begin at */
  tryOut(entry) {
    this.whenSaved(() => this.dash.preview(this.name, entry));
  }

  saving() {
    if (!this.outbox.waiting.length) return t("Saved");
    if (this.connected) return t("Saving…");
    return this.outbox.safe ? t("Kept in this browser") : t("Not saved: keep this page open");
  }

  bar() {
    const { dash, draft } = this;
    const oninput = ({ target }) => this.change([setting(draft.entries[0], ["section", "title"], target.value)]);
    const leave = () => (this.connected ? this.whenSaved(() => dash.edit(null)) : dash.edit(null));
    const quiet = { class: "cg-quiet" };
    return h(
      "header",
      { key: "bar", class: "cg-row ed-bar" },
      button([icon("back"), t("Lessons")], leave, quiet),
      h("h1", { class: "cg-unseen" }, t("Edit a lesson")),
      h("input", {
        value: this.title,
        maxlength: this.shown.offers.limits.title,
        "aria-label": t("The lesson’s title"),
        oninput,
      }),
      h("span", { class: "cg-soft ed-saving" }, this.saving()),
      button(t("Undo"), () => this.undo(true), { ...quiet, why: !draft.done.length && t("There is nothing to undo.") }),
      button(t("Redo"), () => this.undo(false), {
        ...quiet,
        why: !draft.undone.length && t("There is nothing to redo."),
      }),
      button(t("Share"), () => this.open("sharing"), quiet),
      button(t("Download notebook"), () => this.export("notebook"), quiet),
      button(t("Preview"), () => this.tryOut()),
      button(t("Teach"), () => this.whenSaved(() => dash.teach(this.name))),
    );
  }

  tools() {
    const unfinished = this.draft.entries.filter((entry) => this.lack(entry));
    const [first] = unfinished.filter(({ id }) => id !== TITLE);
    return h(
      "div",
      { key: "tools", class: "cg-row ed-tools" },
      button([icon("plus"), t("Add a question")], () => addQuestion(this, "question"), { primary: true }),
      button(t("Add something else"), () => this.open("gallery"), { "aria-pressed": this.panel === "gallery" }),
      h("p", { role: "status" }, this.lack(this.draft.entries[0]) ?? this.ui.said),
      first &&
        button(t("{n} unfinished, which a class will not get", { n: unfinished.length }), () => this.choose(first.id), {
          class: "cg-quiet ed-count",
        }),
    );
  }

  content() {
    const { chosen, panel } = this;
    const main = panel ? { gallery, sharing }[panel](this) : [form(this, chosen), this.preview.draw(chosen)];
    return h(
      "div",
      { key: this.name, class: "ed-editor" },
      this.bar(),
      this.tools(),
      outline(this),
      h("div", { key: "main", class: ["ed-main", !panel && "ed-split"] }, main),
    );
  }
}
