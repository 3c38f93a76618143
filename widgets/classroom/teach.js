/** The teacher's dashboard, as a page of its own and as a notebook's widget. */
import { h } from "../kit/dom.js";
import { dealNotes } from "../kit/notes.js";
import { button, icon, verbatim } from "../kit/parts.js";
import { keepKeys } from "../kit/root.js";
import { followWidth } from "../kit/width.js";
import { LANGUAGE, refusalText, rich, t } from "../kit/words.js";
import { board } from "./board.js";
import { whichClass } from "./choosing.js";
import { controls } from "./controls.js";
import { lectern, press } from "./lectern.js";
import { Link } from "./link.js";
import { Screen, languageLinks, remembered, serverUrl, spaced, storageKey } from "./page.js";
import { editedLessons } from "./own-lessons.js";
import { PlanForm } from "./plan.js";
import { questionList } from "./questions.js";
import { lessonList, newClass, roomList } from "./rooms.js";
import { openHomework, setHomework } from "./homework.js";
import { printRequest, printable } from "./office/printing.js";
import { results } from "./office/results.js";
import { roster } from "./office/roster.js";
import { fit } from "./stage.js";
import { roomViewer } from "./steps.js";

/** @type {Record<string, [string, (dash: Dashboard, room: any) => any]>} */
const TABS = {
  board: [t("Class screen"), board],
  roster: [t("Students"), roster],
  questions: [t("Questions"), questionList],
  lessons: [t("Lessons"), lessons],
  downloads: [t("Results"), results],
};
const CLOCK_EVERY = 10_000;

/** @param {Dashboard} dash @param {any} room */
function lessons(dash, room) {
  const single = dash.inLesson && button(t("Play a single game"), () => dash.choose(room.plan));
  return h(
    "div",
    { class: "cg-stack" },
    editedLessons(dash),
    openHomework(dash, room),
    dash.inLesson && h("div", { class: "cg-panel" }, setHomework(dash)),
    lessonList(dash),
    h("div", {}, single),
  );
}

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
    const { state, ui } = this;
    const lost = state && !this.link.online && !this.fatal;
    const dismiss = button(icon("close"), () => this.set({ notice: null }), {
      class: "cg-quiet",
      "aria-label": t("Dismiss"),
    });
    return [
      h(
        "div",
        { key: "alerts", class: "cr-alerts", role: "alert" },
        lost &&
          h(
            "p",
            { class: "cg-problem" },
            this.editor
              ? t("The server is not answering. Go on editing: this page saves it all when the server is back.")
              : t("The server is not answering. Every move so far is saved, and this page keeps trying."),
          ),
        !state?.room && state?.menu?.left_out.map((problem) => h("p", { class: "cg-problem" }, problem)),
        state?.damage?.map((problem) => h("p", { class: "cg-problem" }, problem)),
        state?.room?.problem && h("p", { class: "cg-problem" }, t(state.room.problem)),
        ui.notice && h("div", { class: "cg-problem cr-dismissible" }, h("span", {}, ui.notice), dismiss),
      ),
      this.main(),
      !(this.inLesson && !this.form) &&
        !this.projected &&
        !this.editor &&
        h("div", { key: "languages", class: "cg-row cr-languages" }, languageLinks()),
    ];
  }

  main() {
    const { state } = this;
    if (this.fatal || !state) return this.unreachable();
    if (this.printing && state.room) return printable(this, state.room);
    if (this.editor?.shown) return this.editor.content();
    if (state.busy?.doing === "opening" || this.editing !== null) return this.opening(state.busy ?? { share: 1 });
    if (this.wish?.type === "choose a class" && state.rooms) return whichClass(this, this.wish.lesson);
    if (this.inLesson && !this.form) return this.lesson(state.room, state.lesson);
    if (this.projected)
      return state.room
        ? [this.heading(state.room), board(this, state.room)]
        : h("h1", {}, t("This room has been closed."));
    if (this.form) return [!state.room && [lessonList(this), newClass(this)], this.form.draw()];
    return state.room ? this.room(state.room) : roomList(this);
  }

  /** @param {{share: number}} busy */
  opening({ share }) {
    const progress = h("progress", { max: 1, value: share, "aria-label": t("Opening the lesson") });
    return h(
      "div",
      { class: "cg-panel cg-stack cr-opening", role: "status" },
      h("h1", {}, t("Opening the lesson…")),
      progress,
    );
  }

  /** @param {any} room @param {any} lesson */
  lesson(room, lesson) {
    const { tab } = this.ui;
    const back = h(
      "div",
      {},
      button(t("Back to the lesson"), () => this.set({ tab: "board", ticket: null })),
    );
    return lectern(this, room, lesson, tab !== "board" && [back, TABS[tab][1](this, room)]);
  }

  unreachable() {
    const advice = [
      h(
        "p",
        {},
        t(
          "The rooms cannot be reached. They live in the server, which may have stopped, or may not know you as the teacher.",
        ),
      ),
      h(
        "p",
        {},
        rich(
          "Start JupyterLab with {lab}, or run {enable} and restart it. In the app, open a teacher’s link: the command prints one at each start.",
          {
            lab: h("code", {}, "cryptogames lab"),
            enable: h("code", {}, "jupyter server extension enable cryptogames.app"),
          },
        ),
      ),
    ];
    const words = this.fatal
      ? h("p", { class: "cg-problem" }, this.fatal)
      : this.link.failures
        ? advice
        : h("p", {}, t("Connecting…"));
    return h("div", { class: "cg-panel cg-stack" }, h("h1", {}, t("Classroom")), words);
  }

  /** @param {any} room @param {any} [more] */
  heading(room, more) {
    return h(
      "div",
      { class: "cg-row cr-spaced" },
      h(
        "h1",
        {},
        this.title(room.plan.game),
        " ",
        h(
          "span",
          { class: "cr-room-code" },
          room.name ? [verbatim(room.name, "cr-name"), " "] : [t("Room"), " "],
          verbatim(spaced(room.code), "cr-code"),
        ),
      ),
      more ?? this.namesSwitch(),
    );
  }

  namesSwitch() {
    return button(t("Show names"), () => this.set({ names: !this.ui.names }), {
      "aria-pressed": this.ui.names,
      class: "cg-quiet",
    });
  }

  /** @param {any} room */
  room(room) {
    const { tab } = this.ui;
    const tabButton = (name) =>
      button(TABS[name][0], () => this.set({ tab: name, confirming: null, ticket: null }), {
        class: "cr-tab",
        "aria-current": tab === name ? "true" : null,
      });
    const projector = h(
      "a",
      { class: "cg-button cg-quiet", href: serverUrl(`teach?project=${room.code}`), target: "_blank" },
      t("Projector window"),
    );
    return h(
      "div",
      { key: room.code, class: "cg-stack", "data-phase": room.phase },
      this.heading(room, controls(this, room)),
      room.phase === "lobby" && dealNotes(room.plan.notes),
      h(
        "div",
        { class: "cg-row cr-spaced cr-tabs" },
        h("nav", { class: "cg-row", "aria-label": t("Dashboard") }, Object.keys(TABS).map(tabButton)),
        h(
          "div",
          { class: "cg-row" },
          tab === "board" && this.namesSwitch(),
          projector,
          button(t("All rooms"), () => this.send({ type: "open", code: null }), { class: "cg-quiet" }),
        ),
      ),
      h("div", { key: tab }, TABS[tab][1](this, room)),
    );
  }
}

/** @param {{el: HTMLElement}} context */
export function render({ el }) {
  const dashboard = new Dashboard(el);
  return () => {
    dashboard.link.close();
    dashboard.editor?.close();
    clearInterval(dashboard.ticker);
    dashboard.unfollow();
    dashboard.unmeasure();
  };
}
