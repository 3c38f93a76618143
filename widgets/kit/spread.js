/** Values along a line, against labelled marks. All words come in the reader's language. */
import { measured, roundTicks } from "./chart.js";
import { h } from "./dom.js";
import { lastOf } from "./lists.js";
import { dollars, numeral, shortDollars, t } from "./words.js";

/**
 * @typedef {object} Frame
 * @property {string} title for screen readers
 * @property {string} axis
 * @property {"dollars"|"number"} unit
 * @property {[string, number][]} marks
 * @property {string} kind a CSS class
 * @property {number} [floor] pixels from the top down to the axis; unless given, it grows with the width
 *
 * @typedef {{x: (value: number) => number, top: number, floor: number, type: number}} Area
 * @typedef {{low: number, high: number, words: string, draw: (area: Area) => any}} Plot
 * @typedef {import("./chart.js").Surface} Surface
 */

export const UNITS = { dollars: { exact: dollars, short: shortDollars }, number: { exact: numeral, short: numeral } };

/** @param {Surface} surface @param {string} name unique on this surface @param {Frame} frame @param {Plot} plot */
export function alongALine(surface, name, frame, plot) {
  return measured(surface, name, (width) => chart(width, frame, plot));
}

/**
 * A histogram, in columns `step` wide from 0.
 * @param {Surface} surface @param {string} name @param {Frame & {step: number, counts: number[]}} frame
 */
export function columnsAlongALine(surface, name, frame) {
  const { step, counts } = frame;
  const most = Math.max(...counts);
  const draw = ({ x, top, floor }) =>
    counts.map((count, index) => {
      const height = Math.max(2, ((floor - top) * count) / most);
      return count > 0 && h("rect", { x: x(index * step), y: floor - height, width: x(step) - x(0), height });
    });
  const words = t("most often about {sum}", { sum: UNITS[frame.unit].exact((counts.indexOf(most) + 0.5) * step) });
  return alongALine(surface, name, frame, { low: 0, high: step * counts.length, words, draw });
}

/** Round numbers from below `low` to above `high`, zero among them. @returns {number[]} */
function ticksOver(low, high, most) {
  const step = roundTicks(Math.max(high, 0) - Math.min(low, 0), most)[1];
  const [first, last] = [Math.floor(Math.min(low, 0) / step), Math.ceil(Math.max(high, 0) / step)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, index) => (first + index) * step);
}

/** @param {number} width @param {Frame} frame @param {Plot} plot */
function chart(width, { title, axis, unit, marks, kind, floor = Math.max(170, Math.min(260, width * 0.36)) }, plot) {
  const { short, exact } = UNITS[unit];
  const marked = marks.map(([, value]) => value);
  const type = Math.max(13, Math.min(20, width / 36));
  const ticks = ticksOver(Math.min(plot.low, ...marked), Math.max(plot.high, ...marked), width / (type * 5));
  const [left, right] = [type * 2, width - type * 2];
  const x = (value) => left + ((right - left) * (value - ticks[0])) / (lastOf(ticks) - ticks[0]);
  const rowY = (row) => (row + 1) * type * 1.35 - 4;
  const top = rowY(marks.length - 1) + 10;
  const height = floor + type * 3;

  // Labels are stacked so that each points away from the lines that come down past it.
  const leftward = (value) => x(value) > width / 2;
  const rank = ([, value]) => (leftward(value) ? -x(value) : x(value));
  const stacked = [...marks].sort((a, b) => rank(a) - rank(b));
  const markLine = ([, value], row) =>
    h("line", { class: "cg-level", x1: x(value), x2: x(value), y1: rowY(row) - type * 0.8, y2: floor });
  const markLabel = ([label, value], row) => {
    const [shift, anchor] = leftward(value) ? [-6, "end"] : [6, "start"];
    return h(
      "text",
      { class: "cg-halo cg-mark", x: x(value) + shift, y: rowY(row), "text-anchor": anchor },
      `${label} ${value ? short(value) : ""}`,
    );
  };
  const alt = [
    `${title}.`,
    `${axis}: ${plot.words}.`,
    ...marks.map(([label, value]) => `${label}: ${exact(value)}.`),
  ].join(" ");
  return h(
    "svg",
    {
      class: ["cg-chart cg-spread", kind],
      viewBox: `0 0 ${width} ${height}`,
      height,
      role: "img",
      "aria-label": alt,
      style: { "--cg-xs": `${type}px` },
    },
    ticks.map((tick) => h("text", { x: x(tick), y: floor + type * 1.3, "text-anchor": "middle" }, short(tick))),
    h("text", { x: width / 2, y: height - 4, "text-anchor": "middle" }, axis),
    plot.draw({ x, top, floor, type }),
    h("line", { class: "cg-axis", x1: left, x2: right, y1: floor, y2: floor }),
    stacked.map(markLine),
    stacked.map(markLabel),
  );
}
