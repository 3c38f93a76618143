/** The teacher's pages that are plain forms. A button with `data-copied` copies the field beside it. */
import { followScheme } from "../kit/scheme.js";

/** @param {HTMLElement} button */
async function copy(button) {
  const field = /** @type {HTMLInputElement} */ (button.closest("section").querySelector("input"));
  field.select();
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy"); // over plain HTTP
  button.textContent = button.dataset.copied;
}

/** A server that refuses a large file midway leaves the browser with an error of its own. @param {HTMLInputElement} field */
function checkSize(field) {
  field.setCustomValidity(field.files[0]?.size > Number(field.dataset.most) ? field.dataset.tooLarge : "");
  field.reportValidity();
}

/** @param {{el: HTMLElement}} page */
export function render({ el }) {
  followScheme(document.documentElement);
  for (const button of el.querySelectorAll("button")) {
    if (button.dataset.copied) button.addEventListener("click", () => copy(button));
  }
  const field = /** @type {HTMLInputElement} */ (el.querySelector("input"));
  if (field?.dataset.most) field.addEventListener("change", () => checkSize(field));
}
