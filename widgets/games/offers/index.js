/** Offers: the message on the left, and beside it the checks and the call, or the answer. */
import { h } from "../../kit/dom.js";
import { avatar, button, countdownBar, icon, verbatim } from "../../kit/parts.js";
import { numeral, signed, t } from "../../kit/words.js";
import { realCase } from "../../scams/report.js";
import { curtain, waitingFor, whyStill } from "../../kit/turns.js";
import { ending } from "./ending.js";
import { demonstration, firstTurn } from "./guide.js";
import ICONS from "./icons/";
import { message } from "./message.js";

/**
 * @typedef {import("../../kit/types.js").State} State
 * @typedef {import("../../kit/types.js").Table} Table
 */

const PHONE = 696; // pixels: `cg-upto-680`, with the table's padding
const ROOMY = 640; // pixels: a lower window, such as a Chromebook's, gets a tighter desk
const OUTCOMES = {
  right: t("Right call"),
  missed_scam: t("You missed a scam"),
  false_alarm: t("False alarm"),
  misjudged_risk: t("Honest, yes, but you misjudged the risk"),
  no_answer: t("No answer"),
};

/** @param {State} state */
function progress(state) {
  const { round, rounds, outcomes, scores } = state.view;
  const pip = (_, index) =>
    h(
      "span",
      {
        class: [
          "of-pip",
          index === round - 1 && "of-now",
          outcomes[index] && (outcomes[index] === "right" ? "cg-up" : "cg-down"),
        ],
      },
      outcomes[index] && icon(outcomes[index] === "right" ? ICONS.right : ICONS.wrong),
    );
  const score = (points, seat) =>
    h("li", {}, avatar(state, seat), verbatim(state.players[seat].name, "of-name"), h("strong", {}, numeral(points)));
  return h(
    "div",
    { class: "of-progress" },
    h("strong", {}, t("Offer {round} of {rounds}", { round, rounds })),
    h("span", { class: "of-pips", "aria-hidden": true }, Array.from({ length: rounds }, pip)),
    h("ul", { class: "of-scores", "aria-label": t("Points") }, scores.map(score)),
  );
}

/** @param {number} number @param {string} text @param {any} [aside] */
function step(number, text, aside) {
  return h("h3", { class: "of-step" }, h("span", { class: "of-number" }, number), text, aside);
}

/** @param {State} state @param {Table} table */
function checks(state, table) {
  const { tokens, findings } = state.view;
  const check = ([question, words]) => {
    const found = findings[question];
    const spent =
      !tokens &&
      t("You have no tokens left. You get {tokens} more with the next offer.", { tokens: state.props.tokens });
    const face = [icon(ICONS.check), h("span", {}, found ? [h("small", {}, t(words)), t(found)] : t(words))];
    return button(face, () => table.play({ kind: "check", question }), {
      class: found ? "of-check of-found" : "of-check",
      why: found ? t("You have already made that check.") : (whyStill(state) ?? spent),
      title: null,
      "data-check": question,
    });
  };
  return h(
    "div",
    { class: "cg-panel cg-stack" },
    step(2, t("Check it"), h("span", { class: "of-tokens" }, t("{tokens} {tokens:token|tokens} left", { tokens }))),
    h("div", { class: "of-checks" }, Object.entries(state.props.checks).map(check)),
  );
}

/** @param {State} state @param {Table} table */
function calls(state, table) {
  const choice = ([verdict, { title, text }]) =>
    button(
      [icon(ICONS[verdict]), h("strong", {}, t(title)), h("small", {}, t(text))],
      () => table.play({ kind: "judge", verdict }),
      {
        class: `of-call of-${verdict}${verdict === state.view.verdict ? " of-called" : ""}`,
        why: whyStill(state),
        "data-verdict": verdict,
      },
    );
  return Object.entries(state.props.verdicts).map(choice);
}

/** @param {State} state */
function waiting(state) {
  return !state.to_move.includes(state.seat) && h("p", { class: "cg-soft" }, waitingFor(state));
}

/** @param {State} state @param {Table} table */
function onward(state, table) {
  const label = state.view.round < state.view.rounds ? t("Next offer") : t("See how you did");
  const props = { primary: true, why: whyStill(state), "data-move": "next" };
  return state.seat !== null && button(label, () => table.play({ kind: "next" }), props);
}

/** @param {State} state */
function verdictBanner(state) {
  const { offer, scheme, results } = state.view.reveal;
  const mine = results[state.seat];
  return h(
    "div",
    { key: "verdict", class: `cg-panel of-verdict of-${offer.verdict}`, tabindex: -1, "data-focus": true },
    icon(ICONS[offer.verdict]),
    h("h3", {}, t(state.props.verdicts[offer.verdict].title), scheme && `: ${t(scheme)}`),
    h("p", { class: "of-lesson" }, t(offer.lesson)),
    mine &&
      h(
        "p",
        { class: "of-outcome" },
        h("strong", {}, `${OUTCOMES[mine.outcome]} (${signed(state.props.points[mine.outcome])})`),
        mine.points !== state.props.points[mine.outcome] &&
          h(
            "span",
            { class: "cg-soft" },
            t("{points} in all, with your marked phrases", { points: signed(mine.points) }),
          ),
      ),
  );
}

/** @param {State} state @param {any} [last] */
function answer(state, last) {
  const { reveal, findings } = state.view;
  const { offer, results } = reveal;
  const found = (question) =>
    h(
      "div",
      {},
      h("dt", {}, t(state.props.checks[question]), question in findings && [" ", t("(you checked)")]),
      h("dd", {}, t(offer.findings[question])),
    );
  const called = ({ verdict }, seat) => {
    const { name } = state.players[seat];
    const calls = {
      scam: t("{name}: scam", { name }),
      risky: t("{name}: honest but risky", { name }),
      sound: t("{name}: safe", { name }),
    };
    return calls[verdict] ?? t("{name}: no answer", { name });
  };
  return h(
    "div",
    { class: "cg-panel cg-stack" },
    h("h3", {}, t("The checks that mattered")),
    h("dl", { class: "of-telling" }, offer.telling.map(found)),
    realCase(
      reveal.case,
      offer.verdict === "scam"
        ? t("The real case that it echoes: {title:phrase}", reveal.case)
        : t("From real life, to compare: {title:phrase}", reveal.case),
    ),
    results.length > 1 && h("p", { class: "cg-soft" }, results.map(called).join(" · ")),
    last,
  );
}

/** The message and the checks take turns, above the buttons. @param {State} state @param {Table} table */
function onPhone(state, table) {
  const { reveal, tokens } = state.view;
  const checking = table.ui.checking === stage(state);
  const [front, back] = reveal ? [t("The answer"), t("The checks")] : [t("Message"), t("Check ({tokens})", { tokens })];
  const turnOver = button(
    [icon(checking ? ICONS[state.view.message.channel] : ICONS.check), h("strong", {}, checking ? front : back)],
    () => table.set({ checking: !checking && stage(state) }),
    { class: "of-turn-over" },
  );
  const hint = h("p", { class: "cg-soft" }, t("Tap any phrase that worries you, then call it."));
  const side = reveal
    ? [verdictBanner(state), message(state, table)]
    : [!waiting(state) && hint, message(state, table)];
  return h(
    "div",
    { key: reveal ? "answer" : "work", class: ["cg-screen", reveal && "of-answered"] },
    progress(state),
    countdownBar(state),
    h("div", { class: "of-side" }, checking ? (reveal ? answer(state) : checks(state, table)) : side),
    waiting(state),
    h("div", { class: "of-calls" }, turnOver, reveal ? onward(state, table) : calls(state, table)),
  );
}

/** @param {State} state @param {Table} table */
function onDesk(state, table) {
  const { reveal } = state.view;
  const call = () =>
    h(
      "div",
      { class: "cg-panel cg-stack" },
      step(3, t("Make your call")),
      h("div", { class: "of-calls" }, calls(state, table)),
      waiting(state),
    );
  return [
    progress(state),
    countdownBar(state),
    reveal && verdictBanner(state),
    h(
      "div",
      { class: "of-desk" },
      h("div", { class: "cg-stack" }, !reveal && step(1, t("Tap any phrase that worries you")), message(state, table)),
      h(
        "div",
        { key: reveal ? "answer" : "work", class: "cg-stack" },
        reveal ? answer(state, [onward(state, table), waiting(state)]) : [checks(state, table), call()],
      ),
    ),
  ];
}

/** @param {State} state @param {Table} table */
function round(state, table) {
  const layout = table.width > PHONE ? onDesk : onPhone;
  const low = layout === onDesk && table.room < ROOMY;
  return h(
    "div",
    { key: "round", class: ["cg-stack", low && "of-low", low && state.view.reveal && "of-answered"] },
    layout(state, table),
    h("p", { class: "of-notice" }, t(state.props.notice)),
  );
}

/** @param {State} state @returns {string} */
function stage({ view }) {
  return `${view.round} ${Boolean(view.reveal)}`;
}

/** @type {import("../../kit/types.js").Renderer} */
export const game = {
  firstTurn,
  demonstration,
  art: (channel) => icon(ICONS[channel]),

  draw: (state, table) => (state.over ? ending(state, table) : (curtain(state, table) ?? round(state, table))),

  after(state, previous, table) {
    if (previous && stage(previous) !== stage(state)) table.showTop();
  },

  howTo({ props: { points, tokens } }) {
    return h(
      "ol",
      {},
      h("li", {}, t("Read the offer. About half are scams, and you cannot tell by the tone.")),
      h(
        "li",
        {},
        t("Mark the phrases that show a trick or a real risk: +1 for each. A harmless phrase that you mark is −1."),
      ),
      h(
        "li",
        {},
        t("Spend tokens on checks. You get {tokens} with each offer, and keep any that you don't spend.", { tokens }),
      ),
      h(
        "li",
        {},
        t(
          "Make your call, in secret. The right call is {right:+}. Missing a scam is {missed_scam:+}, and calling an honest offer a scam is {false_alarm:+}. Mixing up risky and safe scores nothing.",
          points,
        ),
      ),
    );
  },
};
