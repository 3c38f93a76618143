/** The Results tab: the report, the marks' way back to a gradebook, hand-ins, and the room's files. */
import { h } from "../../kit/dom.js";
import { button, icon, verbatim } from "../../kit/parts.js";
import { selectAll } from "../../notebook/storage.js";
import { t } from "../../kit/words.js";
import { serverUrl } from "../page.js";
import { deletion, otherDevice, roomName } from "../rooms.js";
import { handIns } from "./hand-ins.js";
import { panel } from "./people.js";
import { lessonReport } from "./report.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

const FILES = {
  "gradebook.xlsx": t("One row a student: what they completed, and their exit-ticket marks."),
  "gradebook.csv": t("The same, for a program that wants CSV."),
  "results.csv": t("One row for each student in each game."),
  "moves.csv": t("Every move, and whether the student, a default or a bot made it."),
  "answers.csv": t("Each student’s predictions and exit tickets."),
  "everything.zip": t("All of these, and every table as a saved game that you can open and step through."),
};

/** @param {any} room @param {string} name @param {any} [label] @param {string} [query] */
export function fileLink({ code }, name, label = verbatim(name), query = "") {
  return h(
    "a",
    { class: "cg-button", href: serverUrl(`teach/${code}/${name}${query}`), download: "" },
    icon("save"),
    label,
  );
}

/** @param {Dashboard} dash @param {any} room @param {any} report */
function wayBack(dash, room, { way_back, grid }) {
  const names = new Map([...room.students, ...room.removed].map(({ id, full_name }) => [id, full_name]));
  const { platform, advice, only, left_out } = way_back ?? {};
  const query = only ? `?lesson=${only.id}` : "";
  if (platform)
    return panel(
      t("Marks for {platform}", { platform }),
      h("div", {}, fileLink(room, "marks.csv", t("Download the file for {platform}", { platform }), query)),
      h("p", {}, advice),
      only && h("p", {}, t("This worksheet takes one mark: that of {title}. Choose another lesson above.", only)),
      left_out.length > 0 &&
        h(
          "p",
          { class: "cg-soft" },
          t("Left out, since {platform} would not know them: {names}", {
            platform,
            names: left_out.map((id) => names.get(id)).join(", "),
          }),
        ),
    );
  // An apostrophe keeps a spreadsheet from running a name as a formula.
  const line = ({ id, column_mark }) => `${names.get(id)?.replace(/^[=+\-@"']/, "'$&")}\t${column_mark ?? ""}`;
  return panel(
    t("Marks to copy"),
    h(
      "div",
      { class: "cg-row" },
      button(t("Show this lesson’s marks, in the class’s order"), () => dash.set({ copying: !dash.ui.copying }), {
        "aria-expanded": Boolean(dash.ui.copying),
      }),
      fileLink(room, "marks.csv"),
    ),
    dash.ui.copying && h("p", {}, t("Each is out of {most}.", grid)),
    dash.ui.copying &&
      h("textarea", {
        class: "cr-pasted",
        readonly: true,
        rows: 8,
        "aria-label": t("Marks to copy"),
        value: grid.rows.map(line).join("\n"),
        onfocus: selectAll,
      }),
  );
}

/** @param {Dashboard} dash @param {any} room */
export function results(dash, room) {
  const { report } = dash.state.office;
  const file = ([name, about]) => h("li", {}, h("span", {}, about), fileLink(room, name));
  const game = ({ id, game: name }) =>
    h(
      "li",
      {},
      h("span", {}, t("Game {id}: {title}", { id, title: dash.title(name) })),
      button(t("Show its debrief"), () => dash.send({ type: "review", play: id }, { tab: "board" }), {
        "aria-label": t("Show its debrief: game {id}", { id }),
      }),
    );
  const shown = report && lessonReport(dash, room, report);
  if (dash.ui.disguise) return h("div", { class: "cg-stack" }, shown); // the rest has real names
  return h(
    "div",
    { class: "cg-stack" },
    shown,
    report?.grid && wayBack(dash, room, report),
    !room.preview && handIns(dash),
    panel(
      t("Download"),
      h("p", { class: "cg-soft" }, t("A game is in these files once it has ended. They hold students’ names.")),
      h("ul", { class: "cr-plain cr-list" }, Object.entries(FILES).map(file)),
    ),
    room.played.length > 0 &&
      !dash.inLesson &&
      panel(t("Games played"), h("ul", { class: "cr-plain cr-list" }, room.played.map(game))),
    !room.preview &&
      panel(
        t("This room"),
        roomName(dash, room),
        h("p", {}, t("It is kept until you delete it.")),
        h("div", {}, deletion(dash, room.code)),
      ),
    otherDevice(dash),
  );
}
