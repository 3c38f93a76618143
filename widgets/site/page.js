/** Sets a page's widgets going. They are the notebook's own, each given a model that needs no kernel. */
import { render as card } from "../course/card.js";
import { RENDERERS } from "../course/steps/all.js";
import { draw as answers } from "../course/steps/answers.js";
import { draw as game } from "../course/steps/game.js";
import { learn, t } from "../kit/words.js";
import { Model } from "./model.js";
import { showStatus } from "./python.js";
import { eraseGames, latestGames } from "./shelf.js";
import { PageTable } from "./table.js";

const STEPS = { ...RENDERERS, answers, game };
const NO_CHART = t("This chart could not be loaded. Check your connection, and reload.");

const { signal: forever } = new AbortController();
/** @type {import("./python.js").Python} */
let python = null;

/** By the type of an answer, the card that asked for it. @type {Record<string, Model>} */
const askers = {};
let askLesson = null;

/** @param {any} widget a card @param {Model} model @returns {(wish: any) => void} */
function drawer({ files, open }, model) {
  const deliver = (drawing) => model.deliver({ type: "drawn", drawing });
  if (!files) return python.connect({ open: () => open, hear: ({ drawing }) => deliver(drawing) }, forever);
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
    const hear = ({ drawing }) => drawing.problem || model.set("state", JSON.stringify(drawing));
    const send = python.connect({ open: () => widget.open, hear }, signal);
    const names = Object.keys(model.get("limits"));
    model.save_changes = () => send({ type: "draw", setting: names.map((name) => model.get(name)), size: "page" });
    model.save_changes();
    return scriptWithState(widget, model);
  },

  async table(widget, model, signal, parent) {
    const table = new PageTable(widget, model, parent);
    // Python's download would take the whole line from a table that can be shown without it.
    if (widget.first_sight) await Promise.all([moduleAt(widget.script), table.early.ready]);
    table.connect(python, signal);
    const render = await scriptWithState(widget, model);
    return (context) => {
      const stop = render(context);
      table.begin(context.el);
      return stop;
    };
  },
};

/** @param {string} file */
function moduleAt(file) {
  return import(new URL(file, location.href).href);
}

async function scriptWithState(widget, model) {
  const [script] = await Promise.all([
    moduleAt(widget.script),
    model.get("state") ?? new Promise((ready) => model.on("change:state", ready)),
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

/** @param {(described: any) => import("./python.js").Python} reach */
export function startPage(reach) {
  const page = JSON.parse(document.getElementById("site-data").textContent);
  learn(page.phrases);
  python = reach(page.python);
  /** @type {HTMLElement} */ for (const button of document.querySelectorAll(".site-status button"))
    button.onclick = () => location.reload();
  const hear = ({ say, refused }) => (refused ? showStatus("failed") : askers[say.type].deliver(say));
  askLesson = page.lesson && python.connect({ open: () => page.lesson, hear }, forever);
  const places = document.querySelectorAll("[data-widget]");
  places.forEach((el, index) => mount(page.widgets[index], { el, signal: forever }));
}
