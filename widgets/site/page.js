/** Sets a page's widgets going. They are the notebook's own, each given a model that needs no kernel. */
import { render as card } from "../course/card.js";
import { RENDERERS } from "../course/steps/all.js";
import { draw as answers } from "../course/steps/answers.js";
import { draw as game } from "../course/steps/game.js";
import { learn, t } from "../kit/words.js";
import { Model } from "./model.js";
import { Python, showStatus } from "./python.js";
import { eraseGames, keepGame, keptGame, latestGames } from "./shelf.js";

const STEPS = { ...RENDERERS, answers, game };
const NO_CHART = t("This chart could not be loaded. Check your connection, and reload.");
const NOT_LOADED = t("That needs a download, which failed. Check your connection, and try again.");
const NOT_KEPT = t("A refresh will not bring this game back, as this browser has no room for it. Use Save to keep it.");

const page = JSON.parse(document.getElementById("site-data").textContent);
learn(page.phrases);
const python = new Python(page.python);
const { signal: forever } = new AbortController();

/** By the type of an answer, the card that asked for it. @type {Record<string, Model>} */
const askers = {};
const answer = ({ say }) => askers[say.type].deliver(say);
const askLesson = page.lesson && python.connect({ kind: "lesson", script: page.lesson }, answer, forever);

/** @param {any} widget a card @param {Model} model @returns {(wish: any) => void} */
function drawer({ files }, model) {
  const deliver = (drawing) => model.deliver({ type: "drawn", drawing });
  if (!files) {
    const send = python.connect({ kind: "ponzi" }, ({ books }) => deliver(books), forever);
    return ({ setting }) => send({ terms: setting });
  }
  let latest = null;
  return async (wish) => {
    latest = wish;
    const drawing = await fetch(files[[wish.size, ...wish.setting].join(" ")])
      .then((answer) => answer.json())
      .catch(() => ({ problem: NO_CHART }));
    if (latest === wish) deliver(drawing);
  };
}

/**
 * By kind, what stands behind a widget's model. Each gives the widget's `render`, once there is something to draw.
 * @type {Record<string, (widget: any, model: Model, signal: AbortSignal, parent?: Model) => any>}
 */
const KINDS = {
  card(widget, model) {
    let drawFor = null;
    const wishes = {
      sync(message) {
        askers.synced = model;
        askLesson(message);
      },
      pack(message) {
        askers.packed = model;
        askLesson({ ...message, saves: latestGames(message.tokens) });
      },
      draw: (wish) => (drawFor ??= drawer(widget, model))(wish),
      table: ({ whose, follows }) => {
        const child = whose && { ...widget.table, open: { ...widget.table.open, follows } };
        Object.assign(model.traits, { child, child_of: whose });
      },
      erase: ({ tokens }) => eraseGames(tokens),
    };
    model.receive = (message) => wishes[message.type](message);
    const draw = STEPS[model.get("state").first.kind];
    let tries = 0; // a browser does not fetch a failed module again from the same address
    const loadCoins = async () => (await moduleAt(widget.coins + "?".repeat(tries++))).entries;
    return (context) => card({ ...context, draw, loadCoins });
  },

  ponzi(widget, model, signal) {
    const send = python.connect({ kind: "ponzi" }, ({ books }) => model.set("state", JSON.stringify(books)), signal);
    const names = Object.keys(model.get("limits"));
    model.save_changes = () => send({ terms: names.map((name) => model.get(name)) });
    model.save_changes();
    return scriptWithState(widget, model);
  },

  table(widget, model, signal, parent) {
    let token = null;
    const hear = ({ set, say, keep, finished, unloaded }) => {
      if (set) model.update(set);
      if (say) model.deliver(say);
      if (unloaded) model.deliver({ type: "refused", words: NOT_LOADED });
      if (finished) parent?.deliver({ type: "finished", played: finished });
      if (keep && token && !keepGame(token, keep)) {
        token = null;
        model.deliver({ type: "refused", words: NOT_KEPT });
      }
    };
    const send = python.connect({ kind: "table", ...widget.open }, hear, signal);
    model.receive = (message) => {
      if (message.type !== "resume") return send(message);
      ({ token } = message);
      const tokens = [token, message.earlier].filter(Boolean);
      send({ ...message, saved: Object.fromEntries(tokens.map((name) => [name, keptGame(name)])) });
    };
    return scriptWithState(widget, model);
  },
};

/** @param {string} file */
function moduleAt(file) {
  return import(new URL(file, location.href).href);
}

async function scriptWithState(widget, model) {
  const [script] = await Promise.all([
    moduleAt(widget.script),
    new Promise((ready) => model.on("change:state", ready)),
  ]);
  return script.default.render;
}

/** @param {any} widget @param {{el: Element, signal: AbortSignal}} place @param {Model} [parent] */
async function mount(widget, { el, signal }, parent) {
  const model = new Model(widget.traits);
  const host = { getWidget: async (child) => ({ render: (place) => mount(child, place, model) }) };
  let render;
  try {
    render = await KINDS[widget.kind](widget, model, signal, parent);
  } catch {
    return showStatus("network");
  }
  if (signal.aborted) return;
  el.replaceChildren();
  const stop = render({ model, el, host, signal });
  signal.addEventListener("abort", () => stop?.());
}

document.querySelectorAll("[data-widget]").forEach((el, index) => mount(page.widgets[index], { el, signal: forever }));
