/** The class's screen, fit for a projector: the way in, progress or the debrief. Names are opt-in. */
import { h } from "../kit/dom.js";
import { button, verbatim } from "../kit/parts.js";
import { selectAll } from "../notebook/storage.js";
import { rich, t } from "../kit/words.js";
import { meter } from "./bars.js";
import { debrief } from "./debrief.js";
import { gameInPlay } from "./play/live.js";
import { publicUrl, serverUrl, spaced } from "./page.js";
import { STATUS } from "./office/status.js";

/** @typedef {import("./teach.js").Dashboard} Dashboard */

const FLAGS = {
  unseated: t("Needs a seat:"),
  stuck: t("Stuck:"),
  away: t("Away:"),
  covered: t("Sitting out:"),
};
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {Dashboard} dash @param {any} room */
export function board(dash, room) {
  const scene = () => {
    if (room.debriefed) return debrief(dash, room);
    return room.phase === "lobby" ? [wayIn(dash, room), arrivals(dash, room)] : progress(dash, room);
  };
  return h("div", { class: "cg-stack cr-projected" }, scene());
}

/** Where phones can reach this server, which on a laptop is not where its own browser does. @param {Dashboard} dash */
export function joinAddress(dash) {
  const url = publicUrl() ? new URL("/join", publicUrl()) : serverUrl("join");
  const local = LOOPBACK.test(url.hostname);
  const addresses = local ? dash.state.menu.addresses : [];
  if (addresses.length) url.hostname = addresses[dash.ui.address];
  return { url, addresses, alone: local && !addresses.length, typed: url.href.replace(/^https?:\/\//, "") };
}

/** Some servers' addresses are too long to type. A page without TLS has no clipboard. @param {Dashboard} dash @param {string} link */
function copying(dash, link) {
  const byHand = () => dash.set({ copied: "by hand" });
  const copy = () =>
    (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(() => dash.set({ copied: "yes" }), byHand);
  const label = t("Copy the link for students");
  if (dash.ui.copied === "by hand")
    return h("input", {
      class: "cr-copy",
      readonly: true,
      value: link,
      "aria-label": label,
      onfocus: selectAll,
      ref: (field) => queueMicrotask(() => field.focus()),
    });
  return button(dash.ui.copied ? t("✓ Copied") : label, copy, { class: "cg-quiet cr-copy" });
}

/** @param {Dashboard} dash @param {any} room */
export function wayIn(dash, room) {
  const { url, addresses, alone, typed } = joinAddress(dash);
  const link = `${url}?code=${room.code}&pass=${room.invitation}`;
  const choice = h(
    "select",
    { value: dash.ui.address, oninput: (event) => dash.set({ address: Number(event.target.value) }) },
    addresses.map((address, value) => h("option", { value }, address)),
  );
  return [
    h(
      "section",
      { class: "cg-panel cr-way-in", "aria-label": t("How to join") },
      h(
        "div",
        { class: "cg-stack" },
        h("p", {}, t("Go to")),
        h("a", { class: "cr-address", translate: "no", href: link, target: "_blank" }, typed),
        h("p", {}, room.locked ? t("The room is locked. Its code is") : t("and enter the code")),
        h("p", { class: "cr-code cr-big-code", translate: "no" }, spaced(room.code)),
        !dash.projected && copying(dash, link),
      ),
      h("img", {
        src: serverUrl(`cryptogames/classroom/qr.svg?link=${encodeURIComponent(link)}`).href,
        alt: t("QR code of the link to join"),
      }),
    ),
    alone &&
      h(
        "p",
        { class: "cg-problem cr-aside" },
        rich(
          "Only this computer can reach that address. For phones, connect to their network and start cryptogames with {flag}. This room will still be here.",
          { flag: h("code", { translate: "no" }, "--lan") },
        ),
      ),
    addresses.length > 1 &&
      h(
        "label",
        { class: "cg-row cr-aside" },
        t("If phones can’t connect, try this computer’s other address:"),
        choice,
      ),
  ];
}

/** @param {Dashboard} dash @param {any} room */
function arrivals(dash, room) {
  const students = room.students.filter(({ status }) => status !== "absent");
  const chip = ({ id, full_name: name, connected }) =>
    dash.ui.names
      ? h("li", { key: id, class: "cr-chip cr-name" }, verbatim(name), !connected && [" ", t("(away)")])
      : h("li", { key: id, class: ["cr-dot", !connected && "cr-hollow"] });
  const n = students.length;
  const away = students.filter((student) => !student.connected).length;
  return h(
    "section",
    { class: "cg-panel cg-stack" },
    h(
      "h2",
      { role: "status" },
      students.length
        ? away
          ? t("{n} {n:student|students} in, {away} away", { n, away })
          : t("{n} {n:student|students} in", { n })
        : t("Nobody is in yet"),
    ),
    students.length > 0 && h("ul", { class: "cg-row cr-plain", "aria-hidden": !dash.ui.names }, students.map(chip)),
  );
}

/** It shows how far each table has got, and never who is ahead or who is waited for. @param {Dashboard} dash @param {any} room */
function progress(dash, room) {
  const flags = (students) =>
    Object.entries(STATUS).map(([status, [, urgent]]) => {
      const some = urgent ? students.filter((student) => student.status === status) : [];
      return some.length > 0 && h("span", { class: "cr-chip cr-urgent" }, FLAGS[status], " ", some.length);
    });
  const card = ({ number, share, words, over, held }) => {
    const seated = room.students.filter((student) => student.table === number);
    const names =
      dash.ui.names && !room.plan.market && verbatim(seated.map((student) => student.full_name).join(", "), "cr-name");
    const troubled = seated.find((student) => STATUS[student.status][1]);
    const trouble = troubled && ` · ${STATUS[troubled.status][0]}`;
    const ready = over || (held && !troubled);
    const about = room.plan.market
      ? h("span", {}, ready && "✓\u00a0", ready && !over ? t("Waiting") : t(words), trouble)
      : [h("strong", {}, t("Table {number}", { number })), names, h("span", { class: "cr-detail" }, t(words))];
    return h(
      "li",
      { key: number, class: [troubled && "cr-troubled", ready && "cr-ready"] },
      about,
      meter(share),
      !room.plan.market && h("span", { class: "cg-row" }, flags(seated)),
    );
  };
  return [
    h("section", { class: "cg-panel cr-in-play" }, gameInPlay(dash, room, dash.root.clientWidth > 1000 ? 1.5 : 1)),
    h("p", { class: "cg-row" }, flags(room.students)),
    !dash.projected &&
      h(
        "ul",
        { key: "tables", class: ["cr-plain cr-progress", room.plan.market && "cr-market"] },
        room.tables.map(card),
      ),
    lateWayIn(dash, room),
  ];
}

/** @param {Dashboard} dash @param {any} room */
function lateWayIn(dash, { locked, code }) {
  if (locked) return null;
  const address = h("strong", { translate: "no" }, joinAddress(dash).typed);
  const letters = verbatim(spaced(code), "cr-code");
  return h("p", { class: "cr-late" }, rich("Not in yet? Go to {address} and enter {letters}", { address, letters }));
}
