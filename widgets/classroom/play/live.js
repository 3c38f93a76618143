/** A game in play, on the class's screen: a turn to watch, and then the game's scene (cryptogames/debriefs/scenes.py). */
import { h } from "../../kit/dom.js";
import { linesChart } from "../../kit/lines.js";
import { MOMENT_TIME, momentBand } from "../../kit/cues/moment.js";
import { t } from "../../kit/words.js";
import { bars, meter } from "../bars.js";
import { demonstration } from "./demonstration.js";
import { gameModule } from "./games.js";
import { marketChart } from "./market.js";

/** @typedef {import("../teach.js").Dashboard} Dashboard @typedef {import("../../kit/chart.js").Surface} Surface */

/** @param {any} room @returns {string|null} why the class is standing still, if it is */
function standstill({ phase, hold, projected }) {
  const chart = projected?.scene?.chart;
  if (phase === "ended") return [t("Everyone has finished."), chart?.kind === "bars" ? chart.title : ""].join(" ");
  if (phase === "dealt") return t("Dealt. The game starts in a moment.");
  if (phase === "paused") return t("Paused");
  if (!hold?.arrived) return null;
  return hold.coming
    ? t("Held after round {gate}: waiting for {coming} more", hold)
    : t("Held after round {gate}: everyone is there", hold);
}

/** @param {any} room @returns {string} */
function finished({ plan, tables }) {
  const facts = { finished: tables.filter((table) => table.over).length, n: tables.length };
  return plan.market
    ? t("{finished} of {n} {n:student|students} finished", facts)
    : t("{finished} of {n} {n:table|tables} finished", facts);
}

/** How far each table has got, and never who is ahead. @param {any} room @param {boolean} labelled */
function progress(room, labelled) {
  const table = ({ number, share, words }) =>
    h("li", { key: number }, labelled && [h("b", {}, t("Table {number}", { number })), " ", t(words)], meter(share));
  const kind = labelled ? "cr-labelled" : "cr-many";
  return h(
    "ul",
    { class: ["cr-plain cr-tables", kind], role: "img", "aria-label": finished(room) },
    room.tables.map(table),
  );
}

/** @param {any} news @param {import("../../kit/types.js").Renderer} [game] */
function card({ key, source, headline, art, tone, colour }, game) {
  const picture = art && game?.art?.(art);
  return h(
    "li",
    { key, "data-tone": tone, style: colour ? { "--cr-tone": colour } : {} },
    picture && h("span", { class: "cr-art" }, picture),
    h("div", {}, source && h("span", {}, source), " ", h("strong", {}, headline)),
  );
}

/** @param {{value: string, label: string, tone: string, share: number|null}} figure */
function figure({ value, label, tone, share }) {
  const arrow = { up: "▲", down: "▼" }[tone];
  return h(
    "li",
    {},
    h("strong", { key: value, class: arrow && `cg-${tone}` }, arrow && h("small", {}, arrow), value),
    " ",
    h("span", {}, label),
    share !== null && meter(share),
  );
}

/** @param {Surface} surface @param {any} room @param {any} chart */
function chartOf(surface, { prices }, chart) {
  if (prices) return marketChart(surface, prices);
  if (!chart) return null;
  return chart.kind === "bars" ? bars(chart.bars) : linesChart(surface, "live", chart, { fill: true });
}

/** A moment that was already past when this screen came is not shown. @param {Dashboard} dash @param {any} moment */
function freshMoment(dash, moment) {
  const { ui } = dash;
  const key = moment?.key ?? null;
  if (key && key !== ui.momentKey && dash.root.querySelector(".cr-scene")) {
    clearTimeout(ui.momentTimer);
    ui.momentTimer = setTimeout(() => dash.set({ momentTimer: null }), MOMENT_TIME);
  }
  ui.momentKey = key;
  return moment && ui.momentTimer && momentBand(moment);
}

/**
 * It takes the height that it is given, and is sized by its font.
 * @param {Dashboard} dash @param {any} room @param {number} magnify how much larger than a phone's its charts are drawn
 */
export function gameInPlay(dash, room, magnify) {
  const surface = { ui: dash.ui, set: (changes) => dash.set(changes), magnify };
  const { scene, demonstration: turn } = room.projected ?? {};
  const loaded = (scene || turn) && gameModule(room.plan.game, () => dash.draw());
  if (turn && loaded?.game.demonstration) return h("div", { class: "cr-live" }, demonstration(surface, loaded, turn));
  const chart = chartOf(surface, room, scene?.chart);
  const news = scene?.news.map((item) => card(item, loaded?.game)) ?? [];
  return h(
    "div",
    { class: "cr-live" },
    h("h2", { role: "status" }, standstill(room) ?? scene?.title ?? finished(room)),
    (scene || chart) &&
      h(
        "div",
        { key: "scene", class: ["cr-scene", chart ? "cr-charted" : "cr-dealt"] },
        chart && h("div", { class: "cr-live-chart" }, chart),
        h("ul", { class: "cr-plain cr-news" }, news),
        h("ul", { class: "cr-plain cr-figures" }, scene?.figures.map(figure)),
      ),
    scene?.note && h("p", { class: "cr-live-note" }, scene.note),
    (room.tables.length > 1 || !scene) && progress(room, !scene && !chart && room.tables.length <= 12),
    h("div", { role: "alert" }, freshMoment(dash, scene?.moment)),
  );
}
