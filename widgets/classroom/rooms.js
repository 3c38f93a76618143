/** The list of rooms, and what can be downloaded from one. */
import { h } from "../kit/dom.js";
import { button, icon, verbatim } from "../kit/parts.js";
import { localDay, t } from "../kit/words.js";
import { joinAddress } from "./board.js";
import { serverUrl, spaced } from "./page.js";

/** @typedef {import("./teach.js").Dashboard} Dashboard */

const FILES = {
  "gradebook.csv": t("One row a student: what they completed, and their exit-ticket marks."),
  "results.csv": t("One row for each student in each game."),
  "moves.csv": t("Every move, and whether the student, a default or a bot made it."),
  "answers.csv": t("Each student’s predictions and exit tickets."),
  "everything.zip": t("All of these, and every table as a saved game that you can open and step through."),
};

/** @param {Dashboard} dash @param {string} code */
function deletion(dash, code) {
  return dash.careful(
    t("Delete room"),
    t("Delete it, with all its results?"),
    { type: "delete", code },
    { "aria-label": t("Delete room {code}", { code }) },
  );
}

/** Naming a room, which is how a class is found again. @param {Dashboard} dash @param {any} room */
export function roomName(dash, room) {
  if (room.preview) return null;
  const typed = dash.ui.roomName ?? room.name;
  const onsubmit = (event) => {
    event.preventDefault();
    dash.send({ type: "name", name: typed });
  };
  const oninput = ({ target }) => dash.set({ roomName: target.value });
  return h(
    "form",
    { key: "name", class: "cg-stack cr-naming", onsubmit },
    h(
      "label",
      {},
      h("span", { class: "cg-label" }, t("Room name")),
      h("input", { value: typed, maxlength: 40, placeholder: t("Period 3"), oninput, onchange: onsubmit }),
    ),
    typed !== room.name && button(t("Save the name"), null, { type: "submit" }),
  );
}

/** Each is taught in the open room, or else to a class that the teacher picks. @param {Dashboard} dash */
export function lessonList(dash) {
  const { menu, room } = dash.state;
  const lesson = ({ name, title }) =>
    h(
      "li",
      { key: name },
      h("strong", {}, title),
      !room &&
        button(t("Preview"), () => dash.preview(name), {
          class: "cg-quiet",
          "aria-label": t("Preview {title}", { title }),
        }),
      button(t("Teach"), () => dash.teach(name), { "aria-label": t("Teach {title}", { title }) }),
    );
  return (
    menu.lessons.length > 0 &&
    h(
      "section",
      { key: "lessons", class: "cg-panel cg-stack" },
      h("h2", {}, t("Teach a lesson")),
      h("ul", { class: "cr-plain cr-list cr-lessons" }, menu.lessons.map(lesson)),
    )
  );
}

/** @param {Dashboard} dash @param {any} room */
export function openHomework(dash, { homework }) {
  const row = ({ teaching, title }) =>
    h(
      "li",
      { key: teaching },
      h("strong", {}, title),
      button(t("Close it"), () => dash.send({ type: "closehomework", teaching }), {
        "aria-label": t("Close {title}", { title }),
      }),
    );
  return (
    homework.length > 0 &&
    h(
      "section",
      { key: "homework", class: "cg-panel cg-stack" },
      h("h2", {}, t("Still open as homework")),
      h("ul", { class: "cr-plain cr-list" }, homework.map(row)),
    )
  );
}

/** A link that makes one more browser the teacher's. @param {Dashboard} dash */
function otherDevice(dash) {
  const { ticket_minutes } = dash.state.menu;
  const { ticket } = dash.ui;
  if (!ticket_minutes) return null;
  const { url, alone } = joinAddress(dash);
  const link = ticket && new URL(`teach?ticket=${ticket}`, url).href;
  return h(
    "section",
    { class: "cg-panel cg-stack cr-device" },
    h("h2", {}, t("Teach from another device")),
    h(
      "p",
      {},
      t(
        "The link works once, for {n} {n:minute|minutes}. Whoever opens it is the teacher, so keep it off the projector.",
        { n: ticket_minutes },
      ),
    ),
    link && [
      h("img", {
        src: serverUrl(`cryptogames/classroom/qr.svg?link=${encodeURIComponent(link)}`).href,
        alt: t("QR code of the teacher’s link"),
      }),
      h("code", { translate: "no" }, link),
      alone &&
        h("p", { class: "cg-soft" }, t("It works only on this computer, unless you start cryptogames with --lan.")),
    ],
    h(
      "div",
      {},
      link
        ? button(t("Hide the link"), () => dash.set({ ticket: null }))
        : button(t("Make a link"), () => dash.send({ type: "invite" })),
    ),
  );
}

/** @param {Dashboard} dash */
export function roomList(dash) {
  const { rooms } = dash.state;
  const row = ({ code, name, game, lesson, students, used, old }) =>
    h(
      "li",
      { key: code },
      h(
        "div",
        {},
        name && h("strong", { class: "cr-name", translate: "no" }, name, " "),
        verbatim(spaced(code), "cr-code"),
        ` ${lesson ? t(lesson) : dash.title(game)}`,
        h(
          "p",
          { class: "cg-soft" },
          t("{n} {n:student|students} · last used {day}", { n: students, day: localDay(used * 1000) }),
        ),
      ),
      old && h("span", { class: "cr-chip cr-urgent" }, t("Not used lately")),
      old &&
        h(
          "a",
          {
            class: "cg-button",
            href: serverUrl(`teach/${code}/everything.zip`),
            download: "",
            "aria-label": t("Download room {code}", { code }),
          },
          icon("save"),
          t("Download"),
        ),
      button(t("Open"), () => dash.send({ type: "open", code }), {
        "aria-label": t("Open room {code}", { code: name || code }),
      }),
      deletion(dash, code),
    );
  return h(
    "div",
    { key: "rooms", class: "cg-stack" },
    h(
      "div",
      { class: "cg-row cr-spaced" },
      h("h1", {}, t("Your rooms")),
      button([icon("plus"), t("New room")], () => dash.choose(null), { primary: true }),
    ),
    rooms.length > 0 && h("ul", { class: "cg-panel cr-plain cr-list" }, rooms.map(row)),
    lessonList(dash),
    h(
      "p",
      { class: "cg-soft" },
      t(
        "A room is kept until you delete it. Rooms hold nicknames, so download and delete those that you have finished with.",
      ),
    ),
    otherDevice(dash),
  );
}

/** @param {Dashboard} dash @param {any} room */
export function downloads(dash, room) {
  const file = ([name, about]) =>
    h(
      "li",
      {},
      h("span", {}, about),
      h(
        "a",
        { class: "cg-button", href: serverUrl(`teach/${room.code}/${name}`), download: "" },
        icon("save"),
        verbatim(name),
      ),
    );
  const game = ({ id, game: name }) =>
    h(
      "li",
      {},
      h("span", {}, t("Game {id}: {title}", { id, title: dash.title(name) })),
      button(t("Show its debrief"), () => dash.send({ type: "review", play: id }, { tab: "board" }), {
        "aria-label": t("Show its debrief: game {id}", { id }),
      }),
    );
  const panel = (title, ...content) => h("section", { class: "cg-panel cg-stack" }, h("h2", {}, title), content);
  return h(
    "div",
    { class: "cg-stack" },
    panel(
      t("Download"),
      h("p", { class: "cg-soft" }, t("A game is in these files once it has ended. They hold nicknames.")),
      h("ul", { class: "cr-plain cr-list" }, Object.entries(FILES).map(file)),
    ),
    room.played.length > 0 &&
      !dash.inLesson &&
      panel(t("Games played"), h("ul", { class: "cr-plain cr-list" }, room.played.map(game))),
    !room.preview &&
      panel(
        t("This room"),
        !dash.inLesson && roomName(dash, room),
        h("p", {}, t("It is kept until you delete it.")),
        h("div", {}, deletion(dash, room.code)),
      ),
    otherDevice(dash),
  );
}
