/** Sends a player's requests to Python, and says so when they do not arrive. Jupyter would queue them in silence. */
import { t } from "../kit/words.js";

const PATIENCE = 3000;
const LOST = {
  reload: t("The link to the server is lost, so that was not done. Your game is kept: reload when the server is back."),
  rerun: t(
    "The link to Python is lost, so that was not done. If its kernel has restarted, run the cell again to carry on.",
  ),
  unkept: t("The link to Python is lost, so that was not done. Your game is kept for as long as its kernel runs."),
};
const SILENT = {
  reload: t("The server has not answered yet. Your game is kept."),
  rerun: t("Python has not answered yet. If its kernel has restarted, run the cell again to carry on."),
  unkept: t("The server has not answered yet."),
};

export class Link {
  /**
   * @param {any} model
   * @param {boolean} stored the game outlasts its kernel
   * @param {() => import("../kit/shell.js").Shell} shell
   */
  constructor(model, stored, shell) {
    this.model = model;
    const wayBack = model.get("reruns") ? "rerun" : "reload";
    this.lost = LOST[stored ? wayBack : "unkept"];
    this.silent = SILENT[stored ? wayBack : "unkept"];
    this.shell = shell;
    this.timer = null;
  }

  /** Send what no player is waiting for. @param {object} message @param {object} [callbacks] @returns {boolean} */
  tell(message, callbacks) {
    try {
      this.model.send(message, callbacks);
      return true;
    } catch {
      return false; // The kernel has gone, as it does while the page is being left.
    }
  }

  /** A move that cannot go now is dropped, so that it is not played minutes later. @param {object} message */
  ask(message) {
    const status = this.model.widget_manager?.kernel?.connectionStatus ?? "connected";
    if (status !== "connected" || !this.tell(message, { iopub: { status: () => this.heard() } }))
      this.shell().notify(this.lost);
    else this.timer ??= setTimeout(() => this.giveUp(), PATIENCE);
  }

  heard() {
    this.close();
    if (this.shell().notice === this.silent) this.shell().notify(null);
  }

  giveUp() {
    this.timer = null;
    this.shell().notify(this.silent);
  }

  close() {
    clearTimeout(this.timer);
    this.timer = null;
  }
}
