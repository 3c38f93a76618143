/** Pages to print, each in a tab of its own: everyone's codes, and one student's work. */
import { h } from "../../kit/dom.js";
import { button, verbatim } from "../../kit/parts.js";
import { longDate, t } from "../../kit/words.js";
import { joinAddress } from "../board.js";
import { spaced } from "../page.js";
import { CELLS, KINDS, outOf } from "./cells.js";
import { nameOf } from "./people.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

/** @param {Dashboard} dash @param {any} room @param {any} slip */
export function slipOf(dash, room, { id, name, code, link, qr }) {
  const student = room.students.find((other) => other.id === id);
  return h(
    "li",
    { key: id, class: "cr-slip" },
    h("a", { href: link, target: "_blank" }, h("img", { src: qr, alt: t("QR code of {name}’s own link", { name }) })),
    h(
      "div",
      {},
      h("strong", { class: "cr-name", translate: "no" }, student ? nameOf(room, student) : name),
      h("p", {}, verbatim(joinAddress(dash).typed, "cr-name")),
      h("p", {}, t("Room code"), " ", verbatim(spaced(room.code), "cr-code")),
      h("p", {}, t("Your own code"), " ", verbatim(spaced(code), "cr-code cr-own-code")),
      h("small", {}, t("It works on any device. Keep it to yourself.")),
    ),
  );
}

/** @param {any} room @param {any} page */
function studentPage(room, { name, lessons }) {
  const line = ({ kind, text, cell, answer }) =>
    h(
      "tr",
      {},
      h("td", {}, h("small", {}, KINDS[kind]), " ", text),
      h("td", {}, answer && verbatim(answer, "cr-name")),
      h("td", { class: `cr-cell-${CELLS[cell].kind}` }, `${CELLS[cell].sign} ${CELLS[cell].words}`),
    );
  const lesson = ({ title, marks, lines }) =>
    h(
      "section",
      {},
      h("h2", {}, title, " ", h("span", {}, outOf(marks))),
      h("table", { class: "cr-own-work" }, lines.map(line)),
    );
  return [
    h("h1", { translate: "no" }, name),
    h("p", { class: "cg-soft" }, room.name && [verbatim(room.name), " · "], longDate()),
    lessons.length ? lessons.map(lesson) : h("p", {}, t("This class has had no lesson yet.")),
  ];
}

/** What the address asks the server for. @param {Dashboard} dash @param {URLSearchParams} query */
export function printRequest(dash, query) {
  if (query.get("print") === "slips") return { type: "slips", join_url: joinAddress(dash).url.href };
  return { type: "studentpage", student: Number(query.get("student")) };
}

/** @param {Dashboard} dash @param {any} room */
export function printable(dash, room) {
  const { slips, page } = dash.state.office;
  return h(
    "div",
    { class: "cg-stack cr-printable" },
    h(
      "div",
      { class: "cr-on-screen" },
      button(t("Print"), () => print(), { primary: true }),
    ),
    slips && [
      h("h1", { class: "cr-on-screen" }, t("Everyone’s codes")),
      h(
        "ul",
        { class: "cr-plain cr-slips" },
        slips.map((slip) => slipOf(dash, room, slip)),
      ),
    ],
    page && studentPage(room, page),
  );
}
