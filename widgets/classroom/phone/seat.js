/** A student's seat: the same shell and renderer as a notebook's table, with a socket in place of the widget. */
import { readingControl } from "../../course/aloud.js";
import { h } from "../../kit/dom.js";
import { button } from "../../kit/parts.js";
import { t } from "../../kit/words.js";
import { gameModule } from "../play/games.js";
import { placeOf } from "./follow.js";

const WARN_WITHIN = 15; // seconds before the table stops waiting
const LEAST_PATIENCE = 45; // shorter limits are a game's own, which its renderer shows

export class Seat {
  constructor() {
    this.element = document.createElement("div");
    /** @type {import("../link.js").Link|null} */
    this.link = null;
    this.state = null;
    this.shell = null;
    this.showing = null;
    this.serial = 0;
    this.unanswered = [];
  }

  /** @param {any} state the room's, or null on leaving @param {boolean} [first] the first on a new socket */
  show(state, first = false) {
    this.state = state;
    this.unanswered = state ? this.unanswered.filter((sent) => sent.message.serial > state.serial) : [];
    this.serial = Math.max(this.serial, state?.serial ?? 0);
    this.draw();
    if (first) this.sendAgain();
    if (state?.screen?.clock.paused) this.unanswered = []; // refused, or never stored: it may be made again
  }

  /** A move that may not have arrived goes again, unless the game has moved on without it. */
  sendAgain() {
    const { screen } = this.state;
    const stillMeant = this.unanswered.filter(
      (sent) => sent.step === screen?.step && sent.message.deal === screen.deal,
    );
    if (stillMeant.length < this.unanswered.length)
      this.refuse({ words: t("Your last move was cut off, and the game has moved on.") });
    this.unanswered = stillMeant;
    for (const { message } of stillMeant) this.link.send(message);
  }

  /** @param {object} move */
  play(move) {
    const { deal, step } = this.state.screen;
    const doubleTap = this.unanswered.some((sent) => JSON.stringify(sent.message.move) === JSON.stringify(move));
    if (!this.link.online) return this.refuse({ words: t("You are offline, so that was not played.") });
    if (doubleTap) return;
    const message = { type: "move", serial: ++this.serial, deal, move };
    this.unanswered.push({ message, step });
    this.link.send(message);
  }

  /** @param {import("../../kit/types.js").Refusal} refusal */
  refuse(refusal) {
    this.shell?.refuse({ ...refusal, seat: this.state.screen?.seat });
  }

  draw() {
    const { state } = this;
    const loaded = state?.game && gameModule(state.game, () => this.draw()); // in the lobby, to be there at the start
    const wanted = loaded ? `${state.game} ${state.screen ? "table" : state.phase}` : null;
    if (wanted !== this.showing) this.replace(wanted, loaded);
    if (this.shell && state.screen !== this.shell.state) this.shell.show(state.screen);
    else this.shell?.draw();
  }

  /** @param {string|null} wanted @param {any} loaded what the game's module exports */
  replace(wanted, loaded) {
    this.showing = wanted;
    this.shell?.close();
    this.shell = null;
    this.element.replaceChildren();
    if (!wanted) return;
    const root = this.element.appendChild(document.createElement("div"));
    if (this.state.screen) {
      const send = (message) => message.type === "move" && this.play(message.move);
      this.shell = new loaded.Shell(root, loaded.game, {
        send,
        tools: () => this.readAloud(loaded.tool, root),
        banner: (screen) => this.banner(screen),
        sheet: (screen) => this.stopped(screen),
      });
      root.focus({ preventScroll: true });
    } else if (loaded.game.lobby && this.state.phase !== "finished") {
      root.className = "cr-pastime";
      root.append(loaded.game.lobby());
    }
  }

  /** @param {typeof import("../../kit/shell.js").tool} tool @param {HTMLElement} root the table's */
  readAloud(tool, root) {
    const onShow = () => root.querySelector(".cg-help") ?? root.querySelector(".cg-board");
    const control = readingControl(placeOf(this.state.lesson), () => this.draw(), onShow);
    return control && tool("speak", control.label, control.press);
  }

  /** @param {import("../../kit/types.js").State} screen */
  stopped(screen) {
    if (this.state.phase !== "ended" || screen.over) return null;
    return h(
      "div",
      { class: "cg-panel cg-stack cr-result", role: "status" },
      h("h3", {}, t("Your teacher has ended this game")),
      this.ownResult(),
      h("p", { class: "cg-soft" }, t("Look up for the class’s results.")),
    );
  }

  /** What the student did themselves, in whichever seats they had. */
  ownResult() {
    const { lines = [], shared = false } = this.state.result ?? {};
    return [
      lines.map((line) => h("p", {}, line)),
      shared && h("p", {}, t("You did not have one seat for the whole game. Only your own moves count for you.")),
    ];
  }

  /** @param {import("../../kit/types.js").State} screen */
  banner({ clock, to_move, seat }) {
    const { phase, covered, withheld, result } = this.state;
    const due = clock.running && clock.limit >= LEAST_PATIENCE && clock.left <= WARN_WITHIN && to_move.includes(seat);
    const strip = (words, ...more) => h("div", { class: "cg-banner" }, h("strong", {}, words), more);
    let shown = null;
    if (covered)
      shown = strip(
        t("You are sitting out."),
        button(t("I’m back"), () => this.link.send({ type: "back" }), { primary: true }),
      );
    else if (phase === "held" && !clock.paused)
      shown = strip(t("Wait here for the class."), t("Keep the cards to yourself."));
    else if (result?.shared) shown = h("div", { class: "cg-panel cg-stack cr-result" }, this.ownResult());
    else if (withheld) shown = strip(t("The dates appear when every table has finished."));
    else if (due)
      shown = strip(
        t("The game will go on without you soon."),
        h("span", { "aria-hidden": true }, `${Math.ceil(clock.left)} s`),
      );
    return h("div", { key: "classroom", role: "status" }, shown);
  }
}
