/** Pointing at a control: a player's first turn is taught this way, and so is the class's demonstration. */
import { h } from "../dom.js";
import { store, stored } from "../../notebook/storage.js";

/**
 * @typedef {object} Pointer
 * @property {string} at a selector. Where it finds several elements, the ring goes round them all.
 * @property {string} [words] a few
 * @property {boolean} [below] the words go under the ring
 * @property {string[]} [last] the kinds of move after which the first turn is over
 * @property {string} [topic] what has then been learned, if it is not the whole game
 */

const LEARNED = "cryptogames first turns";
const AIR = 3; // pixels between a control and its ring

/** @returns {string[]} the games whose first turn has been played in this browser */
function learned() {
  const games = stored(LEARNED);
  return Array.isArray(games) ? games : [];
}

/**
 * @param {import("../types.js").Renderer} game @param {import("../types.js").State} state
 * @param {import("../types.js").Table} table @returns {Pointer|null}
 */
export function firstTurnPointer(game, state, table) {
  if (state.over || state.replay || state.clock.paused || !state.moves.length) return null;
  const pointer = game.firstTurn?.(state, table);
  if (!pointer) return null;
  const topic = pointer.topic ?? state.game;
  return learned().includes(topic) ? null : { ...pointer, topic };
}

/** @param {Pointer|null} pointer the one on show @param {{kind?: string}} move */
export function noteMove(pointer, move) {
  if (pointer?.last?.includes(move.kind)) store(LEARNED, [...learned(), pointer.topic]);
}

/** It takes no presses, and a screen reader has the game's own prompts. @param {Pointer} pointer */
export function pointerLayer({ at, words, below }) {
  return h(
    "div",
    { key: `pointer ${at}`, class: ["cg-pointer", below && "cg-pointer-below"], "aria-hidden": true },
    h("span", { class: "cg-ring" }),
    words && h("span", { class: "cg-pointer-row" }, h("span", { class: "cg-pointer-words" }, words)),
  );
}

/** Where an element is laid out, whatever is animating or scaling it. @param {HTMLElement} element @param {HTMLElement} root */
function placeIn(element, root) {
  let [left, top] = [0, 0];
  for (let part = element; part && part !== root; part = /** @type {HTMLElement} */ (part.offsetParent)) {
    left += part.offsetLeft;
    top += part.offsetTop;
  }
  return { left, top, right: left + element.offsetWidth, bottom: top + element.offsetHeight };
}

/** Call this after drawing. @param {HTMLElement} root the table's @param {Pointer} pointer */
export function aim(root, pointer) {
  const layer = root.querySelector(".cg-pointer");
  const targets = [...root.querySelectorAll(pointer.at)].filter((target) => target.offsetWidth);
  layer.hidden = !targets.length;
  if (layer.hidden) return;
  const places = targets.map((target) => placeIn(target, root));
  const left = Math.max(0, Math.min(...places.map((place) => place.left)) - AIR);
  const right = Math.min(root.clientWidth, Math.max(...places.map((place) => place.right)) + AIR);
  const top = Math.min(...places.map((place) => place.top)) - AIR;
  const bottom = Math.max(...places.map((place) => place.bottom)) + AIR;
  const sizes = { left, top, width: right - left, height: bottom - top };
  for (const [name, pixels] of Object.entries(sizes)) layer.style.setProperty(`--${name}`, `${pixels}px`);
  layer.style.setProperty("--before", String(left + right));
  layer.style.setProperty("--after", String(2 * root.clientWidth - left - right));
}
