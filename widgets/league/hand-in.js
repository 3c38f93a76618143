/** Type a name, and download the notebook's bot as one file that has passed the league's check. */
import { mount } from "../charts/mount.js";
import { h } from "../kit/dom.js";
import { download, freshToken } from "../kit/files.js";
import { questions } from "../kit/form.js";
import { button, verbatim } from "../kit/parts.js";
import { rich, t } from "../kit/words.js";

/**
 * @typedef {object} Answer Python's, to the last order
 * @property {string} [ticket]
 * @property {string} [problem] why no file could be made
 * @property {string} [mistake] what the bot in the file did wrong
 * @property {string} [name]
 * @property {string} [text]
 * @property {number} [games]
 */

/** @param {string} text @param {string} label */
const code = (text, label) => h("pre", { tabindex: 0, role: "group", "aria-label": label, translate: "no" }, text);

/** @param {Answer} answer */
function failure({ problem, mistake }) {
  if (problem) return h("p", { class: "cg-problem" }, problem);
  const heading = t("Your bot needs a fix before you hand it in.");
  return mistake && h("div", { class: "cg-problem" }, h("strong", {}, heading), code(mistake, heading));
}

/** @param {Answer} answer */
function success({ name, games }) {
  const file = h("strong", {}, verbatim(name));
  return h(
    "p",
    {},
    rich("Hand in {file}, from your downloads. It played {games} games with no mistake.", { file, games }),
  );
}

/** @param {{model: any, el: HTMLElement}} context */
export function render(context) {
  const { model } = context;
  const draft = { answers: { student: "" }, files: {} };
  let ticket = null; // of the order that is being checked
  /** @type {Answer} */
  let answer = {};

  function order() {
    if (ticket) return;
    ticket = freshToken();
    answer = {};
    model.send({ ticket, student: draft.answers.student });
    redraw();
  }

  /** @param {Answer} message */
  function receive(message) {
    if (message.ticket !== ticket) return;
    ticket = null;
    answer = message;
    if (answer.text) download(answer.name, answer.text, "text/x-python;charset=utf-8");
    redraw();
  }

  /** @param {{fields: import("../kit/form.js").Field[]}} state */
  function screen({ fields }) {
    const changed = () => redraw();
    const checking = t("Checking your bot…");
    const inside = t("What is in the file");
    return h(
      "div",
      { class: "cg-panel cg-stack hand-in" },
      h("div", { onkeydown: (event) => event.key === "Enter" && order() }, questions(fields, draft, changed)),
      h(
        "div",
        { class: "cg-row" },
        button(t("Check and download my bot"), order, { class: "cg-primary", why: ticket && checking }),
      ),
      h("div", { role: "alert" }, failure(answer)),
      h("div", { role: "status" }, ticket ? h("p", {}, checking) : answer.text && success(answer)),
      answer.text && h("details", {}, h("summary", {}, inside), code(answer.text, inside)),
    );
  }

  const { redraw, stop } = mount(context, screen);
  model.on("msg:custom", receive);
  return () => {
    model.off("msg:custom", receive);
    stop();
  };
}
