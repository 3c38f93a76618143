/** One gesture does one thing: a slip of the finger must not play a second move, or undo the first. */

const DOUBLE_CLICK_TIME = 500; // the usual setting of Windows and macOS
const DOUBLE_TAP_TIME = 300;
const DOUBLE_TAP_REACH = 20; // pixels
const REPEATS = "input, select, textarea, label, [data-repeats]";

/**
 * For a control that has only the time to go by, as with a clicker: a press this many milliseconds after the last is
 * a slip. Tests, whose clocks run faster, say how much in `cryptogamesSpeed`.
 */
export const doublePressTime = () => DOUBLE_CLICK_TIME / (window["cryptogamesSpeed"] ?? 1);

/**
 * Drop the second half of a double click or a double tap, and the repeats of a held Enter key.
 * A control that makes no move, and is meant to be pressed again and again, has `data-repeats`.
 * @param {HTMLElement} root
 */
export function ignoreRepeats(root) {
  let clicked = -Infinity;
  let tap = null;
  let tappedAgain = false;
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  // Not every phone counts taps in `detail`, and a race acts on the lifted finger, before any click.
  const onLift = (event) => {
    const near = tap && Math.hypot(event.clientX - tap.clientX, event.clientY - tap.clientY) < DOUBLE_TAP_REACH;
    tappedAgain = Boolean(near) && event.timeStamp - tap.timeStamp < DOUBLE_TAP_TIME;
    if (tappedAgain) drop(event);
    else tap = event.pointerType === "touch" && !event.target.closest(REPEATS) ? event : null;
  };
  const onClick = (event) => {
    const clickedAgain = event.detail > 1 && event.timeStamp - clicked < DOUBLE_CLICK_TIME;
    if (clickedAgain || (tappedAgain && event.detail > 0)) return drop(event);
    clicked = event.target.closest(REPEATS) ? -Infinity : event.timeStamp;
  };
  const onKey = (event) => event.repeat && event.key === "Enter" && !event.target.closest(REPEATS) && drop(event);
  root.addEventListener("pointerup", onLift, true);
  root.addEventListener("click", onClick, true);
  root.addEventListener("keydown", onKey, true);
}
