/** The list of rooms, and the list of lessons. */
import { h } from "../kit/dom.js";
import { button, icon, verbatim } from "../kit/parts.js";
import { localDay, t } from "../kit/words.js";
import { joinAddress } from "./board.js";
import { newLesson } from "./lesson/own-lessons.js";
import { serverUrl, spaced } from "./page.js";

/** @typedef {import("./teach.js").Dashboard} Dashboard */

/** @param {Dashboard} dash @param {string} code */
export function deletion(dash, code) {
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
  const { menu, room, own_lessons } = dash.state;
  const lesson = ({ name, title, source }) => {
    const own = source !== undefined;
    const called = own ? t("{title} (yours)", { title }) : title;
    const quiet = (label, action, said) => button(label, action, { class: "cg-quiet", "aria-label": said });
    const deleting = { type: "deletelesson", lesson: name };
    return h(
      "li",
      { key: name },
      h("strong", {}, title, own && [" ", h("span", { class: "cr-own" }, t("Yours"))]),
      own &&
        dash.careful(t("Delete"), t("Delete this lesson? Classes keep their marks."), deleting, {
          class: "cg-quiet",
          "aria-label": t("Delete {title}", { title: called }),
        }),
      own && quiet(t("Edit"), () => dash.edit(name), t("Edit {title}", { title: called })),
      !own && quiet(t("Copy and edit"), () => dash.edit(name), t("Copy and edit {title}", { title })),
      room
        ? quiet(
            t("Set as homework"),
            () => dash.send({ type: "sethomework", lesson: name }),
            t("Set {title} as homework", { title: called }),
          )
        : quiet(t("Preview"), () => dash.preview(name), t("Preview {title}", { title: called })),
      button(t("Teach"), () => dash.teach(name), { "aria-label": t("Teach {title}", { title: called }) }),
    );
  };
  return h(
    "section",
    { key: "lessons", class: "cg-panel cg-stack" },
    h("div", { class: "cg-row cr-spaced" }, h("h2", {}, t("Teach a lesson")), newLesson(dash)),
    h("ul", { class: "cr-plain cr-list cr-lessons" }, [...own_lessons, ...menu.lessons].map(lesson)),
  );
}

/** @param {Dashboard} dash @param {string} placeholder */
export function newClassName(dash, placeholder) {
  return h("input", {
    "aria-label": t("A new class’s name"),
    placeholder,
    maxlength: 40,
    value: dash.ui.newClass ?? "",
    oninput: ({ target }) => dash.set({ newClass: target.value }),
  });
}

/** A room for a class that has a list. @param {Dashboard} dash */
export function newClass(dash) {
  const onsubmit = (event) => {
    event.preventDefault();
    dash.form = null;
    dash.send({ type: "newclass", name: dash.ui.newClass ?? "" }, { opening: { tab: "roster", listing: true } });
  };
  return h(
    "form",
    { key: "new class", class: "cg-panel cg-row", onsubmit },
    h("h2", {}, t("Set up a class")),
    newClassName(dash, t("Period 3")),
    button(t("Add its class list"), null, { type: "submit" }),
  );
}

/** A link that makes one more browser the teacher's. @param {Dashboard} dash */
export function otherDevice(dash) {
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
    newClass(dash),
    h(
      "p",
      { class: "cg-soft" },
      t(
        "A room is kept until you delete it. Rooms hold students’ names, so download and delete those that you have finished with.",
      ),
    ),
    otherDevice(dash),
  );
}
