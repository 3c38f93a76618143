/** What the teacher's dashboard shows, for whatever it is doing. */
import { h } from "../kit/dom.js";
import { dealNotes } from "../kit/notes.js";
import { button, icon, verbatim } from "../kit/parts.js";
import { rich, t } from "../kit/words.js";
import { board } from "./board.js";
import { whichClass } from "./lesson/choosing.js";
import { controls } from "./controls.js";
import { lectern } from "./lesson/lectern.js";
import { languageLinks, serverUrl, spaced } from "./page.js";
import { editedLessons } from "./lesson/own-lessons.js";
import { questionList } from "./questions.js";
import { lessonList, newClass, roomList } from "./rooms.js";
import { openHomework, setHomework } from "./lesson/homework.js";
import { printable } from "./office/printing.js";
import { results } from "./office/results.js";
import { roster } from "./office/roster.js";

/** @typedef {import("./teach.js").Dashboard} Dashboard */

/** @type {Record<string, [string, (dash: Dashboard, room: any) => any]>} */
const TABS = {
  board: [t("Class screen"), board],
  roster: [t("Students"), roster],
  questions: [t("Questions"), questionList],
  lessons: [t("Lessons"), lessons],
  downloads: [t("Results"), results],
};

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

/** @param {Dashboard} dash */
export function dashboard(dash) {
  const { state, ui } = dash;
  const lost = state && !dash.link.online && !dash.fatal;
  const dismiss = button(icon("close"), () => dash.set({ notice: null }), {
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
          dash.editor
            ? t("The server is not answering. Go on editing: this page saves it all when the server is back.")
            : t("The server is not answering. Every move so far is saved, and this page keeps trying."),
        ),
      !state?.room && state?.menu?.left_out.map((problem) => h("p", { class: "cg-problem" }, problem)),
      state?.damage?.map((problem) => h("p", { class: "cg-problem" }, problem)),
      state?.room?.problem && h("p", { class: "cg-problem" }, t(state.room.problem)),
      ui.notice && h("div", { class: "cg-problem cr-dismissible" }, h("span", {}, ui.notice), dismiss),
    ),
    main(dash),
    !(dash.inLesson && !dash.form) &&
      !dash.projected &&
      !dash.editor &&
      h("div", { key: "languages", class: "cg-row cr-languages" }, languageLinks()),
  ];
}

/** @param {Dashboard} dash */
function main(dash) {
  const { state } = dash;
  if (dash.fatal || !state) return unreachable(dash);
  if (dash.printing && state.room) return printable(dash, state.room);
  if (dash.editor?.shown) return dash.editor.content();
  if (state.busy?.doing === "opening" || dash.editing !== null) return opening(dash, state.busy ?? { share: 1 });
  if (dash.wish?.type === "choose a class" && state.rooms) return whichClass(dash, dash.wish.lesson);
  if (dash.inLesson && !dash.form) return inLesson(dash, state.room, state.lesson);
  if (dash.projected)
    return state.room
      ? [heading(dash, state.room), board(dash, state.room)]
      : h("h1", {}, t("This room has been closed."));
  if (dash.form) return [!state.room && [lessonList(dash), newClass(dash)], dash.form.draw()];
  return state.room ? singleGame(dash, state.room) : roomList(dash);
}

/** @param {Dashboard} dash @param {{share: number}} busy */
function opening(dash, { share }) {
  const progress = h("progress", { max: 1, value: share, "aria-label": t("Opening the lesson") });
  return h(
    "div",
    { class: "cg-panel cg-stack cr-opening", role: "status" },
    h("h1", {}, t("Opening the lesson…")),
    progress,
  );
}

/** @param {Dashboard} dash @param {any} room @param {any} lesson */
function inLesson(dash, room, lesson) {
  const { tab } = dash.ui;
  const back = h(
    "div",
    {},
    button(t("Back to the lesson"), () => dash.set({ tab: "board", ticket: null })),
  );
  return lectern(dash, room, lesson, tab !== "board" && [back, TABS[tab][1](dash, room)]);
}

/** @param {Dashboard} dash */
function unreachable(dash) {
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
  const words = dash.fatal
    ? h("p", { class: "cg-problem" }, dash.fatal)
    : dash.link.failures
      ? advice
      : h("p", {}, t("Connecting…"));
  return h("div", { class: "cg-panel cg-stack" }, h("h1", {}, t("Classroom")), words);
}

/** @param {Dashboard} dash @param {any} room @param {any} [more] */
function heading(dash, room, more) {
  const game = dash.title(room.plan.game);
  return h(
    "div",
    { class: "cg-row cr-spaced" },
    h(
      "h1",
      {},
      room.name ? verbatim(room.name, "cr-name") : game,
      " ",
      h(
        "span",
        { class: "cr-room-code" },
        !room.name && [t("Room"), " "],
        verbatim(spaced(room.code), "cr-code"),
        room.name && room.phase !== "lobby" && [" · ", game],
      ),
    ),
    more ?? dash.namesSwitch(),
  );
}

/** @param {Dashboard} dash @param {any} room */
function singleGame(dash, room) {
  const { tab } = dash.ui;
  const tabButton = (name) =>
    button(TABS[name][0], () => dash.set({ tab: name, confirming: null, ticket: null }), {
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
    heading(dash, room, controls(dash, room)),
    room.phase === "lobby" && dealNotes(room.plan.notes),
    h(
      "div",
      { class: "cg-row cr-spaced cr-tabs" },
      h("nav", { class: "cg-row", "aria-label": t("Dashboard") }, Object.keys(TABS).map(tabButton)),
      h(
        "div",
        { class: "cg-row" },
        tab === "board" && dash.namesSwitch(),
        projector,
        button(t("All rooms"), () => dash.send({ type: "open", code: null }), { class: "cg-quiet" }),
      ),
    ),
    h("div", { key: tab }, TABS[tab][1](dash, room)),
  );
}
