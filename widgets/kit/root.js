/** What every widget's outermost element needs, in JupyterLab, in the app and on the join page. */
import { followScheme } from "./scheme.js";
import { followWidth } from "./width.js";

/**
 * Give an element the kit's looks, for its width and in light or dark, and keep the keys pressed in it from JupyterLab.
 * @param {HTMLElement} root
 * @param {...string} classes its own, beside `cg`
 * @returns {() => void} to call when the widget goes
 */
export function makeRoot(root, ...classes) {
  root.classList.add("cg", ...classes);
  root.addEventListener("keydown", (event) => isOwnKey(event) && event.stopPropagation());
  const stops = [keepKeys(root), followScheme(root), followWidth(root)];
  return () => stops.forEach((stop) => stop());
}

/**
 * JupyterLab takes keys from a focused control unless that control itself opts out. It may still have the keys that
 * save the notebook, and the window hears of each key before it does.
 * @param {HTMLElement} root @returns {() => void} stops
 */
export function keepKeys(root) {
  const decide = ({ target, key, ctrlKey, metaKey }) => {
    if (!(target instanceof Element && root.contains(target))) return;
    const saves = (ctrlKey || metaKey) && key.toLowerCase() === "s";
    target.toggleAttribute("data-lm-suppress-shortcuts", !saves);
  };
  addEventListener("keydown", decide, true);
  return () => removeEventListener("keydown", decide, true);
}

/** @param {KeyboardEvent} event @returns {boolean} false for the keys that belong to the browser */
export function isOwnKey({ key, ctrlKey, metaKey, altKey }) {
  return !(key === "Tab" || ctrlKey || metaKey || altKey);
}
