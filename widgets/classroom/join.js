/** The students' page: the way in, and the way out. A game is in seat.js, and a step in follow.js. */
import { Outbox } from "../course/outbox.js";
import { h } from "../kit/dom.js";
import { freshToken } from "../kit/files.js";
import { button, verbatim } from "../kit/parts.js";
import { ignoreRepeats } from "../kit/presses.js";
import { followWidth } from "../kit/width.js";
import { refusalText, rich, t } from "../kit/words.js";
import { homeworkList, ownPace, standingBy, step } from "./phone/follow.js";
import { Link } from "./link.js";
import { Screen, languageLinks, remembered, spaced } from "./page.js";
import { Seat } from "./phone/seat.js";
import { roomViewer } from "./lesson/steps.js";

const OFFERED_FOR = 12 * 3600 * 1000; // how long a closed tab's seat is offered again
const MOST_SEATS = 40; // that a device remembers
const MOST_DEED_BYTES = 3000; // in the message that joins
const SEND_AGAIN = 3000;
const WITH_THE_CLASS = 0; // in place of a homework's number, so that a phone which reconnects stays there

/** @param {string} code @param {string} name @returns {string} the same, however they were typed */
function seatKey(code, name) {
  return `${code.replace(/[^a-z]/gi, "")} ${name.replace(/\s/g, "")}`.normalize("NFKC").toLowerCase();
}

/** @param {import("../course/outbox.js").Entry} entry */
function deedOf({ serial, act: { teaching, ...act } }) {
  return { serial, teaching, act };
}

class JoinPage extends Screen {
  /** @param {HTMLElement} el */
  constructor(el) {
    super(el);
    const query = new URLSearchParams(location.search);
    this.invitation = query.get("pass") ?? "";
    this.ui = { code: query.get("code") ?? "", name: "", problem: null };
    /** The phone beside a teacher's preview leaves nothing in their browser. */
    this.previewing = query.has("preview");
    this.tabPlace = this.kept("sessionStorage", "place");
    this.devicePlace = this.kept("localStorage", "place");
    /** A room keeps its students, so the same nickname on the same device is the same student. */
    this.seats = this.kept("localStorage", "seats");
    this.seat = new Seat();
    const act = (made) => this.act(made);
    const waiting = () => this.outbox.entries.map((entry) => entry.act);
    const draftKey = (step) => `${this.state.lesson.teaching} ${step}`;
    const drafts = {
      get: (step) => this.drafts.get()?.[draftKey(step)],
      set: (step, text) => this.drafts.set({ ...this.drafts.get(), [draftKey(step)]: text }),
    };
    const host = { board: false, draw: () => this.draw(), act, waiting, drafts };
    this.viewer = roomViewer(host, (message) => this.send(message));
    followWidth(this.root);
    this.state = this.link = this.outbox = this.drafts = null;
    setInterval(() => this.sendDeeds(), SEND_AGAIN);
    const place = this.tabPlace.get();
    if (this.previewing) this.enter(this.ui.code, freshToken(), t("Teacher"));
    else if (location.hash.length > 1) this.enter(this.ui.code, freshToken(), null, { link: location.hash.slice(1) });
    else if (place && [place.code, ""].includes(this.ui.code)) this.enter(place.code, place.token);
    this.draw();
    this.root.querySelector(this.ui.code ? "[name=nickname]" : "[name=code]")?.focus();
  }

  /** @param {"sessionStorage"|"localStorage"} store @param {string} name */
  kept(store, name) {
    return remembered(this.previewing ? null : store, name);
  }

  /** @param {object} message */
  send(message) {
    this.link?.send(message);
  }

  /** It is kept until the room has it, so an answer that is tapped while the server is down is not lost. @param {object} act */
  act(act) {
    const made = { ...act, teaching: this.state.lesson.teaching };
    this.send({ type: "do", deed: deedOf({ serial: this.outbox.add(made), act: made }) });
  }

  sendDeeds() {
    if (this.link?.online) for (const entry of this.outbox.entries) this.send({ type: "do", deed: deedOf(entry) });
  }

  /** As many as fit. They count before the room shows whatever the class has got to. */
  firstDeeds() {
    const deeds = this.outbox.entries.map(deedOf);
    while (new Blob([JSON.stringify(deeds)]).size > MOST_DEED_BYTES) deeds.pop();
    return deeds;
  }

  /** @param {string} code @param {string} token @param {string|null} name null to go back to a seat @param {object} [more] for the server */
  enter(code, token, name = null, more = {}) {
    this.link?.close();
    this.returning = name === null;
    this.outbox = new Outbox(this.kept("sessionStorage", `outbox ${token}`));
    this.drafts = this.kept("sessionStorage", `drafts ${token}`);
    const homework = this.kept("sessionStorage", `homework ${token}`);
    const brought = () => ({ invitation: this.invitation, homework: homework.get(), deeds: this.firstDeeds() });
    this.link = this.seat.link = new Link("student", {
      opened: () => this.link.send({ type: "join", code, token, name, ...more, ...brought() }),
      state: (state, first) => {
        homework.set(state.at_homework ?? WITH_THE_CLASS);
        this.outbox.acknowledge(state.acted);
        if (first) this.sendDeeds();
        if (first || state.name !== this.state.name) {
          const place = { code: state.code, token, name: state.full_name, at: Date.now() };
          for (const kept of [this.tabPlace, this.devicePlace]) kept.set(place);
          const byNickname = name !== null && seatKey(code, name) === seatKey(state.code, state.name);
          const others = (this.seats.get() ?? []).filter((seat) => seat.token !== token).slice(1 - MOST_SEATS);
          if (byNickname) this.seats.set([...others, { key: seatKey(state.code, state.name), token }]);
          if (!this.previewing) history.replaceState(null, "", location.pathname);
          [name, more] = [null, {}];
        }
        this.show(state, first);
      },
      told: (message) => {
        if (message.type === "asking") {
          this.link.failures = 0; // it asks again each time that the server hangs up
          this.set({ asking: message.number });
        }
        if (message.type === "dismissed") this.leave(message, token);
        if (message.type === "refused" && this.state?.screen) this.seat.refuse(message);
        else if (message.type === "refused") this.set({ notice: refusalText(message) });
      },
      lost: () => this.draw(),
    });
    this.set({ problem: null, asking: null, taken: false });
  }

  /** @param {any} state @param {boolean} first */
  show(state, first) {
    const before = this.state;
    this.state = state;
    const scene = (shown) => shown && `${shown.lesson.teaching} ${shown.lesson.at} ${Boolean(shown.screen)}`;
    if (!first) this.ui.notice = null;
    if (before?.lesson.teaching !== state.lesson.teaching) this.viewer.forget();
    this.seat.show(state, first);
    this.draw();
    if (scene(before) === scene(state) || (this.previewing && !document.hasFocus())) return;
    scrollTo(0, 0);
    this.root.querySelector(".cr-step, .cg-table")?.focus({ preventScroll: true });
  }

  /** For the next student at this device. The seat stays in the room, under its nickname. */
  handOver() {
    for (const kept of [this.devicePlace, this.drafts]) kept.set(null);
    this.giveUp();
    this.set({ name: "", leaving: false });
    this.root.querySelector("[name=nickname]")?.focus();
  }

  /** @param {{reason: string, text: string}} dismissal @param {string} token */
  leave({ reason, text }, token) {
    this.tabPlace.set(null);
    if (reason === "gone" && this.devicePlace.get()?.token === token) this.devicePlace.set(null);
    const { code, name } = this.state ?? this.ui;
    this.state = this.link = null;
    this.seat.show(null);
    this.viewer.forget();
    this.set({ problem: text && t(text), code, name, asking: null, taken: reason === "taken" });
  }

  content() {
    const { state, link } = this;
    const cutOff = link && !link.online && link.failures > (this.ui.asking && !state ? 1 : 0);
    const unsent = cutOff && this.outbox.entries.length > 0;
    let offline = state ? t("Reconnecting… Your seat is kept.") : t("The classroom is not answering. Still trying…");
    if (unsent) offline = t("Reconnecting… Keep this page open, and your answer will be sent.");
    return [
      h("div", { key: "offline", role: "alert" }, cutOff && h("p", { class: "cg-problem cr-offline" }, offline)),
      this.main(),
      cutOff && !state && link.failures > 2 && this.noSocket(),
      !state?.screen &&
        !this.previewing &&
        h("div", { key: "languages", class: "cg-row cr-languages" }, state && this.wayOut(), languageLinks()),
    ];
  }

  main() {
    if (this.state) return this.room(this.state);
    if (this.link && this.ui.asking) return this.atTheDoor();
    return this.link && this.returning ? this.onTheWay() : this.form();
  }

  noSocket() {
    const causes = [
      t("The server has just stopped."),
      t("The network’s filter, a VPN or a proxy blocks WebSockets. Try mobile data, or another Wi-Fi."),
      t("On an iPhone or iPad, iCloud Private Relay is on. Turn off Limit IP Address Tracking for this Wi-Fi."),
    ];
    return h(
      "div",
      { key: "no socket", class: "cr-narrow cg-panel cg-stack" },
      h("h2", {}, t("This page loaded, but its live connection did not")),
      h("p", {}, t("Show this to your teacher. The likely causes:")),
      h(
        "ul",
        { class: "cr-causes" },
        causes.map((cause) => h("li", {}, cause)),
      ),
    );
  }

  atTheDoor() {
    return h(
      "div",
      { key: "door", class: "cr-narrow cg-panel cg-stack", role: "status" },
      h("h1", {}, t("Your teacher will let you in")),
      h("p", {}, t("Show them this number.")),
      h("p", { class: "cr-code cr-door-number" }, this.ui.asking),
      button(t("Type my own code instead"), () => this.giveUp()),
    );
  }

  giveUp() {
    this.link.close();
    this.leave({ reason: "left", text: null }, "");
  }

  wayOut() {
    const { leaving } = this.ui;
    const code = verbatim(spaced(this.state.own_code), "cr-code");
    const yours = h(
      "p",
      { class: "cr-yours" },
      rich("Your own code is {code}. With the room’s code, it finds your work on any device.", { code }),
    );
    if (!leaving)
      return [
        this.state.name === this.state.full_name && ["join", "end"].includes(this.state.lesson.kind) && yours,
        button(t("Leave the room"), () => this.set({ leaving: true }), { class: "cg-quiet" }),
      ];
    return [
      yours,
      button(t("Yes, leave"), () => this.handOver()),
      button(t("Cancel"), () => this.set({ leaving: false }), { primary: true }),
    ];
  }

  onTheWay() {
    const stuck = this.link.failures > 0;
    return h(
      "div",
      { class: "cr-narrow cg-panel cg-stack" },
      h("h1", {}, t("Back to your seat…")),
      stuck && button(t("Join another room"), () => this.giveUp()),
    );
  }

  form() {
    const { ui } = this;
    const earlier = this.devicePlace.get();
    const offered = earlier && Date.now() - earlier.at < OFFERED_FOR && (!this.invitation || earlier.code === ui.code);
    const onsubmit = (event) => {
      event.preventDefault();
      const known = this.seats.get()?.find(({ key }) => key === seatKey(ui.code, ui.name));
      if (known || !this.link) this.token = known?.token ?? freshToken();
      this.enter(ui.code, this.token, ui.name);
    };
    const field = (label, key, props) =>
      h(
        "label",
        { class: "cg-stack" },
        h("strong", {}, label),
        h("input", {
          value: ui[key],
          required: true,
          autocomplete: "off",
          spellcheck: "false",
          oninput: (event) => (ui[key] = event.target.value),
          ...props,
        }),
      );
    return h(
      "form",
      { key: "form", class: "cr-narrow cg-panel cg-stack cr-join", onsubmit },
      h("h1", {}, t("Join your class")),
      offered &&
        button(rich("Carry on as {name}", { name: verbatim(earlier.name, "cr-name") }), () =>
          this.enter(earlier.code, earlier.token),
        ),
      field(t("Room code"), "code", {
        name: "code",
        class: "cr-code",
        maxlength: 12,
        autocapitalize: "characters",
        autocorrect: "off",
      }),
      field(t("Nickname, or your own code"), "name", { name: "nickname", maxlength: 100, enterkeyhint: "go" }),
      h("div", { role: "alert" }, ui.problem && h("p", { class: "cg-problem" }, ui.problem)),
      ui.taken &&
        button(t("That is me: ask my teacher"), () => this.enter(ui.code, freshToken(), ui.name, { asking: true })),
      button(this.link ? t("Joining…") : t("Join"), null, { primary: true, type: "submit" }),
      h(
        "p",
        { class: "cg-soft" },
        t(
          "No account is needed. Your teacher sees your nickname, your moves and your answers. All money here is pretend.",
        ),
      ),
    );
  }

  /** @param {any} state */
  room(state) {
    const { screen, phase, lesson } = state;
    const send = (message) => this.send(message);
    return h(
      "div",
      { key: "room", class: "cg-stack cr-room", "data-phase": phase },
      h(
        "h1",
        { class: "cr-who" },
        verbatim(state.name === state.full_name ? state.name : `${state.full_name} · ${state.name}`, "cr-name"),
        h(
          "span",
          {},
          state.table && [t("Table {number}", { number: state.table }), " · "],
          rich("Room {code}", { code: verbatim(spaced(state.code)) }),
        ),
      ),
      h("div", { key: "lesson", ref: ignoreRepeats }, step(this.viewer, state)),
      h(
        "div",
        { key: "notice", role: "alert" },
        this.ui.notice && h("p", { class: "cg-problem cr-offline" }, this.ui.notice),
      ),
      h("div", { key: "seat", ref: (slot) => slot.append(this.seat.element) }),
      ownPace(send, state),
      homeworkList((teaching) => send({ type: "homework", teaching }), state),
      h(
        "p",
        { key: "live", class: "cg-unseen", role: "status" },
        lesson.single && !screen && standingBy(state).join(" "),
      ),
    );
  }
}

/** @param {{el: HTMLElement}} context */
export function render({ el }) {
  new JoinPage(el);
}
