/** The students by name: who needs help, and what the teacher can do about it. */
import { h } from "../../kit/dom.js";
import { button, verbatim } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { joinAddress } from "../board.js";
import { serverUrl } from "../page.js";
import { classList } from "./class-list.js";
import { door } from "./door.js";
import { byName, nameOf, studentMenu } from "./people.js";
import { slipOf } from "./printing.js";
import { STATUS } from "./status.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

/** @param {Dashboard} dash @param {any} room */
export function roster(dash, room) {
  const { students } = room;
  const gone = students
    .filter(({ connected, status, on_list }) => !connected && !on_list && status !== "homework")
    .map((student) => student.id);
  return h(
    "div",
    { class: "cg-stack" },
    door(dash, room),
    classList(dash, room),
    h(
      "div",
      { class: "cg-row cr-spaced" },
      h(
        "p",
        { class: "cg-soft" },
        students.length
          ? t("This list has names. To keep them off a projector, show the projector window there.")
          : t("Nobody has joined yet."),
      ),
      gone.length > 1 &&
        dash.careful(t("Remove all who are away"), t("Remove {n} students? Their results stay.", { n: gone.length }), {
          type: "remove",
          students: gone,
        }),
    ),
    students.length > 0 &&
      h(
        "ul",
        { class: "cg-panel cr-plain cr-list cr-roster" },
        byName(room).map((student) => row(dash, room, student)),
      ),
    room.removed.length > 0 &&
      h(
        "section",
        { class: "cg-panel cg-stack" },
        h("h2", {}, t("Removed")),
        h("p", { class: "cg-soft" }, t("They are out of the room, and still in its results.")),
        h(
          "ul",
          { class: "cr-plain cr-list" },
          room.removed.map(({ id, full_name: name }) =>
            h(
              "li",
              { key: id },
              h("strong", { class: "cr-name", translate: "no" }, name),
              button(t("Put back"), () => dash.send({ type: "putback", student: id }), {
                "aria-label": t("Put back {name}", { name }),
              }),
              erasure(dash, id, name),
            ),
          ),
        ),
      ),
  );
}

/** @param {Dashboard} dash @param {number} id @param {string} name */
function erasure(dash, id, name) {
  return dash.careful(
    t("Erase"),
    t("Erase the name, answers and results of {name} for good? Their moves stay in the games, as nobody’s.", {
      name,
    }),
    { type: "erase", students: [id] },
    { "aria-label": t("Erase {name}", { name }) },
  );
}

/** @param {Dashboard} dash @param {any} room @param {any} student */
function row(dash, room, student) {
  const { id, status, more_time } = student;
  const name = nameOf(room, student);
  const [words, urgent] = STATUS[status];
  const editing = dash.ui.editing === id;
  const table = room.tables.find(({ number }) => number === student.table);
  return h(
    "li",
    { key: id, class: editing && "cr-editing" },
    h(
      "div",
      {},
      h("strong", { class: "cr-name", translate: "no" }, name),
      student.name !== student.full_name && [" ", verbatim(student.name, "cg-soft")],
      room.has_list && !student.on_list && h("span", { class: "cg-soft" }, " · ", t("not on the list")),
    ),
    h(
      "label",
      { class: "cr-check" },
      h("input", {
        type: "checkbox",
        checked: more_time,
        "aria-label": t("More time for {name}", { name }),
        onchange: ({ target }) => dash.link.send({ type: "moretime", student: id, wanted: target.checked }),
      }),
      t("More time"),
    ),
    h("span", { class: ["cr-chip", urgent && "cr-urgent"] }, words),
    room.plan.market || ["absent", "homework"].includes(status)
      ? table && h("span", { class: "cg-soft" }, t(table.words))
      : tableChoice(dash, room, student),
    button(t("Edit"), () => dash.set({ editing: editing ? null : id, newName: student.name, mergeWith: null }), {
      "aria-expanded": editing,
      "aria-label": t("Edit {name}", { name }),
    }),
    editing && editor(dash, room, student),
  );
}

/** Before a game: any table. During one: a bot's seat, or a new table. @param {Dashboard} dash @param {any} room @param {any} student */
function tableChoice(dash, room, { id, full_name: name, table, placed }) {
  const inPlay = !["lobby", "ended"].includes(room.phase);
  const numbered = (number) => [`${number}`, t("Table {number}", { number })];
  let choices;
  if (inPlay) {
    const open = room.tables.filter(({ number, bots, over }) => number === table || (bots && !over));
    choices = [
      !table && ["none", t("No seat yet")],
      ...open.map(({ number }) => numbered(number)),
      ["", t("A new table")],
    ].filter(Boolean);
  } else {
    const most = Math.max(...room.students.map((student) => student.table)) + 1;
    choices = [
      ["", placed || !table ? t("Automatic") : t("Automatic (table {table})", { table })],
      ...Array.from({ length: most }, (_, index) => numbered(index + 1)),
    ];
  }
  const present = `${inPlay ? (table ?? "none") : (placed ?? "")}`;
  const slot = `table of ${id}`;
  const chosen = choices.some(([value]) => value === dash.ui[slot]) ? dash.ui[slot] : present;
  // Arrow keys change a menu at once, and a move in mid-game shows a hand, so it takes a second step.
  const move = () => dash.send({ type: "place", student: id, table: Number(chosen) || null }, { [slot]: null });
  return h(
    "span",
    { class: "cg-row" },
    h(
      "select",
      {
        "aria-label": t("Table of {name}", { name }),
        value: chosen,
        oninput: (event) => dash.set({ [slot]: event.target.value }),
      },
      choices.map(([value, label]) => h("option", { key: value, value }, label)),
    ),
    chosen !== present && button(t("Seat"), move, { class: "cg-primary", "aria-label": t("Seat {name}", { name }) }),
  );
}

/** @param {Dashboard} dash @param {any} room @param {any} student */
function editor(dash, room, { id, full_name: name }) {
  const slip = dash.state.office.slips?.find((shown) => shown.id === id);
  const lookUp = () => dash.send({ type: "slips", join_url: joinAddress(dash).url.href, student: id });
  const [others, other] = studentMenu(dash, "mergeWith", t("The same person as {name}", { name }), { but: id });
  const page = serverUrl(`teach?print=student&in=${room.code}&student=${id}`);
  const onsubmit = (event) => {
    event.preventDefault();
    dash.send({ type: "rename", student: id, name: dash.ui.newName });
  };
  return h(
    "form",
    { class: "cg-row cr-editor", onsubmit },
    h("input", {
      "aria-label": t("Nickname"),
      value: dash.ui.newName,
      maxlength: 40,
      oninput: (event) => (dash.ui.newName = event.target.value),
    }),
    button(t("Rename"), null, { type: "submit" }),
    slip ? h("ul", { class: "cr-plain cr-one-slip" }, slipOf(dash, room, slip)) : button(t("Show their code"), lookUp),
    dash.careful(t("Replace the code"), t("Sign out every device of {name}?", { name }), {
      type: "replacecode",
      student: id,
    }),
    h("a", { class: "cg-button", href: page, target: "_blank" }, t("Their page")),
    room.students.length > 1 && h("span", { class: "cg-row" }, t("The same person as"), others),
    other && dash.careful(t("Merge"), t("Make these two one, for good?"), { type: "merge", student: other, into: id }),
    dash.careful(t("Remove"), t("Remove {name}? Their results stay.", { name }), { type: "remove", students: [id] }),
  );
}
