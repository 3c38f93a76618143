/** The tokens by which Python finds a table's game again: after a refresh, or in another tab or run of its cell. */
import { h } from "../kit/dom.js";
import { freshToken } from "../kit/files.js";
import { button } from "../kit/parts.js";
import { attempt, storageWorks, store, stored } from "./storage.js";
import { t } from "../kit/words.js";

const SPOKEN = /\.[a-z]{2,3}([_-]\w+)?\.html$/; // the site's page in another language has the same games

/** @param {string} place @returns {string|null} null where the browser stores nothing */
function tabToken(place) {
  const key = `cryptogames ${place}`;
  const token = attempt(() => {
    if (!sessionStorage.getItem(key)) sessionStorage.setItem(key, freshToken());
    return sessionStorage.getItem(key);
  });
  return token ?? null;
}

/** A table of a page, in any of its languages. @param {any} model @returns {string} */
export const tableName = (model) => `${location.pathname.replace(SPOKEN, ".html")} ${model.get("slot")}`;

export class Keeping {
  /**
   * In a lesson the game is the reader's, and goes with their answers. In JupyterLab it belongs to one run of its cell,
   * and elsewhere to the tab. The next run or tab is offered the last game that was played at the table.
   * @param {any} model @param {string} [readers] a reader's token @param {string|null} [followed] a shared game's code
   */
  constructor(model, readers, followed) {
    const slot = model.get("slot");
    const reruns = model.get("reruns");
    const table = reruns ? slot : tableName(model);
    const place = followed === null ? table : `${table} ${followed}`;
    /** Where the last game's token is noted. */
    this.keys = readers ? [] : [...new Set([place, table])].map((name) => `cryptogames last ${name}`);
    this.earlier = readers ? null : stored(this.keys[0]);
    if (readers) this.token = storageWorks() ? `${readers}-${slot.split("-")[0]}` : null;
    else if (reruns) this.token = storageWorks() ? freshToken() : null;
    else this.token = tabToken(place);
  }

  /** @param {any} state */
  follow({ token, offer }) {
    if (!token || offer) return;
    for (const key of this.keys) if (stored(key) !== token) store(key, token);
  }
}

/** @param {{moves: number}} offer @param {boolean} shared a link has dealt the new game @param {(message: object) => void} send */
export function offerToCarryOn({ moves }, shared, send) {
  const answer = (wanted) => () => send({ type: "carryon", wanted });
  const heading = t("Carry on with your last game?");
  return h(
    "div",
    { class: "cg-panel cg-stack", role: "group", "aria-label": heading },
    h("h3", {}, heading),
    h("p", {}, t("It was left unfinished after {moves:,} {moves:move|moves}.", { moves })),
    h(
      "div",
      { class: "cg-row" },
      button(t("Carry on"), answer(true), { primary: true }),
      button(shared ? t("Play the shared game") : t("Start a new game"), answer(false)),
    ),
  );
}
