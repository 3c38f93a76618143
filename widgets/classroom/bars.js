/** Labelled bars. */
import { h } from "../kit/dom.js";

/** @param {number} share */
export function meter(share) {
  return h("span", { class: "cr-meter", "aria-hidden": true }, h("span", { style: { width: `${share * 100}%` } }));
}

/** @typedef {{label: any, share: number, words: string, detail?: any}} Row */

/** @param {Row[]} rows */
export function bars(rows) {
  /** @param {Row} row @param {number} index */
  const row = ({ label, share, words, detail }, index) =>
    h(
      "li",
      { style: { "--along": index / rows.length } },
      h("span", {}, label),
      h("strong", {}, words),
      meter(share),
      detail && h("span", { class: "cr-detail" }, detail),
    );
  return h("ul", { class: "cr-bars cr-plain" }, rows.map(row));
}
