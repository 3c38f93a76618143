/** Ask now: a question that the teacher has just thought of. */
import { h } from "../../kit/dom.js";
import { button } from "../../kit/parts.js";
import { t } from "../../kit/words.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

const FEWEST_BOXES = 2;

/** Its button, and the form while that is open. @param {Dashboard} dash */
export function askNow(dash) {
  if (dash.state.lesson.slide.own_pace) return null;
  const open = () => {
    dash.set({ asking: dash.ui.asking ? null : { text: "", choices: [], answer: null } });
    /** @type {HTMLElement} */ (dash.root.querySelector(".cr-asking textarea"))?.focus();
  };
  return [
    button(t("Ask now"), open, { key: "ask now", "aria-expanded": Boolean(dash.ui.asking) }),
    dash.ui.asking && form(dash, dash.ui.asking),
  ];
}

/** @param {Dashboard} dash @param {{text: string, choices: string[], answer: number|null}} asking */
function form(dash, asking) {
  const { longest_question, most_choices } = dash.state.menu;
  const { text, choices, answer } = asking;
  const keep = (changes) => dash.set({ asking: { ...asking, ...changes } });
  const close = () => dash.set({ asking: null });
  const filled = choices.filter((choice) => choice.trim()).length;
  const boxes = Math.min(most_choices, Math.max(FEWEST_BOXES, choices.length + 1));
  const shown = Array.from({ length: boxes }, (_, place) => choices[place] ?? "");
  const write = (place, typed) => {
    const written = shown.map((choice, other) => (other === place ? typed : choice));
    while (written[written.length - 1] === "") written.pop();
    keep({ choices: written, answer: written[answer]?.trim() ? answer : null });
  };
  const row = (choice, place) =>
    h(
      "div",
      { key: place, class: "cg-row" },
      h("input", {
        value: choice,
        maxlength: longest_question,
        placeholder: t("Choice {n}", { n: place + 1 }),
        "aria-label": t("Choice {n}", { n: place + 1 }),
        oninput: ({ target }) => write(place, target.value),
      }),
    );
  const markRight = ({ target }) => {
    const place = Number((target.value = target.value.slice(-1))) - 1;
    keep({ answer: choices[place]?.trim() ? place : null });
  };
  const onsubmit = (event) => {
    event.preventDefault();
    dash.send({ type: "asknow", text, choices, answer });
  };
  const onkeydown = (event) => {
    event.stopPropagation(); // or the lesson takes it for Next
    if (event.key === "Escape") close();
  };
  const kind = answer === null ? t("A poll. Mark a right choice, and it counts.") : t("It counts in the gradebook.");
  return h(
    "form",
    { key: "asking", class: "cg-panel cg-stack cr-asking", "aria-label": t("Ask now"), onsubmit, onkeydown },
    h("textarea", {
      value: text,
      rows: 2,
      maxlength: longest_question,
      placeholder: t("Question"),
      "aria-label": t("Question"),
      oninput: ({ target }) => keep({ text: target.value }),
    }),
    shown.map(row),
    h(
      "label",
      { key: "right", class: "cg-row" },
      t("The right choice’s number, which the class cannot see"),
      h("input", { class: "cr-hushed", inputmode: "numeric", autocomplete: "off", oninput: markRight }),
    ),
    h("p", { class: "cg-soft", role: "status" }, filled ? kind : t("With no choices, they write an answer.")),
    h(
      "div",
      { class: "cg-row" },
      button(t("Ask the class"), null, { type: "submit", class: "cg-primary" }),
      button(t("Cancel"), close),
    ),
  );
}
