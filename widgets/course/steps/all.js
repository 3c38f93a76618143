/** The renderer of each kind of step that a room and a reader alone both have. */
import { draw as coins } from "./coins.js";
import { draw as gifts } from "./gifts.js";
import { draw as market } from "./market.js";
import { draw as plot } from "./plot.js";
import { draw as ponzi } from "./ponzi.js";
import { draw as questions } from "./questions.js";
import { draw as text } from "./text.js";

/** @type {Record<string, import("../viewer.js").Renderer>} */
export const RENDERERS = {
  text,
  predict: questions,
  reveal: questions,
  ask: questions,
  exit: questions,
  gifts,
  plot,
  ponzi,
  market,
  coins,
};
