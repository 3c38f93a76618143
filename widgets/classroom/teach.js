/** The teacher's dashboard, as a page of its own and as a notebook's widget. */
import { h } from "../kit/dom.js";
import { button } from "../kit/parts.js";
import { keepKeys } from "../kit/root.js";
import { followWidth } from "../kit/width.js";
import { LANGUAGE, refusalText, t } from "../kit/words.js";
import { press } from "./lesson/lectern.js";
import { Link } from "./link.js";
import { Screen, remembered, serverUrl, storageKey } from "./page.js";
import { PlanForm } from "./plan.js";
import { printRequest } from "./office/printing.js";
import { dashboard } from "./dashboard.js";
import { fit } from "./lesson/stage.js";
import { roomViewer } from "./lesson/steps.js";

const CLOCK_EVERY = 10_000;

/** @param {URLSearchParams} query @returns {{type: string, lesson: string, room?: string, entry?: string}|null} */
function wishOf(query) {
  if (query.has("preview")) return { type: "preview", lesson: query.get("preview") };
  if (query.has("room") && query.has("lesson"))
    return { type: "teach", lesson: query.get("lesson"), room: query.get("room") };
  return query.has("lesson") ? { type: "choose a class", lesson: query.get("lesson") } : null;
}

export class Dashboard extends Screen {
  /** @param {HTMLElement} el */
  constructor(el) {
    super(el);
    const query = new URLSearchParams(this.standalone ? location.search : "");
    /** A second window with only the class's screen. */
    this.projected = query.get("project");
    /** A tab with only a page to print. */
    this.printing = query.has("print") ? query : null;
    this.subscribed = "";
    this.openRoom = remembered("sessionStorage", "room");
    /** The room that the teacher last opened in this browser, which a projector window follows. */
    this.teachersRoom = remembered("localStorage", "teacher's room");
    if (this.projected) addEventListener("storage", (event) => this.followTeacher(event));
    /** What the address asks for, until it has begun or been refused. A preview begins again after a refresh. */
    this.wish = wishOf(query);
    /** The lesson that is wanted in the editor, and the one that a preview goes back to. */
    this.editing = query.get("edit");
    this.previewed = null;
    /** @type {import("../editor/editor.js").Editor|null} */
    this.editor = null;
    this.editorTries = 0;
    this.viewer = roomViewer({ board: true, draw: () => this.draw() }, (message) => this.link.send(message));
    this.pressed = -Infinity;
    this.ticker = setInterval(() => this.inLesson && this.draw(), CLOCK_EVERY);
    (this.standalone ? document : this.root).addEventListener("keydown", (event) => press(this, event));
    if (this.standalone) addEventListener("resize", () => this.draw());
    this.ui = {
      tab: "board",
      names: false,
      notice: null,
      confirming: null,
      address: Number(query.get("address")),
      ticket: null,
    };
    this.state = this.form = this.fatal = null;
    this.root.classList.add("cr-teach");
    this.unmeasure = followWidth(this.root);
    keepKeys(this.root);
    this.root.addEventListener("click", (event) => {
      const why = /** @type {Element} */ (event.target).closest("[data-why]")?.getAttribute("data-why");
      if (why) this.set({ notice: why });
    });
    this.link = new Link("teacher", {
      opened: () => {
        this.subscribed = "";
        this.link.send(this.firstMessage());
        if (this.editing !== null) this.link.send({ type: "edit", lesson: this.editing });
      },
      state: (state) => this.show(state),
      told: (message) => this.hear(message),
      lost: () => (this.form?.sent ? this.form.refuse(t("The server did not answer. Try again.")) : this.draw()),
    });
    this.draw();
  }

  /** Whether the room's screens have anything but a single game. */
  get inLesson() {
    return Boolean(this.editing === null && this.state?.lesson && !this.state.lesson.slide.single);
  }

  firstMessage() {
    if (this.printing) return { type: "open", code: this.printing.get("in") };
    if (!this.wish) return { type: "open", code: this.projected ?? this.openRoom.get() };
    return this.wish.type === "choose a class" ? { type: "open", code: null } : this.wish;
  }

  /** @param {string} lesson */
  teach(lesson) {
    if (this.editing !== null) {
      this.edit(null);
      this.wish = { type: "choose a class", lesson };
      return this.send({ type: "open", code: null });
    }
    if (this.state.room) return this.send({ type: "teach", lesson });
    this.wish = { type: "choose a class", lesson };
    this.form = null;
    this.skipChoiceOfClass();
    this.draw();
  }

  /** A teacher who has named no class has none to choose from. */
  skipChoiceOfClass() {
    const { rooms } = this.state;
    if (this.wish?.type !== "choose a class" || !rooms || rooms.some(({ name }) => name)) return;
    this.wish = { type: "teach", lesson: this.wish.lesson };
    this.link.send(this.wish);
  }

  /** @param {string|null} lesson null to close the editor */
  edit(lesson) {
    this.nowEditing(lesson);
    this.send({ type: "edit", lesson });
  }

  /** @param {string|null} lesson */
  nowEditing(lesson) {
    if (this.editor?.name !== lesson) {
      this.editor?.close();
      this.editor = null;
    }
    this.editing = lesson;
    const address = lesson === null ? location.pathname : `?edit=${encodeURIComponent(lesson)}`;
    if (this.standalone) history.replaceState(null, "", address);
  }

  /** @param {string} lesson which the server has opened */
  async loadEditor(lesson) {
    const own = /** @type {HTMLScriptElement} */ (document.querySelector('script[src*="classroom/teach.js"]'));
    const script = serverUrl("cryptogames/classroom/editor.js");
    script.search = own ? new URL(own.src).search : `lang=${LANGUAGE}`;
    script.searchParams.set("try", String(this.editorTries)); // a browser remembers an import that failed
    try {
      const { Editor } = (await import(script.href)).entries;
      if (this.editing === lesson) this.editor ??= new Editor(this, lesson);
    } catch {
      this.editorTries++;
      this.nowEditing(null);
      this.ui.notice = t("The server is not answering, so that was not done.");
    }
    this.draw();
  }

  /** @param {string} lesson @param {string} [entry] of the editor's outline, to begin at */
  preview(lesson, entry) {
    this.previewed = this.editing;
    if (this.editing !== null) this.edit(null);
    this.wish = { type: "preview", lesson, entry };
    if (this.standalone) history.replaceState(null, "", `?preview=${encodeURIComponent(lesson)}`);
    this.send(this.wish);
  }

  /** Go to the list of rooms, or from a preview back to the editor. */
  forgetWish() {
    this.wishEnded();
    this.send({ type: "open", code: null });
    if (this.previewed) this.edit(this.previewed);
    this.previewed = null;
  }

  wishEnded() {
    if (this.wish && this.standalone) history.replaceState(null, "", location.pathname);
    this.wish = null;
  }

  /** @param {StorageEvent} event */
  followTeacher({ key }) {
    const code = this.teachersRoom.get();
    if (key !== storageKey("teacher's room") || !code) return;
    this.projected = code;
    history.replaceState(null, "", `?project=${code}`);
    this.link.send({ type: "open", code });
  }

  /** @param {any} state */
  show(state) {
    const { room: before, lesson } = this.state ?? {};
    const { room } = state;
    this.state = state;
    this.editor?.show();
    if (before?.code !== room?.code) {
      const fresh = { tab: "board", names: false, lesson: null, ticket: null, roomName: null, newClass: null };
      Object.assign(
        this.ui,
        fresh,
        { bare: Boolean(room?.preview), outline: false, asking: null, listing: false, reportOn: null, copied: null },
        this.ui.opening,
        { opening: null },
      );
      if (room && !room.preview && !this.projected && !this.printing) this.teachersRoom.set(room.code);
    }
    if (before?.name !== room?.name) this.ui.roomName = null;
    if (lesson?.slide.teaching !== state.lesson?.slide.teaching) this.viewer.forget();
    this.openRoom.set(room && !room.preview ? room.code : null);
    this.skipChoiceOfClass();
    if (state.rooms?.length === 0 && !this.projected && !state.busy && !this.wish && this.editing === null)
      this.form ??= new PlanForm(this, null);
    this.draw();
    if (this.justChosen) this.root.scrollIntoView(); // the form's button was far below the code
    if (this.justChosen && this.inLesson) this.focusOnward();
    this.justChosen = false;
  }

  /** The server works out a report, or a page to print, only while it is looked at. */
  subscribe() {
    const { room } = this.state ?? {};
    if (!room || !this.link.online) return;
    const report = { type: "report", lesson: this.ui.reportOn, shown: this.ui.tab === "downloads" };
    const wanted = this.printing ? printRequest(this, this.printing) : report;
    const key = room.code + JSON.stringify(wanted);
    if (key !== this.subscribed) this.link.send(wanted);
    this.subscribed = key;
  }

  draw() {
    this.subscribe();
    super.draw();
    const taught = Boolean(this.root.querySelector(".cr-lectern"));
    if (this.standalone) document.body.classList.toggle("cr-taught", taught || Boolean(this.editor));
    if ((taught && fit(this)) || this.editor?.drawn()) super.draw();
  }

  /** @param {{type: string, text?: string, ticket?: string, lesson?: string} & import("../kit/types.js").Refusal} message */
  hear(message) {
    const { type } = message;
    const text = type === "refused" ? refusalText(message) : t(message.text);
    if (type === "pong") return;
    if (type === "editing" || (type === "refused" && this.editing !== null && !this.state?.editor))
      this.nowEditing(message.lesson ?? null);
    if (type === "editing" && message.lesson && !this.editor) this.loadEditor(message.lesson);
    this.editor?.hear(message);
    if (type === "asked") this.ui.asking = null;
    const stays = this.wish?.type === (type === "chosen" ? "preview" : "choose a class");
    if (!stays) this.wishEnded();
    if (type === "dismissed") this.fatal = text;
    if (type === "ticket") this.ui.ticket = message.ticket;
    if (type === "chosen") {
      Object.assign(this, { form: null, justChosen: true });
      this.ui.tab = "board";
    }
    if (type === "refused" && this.form?.sent) this.form.refuse(text);
    else if (type === "refused") this.ui.notice = text;
    this.draw();
  }

  /** @param {object} message @param {object} [changes] to `ui` */
  send(message, changes = {}) {
    this.link.send(message);
    this.set({
      notice: this.link.online ? null : t("The server is not answering, so that was not done."),
      confirming: null,
      ...changes,
    });
  }

  /** @param {object|null|false} plan the one to start from, or false to put the form away */
  choose(plan) {
    this.form = plan === false ? null : new PlanForm(this, plan);
    this.set({ notice: null });
    this.root.querySelector(".cr-plan input:checked")?.focus();
  }

  /** @param {string} name @returns {string} */
  title(name) {
    return t(this.state.menu.games.find((game) => game.name === name)?.title ?? name);
  }

  /**
   * A button for what cannot be undone: it asks first.
   * @param {string} label @param {string} question @param {object} message @param {object} [props]
   */
  careful(label, question, message, props = {}) {
    const key = JSON.stringify(message);
    if (this.ui.confirming !== key) return button(label, () => this.set({ confirming: key }), props);
    return h(
      "span",
      { key, class: "cg-row cr-confirm", role: "group", "aria-label": question },
      h("strong", {}, question),
      button(t("Yes, {action}", { action: label.toLowerCase() }), () => this.send(message), { class: "cr-danger" }),
      button(t("Cancel"), () => this.set({ confirming: null }), {
        ref: (cancel) => queueMicrotask(() => cancel.focus()),
      }),
    );
  }

  content() {
    return dashboard(this);
  }

  namesSwitch() {
    return button(t("Show names"), () => this.set({ names: !this.ui.names }), {
      "aria-pressed": this.ui.names,
      class: "cg-quiet",
    });
  }
}

/** @param {{el: HTMLElement}} context */
export function render({ el }) {
  const dash = new Dashboard(el);
  return () => {
    dash.link.close();
    dash.editor?.close();
    clearInterval(dash.ticker);
    dash.unfollow();
    dash.unmeasure();
  };
}
