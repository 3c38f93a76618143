/** Files that students made with Hand in, dropped on Results. */
import { h } from "../../kit/dom.js";
import { button, verbatim } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { fileDrop } from "./files.js";
import { panel, studentMenu } from "./people.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

/** @param {Dashboard} dash @param {any} handIn */
function unsure(dash, { line, file, signed, likely }) {
  const slot = `hand-in ${line} ${file}`;
  const [menu, student] = studentMenu(dash, slot, t("Whose {file} is", { file }), { likely, orNew: true });
  return h(
    "li",
    { key: line },
    h(
      "div",
      {},
      h("strong", {}, t("Who is “{name}”?", { name: signed })),
      h("p", { class: "cg-soft" }, verbatim(file, "cr-name")),
    ),
    menu,
    button(t("Mark it"), () => dash.send({ type: "placehandin", line, student }), {
      why: student === undefined && t("Choose who this is first."),
    }),
    button(t("Skip it"), () => dash.send({ type: "placehandin", line, skip: true }), { class: "cg-quiet" }),
  );
}

/** @param {Dashboard} dash */
export function handIns(dash) {
  const { office, busy } = dash.state;
  const those = (result) => office.hand_ins.filter((handIn) => handIn.result === result);
  const [marked, again] = [those("marked").length, those("again").length];
  const drop = (uploads) => dash.send({ type: "handins", uploads });
  return panel(
    t("Hand-ins"),
    fileDrop(
      dash,
      t("Drop the files that students handed in, or your platform’s zip of them"),
      { accept: ".txt,.zip", multiple: true },
      drop,
    ),
    h(
      "div",
      { class: "cg-stack", role: "status" },
      busy && h("p", {}, t("Reading…")),
      marked > 0 && h("p", {}, h("strong", {}, t("{n} {n:hand-in was|hand-ins were} marked.", { n: marked }))),
      again > 0 && h("p", {}, t("{n} had nothing that this room did not have already.", { n: again })),
      those("unread").map(({ file, cause }) => h("p", { class: "cg-problem" }, verbatim(file, "cr-name"), ": ", cause)),
    ),
    h(
      "ul",
      { class: "cr-plain cr-list" },
      those("unsure").map((handIn) => unsure(dash, handIn)),
    ),
    h(
      "p",
      { class: "cg-soft" },
      t("A student can read the answers on a public site, and can edit their file. Treat these marks as homework."),
    ),
  );
}
