/** The report on a lesson: what to teach again, the class before and after, and who did what. */
import { h } from "../../kit/dom.js";
import { button, verbatim } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { bars } from "../bars.js";
import { serverUrl } from "../page.js";
import { CELLS, KINDS, outOf } from "./cells.js";
import { nameOf, panel } from "./people.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

const STARS = ["Vega", "Sirius", "Rigel", "Altair", "Deneb", "Antares", "Capella", "Polaris", "Mira", "Castor"];

/**
 * With made-up names the rows are shuffled too, since their order would tell who is who.
 * @param {Dashboard} dash @param {any} room @returns {{name: (id: number) => string, order: (rows: any[]) => any[]}}
 */
function naming(dash, room) {
  const everyone = new Map([...room.students, ...room.removed].map((student) => [student.id, student]));
  const { disguise } = dash.ui;
  if (!disguise)
    return { name: (id) => (everyone.has(id) ? nameOf(room, everyone.get(id)) : ""), order: (rows) => rows };
  for (const id of everyone.keys())
    if (!disguise.includes(id)) disguise.splice(Math.floor(Math.random() * (disguise.length + 1)), 0, id);
  const name = (id) => {
    const place = disguise.indexOf(id);
    return `${STARS[place % STARS.length]} ${Math.floor(place / STARS.length) + 1}`;
  };
  return { name, order: (rows) => [...rows].sort((a, b) => disguise.indexOf(a.id) - disguise.indexOf(b.id)) };
}

/** @param {Dashboard} dash @param {any} report @param {(id: number) => string} name */
function teachAgain(dash, { teach_again, lesson }, name) {
  const item = ({ question, in_lesson, text, right, wrong, of, commonest, who }) =>
    h(
      "li",
      { key: question },
      h(
        "div",
        {},
        h("p", {}, h("strong", {}, t("{wrong} of {of} missed it.", { wrong, of })), " ", text),
        h("p", {}, t("Commonest wrong answer: {answer}", { answer: commonest })),
        h("p", { class: "cg-soft" }, verbatim(who.map(name).sort().join(", "), "cr-name")),
        h("p", { class: "cg-soft" }, t("Right answer: {answer}", { answer: right })),
      ),
      in_lesson &&
        button(t("Go back to it"), () => dash.send({ type: "revisit", lesson, question }, { tab: "board" }), {
          "aria-label": `${t("Go back to it")}: ${text}`,
        }),
    );
  return (
    teach_again.length > 0 && panel(t("Teach again"), h("ul", { class: "cr-plain cr-list" }, teach_again.map(item)))
  );
}

/** The keys stay folded away, since this screen may be projected. @param {Dashboard} dash @param {any} report */
function askedNow(dash, { asked_now, lesson }) {
  const item = ({ question, text, choices, answer }) => {
    const onchange = ({ target: { value } }) =>
      dash.send({ type: "rightchoice", lesson, question, answer: value ? Number(value) : null });
    return h(
      "label",
      { key: question, class: "cg-stack" },
      verbatim(text, "cr-name"),
      h(
        "select",
        { value: `${answer ?? ""}`, onchange },
        h("option", { value: "" }, t("No right choice: it earns no marks")),
        choices.map((choice, place) => h("option", { value: `${place}`, translate: "no" }, choice)),
      ),
    );
  };
  return (
    asked_now.length > 0 &&
    h(
      "details",
      { key: "asked now", class: "cg-panel cr-keys" },
      h("summary", {}, t("Change the right choice of a question from Ask now")),
      h("div", { class: "cg-stack" }, asked_now.map(item)),
    )
  );
}

/** @param {string} label @param {number} right @param {number} of */
const share = (label, right, of) => ({ label, share: right / of, words: t("{right} of {of} right", { right, of }) });

/** @param {Dashboard} dash @param {any} report */
function beforeAndAfter(dash, { pairs, lesson }) {
  const { side_by_side } = dash.state.office;
  const pair = ({ question, prediction, text, before, after, of }) =>
    h(
      "div",
      { key: question },
      bars([
        share(t("Before: {text}", { text: prediction }), before, of),
        share(t("After: {text}", { text }), after, of),
      ]),
    );
  return panel(
    pairs.length ? t("Before and after") : t("Your other classes"),
    pairs.map(pair),
    pairs.length > 0 &&
      h(
        "p",
        { class: "cg-soft" },
        t("These describe this class on two different questions. They do not show that the lesson caused a change."),
      ),
    side_by_side
      ? sideBySide(side_by_side)
      : h(
          "div",
          {},
          button(t("Set my classes side by side"), () => dash.send({ type: "compare", lesson })),
        ),
  );
}

/** @param {any[]} classes */
function sideBySide(classes) {
  if (!classes.length) return h("p", {}, t("No class has answered a marked question of this lesson yet."));
  const texts = [...new Set(classes.flatMap(({ questions }) => Object.keys(questions)))];
  const cell =
    (text) =>
    ({ questions, pairs }) => {
      const pair = pairs.find((found) => found.text === text);
      return h(
        "td",
        {},
        questions[text] ? t("{right} of {of} right", questions[text]) : "",
        pair && h("small", {}, t("Before: {before} of {of}", pair)),
      );
    };
  return scrolling(
    t("Set my classes side by side"),
    h(
      "table",
      { class: "cr-side-by-side" },
      h(
        "tr",
        {},
        h("th", { scope: "col" }, t("Question")),
        classes.map(({ name }) => h("th", { scope: "col", translate: "no" }, name)),
      ),
      texts.map((text) => h("tr", {}, h("th", { scope: "row" }, text), classes.map(cell(text)))),
    ),
  );
}

/** @param {string} label @param {any} table */
const scrolling = (label, table) =>
  h("div", { class: "cr-scrolling", tabindex: 0, role: "group", "aria-label": label }, table);

/** @param {Dashboard} dash @param {any} room @param {any} grid @param {ReturnType<typeof naming>} named */
function whoDidWhat(dash, room, { columns, rows }, { name, order }) {
  const { column: chosen, disguise } = dash.ui;
  const choose = (index) => () => dash.set({ column: chosen === index ? null : index });
  const heading = ({ kind, text }, index) =>
    h(
      "th",
      { scope: "col" },
      button(h("span", {}, `${index + 1} ${KINDS[kind]}`), choose(index), {
        class: "cg-quiet",
        title: text,
        "aria-label": `${index + 1} ${KINDS[kind]}: ${text}`,
        "aria-pressed": chosen === index,
      }),
    );
  const cell = (written) => (letter, index) => {
    const { sign, words, kind } = CELLS[letter];
    return h(
      "td",
      { class: `cr-cell-${kind}`, title: words },
      written[index]
        ? button("✎", choose(index), { class: "cg-quiet", "aria-label": written[index] })
        : h("span", { role: "img", "aria-label": words }, sign),
    );
  };
  const page = (id) => serverUrl(`teach?print=student&in=${room.code}&student=${id}`);
  const row = ({ id, cells, marks, written }) =>
    h(
      "tr",
      { key: id },
      h(
        "th",
        { scope: "row", translate: "no" },
        disguise ? name(id) : h("a", { href: page(id), target: "_blank" }, name(id)),
      ),
      h("td", {}, outOf(marks)),
      [...cells].map(cell(written)),
    );
  const quote = ({ id, written }) =>
    written[chosen] &&
    h("li", { key: id }, h("strong", { translate: "no" }, name(id)), " ", verbatim(written[chosen], "cr-name"));
  const legend = [..."rwaoR"].map((letter) => `${CELLS[letter].sign} ${CELLS[letter].words}`).join(" · ");
  return panel(
    t("Who did what"),
    h(
      "div",
      { role: "status", class: "cg-stack" },
      columns[chosen]
        ? [
            h("p", {}, h("strong", {}, `${chosen + 1}. ${columns[chosen].text}`)),
            h("ul", { class: "cr-plain cg-stack" }, order(rows).map(quote)),
          ]
        : h("p", { class: "cg-soft" }, t("Tap a heading to read its question, or ✎ to read what they wrote.")),
    ),
    scrolling(
      t("Who did what"),
      h(
        "table",
        { class: "cr-grid" },
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            h("th", { scope: "col" }, t("Student")),
            h("th", { scope: "col" }, t("Marks")),
            columns.map(heading),
          ),
        ),
        h("tbody", {}, order(rows).map(row)),
      ),
    ),
    h("p", { class: "cg-soft" }, `${legend} · ${t("An empty cell was not reached.")}`),
  );
}

/** @param {Dashboard} dash @param {any} room @param {any} report */
export function lessonReport(dash, room, report) {
  if (!report.grid)
    return h("p", { class: "cg-panel" }, t("The report appears here once the class has begun a lesson."));
  const named = naming(dash, room);
  const lesson = ({ id, title }) =>
    button(title, () => dash.set({ reportOn: id, column: null }), { key: id, "aria-pressed": id === report.lesson });
  return [
    h(
      "div",
      { class: "cg-row cr-spaced" },
      h("div", { class: "cg-row", role: "group", "aria-label": t("Lesson") }, report.lessons.map(lesson)),
      button(t("Made-up names"), () => dash.set({ disguise: dash.ui.disguise ? null : [] }), {
        "aria-pressed": Boolean(dash.ui.disguise),
      }),
    ),
    teachAgain(dash, report, named.name),
    askedNow(dash, report),
    whoDidWhat(dash, room, report.grid, named),
    beforeAndAfter(dash, report),
  ];
}
