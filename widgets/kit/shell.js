/** The frame around every game, in every host: title, how to play, pause, notices, countdowns and focus. */
import { h, patch } from "./dom.js";
import { MOMENT_TIME, momentBand } from "./cues/moment.js";
import { button, icon } from "./parts.js";
import { aim, firstTurnPointer, noteMove, pointerLayer } from "./cues/pointer.js";
import { ignoreRepeats } from "./presses.js";
import { isOwnKey, makeRoot } from "./root.js";
import { minutesAndSeconds, refusalText, sentence, shownName, t } from "./words.js";

/**
 * @typedef {import("./types.js").State} State
 *
 * @typedef {object} Host
 * @property {(message: object) => void} send
 * @property {(state: State, shell: Shell) => any} [tools] more buttons for the title bar
 * @property {(state: State, shell: Shell) => any} [banner] shown above the game
 * @property {(state: State, shell: Shell) => any} [sheet] if it gives anything, shown instead of the game
 * @property {() => void} [closeSheet] on Escape, or to make way for the rules
 * @property {() => void} [drawn]
 * @property {() => import("./cues/pointer.js").Pointer} [pointer] in place of the first turn's
 * @property {number} [room] the game's height, where the window does not decide it
 */

const TICK = 200;
const NOTICE_TIME = 3000;
const READING_TIME = 50; // for each letter of a notice
const NEAR_TOP = 140; // pixels: a table that begins further down its page is scrolled to
const FRAME = 18; // the table's padding and border, and a little air
const BANNER_GAP = 10;
const [LEAST_ROOM, MOST_ROOM] = [370, 640];

/** @param {import("./types.js").Clock} clock @param {number} passed seconds @returns {import("./types.js").Clock} */
function countedDown(clock, passed) {
  const less = (seconds) => (seconds === null ? null : Math.max(0, seconds - passed));
  const { hold, left, locked, game_left } = clock;
  return { ...clock, hold: less(hold), left: less(left), locked: locked.map(less), game_left: less(game_left) };
}

/** @param {State} state @param {State} previous @returns {boolean} play has begun, resumed or ended */
function newScene(state, previous) {
  if (state.deal !== previous.deal || Boolean(state.replay) !== Boolean(previous.replay)) return true;
  return !state.replay && (state.over !== previous.over || (previous.clock.paused && !state.clock.paused));
}

export class Shell {
  /** @param {HTMLElement} root @param {import("./types.js").Renderer} game @param {Host} host */
  constructor(root, game, host) {
    this.root = root;
    this.game = game;
    this.host = host;
    this.state = null;
    this.helping = false;
    this.notice = null;
    this.said = "";
    this.moment = this.pointer = null;
    /** @type {import("./types.js").Table} */
    this.table = {
      root,
      width: root.clientWidth || 800,
      room: LEAST_ROOM,
      ui: {},
      send: host.send,
      play: (move, seat = this.state.seat) => this.play(move, seat),
      look: (seat) => host.send({ type: "look", seat }),
      set: (changes) => {
        Object.assign(this.table.ui, changes);
        this.draw();
      },
      notify: (text) => this.notify(text),
      showTop: () => this.showTop(),
      announce: (text) => {
        this.said = text;
        this.draw();
      },
    };
    this.release = makeRoot(root, "cg-table");
    root.tabIndex = -1;
    ignoreRepeats(root);
    root.addEventListener("keydown", (event) => this.onKey(event));
    root.addEventListener(
      "click",
      (event) => {
        const why = /** @type {HTMLElement[]} */ (event.composedPath()).find((node) => node.dataset?.why)?.dataset.why;
        if (why) this.notify(why);
      },
      true,
    );
    this.size = new ResizeObserver(() => requestAnimationFrame(() => this.onResize()));
    this.size.observe(root);
    this.size.observe(document.body); // what stands above the table may come or go
  }

  /** Draw a new state from the host. @param {State} sent */
  show(sent) {
    const players = sent.players.map((player, seat) => ({ ...player, name: shownName(player, seat) }));
    const state = { ...sent, players };
    const previous = this.state?.deal === state.deal ? this.state : null;
    const changed = this.state && newScene(state, this.state);
    if (!previous) this.table.ui = {};
    if (changed) this.notice = null;
    if (previous && previous.step !== state.step) {
      const news = (state.view.log ?? []).filter((event) => event.step >= previous.step);
      if (news.length) this.said = news.map((event) => sentence(event, state)).join(" ");
    }
    this.noteMoment(state, previous);
    this.state = state;
    this.received = performance.now();
    this.game.before?.(state, previous, this.table);
    this.draw();
    if (!previous || changed) this.onResize();
    if (changed) this.showTop();
    this.game.after?.(state, previous, this.table);
  }

  /** A moment may tell of a secret card, so it goes when the screen changes hands. @param {State} state @param {State|null} previous */
  noteMoment(state, previous) {
    const sameEyes = previous && previous.seat === state.seat && !state.replay && !previous.replay;
    const moment = sameEyes && state.step > previous.step && this.game.moment?.(state, previous);
    if (sameEyes && !moment) return;
    clearTimeout(this.momentTimer);
    this.moment = moment || null;
    if (!moment) return;
    this.momentTimer = setTimeout(() => {
      this.moment = null;
      this.draw();
    }, MOMENT_TIME);
  }

  /** Scroll to show as much of the table as fits, from its top, unless the player is busy elsewhere. */
  showTop() {
    if (!this.root.contains(document.activeElement)) return;
    for (const part of [this.root, this.root.querySelector(".cg-bar")]) part.scrollIntoView({ block: "nearest" });
  }

  /** The host has refused something. @param {import("./types.js").Refusal} refusal */
  refuse(refusal) {
    const shown = this.state && this.game.refused?.(refusal, this.state, this.table);
    if (!shown) this.notify(refusalText(refusal, this.state));
  }

  /** @param {string|null} text */
  notify(text) {
    this.notice = text;
    clearTimeout(this.noticeTimer);
    if (text) this.noticeTimer = setTimeout(() => this.notify(null), NOTICE_TIME + text.length * READING_TIME);
    this.draw();
  }

  close() {
    this.state = null;
    clearTimeout(this.ticker);
    clearTimeout(this.noticeTimer);
    clearTimeout(this.momentTimer);
    this.size.disconnect();
    this.release();
  }

  /** @param {object} move @param {number} seat */
  play(move, seat) {
    if (this.state.replay) return this.notify(t("You are stepping through the game, so nobody can move."));
    this.notice = null;
    noteMove(this.pointer, move);
    this.host.send({ type: "move", seat, move });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.state || !isOwnKey(event) || event.repeat) return;
    if (event.key === "Escape" && this.helping) this.setHelping(false);
    else if (event.key === "Escape" && this.covered) this.host.closeSheet?.();
    else if (!this.covered && this.game.key?.(event, this.now(), this.table)) event.preventDefault();
  }

  onResize() {
    const width = this.root.clientWidth;
    const room = this.host.room ?? this.room();
    if (this.state && this.pointer) aim(this.root, this.pointer);
    if (!width || (width === this.table.width && room === this.table.room)) return;
    Object.assign(this.table, { width, room });
    this.root.style.setProperty("--cg-room", `${room}px`);
    this.draw();
  }

  /** @returns {number} the window's height, less the title bar, any banner, and what its page has above the table */
  room() {
    let top = 0;
    for (let part = this.root; part; part = /** @type {HTMLElement} */ (part.offsetParent)) top += part.offsetTop;
    let bar = this.root.querySelector(".cg-bar")?.clientHeight ?? 0;
    for (const banner of this.root.querySelectorAll(":scope > .cg-banner, .cg-fault"))
      bar += banner.clientHeight + BANNER_GAP;
    // Unlike `innerHeight`, this stays the same while a phone's address bar slides away.
    const left = document.documentElement.clientHeight - (top > NEAR_TOP ? 0 : top) - bar - FRAME;
    return Math.max(LEAST_ROOM, Math.min(MOST_ROOM, left));
  }

  /** @returns {State} the state with its clocks as they stand now */
  now() {
    const { state } = this;
    const passed = state.clock.running ? (performance.now() - this.received) / 1000 : 0;
    return { ...state, clock: countedDown(state.clock, passed) };
  }

  draw() {
    if (!this.state) return;
    // Removing a focused control fires its listeners in mid-patch, and they may ask for a redraw.
    if (this.drawing) return queueMicrotask(() => this.draw());
    const state = this.now();
    const hadFocus = this.root.contains(document.activeElement);
    this.drawing = true;
    try {
      patch(this.root, this.frame(state));
    } finally {
      this.drawing = false;
    }
    Object.assign(this.root.dataset, { game: state.game, step: state.step, over: state.over });
    if (this.pointer) aim(this.root, this.pointer);
    if (hadFocus) this.keepFocus();
    this.tick(state.clock);
    this.host.drawn?.();
  }

  /** If the focused control has gone, the next obvious one takes over. */
  keepFocus() {
    const active = document.activeElement;
    const lost = !this.root.contains(active);
    if (!lost && !(this.parked && active === this.root)) return;
    const next = this.root.querySelector("[data-focus]");
    this.parked = !next;
    (next ?? this.root).focus({ preventScroll: true });
  }

  /** @param {import("./types.js").Clock} clock */
  tick(clock) {
    clearTimeout(this.ticker);
    const pending = [clock.hold, clock.left, clock.game_left, ...clock.locked].filter((seconds) => seconds > 0);
    if (!clock.running || !pending.length) return;
    this.ticker = setTimeout(() => this.draw(), Math.min(TICK, Math.min(...pending) * 1000 + 1));
  }

  /** @param {State} state */
  frame(state) {
    const sheet = this.host.sheet?.(state, this);
    this.covered = Boolean(sheet);
    this.pointer = sheet ? null : (this.host.pointer?.() ?? firstTurnPointer(this.game, state, this.table));
    const board = () => [
      this.host.banner?.(state, this),
      state.clock.paused && !state.over && !state.replay && this.pauseBanner(state),
      h("div", { key: `board ${state.deal}`, class: "cg-board" }, this.game.draw(state, this.table)),
    ];
    return [
      h("div", { key: "notice", class: "cg-notices", role: "alert" }, this.notice && this.toast()),
      this.titleBar(state),
      this.helping && this.help(state),
      sheet ? h("div", { key: "sheet" }, sheet) : board(),
      this.pointer && pointerLayer(this.pointer),
      h("div", { key: "moment", "aria-live": "polite" }, this.moment && !sheet && momentBand(this.moment)),
      h("div", { key: "live", class: "cg-unseen", role: "status" }, this.said),
    ];
  }

  /** @param {State} state */
  titleBar(state) {
    const { game_left } = state.clock;
    const timer =
      game_left !== null &&
      !state.over &&
      h(
        "span",
        { class: "cg-soft", role: "timer" },
        game_left ? t("{time} left", { time: minutesAndSeconds(game_left) }) : t("Last round"),
      );
    return h(
      "div",
      { key: "bar", class: "cg-bar" },
      h("div", { class: "cg-title" }, h("h2", {}, t(state.title)), timer),
      h(
        "div",
        { class: "cg-tools" },
        tool("help", t("How to play"), () => this.setHelping(!this.helping), {
          short: t("Help"),
          "aria-label": t("Help: how to play"),
          "aria-expanded": this.helping,
        }),
        !this.game.bare?.(state) && this.host.tools?.(state, this),
      ),
    );
  }

  /** @param {boolean} helping */
  setHelping(helping) {
    this.helping = helping;
    if (helping) this.host.closeSheet?.();
    this.draw();
  }

  /** @param {State} state */
  help(state) {
    return h(
      "div",
      { key: "help", class: "cg-panel cg-stack cg-help" },
      h("h3", {}, t("How to play")),
      this.game.howTo(state),
      h(
        "div",
        {},
        button(t("Got it"), () => this.setHelping(false)),
      ),
    );
  }

  /** @param {State} state */
  pauseBanner(state) {
    if (this.game.paused) return this.game.paused(state, this.table);
    const { started } = state.clock;
    const resume = () => this.host.send({ type: "pause", paused: false });
    const waiting = started
      ? t("The game is paused.")
      : state.local
        ? t("Ready when you are.")
        : t("Waiting for the start.");
    return h(
      "div",
      { key: "paused", class: "cg-banner" },
      h("strong", {}, waiting),
      state.local && button([icon("play"), started ? t("Resume") : t("Start")], resume, { primary: true }),
    );
  }

  toast() {
    const dismiss = button(icon("close"), () => this.notify(null), { "aria-label": t("Dismiss") });
    return h("div", { class: "cg-toast" }, h("span", {}, this.notice), dismiss);
  }
}

/**
 * A button for the title bar. A phone shows its `short` name, by default the label's first word.
 * @param {string} drawing @param {string} label @param {() => void} action @param {object} [props]
 */
export function tool(drawing, label, action, { short = label.split(" ")[0], ...props } = {}) {
  const face = [
    icon(drawing),
    h("span", { class: "cg-tool-name" }, label),
    h("span", { class: "cg-tool-short" }, short),
  ];
  return button(face, action, { class: "cg-quiet cg-tool", "aria-label": label, ...props });
}
