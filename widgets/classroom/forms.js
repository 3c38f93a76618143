/** The teacher's pages that are plain forms. A button with `data-copied` copies the field beside it. */
import { followScheme } from "../kit/scheme.js";

/** @param {HTMLElement} button */
async function copy(button) {
  const field = button.closest("section").querySelector("input");
  field.select();
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy"); // over plain HTTP
  button.textContent = button.dataset.copied;
}

/** @param {{el: HTMLElement}} page */
export function render({ el }) {
  followScheme(document.documentElement);
  for (const button of el.querySelectorAll("button")) {
    if (button.dataset.copied) button.addEventListener("click", () => copy(button));
  }
}
