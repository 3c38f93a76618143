/** The outline: each section with its minutes, and its steps. */
import { h } from "../kit/dom.js";
import { button } from "../kit/parts.js";
import { t } from "../kit/words.js";
import { drop, move, moveTo, restore } from "./arranging.js";
import { TITLE } from "./draft.js";
import { gistOf, kindOf } from "./naming.js";

/** @typedef {import("./editor.js").Editor} Editor @typedef {import("./draft.js").Entry} Entry */

/** @param {Entry[]} entries @returns {string} */
function total(entries) {
  const split = entries.findIndex(({ section }) => section?.extra);
  const sum = (some) => some.reduce((all, { section, dropped }) => all + ((!dropped && section?.minutes) || 0), 0);
  const [minutes, more] = split < 0 ? [sum(entries), 0] : [sum(entries.slice(0, split)), sum(entries.slice(split))];
  return more ? t("{minutes} min, and {more} more", { minutes, more }) : t("{minutes} min", { minutes });
}

/** @param {Editor} editor @param {Entry} entry */
export function dropOrRestore(editor, entry) {
  const changes = (entry.dropped ? restore : drop)(editor.draft.entries, entry);
  const said = entry.dropped ? t("Restored.") : t("Dropped. It stays in the outline, so you can restore it.");
  const together = t("A prediction, its result and its chart go together.");
  editor.arrange(() => changes, entry.step && changes.length > 1 && entry.step.question ? `${said} ${together}` : said);
}

/** @param {Editor} editor @param {KeyboardEvent} event */
function press(editor, event) {
  const { key, altKey } = event;
  const { entries } = editor.draft;
  const { chosen } = editor;
  const index = entries.indexOf(chosen);
  const onward = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 1, End: entries.length - 1 }[key];
  if (!chosen || (onward === undefined && key !== "Delete" && key !== "Backspace")) return;
  event.preventDefault();
  if (onward === undefined) dropOrRestore(editor, chosen);
  else if (altKey) editor.arrange(() => move(entries, chosen, onward < index), t("Moved."));
  else if (onward > 0 && entries[onward]) editor.choose(entries[onward].id);
  editor.focus(".ed-row [aria-current]");
}

/** @param {Editor} editor @param {Entry} entry */
function row(editor, entry) {
  const { id, section, step, dropped, clash } = entry;
  const chosen = entry === editor.chosen;
  const gist = gistOf(editor, entry);
  const marks = [
    clash ? t("From another tab") : dropped && t("Dropped"),
    editor.lack(entry) && t("Unfinished"),
    { alone: t("Only alone"), class: t("Only in class") }[step?.only],
  ];
  const dragging = {
    draggable: "true",
    ondragstart: (event) => {
      event.dataTransfer.setData("text/plain", gist);
      editor.dragged = id;
    },
    ondragend: () => (editor.dragged = null),
    ondragover: (event) => editor.dragged && event.preventDefault(),
    ondrop: (event) => {
      event.preventDefault();
      const { entries } = editor.draft;
      editor.arrange(() => moveTo(entries, editor.draft.find(editor.dragged), entry), t("Moved."));
    },
  };
  return [
    section?.extra && h("li", { key: `extra ${id}`, class: "cg-label ed-divide" }, t("Second period or homework")),
    h(
      "li",
      {
        key: id,
        class: ["ed-row", section && "ed-section", dropped && "ed-dropped", editor.lack(entry) && "ed-unfinished"],
        ...dragging,
      },
      h(
        "button",
        {
          type: "button",
          "aria-current": chosen ? "true" : null,
          tabindex: chosen ? 0 : -1,
          onclick: () => editor.choose(id, true),
        },
        step && h("small", {}, kindOf(editor, entry), " "),
        marks.filter(Boolean).map((mark) => h("em", {}, mark, " ")),
        h("span", {}, gist || "…"),
        section?.minutes > 0 && h("small", {}, " ", t("{minutes} min", section)),
      ),
      (section || dropped) &&
        button(dropped ? t("Restore") : t("Drop"), () => dropOrRestore(editor, entry), {
          class: "cg-quiet",
          tabindex: -1,
          "aria-label": dropped ? t("Restore {name}", { name: gist }) : t("Drop {name}", { name: gist }),
        }),
    ),
  ];
}

/** The steps of a dropped section are folded away. @param {Editor} editor */
export function outline(editor) {
  const { entries } = editor.draft;
  let heading = entries[0];
  const rows = entries.map((entry) => {
    if (entry.section) heading = entry;
    const folded = entry.step && entry.dropped && heading.dropped && entry !== editor.chosen;
    return entry.id !== TITLE && !folded && row(editor, entry);
  });
  return h(
    "nav",
    { key: "outline", class: "ed-outline", "aria-label": t("Outline") },
    h("p", { class: "ed-total" }, h("span", { class: "cg-label" }, t("Outline")), h("strong", {}, total(entries))),
    h("ol", { class: "cr-plain", onkeydown: (event) => press(editor, event) }, rows),
  );
}
