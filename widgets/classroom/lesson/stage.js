/** The class's screen during a lesson: one step, as large as fits, and under 24 pixels only if it must be. */
import { momentBand } from "../../kit/cues/moment.js";
import { h } from "../../kit/dom.js";
import { verbatim } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { joinAddress, wayIn } from "../board.js";
import { figure } from "../debrief.js";
import { gameModule } from "../play/games.js";
import { gameInPlay } from "../play/live.js";
import { spaced } from "../page.js";
import { caption } from "./steps.js";
import { unveiled } from "../play/unveil.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard */

const SMALLEST = 24;
const GROWTH = [1.5, 1.35, 1.2, 1.1, 1];
const SHRINKING = [0.9, 0.8, 0.7, 0.6, 0.5]; // a teacher's longest words are better small than cut off
const FIGURES = ".cr-plot, .cg-measured, .cr-way-in, .cr-live"; // these take the room that is left

/** @param {Dashboard} dash @param {any} room @param {any} lesson */
export function stage(dash, room, lesson) {
  const { slide, answered, present } = lesson;
  const kind = slide.own_pace ? "apart" : slide.kind;
  const own = { join, game, end, apart }[kind];
  const late = !room.locked && !room.preview && !["join", "apart"].includes(kind);
  return h(
    "section",
    { key: "stage", class: "cr-stage course", "aria-label": t("The class’s screen"), "data-kind": kind },
    h(
      "header",
      {},
      h("h1", {}, own && own !== game ? slide.title : slide.section),
      room.preview && h("strong", { class: "cr-badge" }, t("Preview: simulated class")),
      slide.paused && h("strong", { class: "cr-badge" }, t("Paused")),
      answered !== null && !slide.own_pace && h("span", {}, t("{answered} of {present} done", { answered, present })),
      late &&
        h("span", { class: "cr-way-back" }, verbatim(joinAddress(dash).typed), verbatim(spaced(room.code), "cr-code")),
    ),
    h(
      "div",
      { key: `${slide.teaching} ${slide.at} ${kind}`, class: "cr-slide", tabindex: 0, "data-step": slide.at.join(".") },
      kind === "game" && room.phase !== "ended" && caption(slide.screen),
      own ? own(dash, room, lesson) : dash.viewer.show(slide.screen),
    ),
  );
}

/** Call this after drawing. @param {Dashboard} dash @returns {boolean} whether charts must be drawn again */
export function fit({ root, viewer }) {
  const [stage, slide] = [root.querySelector(".cr-stage"), root.querySelector(".cr-slide")];
  const sign = slide && `${stage.clientWidth} ${stage.clientHeight} ${slide.dataset.step} ${slide.textContent}`;
  if (!slide || slide.dataset.fitted === sign) return false;
  const projector = stage.clientWidth >= 800;
  const least = projector ? Math.max(SMALLEST, Math.min(stage.clientHeight / 28, stage.clientWidth / 42)) : 16;
  stage.style.fontSize = `${least}px`;
  const onlyWords = projector && !slide.querySelector(FIGURES);
  for (const times of onlyWords ? GROWTH : [1]) {
    slide.style.fontSize = `${times}em`;
    if (slide.scrollHeight <= slide.clientHeight) break;
  }
  for (const times of onlyWords ? SHRINKING : []) {
    if (slide.scrollHeight <= slide.clientHeight + 1) break;
    slide.style.fontSize = `${times}em`;
  }
  slide.dataset.fitted = sign;
  const before = viewer.magnify;
  viewer.magnify = projector ? least / 12 : 1;
  return viewer.magnify !== before;
}

/** @param {Dashboard} dash @param {any} room */
function join(dash, room) {
  const here = room.students.filter(({ connected }) => connected).length;
  const words = here ? t("{here} {here:student is|students are} in", { here }) : t("Nobody is in yet");
  return [wayIn(dash, room)[0], h("h2", { class: "cr-centred", role: "status" }, words)];
}

/** @param {Dashboard} dash @param {any} room */
function apart(dash, room) {
  return [wayIn(dash, room)[0], h("h2", { class: "cr-centred" }, t("Go through the lesson at your own pace."))];
}

function end() {
  return [
    h("h2", { class: "cr-centred" }, t("That’s the end. Thank you!")),
    h("p", { class: "cr-centred" }, t("All the money was pretend, and none of this is investment advice.")),
  ];
}

/** @param {Dashboard} dash @param {any} room @param {any} lesson */
function game(dash, room, { slide: { stage: now, screen }, played }) {
  const alone = (words) => h("h2", { class: "cr-centred", role: "status" }, words);
  if (!played)
    return alone(now === "debrief" ? t("Nobody played.") : t("{game:phrase} begins when someone joins.", screen));
  if (now === "debrief") {
    const panel = room.debrief?.blocks?.[screen.page];
    if (!panel) return alone(room.debrief ? t("Nobody made a move.") : t("Working out the class’s results…"));
    const noted = panel.kind === "lines" || (panel.bars?.length <= 3 && panel.bars.every(({ detail }) => detail));
    const [drawn, note] = [figure(dash.viewer, "debrief", panel, null), noted && h("p", {}, panel.note)];
    return screen.page === 0 ? unveiled(t(panel.title), drawn, note) : [h("h2", {}, t(panel.title)), drawn, note];
  }
  const finale = room.phase === "ended" && gameModule(room.plan.game, () => dash.draw())?.game.finale;
  if (finale) return h("div", { class: "cr-finale", role: "alert" }, momentBand(finale));
  if (room.phase === "ended" && !room.projected?.scene) return alone(t("Everyone has finished."));
  return gameInPlay(dash, room, dash.viewer.magnify);
}
