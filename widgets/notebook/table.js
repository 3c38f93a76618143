/** A table in a notebook or in Voilà: the shell, with the tools of a table on one's own screen. */
import { h } from "../kit/dom.js";
import { download } from "../kit/files.js";
import { encoded } from "../kit/form.js";
import { button, icon } from "../kit/parts.js";
import { Shell, tool } from "../kit/shell.js";
import { IN_A_FRAME, storageWarning } from "./storage.js";
import { refusalText, t } from "../kit/words.js";
import { Keeping, offerToCarryOn } from "./keeping.js";
import { Link } from "./link.js";
import { NewGame } from "./new-game.js";
import { followedLink, shareRequest, sharePanel } from "./share.js";
import { stepper } from "./stepper.js";
import { Watching } from "./watching.js";

const REPLACE = t("Replace this game?");
const UNKEPT = t("A reload would lose this game.");
const BLOCKED = t("If no file arrived, this page’s frame blocks downloads. Open the page in its own tab.");
const PHONE = 540; // pixels: in a table no wider, the tools that are seldom needed go into a menu

/** @param {{model: any, el: HTMLElement, game: import("../kit/types.js").Renderer}} context */
export function render({ model, el, game }) {
  const root = el.appendChild(document.createElement("div"));
  const readers = el.closest("[data-kept-as]")?.getAttribute("data-kept-as");
  const followed = readers || model.get("reruns") ? null : followedLink();
  const keeping = new Keeping(model, readers, followed);
  const link = new Link(model, Boolean(keeping.token), () => shell);
  let warning = !readers; // a lesson gives its own, and a table's makes room at the first move
  const send = (message) => {
    if (message.type === "move") warning = false;
    link.ask(message);
  };
  let newGame = null;
  let saving = false;
  let chosen = null; // the file that was last sent to be opened
  let asking = false; // whether it may replace the game
  let menuOpen = false;
  let shared = null; // the link that is on show

  const setNewGame = (panel) => {
    [newGame, asking, shared] = [panel, false, null];
    shell.draw();
    if (!panel) shell.showTop();
  };
  const openNewGame = () => {
    const host = { send, redraw: () => shell.draw(), close: () => setNewGame(null) };
    shell.helping = false;
    setNewGame(newGame ? null : new NewGame(JSON.parse(model.get("form")), JSON.parse(model.get("state")), host));
  };
  const save = () => {
    saving = true;
    send({ type: "save" });
  };
  const openFile = async ({ target }) => {
    const files = [...target.files];
    target.value = "";
    try {
      [chosen] = await encoded(files);
      if (chosen) send({ type: "open", file: chosen });
    } catch (error) {
      shell.notify(error.message);
    }
  };

  const question = () =>
    h(
      "div",
      { class: "cg-panel cg-stack", role: "alertdialog", "aria-label": REPLACE },
      h("h3", {}, REPLACE),
      h(
        "p",
        {},
        t("The game at this table is not finished. Unless you save it, opening {file} ends it.", { file: chosen.name }),
      ),
      h(
        "div",
        { class: "cg-row" },
        button(t("Keep playing"), () => setNewGame(null), { primary: true, ref: (keep) => keep.focus() }),
        button(t("Save it first"), save),
        button(t("Replace it"), () => send({ type: "open", file: chosen, replace: true })),
      ),
    );

  const setMenu = (open) => {
    if (!open && document.activeElement?.closest(".cg-menu")) root.querySelector(".cg-menu-button").focus();
    menuOpen = open;
    shell.draw();
  };
  const closeMenu = ({ target }) => menuOpen && !target.closest?.(".cg-menu-button") && setMenu(false);
  const menu = (items) => [
    tool("menu", t("Menu"), () => setMenu(!menuOpen), {
      class: "cg-quiet cg-tool cg-menu-button",
      "aria-expanded": menuOpen,
    }),
    menuOpen &&
      h(
        "div",
        { class: "cg-panel cg-menu" },
        items.map(([drawing, label, action, props]) =>
          button([icon(drawing), label], action, { class: "cg-quiet", ...props }),
        ),
      ),
  ];

  const tools = (state) => {
    const live = !state.over && !state.replay && !newGame && !asking && !shared && !state.offer;
    const { paused, started } = state.clock;
    const hurry = () => send({ type: "hurry", hurry: !state.hurry });
    const hurries = live && game.hurry && state.players.some((player) => player.bot);
    /** @type {[string, string, () => void, object?][]} */
    const seldom = [
      ["save", t("Save"), save],
      ["open", t("Open"), () => root.querySelector(".cg-open").click()],
    ];
    const share = () => send(shareRequest(readers && state.game));
    if (model.get("shares")) seldom.push(["share", t("Share this game"), share]);
    if (hurries) seldom.push(["fast", t("Fast bots"), hurry, { "aria-pressed": state.hurry }]);
    return [
      live &&
        started &&
        tool("pause", t("Pause"), () => send({ type: "pause", paused: !paused }), { "aria-pressed": paused }),
      tool("plus", t("New game"), openNewGame, { "aria-expanded": Boolean(newGame) }),
      shell.table.width <= PHONE ? menu(seldom) : seldom.map((item) => tool(...item)),
      h("input", { type: "file", class: "cg-open", accept: ".json", hidden: true, onchange: openFile }),
    ];
  };

  const shell = new Shell(root, game, {
    send,
    tools,
    banner: (state) => [
      warning && !game.bare?.(state) && storageWarning(UNKEPT),
      state.fault && h("p", { class: "cg-problem cg-fault", role: "alert" }, state.fault),
      state.replay && stepper(state.replay, send),
    ],
    sheet: (state) => {
      if (asking) return question();
      if (shared) return sharePanel(shared, shell, () => setNewGame(null));
      return newGame?.draw() ?? (state.offer && offerToCarryOn(state.offer, followed !== null, send));
    },
    closeSheet: () => (newGame || asking || shared) && setNewGame(null),
    drawn: () => watching.setBusy(Boolean(newGame || shared || shell.state.offer) || asking || shell.helping),
  });

  const show = () => {
    const state = JSON.parse(model.get("state"));
    if (state.deal !== shell.state?.deal) [newGame, chosen, asking, shared] = [null, null, false, null];
    keeping.follow(state);
    shell.show(state);
    watching.answer();
  };
  const hear = (message) => {
    if (message.type === "refused" && newGame) newGame.refuse(refusalText(message));
    else if (message.type === "refused") shell.refuse(message);
    if (message.type === "unfinished" && chosen) {
      [newGame, asking, shell.helping] = [null, true, false];
      shell.draw();
    }
    if (message.type === "shared") {
      [newGame, shared, shell.helping] = [null, message, false];
      shell.draw();
    }
    if (message.type === "saved" && saving) {
      saving = false;
      download(message.name, message.text);
      if (IN_A_FRAME) shell.notify(BLOCKED);
    }
  };

  const { token, earlier } = keeping;
  if (token || followed !== null) link.tell({ type: "resume", token, earlier, link: followed });
  const watching = new Watching(root, (message) => link.tell(message));
  document.addEventListener("click", closeMenu);
  root.addEventListener("keydown", (event) => event.key === "Escape" && setMenu(false));
  model.on("change:state", show);
  model.on("msg:custom", hear);
  show();
  return () => {
    model.off("change:state", show);
    model.off("msg:custom", hear);
    document.removeEventListener("click", closeMenu);
    link.close();
    watching.close();
    shell.close();
  };
}
