/** Line charts drawn in the browser at their true size, so that their text is legible on any screen. */
import { h } from "./dom.js";
import { lastOf } from "./lists.js";
import { shortDollars } from "./words.js";

/**
 * @typedef {Pick<import("./types.js").Table, "ui"|"set"> & {magnify?: number, tallest?: number}} Surface a table, or
 *   anything else that keeps scratch state. A class's screen draws a chart small, and magnifies it.
 *
 * @typedef {object} Line
 * @property {string} label written at the line's end
 * @property {string} colour
 * @property {number[]} values one for each x from 0, unless `xs` is given
 * @property {number[]} [xs]
 * @property {string} [dash]
 * @property {number} [weight]
 *
 * @typedef {{x: (x: number) => number, y: (y: number) => number, top: number, bottom: number}} Scales
 *
 * @typedef {object} Chart
 * @property {string} alt the chart in words
 * @property {Line[]} lines
 * @property {number} [height]
 * @property {boolean} [fill] instead, it takes the height that a `cg-screen` has left over
 * @property {number} [xMost] the x axis reaches at least this far
 * @property {number} [yMost] and the y axis this high
 * @property {string} [xTitle]
 * @property {(x: number) => string} [xLabel]
 * @property {(y: number) => string} [yLabel] dollars, unless given
 * @property {boolean} [log] equal steps are equal ratios
 * @property {{y: number, label: string}[]} [levels] labelled level lines, always in range
 * @property {(scales: Scales) => any} [marks] more SVG, drawn over the lines
 */

const LABEL_HEIGHT = 14;
const LETTER_WIDTH = 7;
const TICK_HEIGHT = 34; // the least, in a chart that fills

/**
 * Draw something that needs to know its width, and with `fill` the height that is left for it.
 * @param {Surface} table
 * @param {string} name unique at this table
 * @param {(width: number, height: number) => any} draw
 * @param {boolean} [fill]
 */
export function measured(table, name, draw, fill = false) {
  const slot = `size of ${name}`;
  const watch = (element) =>
    new ResizeObserver(() => {
      const size = [element.clientWidth, element.matches(".cg-fill") ? element.clientHeight : 0];
      if (size[0] && String(size) !== String(table.ui[slot])) requestAnimationFrame(() => table.set({ [slot]: size }));
    }).observe(element);
  const [width, height] = table.ui[slot] ?? [300, 0];
  const { magnify = 1 } = table;
  const drawn = draw(width / magnify, height / magnify || 120);
  return h("div", { key: slot, class: ["cg-measured", fill && "cg-fill"], ref: watch }, drawn);
}

/** @param {Surface} table @param {string} name unique at this table @param {Chart} chart */
export function lineChart(table, name, chart) {
  const own = Math.min(chart.height ?? 220, table.tallest ?? Infinity);
  const draw = (width, left) => drawChart(width, { ...chart, height: chart.fill ? left : own });
  return measured(table, name, draw, chart.fill);
}

/** Round numbers that cover a range. @param {number} high @param {number} most @returns {number[]} */
export function roundTicks(high, most) {
  const rough = Math.max(high / most, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= rough);
  return Array.from({ length: Math.max(1, Math.ceil(high / step)) + 1 }, (_, index) => index * step);
}

/** @param {number} low @param {number} high @returns {number[]} */
function logTicks(low, high) {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const steps = high / low > 3000 ? [1] : high / low > 60 ? [1, 3] : [1, 2, 5];
  const all = [];
  for (let power = first; power <= last + 1; power++) all.push(...steps.map((step) => step * 10 ** power));
  const from = all.filter((tick) => tick <= low).length - 1;
  const ticks = all.slice(
    from,
    Math.max(
      from + 1,
      all.findIndex((tick) => tick >= high),
    ) + 1,
  );
  const every = Math.ceil(ticks.length / 8);
  return ticks.filter((_, index) => index % every === 0 || index === ticks.length - 1);
}

/** Move labels apart, as little as will do. @param {number[]} wanted @param {number[]} heights @param {number} bottom */
function spread(wanted, heights, bottom) {
  const order = wanted.map((_, index) => index).sort((a, b) => wanted[a] - wanted[b]);
  const placed = [...wanted];
  order.forEach((index, rank) => {
    if (rank) placed[index] = Math.max(placed[index], placed[order[rank - 1]] + heights[order[rank - 1]]);
  });
  order.reverse().forEach((index, rank) => {
    placed[index] = Math.min(placed[index], (rank ? placed[order[rank - 1]] : bottom + LABEL_HEIGHT) - heights[index]);
  });
  return placed;
}

/** @param {string} text @param {number} letters @param {boolean} wraps @returns {string[]} one or two rows that fit */
function rowsOf(text, letters, wraps) {
  const gap = wraps && text.length > letters ? text.lastIndexOf(" ", letters) : -1;
  const rows = gap > 0 ? [text.slice(0, gap + 1), text.slice(gap + 1)] : [text];
  return rows.map((row) => (row.trimEnd().length > letters ? `${row.slice(0, letters - 1)}…` : row));
}

/** @param {number} width @param {Chart} chart */
function drawChart(width, chart) {
  const { lines, log, levels = [], height, xLabel = String, yLabel = shortDollars } = chart;
  const values = [...lines.flatMap((line) => line.values), ...levels.map((level) => level.y)];
  const high = values.reduce((a, b) => Math.max(a, b), chart.yMost ?? 1);
  const low = values.reduce((a, b) => (b > 0 ? Math.min(a, b) : a), high);
  const yRoom = chart.fill ? Math.max(2, Math.min(5, height / TICK_HEIGHT)) : 5;
  const yTicks = log ? logTicks(low, high) : roundTicks(high, yRoom);
  const xOf = (line, index) => line.xs?.[index] ?? index;
  const xEnd = (line) => xOf(line, line.values.length - 1);
  const xMost = Math.max(chart.xMost ?? 1, ...lines.map(xEnd));

  const longest = (texts) => Math.max(...texts.map((text) => text.length)) * LETTER_WIDTH;
  const labelRoom = Math.min(width * 0.3, longest(lines.map((line) => line.label)));
  const wraps = height > 2 * LABEL_HEIGHT * (lines.length + 1);
  const labels = lines.map((line) => rowsOf(line.label, labelRoom / LETTER_WIDTH, wraps));
  const [left, right] = [longest(yTicks.map(yLabel)) + 12, width - labelRoom - 12];
  const [top, bottom] = [10, height - 24];
  const warp = log ? (value) => Math.log(Math.max(value, yTicks[0])) : (value) => value;
  const [least, most] = [warp(yTicks[0]), warp(lastOf(yTicks))];
  const x = (value) => Math.round((left + ((right - left) * value) / xMost) * 10) / 10;
  const y = (value) => Math.round((bottom - ((bottom - top) * (warp(value) - least)) / (most - least)) * 10) / 10;

  const xRoom = Math.max(2, (right - left) / (longest([xLabel(xMost)]) + 36));
  const clearOfTitle = (tick) => x(tick) + longest([xLabel(tick)]) / 2 < width - longest([chart.xTitle ?? ""]);
  const xTicks = roundTicks(xMost, xRoom).filter((tick) => tick <= xMost && clearOfTitle(tick));
  const labelYs = spread(
    lines.map((line) => y(lastOf(line.values))),
    labels.map((rows) => rows.length * LABEL_HEIGHT),
    bottom - 4,
  );
  const labelX = x(Math.max(...lines.map(xEnd))) + 9;
  const across = (value, kind) => h("line", { class: kind, x1: left, x2: right, y1: y(value), y2: y(value) });

  return h(
    "svg",
    { class: "cg-chart", viewBox: `0 0 ${width} ${height}`, height, role: "img", "aria-label": chart.alt },
    yTicks.map((tick) => [
      across(tick, "cg-grid"),
      h("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, yLabel(tick)),
    ]),
    xTicks.map((tick) => h("text", { x: x(tick), y: height - 5, "text-anchor": "middle" }, xLabel(tick))),
    chart.xTitle && h("text", { x: width - 2, y: height - 5, "text-anchor": "end" }, chart.xTitle),
    levels.map((level) => [
      across(level.y, "cg-level"),
      h("text", { class: "cg-halo", x: left + 4, y: y(level.y) + 13 }, level.label),
    ]),
    lines.map((line, index) => [
      h("polyline", {
        points: line.values.map((value, at) => `${x(xOf(line, at))},${y(value)}`).join(" "),
        stroke: line.colour,
        "stroke-width": line.weight ?? 2.2,
        "stroke-dasharray": line.dash,
      }),
      h("circle", { cx: x(xEnd(line)), cy: y(lastOf(line.values)), r: 3, fill: line.colour }),
      h(
        "text",
        { class: "cg-halo cg-end", x: labelX, y: labelYs[index] + 4, style: { fill: line.colour } },
        labels[index].map((row, nth) => (nth ? h("tspan", { x: labelX, dy: LABEL_HEIGHT - 1 }, row) : row)),
      ),
    ]),
    chart.marks?.({ x, y, top, bottom }),
  );
}
