/** The class's debrief: the panels that the game's module made, its predictions, and what to talk about. */
import { h } from "../kit/dom.js";
import { linesChart } from "../kit/lines.js";
import { lastOf } from "../kit/lists.js";
import { button, verbatim } from "../kit/parts.js";
import { t } from "../kit/words.js";
import { bars } from "./bars.js";
import { askButton } from "./questions.js";
import { histogram, spread } from "./play/spread.js";
import { unveiled } from "./play/unveil.js";

/**
 * The figure of one of a game's panels (cryptogames/debriefs/panels.py).
 * @param {import("../kit/chart.js").Surface} dash @param {string} name unique on this screen @param {any} shown
 * @param {Record<number, string>|null} [names] by student, if they are to be shown
 */
export function figure(dash, name, shown, names = null) {
  const named = (bar) =>
    names && bar.students.length > 0
      ? { ...bar, detail: verbatim(bar.students.map((student) => names[student]).join(", "), "cr-name") }
      : bar;
  const figures = {
    bars: () => bars(shown.bars.map(named)),
    lines: () => h("div", { class: "cr-lines" }, linesChart(dash, name, shown)),
    spread: () => spread(dash, name, shown, names),
    histogram: () => histogram(dash, name, shown),
  };
  return figures[shown.kind]();
}

/** Whom a debrief leaves out. @param {any} debrief @returns {string[]} */
export function caveats({ unfinished, idle, inherited }) {
  return [
    unfinished > 0 &&
      t("{n} {n:student|students} had not finished. Their results are as they stood.", { n: unfinished }),
    idle > 0 && t("Left out: {n} {n:student|students} who made no move.", { n: idle }),
    inherited > 0 &&
      t("Left out: {n} {n:student|students} who took over a seat that had already been played.", { n: inherited }),
  ].filter(Boolean);
}

/** @param {import("./teach.js").Dashboard} dash @param {any} room */
export function debrief(dash, room) {
  const titled = (title, ...content) => h("section", { class: "cg-panel cg-stack" }, h("h2", {}, title), content);
  if (!room.debrief) return h("p", { class: "cg-panel", role: "status" }, t("Working out the class’s results…"));
  const { blocks, talk = [] } = room.debrief;
  const names = dash.ui.names
    ? Object.fromEntries([...room.students, ...room.removed].map(({ id, name }) => [id, name]))
    : null;
  const block = (shown, index) => {
    const [title, note] = [t(shown.title), h("p", { class: "cr-note" }, t(shown.note))];
    const drawn = figure(dash, `figure ${index}`, shown, names);
    if (index > 0) return titled(title, drawn, note);
    return h("section", { key: room.debriefed, class: "cg-panel" }, unveiled(title, drawn, note));
  };
  const untold = ({ id, kind }) => kind === "prediction" && room.asked[id]?.answered && !room.asked[id].told;
  const predictions = dash.state.menu.questions.filter(untold);
  const predicted = (question) =>
    titled(
      t("The class predicted"),
      h("p", {}, t(question.texts[0])),
      !dash.projected && askButton(dash, t("Show the result"), question, true),
    );
  const leftOut = caveats(room.debrief).join(" ");
  const { id, game } = room.played.find((played) => played.id === room.debriefed);
  const earlier = room.phase !== "ended" || id !== lastOf(room.played).id;
  return [
    earlier &&
      h(
        "div",
        { class: "cg-row cr-spaced" },
        h("strong", {}, t("Game {id}: {title}", { id, title: dash.title(game) })),
        button(t("Back to now"), () => dash.send({ type: "review", play: null })),
      ),
    !blocks &&
      h(
        "p",
        { class: "cg-problem" },
        t(
          "The debrief could not be worked out; the cause is in the server’s log. The results can still be downloaded.",
        ),
      ),
    leftOut && h("p", { class: "cr-note" }, leftOut),
    h(
      "div",
      { class: "cr-debrief-panels" },
      blocks?.map(block),
      blocks?.length === 0 && titled(t("This game left no results to show")),
      predictions.map(predicted),
      talk.length > 0 &&
        titled(
          t("Talk about it"),
          h(
            "ul",
            { class: "cg-stack cr-talk" },
            talk.map((question) => h("li", {}, t(question))),
          ),
        ),
    ),
  ];
}
