/** What stands behind a table's model. The page keeps the game, so that a new Python can carry on with it. */
import { t } from "../kit/words.js";
import { EarlyTable } from "./early.js";
import { keepGame, keptGame } from "./shelf.js";

const NOT_LOADED = t("That needs a download, which failed. Check your connection, and try again.");
const NOT_KEPT = t("A refresh will not bring this game back, as this browser has no room for it. Use Save to keep it.");
const UNSTORED = "unstored"; // the token where the browser stores nothing

export class PageTable {
  /** @param {any} widget @param {import("./model.js").Model} model @param {import("./model.js").Model} [card] in a lesson */
  constructor(widget, model, card) {
    this.widget = widget;
    this.model = model;
    this.card = card;
    /** The token that the browser stores the game under. @type {string|null} */
    this.token = null;
    /** The message that brings the game back, once the table has sent its first. @type {any} */
    this.resumed = null;
    this.early = new EarlyTable(widget, model);
  }

  /** @param {import("./python.js").Python} python @param {AbortSignal} signal */
  connect(python, signal) {
    const half = {
      open: () => ({ ...this.widget.open, ...this.early.deal, resume: this.resumed }),
      hear: (news) => this.hear(news),
      lasts: ({ type }) => type === "watch",
    };
    const send = python.connect(half, signal);
    this.model.receive = (message) => {
      if (message.type === "resume") send(this.withSaves(message));
      else if (message.type !== "move" || this.early.takes(message)) send(message);
    };
  }

  /** The table has been drawn. One that will show another game than the build's waits out of sight. @param {HTMLElement} el */
  begin(el) {
    if (!this.resumed) this.model.send({ type: "resume", token: null });
    const { link, saved } = this.resumed;
    if (link || Object.values(saved).some(Boolean)) this.early.hide(el);
    else this.early.tapAgain();
  }

  /** @param {{token: string|null, earlier?: string|null}} resume */
  withSaves(resume) {
    this.token = resume.token;
    const tokens = [resume.token, resume.earlier].filter(Boolean);
    const saved = Object.fromEntries(tokens.map((token) => [token, keptGame(token)]));
    return (this.resumed = { ...resume, token: resume.token ?? UNSTORED, saved });
  }

  hear({ set, say, keep, finished, unloaded, refused }) {
    if (set) this.early.update(set);
    if (say) this.model.deliver(say);
    if (unloaded || refused) this.refuse(refused ?? NOT_LOADED);
    if (finished) this.card?.deliver({ type: "finished", played: finished });
    if (keep) this.keep(keep);
  }

  /** @param {string} save */
  keep(save) {
    const { token } = this.resumed;
    this.resumed = { type: "resume", token, saved: { [token]: save } };
    if (this.token && !keepGame(this.token, save)) {
      this.token = null;
      this.refuse(NOT_KEPT);
    }
  }

  /** @param {string} words */
  refuse(words) {
    this.model.deliver({ type: "refused", words });
  }
}
