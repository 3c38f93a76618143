/** A debrief's values along a line: a dot for each student, or a histogram of many games. */
import { h } from "../../kit/dom.js";
import { lastOf } from "../../kit/lists.js";
import { verbatim } from "../../kit/parts.js";
import { alongALine, columnsAlongALine, UNITS } from "../../kit/spread.js";
import { t } from "../../kit/words.js";

/**
 * @typedef {import("../../kit/spread.js").Frame} Frame
 * @typedef {import("../../kit/spread.js").Area} Area
 * @typedef {import("../../kit/chart.js").Surface} Screen
 */

/** @param {Frame} block @returns {Frame} */
function translated({ title, axis, unit, marks }) {
  return {
    title: t(title),
    axis: t(axis),
    unit,
    marks: marks.map(([label, value]) => [t(label), value]),
    kind: "cr-spread",
  };
}

/**
 * @param {Screen} screen
 * @param {string} name unique on this screen
 * @param {Frame & {values: number[], students: number[]}} block
 * @param {Record<number, string>|null} names by student, if they are to be shown
 */
export function spread(screen, name, block, names) {
  const { exact } = UNITS[block.unit];
  const sorted = [...block.values].sort((a, b) => a - b);
  const [low, high] = [sorted[0], lastOf(sorted)];
  const frame = { ...translated(block), axis: t("{axis:phrase} (a dot is a student)", block) };
  const words = t("from {low} to {high}", { low: exact(low), high: exact(high) });
  const named = block.students
    .map((student, index) => ({ who: names?.[student], value: block.values[index] }))
    .filter(({ who }) => who);
  const chip = ({ who, value }) =>
    h("li", { class: "cr-chip" }, verbatim(who, "cr-name"), " ", h("strong", {}, exact(value)));
  return [
    alongALine(screen, name, frame, { low, high, words, draw: (area) => dots(sorted, area) }),
    named.length > 0 &&
      h("ul", { class: "cg-row cr-plain cr-note" }, named.sort((a, b) => a.who.localeCompare(b.who)).map(chip)),
  ];
}

/** @param {Screen} screen @param {string} name @param {Frame & {step: number, counts: number[]}} block */
export function histogram(screen, name, block) {
  return [
    columnsAlongALine(screen, name, { ...block, ...translated(block) }),
    lastOf(block.counts) > 0 && h("p", { class: "cr-note" }, t("The last column also holds all the games beyond it.")),
  ];
}

/** Each dot is at its true place, on the lowest level that has room. @param {number[]} values ascending @param {Area} area */
function dots(values, { x, top, floor, type: size }) {
  const lastOnLevel = [];
  const levels = values.map((value) => {
    const free = lastOnLevel.findIndex((last) => x(value) - last >= size);
    const level = free < 0 ? lastOnLevel.length : free;
    lastOnLevel[level] = x(value);
    return level;
  });
  const rise = Math.min(size, (floor - top - size) / lastOnLevel.length);
  return values.map((value, index) =>
    h("circle", {
      cx: x(value),
      cy: floor - size * 0.6 - levels[index] * rise,
      r: size / 2,
      style: { "--along": index / values.length },
    }),
  );
}
