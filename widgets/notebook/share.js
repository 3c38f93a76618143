/** "Share this game": a link that deals everyone the same cards, and following one. */
import { h } from "../kit/dom.js";
import { button } from "../kit/parts.js";
import { t } from "../kit/words.js";

const MARK = "#game=";
const TITLE = t("Share this game");

/** @returns {string|null} the code in the page's address, for the first table that asks */
export function followedLink() {
  const { dataset } = document.documentElement;
  if ("followed" in dataset) return null;
  dataset.followed = "";
  addEventListener("hashchange", () => location.hash.startsWith(MARK) && location.reload());
  return location.hash.startsWith(MARK) ? location.hash.slice(MARK.length) : null;
}

/** @param {string} [game] to link to that game's own page, which stands beside this one @returns {object} */
export function shareRequest(game) {
  const here = location.origin + location.pathname;
  const page = game ? new URL(game + (/\.(ipynb|html)$/.exec(here)?.[0] ?? ""), here).href : here;
  return { type: "share", page: page + MARK };
}

/** @param {{link: string, qr: string|null}} shared @param {import("../kit/shell.js").Shell} shell @param {() => void} close */
export function sharePanel({ link, qr }, shell, close) {
  const copy = async () => {
    /** @type {HTMLInputElement} */ (shell.root.querySelector(".cg-share input")).select();
    try {
      await navigator.clipboard.writeText(link);
      shell.notify(t("The link is copied."));
    } catch {
      shell.notify(t("The link is selected. Copy it from there."));
    }
  };
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return h(
    "div",
    { key: "share", class: "cg-panel cg-share", role: "group", "aria-label": TITLE },
    qr && h("div", { role: "img", "aria-label": t("The link as a QR code"), svg: qr }),
    h(
      "div",
      { class: "cg-stack" },
      h("h3", {}, TITLE),
      h(
        "p",
        {},
        t("Everyone who opens this link gets the same rules and the same shuffle, and plays on their own screen."),
      ),
      !qr && h("p", { class: "cg-soft" }, t("This link is too long for a QR code.")),
      local &&
        h(
          "p",
          { class: "cg-problem" },
          t("This address works only on this computer. Share from the address that others use."),
        ),
      h("input", { value: link, readonly: true, "aria-label": t("Link"), onfocus: ({ target }) => target.select() }),
      h(
        "div",
        { class: "cg-row" },
        button(t("Copy the link"), copy, { primary: true }),
        button(t("Back to the game"), close),
      ),
    ),
  );
}
