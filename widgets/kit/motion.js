/** Cards that visibly travel, for those who have not asked for less motion. */

const EASE = "cubic-bezier(0.2, 0.7, 0.2, 1)";

/** @returns {boolean} */
export function keepsStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {Element|DOMRect} place @returns {DOMRect} */
function boxOf(place) {
  return place instanceof Element ? place.getBoundingClientRect() : place;
}

/** @param {Element} element @returns {number} how much its table is magnified, as in a demonstration */
function scaleOf(element) {
  const table = /** @type {HTMLElement} */ (element.closest(".cg"));
  return table.getBoundingClientRect().width / table.offsetWidth || 1;
}

/** @param {DOMRect} box @param {DOMRect} onto @param {number} scale @returns {string} the transform that lays one on the other */
function laidOn(box, onto, scale) {
  const x = onto.x + onto.width / 2 - box.x - box.width / 2;
  const y = onto.y + onto.height / 2 - box.y - box.height / 2;
  return `translate(${x / scale}px, ${y / scale}px) scale(${onto.width / (box.width || 1)})`;
}

/**
 * Let an element that is already in its place arrive there from somewhere else.
 * @param {Element|null} element
 * @param {Element|DOMRect|null} from
 * @param {{duration?: number, flip?: boolean}} [how]
 */
export function arrive(element, from, { duration = 380, flip = false } = {}) {
  if (!element || !from || keepsStill()) return;
  const start = `${laidOn(boxOf(element), boxOf(from), scaleOf(element))}${flip ? " rotateY(90deg)" : ""}`;
  element.animate([{ transform: start, offset: 0 }], { duration, easing: EASE });
}

/**
 * Send a loose element, such as a clone of a card, from one place to another, and then remove it.
 * @param {HTMLElement} root the table's
 * @param {HTMLElement} ghost
 * @param {Element|DOMRect|null} from
 * @param {Element|DOMRect|null} to
 * @param {{duration?: number, delay?: number}} [how]
 */
export function fly(root, ghost, from, to, { duration = 450, delay = 0 } = {}) {
  if (!from || !to || keepsStill()) return;
  const [frame, start, end] = [root, from, to].map(boxOf);
  const scale = scaleOf(root);
  ghost.setAttribute("aria-hidden", "true");
  for (const control of ghost.querySelectorAll("button")) control.tabIndex = -1;
  Object.assign(ghost.style, {
    position: "absolute",
    zIndex: 20,
    margin: 0,
    pointerEvents: "none",
    left: `${(start.x - frame.x) / scale}px`,
    top: `${(start.y - frame.y) / scale}px`,
    width: `${start.width / scale}px`,
    height: `${start.height / scale}px`,
  });
  root.append(ghost);
  const flight = ghost.animate([{ transform: laidOn(start, end, scale) }], { duration, delay, easing: EASE });
  flight.onfinish = flight.oncancel = () => ghost.remove();
}
