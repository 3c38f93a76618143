/** The teacher's own screen during a lesson: the class's screen, one main button, and the notes beside them. */
import { h } from "../../kit/dom.js";
import { button, icon } from "../../kit/parts.js";
import { doublePressTime } from "../../kit/presses.js";
import { LANGUAGE, t } from "../../kit/words.js";
import { askNow } from "./asking.js";
import { editedNotice } from "./own-lessons.js";
import { wayIn } from "../board.js";
import { caveats } from "../debrief.js";
import { setHomework } from "./homework.js";
import { knocking } from "../office/door.js";
import { fileLink } from "../office/results.js";
import { languageLinks, serverUrl } from "../page.js";
import { priceButton, priceQuestion } from "../real-prices.js";
import { roomName } from "../rooms.js";
import { stage } from "./stage.js";
import { nextLabel } from "./steps.js";
import { writtenAnswers } from "./written.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

const LONGEST_STRETCH = 30 * 60;
const KEYS = { PageDown: true, ArrowRight: true, ArrowDown: true, " ": true, Enter: true, PageUp: false, ArrowLeft: false, ArrowUp: false }; // prettier-ignore

/** Next or Back. The second half of a double press does nothing. @param {Dashboard} dash @param {boolean} forward @param {boolean} [pastEnd] */
function go(dash, forward, pastEnd = false) {
  const { slide } = dash.state.lesson;
  const now = performance.now();
  if (now - dash.pressed < doublePressTime() || (forward && slide.kind === "end" && !pastEnd)) return;
  dash.pressed = now;
  const putAway = forward && slide.aside && !slide.onward;
  dash.send(putAway ? { type: "putaway" } : { type: "go", at: slide.at, forward }, { tab: "board" });
}

/** A clicker sends Page Down and Page Up or the arrows, and B or a full stop to blank. @param {Dashboard} dash @param {any} event */
export function press(dash, event) {
  const { key, target } = event;
  if (!dash.inLesson || dash.printing || dash.form || dash.ui.tab !== "board") return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("textarea, input:not([type])") && !key.startsWith("Page")) return;
  const taken = key === " " || key === "Enter" ? "button, a, summary, input, select" : "input[type=range], select";
  if (target.matches(taken) && !key.startsWith("Page"))
    return event.repeat && key === "Enter" && event.preventDefault();
  if (!(key in KEYS || key === "b" || key === ".")) return;
  event.preventDefault();
  if (event.repeat) return;
  if (key in KEYS) go(dash, KEYS[key]);
  else dash.send({ type: "pause", paused: !dash.state.lesson.slide.paused });
}

/** @param {Dashboard} dash @param {any} room @param {any} lesson @param {any} [instead] of the class's screen */
export function lectern(dash, room, lesson, instead) {
  const aside = !dash.projected && !dash.ui.bare && !lesson.slide.aside;
  const phone = room.preview && !dash.projected;
  return h(
    "div",
    {
      key: `lesson ${room.code}`,
      class: ["cr-lectern", aside && "cr-with-notes", phone && "cr-with-phone"],
      "data-phase": room.phase,
    },
    instead ? h("div", { key: "instead", class: "cr-instead cg-stack" }, instead) : stage(dash, room, lesson),
    phone && !aside && priceQuestion(dash),
    phone &&
      h("iframe", {
        key: "phone",
        class: "cr-phone",
        title: t("A student’s phone"),
        src: serverUrl(`join?code=${room.code}&pass=${room.invitation}&preview&lang=${LANGUAGE}`).href,
      }),
    !dash.projected && bar(dash, room, lesson),
    aside &&
      h(
        "aside",
        { key: "aside", "aria-label": t("For the teacher") },
        h(
          "div",
          { key: `${lesson.slide.at} ${dash.ui.outline}`, class: "cg-stack", tabindex: 0 },
          editedNotice(dash),
          priceQuestion(dash),
          (dash.ui.outline ? outline : notes)(dash, room, lesson),
        ),
        links(dash, room),
      ),
  );
}

/** @param {Dashboard} dash @param {any} room @param {any} lesson */
function bar(dash, room, lesson) {
  const { slide, played } = lesson;
  const playing = played && room.phase !== "ended";
  const pace = { type: "pace", own: !slide.own_pace };
  const { outline: listed, bare } = dash.ui;
  const next = (label) => button(label, () => go(dash, true), { key: "next", primary: true, class: "cr-next" });
  const main = () => {
    if (slide.own_pace) return h("strong", {}, t("Each student goes at their own pace."));
    if (lesson.unanswered) return next(t("Show the answer anyway"));
    if (slide.aside && !slide.onward)
      return next(room.phase === "lobby" ? t("Put the question away") : t("Back to the game"));
    if (slide.kind !== "end") return next(nextLabel(slide, playing));
    const more = () => go(dash, true, true);
    return slide.onward && button(t("Go on to the second period"), more, { key: "more" });
  };
  const wholeLesson = () => [
    button(slide.paused ? [icon("play"), t("Resume")] : [icon("pause"), t("Pause")], () =>
      dash.send({ type: "pause", paused: !slide.paused }),
    ),
    button(t("Outline"), () => dash.set({ outline: !listed, bare: false }), { "aria-pressed": Boolean(listed) }),
    playing
      ? dash.careful(t("Self-paced"), t("That ends this game."), pace, { "aria-pressed": false })
      : button(t("Self-paced"), () => dash.send(pace), { "aria-pressed": slide.own_pace }),
    askNow(dash),
    button(bare ? t("Show notes") : t("Hide notes"), () => dash.set({ bare: !bare }), { class: "cg-quiet" }),
    room.preview && button(t("End the preview"), () => dash.forgetWish(), { class: "cg-quiet" }),
  ];
  return h(
    "div",
    { key: "bar", class: "cg-row cr-bar" },
    h("div", { key: "warning", class: "cr-warning", role: "alert" }, warning(dash, lesson)),
    button(t("Back"), () => go(dash, false), { why: !slide.back && t("There is no step to go back to.") }),
    slide.aside
      ? slide.onward && button(t("Put the question away"), () => dash.send({ type: "putaway" }))
      : wholeLesson(),
    slide.stage === "votes" &&
      !slide.own_pace &&
      button(t("Talk, then vote again"), () => dash.send({ type: "voteagain" })),
    knocking(dash, room),
    h("span", { class: "cr-gap" }),
    main(),
  );
}

/** About those who have not answered. @param {Dashboard} dash @param {any} lesson */
function warning(dash, { unanswered, shut_out, present, slide }) {
  if (unanswered)
    return h(
      "p",
      {},
      t("{n} of {present} {n:has|have} not answered yet. Showing the answer closes the question for them.", {
        n: unanswered,
        present,
      }),
    );
  if (!shut_out || (slide.stage !== "open" && !slide.own_pace)) return null;
  return [
    h("p", {}, t("{n} {n:student was|students were} shown the answer before giving one.", { n: shut_out })),
    button(t("Reopen"), () => dash.send({ type: "reopen" })),
  ];
}

/** @param {Dashboard} dash @param {any} room */
function links(dash, room) {
  const tab = (name, label) =>
    button(label, () => dash.set({ tab: dash.ui.tab === name ? "board" : name, confirming: null, ticket: null }), {
      class: "cg-quiet",
      "aria-pressed": dash.ui.tab === name,
    });
  const projector = { class: "cg-button cg-quiet", href: serverUrl(`teach?project=${room.code}`), target: "_blank" };
  return h(
    "nav",
    { class: "cg-row", "aria-label": t("Dashboard") },
    tab("roster", t("Students")),
    tab("downloads", t("Results")),
    !room.preview && tab("lessons", t("Lessons")),
    !room.preview && h("a", projector, t("Projector window")),
    button(t("All rooms"), () => dash.forgetWish(), { class: "cg-quiet" }),
    languageLinks(),
  );
}

/** @param {Dashboard} dash @param {any} room @param {any} lesson */
function outline(dash, room, { outline: sections, section: present }) {
  const row = ({ section, step, title, minutes, extra }, index) => [
    extra && !sections[index - 1]?.extra && h("p", { class: "cg-label" }, t("Second period or homework")),
    button(
      [h("span", {}, title), minutes && h("small", {}, t("{minutes} min", { minutes }))],
      () => dash.send({ type: "jump", step }, { outline: false, tab: "board" }),
      { "aria-pressed": section === present },
    ),
  ];
  return h("div", { class: "cg-stack cr-outline" }, sections.map(row));
}

/** @param {any} lesson */
function clock({ time, outline: sections, section }) {
  const running = time.since ? Math.min(Math.max(0, Date.now() / 1000 - time.since), LONGEST_STRETCH) : 0;
  const minutes = (seconds) => Math.floor((seconds + running) / 60);
  const planned = sections.find((row) => row.section === section).minutes;
  const line = (label, spent, plan) =>
    h(
      "p",
      { class: ["cr-fact", plan && spent > plan && "cr-over"] },
      label,
      h("strong", {}, plan ? t("{spent} of {plan} min", { spent, plan }) : t("{spent} min", { spent })),
    );
  return [
    planned && line(t("This part"), minutes(time.section), planned),
    line(t("Elapsed"), minutes(time.lesson), time.planned),
  ];
}

/** @param {Dashboard} dash @param {any} room @param {any} lesson */
function notes(dash, room, lesson) {
  const { slide, answered, present, note, written, left_out, remarks } = lesson;
  const { drawing, view, try_this, questions, page } = slide.screen;
  if (slide.own_pace)
    return [roomName(dash, room), room.has_list && dash.namesSwitch(), whereabouts(dash, room, lesson)];
  const debrief = slide.stage === "debrief" && lesson.played && room.debrief;
  const small = (text) => text && h("p", { class: "cg-soft" }, text);
  return [
    slide.kind === "join" && [roomName(dash, room), wayIn(dash, room).slice(1)],
    slide.kind !== "join" &&
      h(
        "div",
        {},
        clock(lesson),
        h(
          "p",
          { class: "cr-fact", role: "status" },
          answered === null ? t("Here") : t("Answered"),
          h("strong", {}, answered === null ? present : t("{answered} of {present}", { answered, present })),
        ),
      ),
    slide.kind === "game" && gameControls(dash, room, lesson),
    written && writtenAnswers(dash, lesson),
    note && h("div", { class: "cr-prose", svg: note }),
    try_this && h("p", {}, h("strong", {}, t("Try this.")), " ", try_this),
    slide.kind === "gifts" && questions[0].choices.map(({ gift, why }) => gift && small(why)),
    small(drawing?.note),
    debrief && [
      small(t(debrief.blocks?.[page]?.note)),
      caveats(debrief).map(small),
      debrief.talk?.map((question) => small(t(question))),
    ],
    (drawing?.wants_prices || view?.simulated) && priceButton(dash),
    slide.kind === "join" &&
      left_out.length > 0 &&
      small(
        t("What {n:cell|cells} {cells} {n:shows|show} is left out: only a notebook can show it.", {
          n: left_out.length,
          cells: left_out.join(", "),
        }),
      ),
    slide.kind === "join" && remarks.map(small),
    slide.kind === "end" &&
      !room.preview && [
        button(t("See the report"), () => dash.set({ tab: "downloads" })),
        fileLink(room, "gradebook.csv"),
        setHomework(dash),
        roomName(dash, room),
      ],
  ];
}

/** @param {Dashboard} dash @param {any} room @param {any} lesson */
function gameControls(dash, room, { slide, played }) {
  if (slide.stage === "debrief") return button(t("Play again"), () => dash.send({ type: "start" }));
  if (!played || room.phase !== "playing") return null;
  const stuck = room.students.filter(({ status, table }) => table && ["stuck", "away"].includes(status)).length;
  return [
    stuck > 0 && h("p", { class: "cr-fact cr-over" }, t("Stuck or away"), h("strong", {}, stuck)),
    room.hold?.arrived > 0 && button(t("Let them go on"), () => dash.send({ type: "release", gate: room.hold.gate })),
    stuck > 0 && !room.plan.market && button(t("Skip the stuck"), () => dash.send({ type: "nudge" })),
  ];
}

/** @param {Dashboard} dash @param {any} room @param {any} lesson */
function whereabouts(dash, { students }, { where, outline: sections }) {
  const group = ({ section, title }) => {
    const here = where.filter((student) => student.section === section);
    const row = ({ id, step, steps, left }) => {
      const { name, full_name, connected } = students.find((student) => student.id === id);
      const going = connected ? t("step {step} of {steps}", { step, steps }) : t("away, step {step}", { step });
      return h(
        "p",
        { key: id, class: "cr-fact" },
        h("span", { class: "cr-name", translate: "no" }, dash.ui.names ? full_name : name),
        left === null ? going : left ? t("{left} left to do", { left }) : t("finished"),
      );
    };
    return here.length > 0 && h("div", { key: section }, h("h2", { class: "cg-label" }, title), here.map(row));
  };
  return where.length ? sections.map(group) : h("p", {}, t("Nobody has joined yet."));
}
