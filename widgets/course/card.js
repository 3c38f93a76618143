/** One step as a card, in a notebook or on the site: the host of its renderer, and of a game's table below it. */
import { h, patch } from "../kit/dom.js";
import { button } from "../kit/parts.js";
import { ignoreRepeats } from "../kit/presses.js";
import { makeRoot } from "../kit/root.js";
import { attempt, storageWarning } from "../notebook/storage.js";
import { learn, t } from "../kit/words.js";
import { Drawings } from "./drawings.js";
import { readerFor } from "./reader.js";
import { eraseReader, setReader } from "./readers.js";
import { oneMoment, Viewer } from "./viewer.js";
import { whose } from "./whose.js";

const PHONE = 560; // pixels: a narrower card has its chart drawn for a phone
const UNSAVED = t("A reload would lose your answers, so hand them in at the end.");
const LATE = t("Python has not answered yet. What you did here will count when it does.");

/**
 * @typedef {object} Context
 * @property {any} model its `state` is from cryptogames/course/cards.py
 * @property {HTMLElement} el
 * @property {any} host anywidget's, which gives the table
 * @property {import("./viewer.js").Renderer} draw
 * @property {() => Promise<any>} [loadCoins] unless the context itself has the trainer
 */

class Card {
  /** @param {Context} context */
  constructor(context) {
    const { model, el, host, draw, loadCoins = async () => context } = context;
    this.model = model;
    this.widgets = host;
    this.state = model.get("state");
    const { lesson, first } = this.state;
    this.root = document.createElement("div");
    this.below = Object.assign(document.createElement("div"), { className: "course-child" });
    el.append(this.root, this.below);
    this.root.dataset.lesson = lesson;
    this.near = this.focusWanted = false;
    this.tableOf = this.tableView = this.setting = null;
    this.drawings = new Drawings((message) => this.send(message));
    this.reader = readerFor(this.state);
    this.sitting = this.reader.sitting;
    this.viewer = new Viewer(
      { [first.kind]: draw },
      {
        board: false,
        draw: () => this.draw(),
        act: (act) => this.reader.act(act),
        waiting: () => this.reader.waiting(),
        adjust: (setting) => {
          this.setting = setting;
          this.draw();
        },
        loadCoins,
        downloadPrices: () => this.send({ type: "download" }),
        pack: (sign, tokens) =>
          new Promise((resolve) => {
            this.packed = resolve;
            this.send({ type: "pack", work: this.reader.work(), sign, tokens });
          }),
        handOver: () => setReader(lesson, null),
        erase: (tokens) => {
          eraseReader(lesson);
          this.send({ type: "erase", tokens });
        },
      },
    );
  }

  /** What cannot go, since the kernel has gone, is still in the outbox. @param {object} message */
  send(message) {
    attempt(() => this.model.send(message));
  }

  /** @param {any} message */
  hear(message) {
    learn(message.phrases);
    if (message.type === "synced") this.reader.hear(message);
    if (message.type === "packed") this.packed?.(message);
    if (message.type === "finished" && this.tableOf) this.viewer.act("finish", { played: message.played });
    if (message.type === "drawn") {
      this.drawings.hear(message.drawing);
      this.draw();
    }
    if (message.type === "prices") {
      this.drawings.refresh();
      this.reader.sync();
    }
  }

  draw() {
    const { root, reader, viewer } = this;
    const { lesson, first } = this.state;
    if (this.sitting !== reader.sitting) {
      this.sitting = reader.sitting;
      viewer.forget();
    }
    const screen = reader.name && reader.screen(this.state);
    this.wantTable(screen);
    this.wantDrawing(screen);
    const leading = document.querySelector(`[data-lesson="${CSS.escape(lesson)}"]`) === root;
    const problem = reader.problems[first.step] || (this.tableOf && this.model.get("problem"));
    const late = reader.late && reader.waiting().some(({ step }) => step === first.step);
    const hadFocus = root.contains(document.activeElement);
    patch(root, [
      leading && storageWarning(UNSAVED),
      reader.name ? this.body(screen, problem) : whose(viewer, lesson, leading),
      screen && problem && h("p", { class: "cg-problem", role: "alert" }, problem),
      late && h("p", { class: "cg-soft course-late", role: "status" }, LATE),
    ]);
    const opening = first.kind === "game" && Boolean(this.tableOf || viewer.waiting("open"));
    this.below.classList.toggle("course-wanted", opening && !problem);
    if (hadFocus && !root.contains(document.activeElement)) this.passFocus();
    else if (this.focusWanted && document.activeElement === document.body) this.passFocus();
  }

  /** @param {any} screen @param {string} problem */
  body(screen, problem) {
    if (!screen) {
      const unreadable = [
        h("p", { class: "cg-problem" }, problem),
        h("div", {}, button(t("Hand over to someone else"), this.viewer.host.handOver)),
      ];
      return h("div", { key: "unknown", class: "course-card" }, problem ? unreadable : oneMoment());
    }
    return this.viewer.show({
      ...screen,
      picture: this.state.picture,
      download: this.model.get("download")?.credit && this.model.get("download"),
      drawing: this.drawings.drawing,
      setting: this.setting ?? screen.setting,
    });
  }

  /** The focused control has gone. What takes its place may still be on its way. */
  passFocus() {
    const heir = this.root.querySelector("[data-focus]") ?? this.root.querySelector("input:enabled, button");
    heir?.focus({ preventScroll: true });
    this.focusWanted = !heir;
  }

  /** @param {any} screen */
  wantDrawing(screen) {
    const drawn = screen?.kind === "ponzi" ? screen.token : screen?.kind === "plot" && !screen.hidden;
    if (!drawn || !this.near || !this.root.clientWidth) return;
    this.drawings.want(this.setting ?? screen.setting, this.root.clientWidth < PHONE ? "phone" : "page");
  }

  /** A game is dealt when its reader has opened it, and is near it. @param {any} screen */
  wantTable(screen) {
    const whose = screen?.kind === "game" && screen.token ? `${this.reader.name} ${screen.token}` : null;
    if (whose === this.tableOf || (whose && !this.near)) return;
    this.tableOf = whose;
    this.below.dataset.keptAs = whose ? screen.token : "";
    this.send({ type: "table", whose, follows: whose ? screen.follows : {} });
    this.showTable();
  }

  async showTable() {
    const { model, below } = this;
    this.tableView?.abort();
    below.replaceChildren();
    if (!this.tableOf || !model.get("child") || model.get("child_of") !== this.tableOf) return;
    const view = (this.tableView = new AbortController());
    // anywidget gives up after ten seconds, which a slow device can need for a table's script.
    const fetchTable = () => this.widgets.getWidget(model.get("child"));
    const table = await fetchTable().catch(fetchTable);
    if (view.signal.aborted) return;
    const place = below.appendChild(Object.assign(document.createElement("div"), { tabIndex: -1 }));
    await table.render({ el: place, signal: view.signal });
    if (this.focusWanted && document.activeElement === document.body) place.focus({ preventScroll: true });
    this.focusWanted = false;
  }
}

/** @param {Context} context */
export function render(context) {
  const { model } = context;
  const card = new Card(context);
  const draw = () => card.draw();
  const approach = new IntersectionObserver(
    (entries) => {
      card.near ||= entries.some((entry) => entry.isIntersecting);
      draw();
    },
    { rootMargin: "300px" },
  );
  const size = new ResizeObserver(() => requestAnimationFrame(draw));
  approach.observe(card.root);
  approach.observe(card.below);
  size.observe(card.below);
  model.on("change:problem", draw);
  model.on("change:download", draw);
  model.on("change:child", () => card.showTable());
  model.on("msg:custom", (message) => card.hear(message));
  ignoreRepeats(card.root);
  const release = makeRoot(card.root, "course");
  card.reader.join(card);
  draw();
  return () => {
    release();
    approach.disconnect();
    size.disconnect();
    card.drawings.close();
    card.tableView?.abort();
    card.reader.leave(card);
  };
}
