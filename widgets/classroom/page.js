/** What the classroom's screens share: a root to draw in, where the server is, and what outlasts a refresh. */
import { h, patch } from "../kit/dom.js";
import { followScheme } from "../kit/scheme.js";

const config = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");

/** A link to this page in each other language. A notebook's widget has none. */
export function languageLinks() {
  const { language, languages = {} } = config();
  const link = ([code, name]) => {
    const url = new URL(location.href);
    url.searchParams.set("lang", code);
    const props = { key: code, class: "cg-button cg-quiet cr-language", lang: code.replace("_", "-"), translate: "no" };
    return code !== language && h("a", { ...props, href: url.href }, name);
  };
  return Object.entries(languages).map(link);
}

/** @param {string} path below the server's base URL @returns {URL} */
export function serverUrl(path) {
  const { baseUrl = "/" } = config();
  return new URL(baseUrl + path, location.href);
}

/** @returns {string|null} the address that the server was told that people reach it at */
export const publicUrl = () => config().publicUrl ?? null;

/** @param {string} name @returns {string} */
export const storageKey = (name) => `cryptogames ${serverUrl("").pathname} ${name}`;

/**
 * With no store, or where storage is switched off, it lasts as long as the page.
 * @param {"sessionStorage"|"localStorage"|null} store @param {string} name
 */
export function remembered(store, name) {
  const key = storageKey(name);
  let unstored = null;
  return {
    get() {
      try {
        return unstored ?? JSON.parse(window[store].getItem(key));
      } catch {
        return null;
      }
    },
    /** @param {any} value null to forget it */
    set(value) {
      try {
        if (value === null) window[store].removeItem(key);
        else window[store].setItem(key, JSON.stringify(value));
        unstored = null;
      } catch {
        unstored = value;
      }
    },
  };
}

/** A screen that is drawn again whenever something changes. */
export class Screen {
  /** @param {HTMLElement} el */
  constructor(el) {
    this.root = el.appendChild(document.createElement("div"));
    this.root.className = "cg";
    this.root.tabIndex = -1;
    this.standalone = document.body.classList.contains("cr-page");
    this.unfollow = followScheme(this.standalone ? document.documentElement : this.root);
    /** The screen's own scratch state. */
    this.ui = {};
  }

  /** @param {object} [changes] merged into `ui` */
  set(changes) {
    Object.assign(this.ui, changes);
    this.draw();
  }

  /** What each kind of screen shows. @returns {any} */
  content() {
    return null;
  }

  /** If the focused control goes, the next obvious one takes over. */
  draw() {
    if (this.drawing) return queueMicrotask(() => this.draw());
    const hadFocus = this.root.contains(document.activeElement);
    this.drawing = true;
    try {
      patch(this.root, this.content());
    } finally {
      this.drawing = false;
    }
    if (hadFocus && !this.root.contains(document.activeElement)) this.focusOnward();
  }

  focusOnward() {
    const shown = [...this.root.querySelectorAll("[data-focus]")].find((control) => control.offsetParent);
    (shown ?? this.root).focus({ preventScroll: true });
  }
}

/** @param {string} code @returns {string} "BCD FGH" */
export function spaced(code) {
  return code.match(/.{1,3}/g).join(" ");
}
