/** The browser's storage. Where it is blocked or full, what was to be stored lasts only as long as the page. */
import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";

/** Each widget has its own copy of this module, so they share through the page. @type {Map<string, string|null>} */
const unstored = (globalThis.cgUnstored ??= new Map());

const TRIAL = "cryptogames trial";

/** @template T @param {() => T} use @returns {T|undefined} nothing, where the browser refuses */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key @returns {string|null} */
export function storedText(key) {
  return unstored.has(key) ? unstored.get(key) : (attempt(() => localStorage.getItem(key)) ?? null);
}

/** @param {string} key @returns {any} null if there is nothing, and the text itself if that is not JSON */
export function stored(key) {
  const text = storedText(key);
  return attempt(() => JSON.parse(text)) ?? text;
}

/** @param {string} key @param {any} value null removes it */
export function store(key, value) {
  const text = value === null ? null : JSON.stringify(value);
  unstored.set(key, text);
  attempt(() => {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    unstored.delete(key);
  });
}

/** @returns {string[]} */
export function storedKeys() {
  return [...new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unstored.keys()])];
}

/** @returns {boolean} whether all that was stored will be there after a reload */
export function storageWorks() {
  return unstored.size === 0;
}

/** Such as a learning platform's, which may block storage and downloads. */
export const IN_A_FRAME = window.top !== window;

/** A frame may block the link too, so the address can be copied. */
export function ownTab() {
  const { href } = location;
  return h(
    "div",
    { class: "cg-row cg-own-tab" },
    h("a", { class: "cg-button", href, target: "_blank", rel: "noopener" }, t("Open in its own tab")),
    h("input", { readonly: true, value: href, "aria-label": t("This page’s address"), onfocus: selectAll }),
  );
}

/** @param {any} event of a text field */
export function selectAll({ target }) {
  target.select();
}

/** @param {string} loss what a reload would cost @returns {any} nothing, where storage works */
export function storageWarning(loss) {
  if (storageWorks()) return null;
  return h(
    "div",
    { key: "storage", class: "cg-problem cg-stack cg-unstored", role: "alert" },
    h("p", {}, h("strong", {}, t("This browser is not saving anything for this page.")), " ", loss),
    IN_A_FRAME && ownTab(),
  );
}

store(TRIAL, true);
if (!unstored.has(TRIAL)) store(TRIAL, null);
