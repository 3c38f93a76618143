/** A `Lines` panel (cryptogames/debriefs/panels.py): dollars over a game's rounds, with a count along the foot. */
import { lineChart, roundTicks } from "./chart.js";
import { h } from "./dom.js";
import { numeral, shortDollars, t } from "./words.js";

/**
 * @typedef {object} Lines
 * @property {string} title
 * @property {{label: string, rounds: number[], dollars: number[]}[]} lines
 * @property {number} rounds
 * @property {[string, number][]} [levels]
 * @property {number[]} [columns]
 * @property {string} [axis]
 */

const STYLES = [
  { colour: "var(--cg-accent)", weight: 3 },
  { colour: "var(--cg-btc)", dash: "6 3" },
  { colour: "var(--cg-up)", dash: "2 3" },
];
const ROOMY = 150; // pixels; a lower chart has fewer labels

/**
 * @param {import("./chart.js").Surface} surface
 * @param {string} name unique on this surface
 * @param {Lines} panel
 * @param {{height?: number, fill?: boolean, marks?: (scales: import("./chart.js").Scales) => any}} [more]
 */
export function linesChart(surface, name, { title, lines, rounds, levels = [], columns = [], axis }, more = {}) {
  const { height = 240, fill } = more;
  const yMost = Math.max(1.5 * lines[0].dollars[0], ...lines.flatMap((line) => line.dollars));
  const top = roundTicks(yMost, 5).pop();
  const foot = ({ x, bottom }) => {
    const step = x(1) - x(0);
    const column = (count, index) => {
      const tall = (0.13 * height * count) / Math.max(...columns, 1);
      const label = height >= ROOMY && step > 7 * numeral(count).length + 4;
      return [
        h("rect", { x: x(index + 0.7), y: bottom - tall, width: 0.6 * step, height: tall, fill: "var(--cg-line)" }),
        label && h("text", { x: x(index + 1), y: bottom - tall - 3, "text-anchor": "middle" }, numeral(count)),
      ];
    };
    return columns.map(column);
  };
  return lineChart(surface, name, {
    alt: title,
    height,
    fill,
    xMost: rounds + 0.6,
    yMost,
    xTitle: axis || t("Round"),
    yLabel: (y) => (height >= ROOMY || y === 0 || y === top ? shortDollars(y) : ""),
    levels: levels.map(([label, y]) => ({ label, y })),
    lines: lines.map((line, index) => ({ label: line.label, xs: line.rounds, values: line.dollars, ...STYLES[index] })),
    marks: (scales) => [foot(scales), more.marks?.(scales)],
  });
}
