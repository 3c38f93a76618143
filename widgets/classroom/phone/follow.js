/** A student's phone: the present step, the way on at their own pace, and the lessons that are open for them. */
import { hushUnless, readAloud } from "../../course/aloud.js";
import { h } from "../../kit/dom.js";
import { button } from "../../kit/parts.js";
import { ignoreRepeats } from "../../kit/presses.js";
import { t } from "../../kit/words.js";
import { caption, nextLabel } from "../lesson/steps.js";

/** @typedef {(message: object) => void} Send */

/** @param {any} lesson @returns {string} */
export const placeOf = (lesson) => `${lesson.teaching} ${lesson.at}`;

/** Nothing is on in the class, and a lesson has been set as homework. @param {any} state @returns {boolean} */
const onlyHomework = ({ lesson, homework }) => lesson.single && lesson.kind === "join" && homework.length > 0;

/** Where the step has nothing of its own to show. @param {any} state @returns {string[]|null} a heading, and a line */
export function standingBy({ lesson, phase, homework }) {
  const { kind, single, paused, own_pace, screen } = lesson;
  if (paused) return [t("Paused"), t("Look up.")];
  if (phase === "finished")
    return [
      t("You have finished"),
      t("Your result appears when the game ends. Until then, keep the cards to yourself."),
    ];
  if (!screen) return [t("Look up"), t("The class is going over a question that you missed. You can answer it later.")];
  if (onlyHomework({ lesson, homework }))
    return [
      t("You’re in"),
      homework.some(({ left }) => left) ? t("Choose what is open for you, below.") : t("You have no homework left."),
    ];
  if (kind === "join")
    return [
      t("You’re in"),
      single ? t("The game begins when your teacher starts it.") : t("The lesson begins when your teacher starts it."),
    ];
  if (kind === "game" && phase === "unseated")
    return [t("You’re in"), t("The game has begun. Your teacher will find you a seat.")];
  if (kind === "game") return [t("Look up"), t("The class’s results are on the screen.")];
  if (kind === "end" && screen.left && own_pace)
    return [t("Not finished yet"), t("You still have {n} {n:thing|things} to do in this lesson.", { n: screen.left })];
  if (kind === "end" && screen.left)
    return [
      t("That’s the end"),
      t("You missed {n} {n:thing|things}, which your teacher can open for you to do later.", { n: screen.left }),
    ];
  return kind === "end" ? [t("That’s the end"), t("Your answers are saved. Thank you!")] : null;
}

/** @param {any} state @returns {string} */
function title(state) {
  if (onlyHomework(state)) return t("Homework");
  return state.lesson.single ? t(state.lesson.title) : state.lesson.title;
}

/** @param {import("../../course/viewer.js").Viewer} viewer @param {any} state @returns {any} nothing, where a table is the step */
export function step(viewer, state) {
  const { lesson } = state;
  const place = placeOf(lesson);
  hushUnless(place);
  // With no class's screen to look up at, a game's caption goes above its table.
  if (lesson.kind === "game" && state.screen)
    return lesson.own_pace && lesson.stage !== "debrief" && h("div", { class: "cr-lead-in" }, caption(lesson.screen));
  const said = standingBy(state);
  return h(
    "section",
    {
      key: place,
      class: ["cg-panel cr-slide cr-step course", said && "cr-waiting"],
      tabindex: -1,
      "data-kind": lesson.kind,
      "data-step": lesson.at.join("."),
    },
    h(
      "div",
      { class: "cr-step-head" },
      h("p", { class: "cg-label" }, said ? title(state) : lesson.section),
      !said && readAloud(place, viewer.host.draw),
    ),
    said ? [h("h2", {}, said[0]), h("p", {}, said[1])] : viewer.show(lesson.screen),
  );
}

/** @param {Send} send @param {any} state */
export function ownPace(send, { lesson, phase }) {
  if (!lesson.own_pace || lesson.paused) return null;
  const go = (forward) => () => send({ type: "go", at: lesson.at, forward });
  const unfinished = lesson.stage === "play" && phase !== "ended";
  const label = () =>
    lesson.kind === "end" ? t("Go on to the extra part") : unfinished ? t("Leave this game") : nextLabel(lesson, false);
  const behind = lesson.kind === "end" && lesson.screen.left > 0;
  return h(
    "nav",
    {
      key: "pace",
      class: ["cr-pace", !unfinished && "cr-pinned", behind && "cr-behind"],
      "aria-label": t("Steps"),
      ref: ignoreRepeats,
    },
    button(t("Back"), go(false), { why: !lesson.back && t("This is the first step.") }),
    behind && button(t("Do what is left"), () => send({ type: "catchup" }), { primary: true }),
    lesson.onward &&
      button(lesson.owes ? t("Answer first") : label(), go(true), {
        primary: !unfinished && lesson.kind !== "end",
        why: lesson.owes && t("Answer first."),
      }),
  );
}

/** Not while they are in a game. @param {(teaching: number|null) => void} choose @param {any} state */
export function homeworkList(choose, { homework, at_homework, screen, lesson, phase }) {
  const others = homework.filter(({ teaching, left }) => left && teaching !== at_homework);
  if ((screen && phase !== "ended") || !(others.length || at_homework)) return null;
  return h(
    "nav",
    { key: "homework", class: "cg-row cr-homework", "aria-label": t("Open for you") },
    others.length > 0 && h("span", { class: "cg-label" }, t("Open for you")),
    others.map(({ teaching, title, left }) =>
      button(t("{title}: {left} to do", { title, left }), () => choose(teaching), {
        key: teaching,
        primary: lesson.single && lesson.kind === "join",
      }),
    ),
    at_homework && button(t("Go to the class"), () => choose(null), { key: "class" }),
  );
}
