/** Giving a room its class list: the teacher sees what was understood before any of it is kept. */
import { h } from "../../kit/dom.js";
import { button, verbatim } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { serverUrl } from "../page.js";
import { fileDrop } from "./files.js";
import { panel } from "./people.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

/** @param {Dashboard} dash @param {object} given the text or the upload, and the answers so far */
function read(dash, given) {
  dash.send({ type: "readlist", ...given }, { listGiven: given });
}

/** @param {Dashboard} dash @param {boolean} keep */
function finish(dash, keep) {
  dash.send({ type: "keeplist", keep }, { listing: false, listGiven: null, listText: "" });
}

/** @param {Dashboard} dash */
function form(dash) {
  const text = dash.ui.listText ?? "";
  return [
    h("textarea", {
      class: "cr-pasted",
      rows: 5,
      value: text,
      "aria-label": t("Paste the names, one to a line"),
      placeholder: t("Paste the names, one to a line"),
      oninput: ({ target }) => dash.set({ listText: target.value }),
    }),
    fileDrop(
      dash,
      t("Or drop your gradebook’s CSV or .xlsx file here"),
      { accept: ".csv,.tsv,.txt,.xlsx" },
      ([upload]) => read(dash, { upload }),
    ),
    h(
      "div",
      { class: "cg-row" },
      button(t("Read the list"), () => read(dash, { text }), {
        primary: true,
        why: !text.trim() && t("Paste it first."),
      }),
      button(t("Cancel"), () => finish(dash, false)),
    ),
  ];
}

/** @param {Dashboard} dash @param {any} doubt */
function question(dash, { id, words, options }) {
  const given = dash.ui.listGiven;
  const option = ({ value, label }) =>
    button(label, () => read(dash, { ...given, answers: { ...given.answers, [id]: value } }));
  return [
    h("p", { role: "status" }, h("strong", {}, words)),
    h(
      "div",
      { class: "cg-row" },
      options.map(option),
      button(t("Cancel"), () => finish(dash, false), { class: "cg-quiet" }),
    ),
  ];
}

/** @param {Dashboard} dash @param {any} preview */
function understood(dash, { students, dropped, left_out, platform }) {
  const row = ({ name, id, was, new: added }) =>
    h(
      "li",
      {},
      verbatim(name, "cr-name"),
      id && h("small", { translate: "no" }, " ", id),
      was && h("small", {}, " · ", t("keeps the work of {name}", { name: was })),
      added && dash.state.room.students.length > 0 && h("small", {}, " · ", t("new")),
    );
  const n = students.length;
  return [
    h(
      "p",
      { role: "status" },
      h(
        "strong",
        {},
        platform
          ? t("{n} {n:student|students} from {platform}.", { n, platform })
          : t("{n} {n:student|students}", { n }),
      ),
      " ",
      t("Is this right?"),
    ),
    h("ol", { class: "cr-understood" }, students.map(row)),
    dropped.length > 0 &&
      h("p", {}, t("No longer on the list, and kept with their marks: {names}", { names: dropped.join(", ") })),
    left_out.map((sentence) => h("p", { class: "cg-soft" }, sentence)),
    h(
      "div",
      { class: "cg-row" },
      button(t("Keep this list"), () => finish(dash, true), { primary: true }),
      button(t("Cancel"), () => finish(dash, false)),
    ),
  ];
}

/** @param {Dashboard} dash @param {any} room */
export function classList(dash, room) {
  const { doubt, preview } = dash.state.office;
  if (room.preview) return null;
  if (dash.ui.listing)
    return panel(t("Class list"), preview ? understood(dash, preview) : doubt ? question(dash, doubt) : form(dash));
  const slips = serverUrl(`teach?print=slips&in=${room.code}&address=${dash.ui.address}`);
  return h(
    "div",
    { class: "cg-row" },
    button(room.has_list ? t("Update the class list") : t("Add a class list"), () => dash.set({ listing: true })),
    room.students.length > 0 &&
      h("a", { class: "cg-button", href: slips, target: "_blank" }, t("Print everyone’s codes")),
  );
}
