/** The boxes in which words are typed. Each keystroke is a change. */
import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { setting, valueAt } from "./draft.js";

/** @typedef {import("./editor.js").Editor} Editor @typedef {import("./draft.js").Entry} Entry */

const PICTURE = /data:image\/[\w+.-]+;base64,[A-Za-z0-9+/=]+/g;
const DRAWING = /<figure data-picture="([a-z-]+)"><\/figure>/g; // one of ours
const LINE = 48; // characters, about

/** @param {string} label @param {any} control @param {any} [hint] */
export function labelled(label, control, hint) {
  return h(
    "div",
    { key: label, class: "cg-field" },
    h("label", {}, h("span", {}, label), control),
    hint && h("p", { class: "cg-soft" }, hint),
  );
}

/** @param {string} value @param {(typed: string) => void} keep @param {Record<string, any>} props */
export function box(value, keep, { rows = 1, ...props }) {
  const lines = value.split("\n").reduce((sum, line) => sum + Math.ceil((line.length + 1) / LINE), 0);
  const oninput = ({ target }) => keep(target.value);
  return h("textarea", { value, rows: Math.min(14, Math.max(rows, lines)), oninput, ...props });
}

/** Plain words. Enter goes on to the next box. @param {Editor} editor @param {Entry} entry @param {import("./outbox.js").Path} path @param {Record<string, any>} [props] */
export function words(editor, entry, path, props = {}) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const boxes = [...event.target.closest(".ed-form").querySelectorAll("textarea")];
    boxes[boxes.indexOf(event.target) + 1]?.focus();
  };
  const keep = (typed) => editor.change([setting(entry, path, typed)]);
  const maxlength = editor.shown.offers.limits.question;
  return box(editor.spoken(valueAt(entry, path) ?? ""), keep, { maxlength, onkeydown, ...props });
}

/**
 * Markdown, in which a short name stands for each picture.
 * @param {Editor} editor @param {Entry[]} entries that share it @param {string} name of the step's field @param {number} rows
 */
export function markdown(editor, entries, name, rows) {
  const { pictures } = editor;
  const shorten = (data) => `picture:${pictures.includes(data) ? pictures.indexOf(data) + 1 : pictures.push(data)}`;
  const keep = (typed) => {
    const whole = typed
      .replace(/picture:(\d+)/g, (short, number) => pictures[number - 1] ?? short)
      .replace(/\[picture:([a-z-]+)\]/g, '<figure data-picture="$1"></figure>');
    editor.change(entries.map((entry) => setting(entry, ["step", name], whole)));
  };
  const value = editor
    .spoken(entries[0].step[name] ?? "")
    .replace(PICTURE, shorten)
    .replace(DRAWING, "[picture:$1]");
  return box(value, keep, { rows, maxlength: 4 * editor.shown.offers.limits.text });
}

/** @param {string} label @param {[any, string][]} choices @param {any} value @param {(value: any) => void} keep */
export function menu(label, choices, value, keep) {
  const index = choices.findIndex(([each]) => each === value);
  return labelled(
    label,
    h(
      "select",
      { value: String(index), onchange: ({ target }) => keep(choices[target.value][0]) },
      choices.map(([, text], place) => h("option", { value: place }, text)),
    ),
  );
}

/** @param {number} least @param {number} most @param {(n: number) => string} [said] @returns {[number, string][]} */
export function numbers(least, most, said = String) {
  return Array.from({ length: most - least + 1 }, (_, index) => [least + index, said(least + index)]);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} keep */
export function tick(label, checked, keep) {
  const onchange = ({ target }) => keep(target.checked);
  return h("label", { key: label, class: "cr-check" }, h("input", { type: "checkbox", checked, onchange }), label);
}

export const formatting = () => t("**bold**, *italic*, - for a list, # for a heading, --- for another screen.");
