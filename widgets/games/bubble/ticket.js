/** An order in two or three taps: buy or sell, a limit near the last price, send. A forecast is one more. */
import { h } from "../../kit/dom.js";
import { button, countdownBar, icon } from "../../kit/parts.js";
import { waitingFor, whyStill } from "../../kit/turns.js";
import { dollars, numeral, signedPercent, t } from "../../kit/words.js";

/**
 * @typedef {import("../../kit/types.js").State} State
 * @typedef {import("../../kit/types.js").Table} Table
 *
 * @typedef {object} Draft An order in the making. Its prices are text, as they may be typed.
 * @property {string} owner a round and a seat, so that nothing is left for the next person to see
 * @property {"buy"|"sell"|null} side
 * @property {number} tokens
 * @property {string} limit
 * @property {string} forecast
 * @property {"limit"|"forecast"|null} typing
 *
 * @typedef {(changes: Partial<Draft>) => void} Change
 */

const NOT_A_PRICE = t("Type a price in whole dollars, such as 1200.");

/** @param {{kind: string}} order @returns {string} */
function sent(order) {
  if (order.kind === "buy") return t("Sent: buy {tokens} at up to {limit:dollars}.", order);
  if (order.kind === "sell") return t("Sent: sell {tokens} at {limit:dollars} or more.", order);
  return t("You sit this round out.");
}

/** @param {string} text such as "1200" or "$1,200" @returns {number|null} */
function readPrice(text) {
  const digits = /^\$? ?(\d{1,9}|\d{1,3}(?:,\d{3}){1,2})$/.exec(text.normalize("NFKC").trim())?.[1];
  return Number(digits?.replace(/,/g, "")) || null;
}

/**
 * Prices near the last one, or a box for any other.
 * @param {State} state @param {Draft} draft @param {Change} change
 * @param {"limit"|"forecast"} field @param {string} question
 */
function prices({ view, props }, draft, change, field, question) {
  const chip = (price) => {
    const chosen = readPrice(draft[field]) === price;
    const step = price === view.price ? t("same") : signedPercent(price / view.price - 1);
    const choose = () => change({ [field]: chosen && field === "forecast" ? "" : String(price) });
    return button([dollars(price), h("small", {}, step)], choose, { "aria-pressed": chosen });
  };
  const listed = () => {
    const kept = props.limits.includes(readPrice(draft[field]));
    change({ typing: null, ...(!kept && { [field]: field === "limit" ? String(view.price) : "" }) });
  };
  const typed = () => [
    h("input", {
      inputmode: "numeric",
      autocomplete: "off",
      maxlength: 12,
      "aria-label": question,
      value: draft[field],
      oninput: (event) => change({ [field]: event.target.value }),
      ref: (input) => [input.focus(), input.select()],
    }),
    button(t("Listed prices"), listed),
  ];
  return [
    h("h3", {}, question),
    h(
      "div",
      { key: `${field} ${draft.typing}`, class: "bu-prices", role: "group", "aria-label": question },
      draft.typing === field ? typed() : [props.limits.map(chip), button(t("Other"), () => change({ typing: field }))],
    ),
  ];
}

/** None of the three is drawn as the obvious one. @param {State} state @param {Table} table @param {Draft} draft @param {Change} change */
function sides(state, table, draft, change) {
  const forecast = readPrice(draft.forecast);
  const why = whyStill(state) ?? (draft.forecast.trim() && !forecast && NOT_A_PRICE);
  const begin = (side) => () => change({ side, tokens: 1, limit: String(state.view.price), typing: null });
  const sitOut = () => table.play({ kind: "sit_out", forecast });
  return [
    prices(state, draft, change, "forecast", t("Your forecast of the next price (optional)")),
    h(
      "div",
      { key: "sides", class: "bu-sides" },
      button(t("Buy"), begin("buy"), { why }),
      button(t("Sit out"), sitOut, { why, "data-move": "sit_out", "data-focus": true }),
      button(t("Sell"), begin("sell"), { why: why || (!state.view.wallet.tokens && t("You have no tokens to sell.")) }),
    ),
  ];
}

/** @param {State} state @param {Table} table @param {Draft} draft @param {Change} change */
function order(state, table, draft, change) {
  const { wallet } = state.view;
  const buying = draft.side === "buy";
  const limit = readPrice(draft.limit);
  const most = buying ? Math.floor(wallet.cash / (limit ?? Infinity)) : wallet.tokens;
  const tokens = Math.max(1, Math.min(draft.tokens, most));
  const noMore = buying ? t("Your cash pays for no more at this limit.") : t("You hold no more.");
  const step = (drawing, label, by, why) =>
    button(icon(drawing), () => change({ tokens: tokens + by }), { why, "aria-label": label, "data-repeats": true });
  const send = () => table.play({ kind: draft.side, tokens, limit, forecast: readPrice(draft.forecast) });
  const terms = () =>
    buying
      ? t("{tokens} at up to {limit:dollars}", { tokens, limit })
      : t("{tokens} at {limit:dollars} or more", { tokens, limit });
  return [
    prices(
      state,
      draft,
      change,
      "limit",
      buying ? t("Buy: the most you will pay for each") : t("Sell: the least you will take for each"),
    ),
    h(
      "div",
      { key: "order", class: "bu-order" },
      button(icon("back"), () => change({ side: null, typing: null }), { "aria-label": t("Back"), class: "cg-quiet" }),
      step("minus", t("One token fewer"), -1, tokens === 1 && t("An order is for 1 token or more.")),
      h("output", { "aria-label": t("Tokens") }, numeral(tokens)),
      step("plus", t("One token more"), 1, tokens >= most && noMore),
      button([buying ? t("Send to buy") : t("Send to sell"), limit && h("small", {}, terms())], send, {
        primary: true,
        why: whyStill(state) ?? (!limit && NOT_A_PRICE),
        "data-move": draft.side,
      }),
    ),
  ];
}

/** @param {State} state @param {Table} table @returns {Draft} */
function draftOf({ view, seat }, { ui }) {
  const owner = `${view.prices.length} ${seat}`;
  return ui.draft?.owner === owner ? ui.draft : { owner, side: null, tokens: 1, limit: "", forecast: "", typing: null };
}

/** @param {State} state @param {Table} table @returns {{limit: number|null}|null} the order being made, if one is */
export function drafted(state, table) {
  const { side, limit } = draftOf(state, table);
  return side && { limit: readPrice(limit) };
}

/** @param {State} state @param {Table} table */
export function ticket(state, table) {
  const { view } = state;
  const draft = draftOf(state, table);
  /** @type {Change} */
  const change = (changes) => table.set({ draft: { ...draft, ...changes } });
  const waiting = () =>
    h(
      "div",
      { class: "bu-sent" },
      view.order && h("strong", {}, sent(view.order)),
      h("span", { class: "cg-soft" }, waitingFor(state)),
    );
  const choosing = view.wallet && !view.order;
  return h(
    "div",
    { class: "bu-ticket" },
    countdownBar(state),
    choosing ? (draft.side ? order : sides)(state, table, draft, change) : waiting(),
  );
}
