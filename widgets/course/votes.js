/** How a class answered a question. */
import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";

/**
 * @typedef {import("./viewer.js").Viewer} Viewer
 * @typedef {import("./question.js").Question} Question
 */

/**
 * A row for each choice, filled as far as its share.
 * @param {{label: any, counts: number[], right?: boolean, mine?: boolean, mark?: string, more?: any, fill?: number}[]} rows
 * @param {number} total @param {string[]} [headings] of the counts, where there are two
 */
export function votes(rows, total, headings) {
  const row = ({ label, counts, right = false, mine = false, mark = "✓", more = null, fill = counts[0] ?? 0 }) =>
    h(
      "li",
      { class: [right && "cr-true", mine && "cr-mine"] },
      h("i", { style: { width: `${(100 * fill) / (total || 1)}%` } }),
      h("span", {}, right && h("b", {}, mark, " "), label, mine && h("em", {}, " ", t("(you)")), more),
      counts.map((count) => h("strong", {}, count)),
    );
  return h(
    "ul",
    { class: ["cr-votes", headings && "cr-paired"] },
    headings &&
      h(
        "li",
        { class: "cr-headings" },
        h("span"),
        headings.map((heading) => h("strong", {}, heading)),
      ),
    rows.map(row),
  );
}

/** The choices on the class's screen, while phones answer. @param {Question} question */
export function uncounted({ choices }) {
  return votes(
    choices.map(({ text }) => ({ label: text, counts: [] })),
    0,
  );
}

/** The written answers that the teacher chose to show. @param {string[]} [texts] */
export function quoted(texts = []) {
  const quote = (text) => h("li", {}, text);
  return texts.length > 0 && h("ul", { class: "cr-quotes" }, texts.map(quote));
}

/** @param {Viewer} viewer @param {Question} question @param {any} outcome @returns {string[]} */
function verdict(viewer, { mine, right, kind }, outcome) {
  if (outcome?.pending) return [t("Working out the class’s results…")];
  const truth = outcome?.choice ?? right;
  const praise = kind === "prediction" ? t("✓ You called it.") : t("✓ You are right.");
  const played = outcome?.happened?.some(Boolean) || outcome?.detail;
  return [
    !viewer.board && mine !== null && truth && (mine === truth ? praise : t("Not this time.")),
    outcome?.detail,
    outcome?.of > 0 && viewer.board && t("{called} of {of} predicted their own result.", outcome),
    outcome && !played && t("Nobody has a result of their own to settle this."),
  ].filter(Boolean);
}

/**
 * The class's votes, beside the result once that is out, or else beside those from before they talked.
 * @param {Viewer} viewer @param {Question} question @param {any} outcome @param {number[]} [firstVotes]
 */
export function counted(viewer, question, outcome, firstVotes) {
  const { text, choices, counts, mine, right, explanation } = question;
  let [columns, headings] = [[counts], null];
  if (outcome?.happened?.some(Boolean))
    [columns, headings] = [
      [counts, outcome.happened],
      [t("Predicted"), t("Happened")],
    ];
  else if (firstVotes)
    [columns, headings] = [
      [firstVotes, counts],
      [t("First vote"), t("After talking")],
    ];
  const row = (choice, index) => ({
    label: choice.text,
    counts: columns.map((column) => column[index]),
    fill: counts[index],
    right: choice.id === (outcome?.choice ?? right),
    mine: choice.id === mine,
  });
  const total = counts.reduce((sum, count) => sum + count, 0);
  const found = verdict(viewer, question, outcome).join(" ");
  return [
    h("h2", {}, text),
    votes(choices.map(row), total, headings),
    (found || explanation) &&
      h("p", { class: "cr-explanation", role: "status" }, found && h("strong", {}, found, " "), explanation),
  ];
}
