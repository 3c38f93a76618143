/** Luck or skill? Where a game falls among other shuffles of the same play. The kernel words the findings. */
import { h } from "../../kit/dom.js";
import { avatar, button, verbatim } from "../../kit/parts.js";
import { columnsAlongALine } from "../../kit/spread.js";
import { chance, shortDollars, t } from "../../kit/words.js";

/** @typedef {import("../../kit/types.js").State} State @typedef {import("../../kit/types.js").Table} Table */

const FLOOR = 124; // pixels

/** @param {any} luck @param {"same"|"other"} kind @param {Table} table */
function histogram(luck, kind, table) {
  const { label: play, median, counts } = luck[kind];
  const facts = { play, n: luck.shuffles, median };
  return columnsAlongALine(table, `luck ${kind}`, {
    title: t("{play}: final wealth on {n:,} shuffles, median {median:dollars}", facts),
    axis: t("Wealth at the end"),
    unit: "dollars",
    marks: [[t("This game"), luck.wealth]],
    kind: `moon-luck-${kind}`,
    floor: FLOOR,
    step: luck.bar,
    counts,
  });
}

/**
 * One seat's verdict and its two spreads. It names nobody, and of `table` needs only `ui` and `set`.
 * @param {any} luck a `Luck` from games/moon/luck.py
 * @param {Table} table
 */
export function luckSpread(luck, table) {
  const fact = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  const side = (kind) => {
    const spread = luck[kind];
    return h(
      "div",
      { class: "cg-stack" },
      h("h4", {}, spread.label),
      histogram(luck, kind, table),
      h(
        "dl",
        {},
        fact(t("Typical"), shortDollars(spread.median)),
        fact(
          t("9 in 10 end at"),
          t("{low} to {high}", { low: shortDollars(spread.low), high: shortDollars(spread.high) }),
        ),
        fact(t("Lose money"), chance(spread.lost)),
      ),
      h("p", { class: "cg-soft" }, spread.finding),
    );
  };
  const key = t(
    "The bars show final wealth on {n:,} simulated shuffles: the taller, the more often. The last also holds all beyond it.",
    { n: luck.shuffles },
  );
  return h(
    "div",
    { class: "cg-stack" },
    h("p", { class: "moon-luck-verdict", role: "status" }, `${luck.verdict}.`),
    h("div", { class: "moon-luck-sides" }, side("same"), side("other")),
    h("p", { class: "moon-luck-note" }, `${key} ${luck.method}`),
  );
}

/** @param {State} state @param {Table} table */
export function luckPanel(state, table) {
  if (!state.debrief) return null;
  const shown = table.ui.luckSeat ?? state.seat ?? state.winners[0];
  const choice = ({ name }, seat) =>
    button([avatar(state, seat), verbatim(name)], () => table.set({ luckSeat: seat }), {
      "aria-pressed": seat === shown,
    });
  return h(
    "div",
    { class: "cg-panel cg-stack moon-luck" },
    h(
      "div",
      { class: "cg-row moon-luck-head" },
      h("h3", {}, t("Luck or skill?")),
      state.players.length > 1 &&
        h("div", { class: "cg-row", role: "group", "aria-label": t("Whose play") }, state.players.map(choice)),
    ),
    luckSpread(state.debrief[shown], table),
  );
}
