/** Choosing one of a room's students. */
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";

/** With their id, where two share a name. @param {any} room @param {any} student @returns {string} */
export function nameOf({ students }, { id, full_name, school_id, name }) {
  const shared = students.some((other) => other.id !== id && other.full_name === full_name);
  return shared ? `${full_name} (${school_id ?? name})` : full_name;
}

/** @param {any} room @returns {any[]} */
export function byName({ students }) {
  return [...students].sort((a, b) => a.full_name.localeCompare(b.full_name));
}

/**
 * A menu of students, with the likely ones first. It keeps its choice in `dash.ui[slot]`.
 * @param {import("../teach.js").Dashboard} dash @param {string} slot @param {string} label
 * @param {{likely?: number[], sure?: number|null, but?: number, orNew?: boolean}} how
 * @returns {[any, number|null|undefined]} the menu, and its student: null for a new one, and undefined until chosen
 */
export function studentMenu(dash, slot, label, { likely = [], sure = null, but = 0, orNew = false }) {
  const { room } = dash.state;
  const others = byName(room).filter(({ id }) => id !== but);
  const first = likely.flatMap((id) => others.filter((student) => student.id === id));
  const option = (student) => h("option", { key: student.id, value: student.id }, nameOf(room, student));
  const value = dash.ui[slot] ?? `${sure ?? ""}`;
  const menu = h(
    "select",
    { "aria-label": label, value, translate: "no", oninput: ({ target }) => dash.set({ [slot]: target.value }) },
    h("option", { value: "" }, t("Choose a student…")),
    first.map(option),
    orNew && h("option", { value: "new" }, t("A new student")),
    others.filter((student) => !first.includes(student)).map(option),
  );
  return [menu, value === "" ? undefined : Number(value) || null];
}

/** @param {string} title @param {...any} content */
export const panel = (title, ...content) => h("section", { class: "cg-panel cg-stack" }, h("h2", {}, title), content);
