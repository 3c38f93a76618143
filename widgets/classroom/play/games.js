/** A game's module, which the server bundles with the shell, fetched when it is first wanted. */
import { LANGUAGE } from "../../kit/words.js";
import { serverUrl } from "../page.js";

const LOAD_AGAIN = 2000;

/** By name, and null while on the way. @type {Record<string, any>} */
const fetched = {};
let failures = 0;

/** @param {string} name @param {() => void} redraw */
async function load(name, redraw) {
  fetched[name] = null;
  try {
    const again = `?lang=${LANGUAGE}&try=${failures}`; // a browser remembers an import that failed
    fetched[name] = (await import(serverUrl(`cryptogames/classroom/games/${name}.js${again}`).href)).entries;
  } catch {
    failures++;
    await new Promise((resume) => setTimeout(resume, LOAD_AGAIN));
    delete fetched[name];
  }
  redraw();
}

/**
 * @param {string} name @param {() => void} redraw called when it is worth asking again
 * @returns {typeof import("../../kit/shell.js") & {game: import("../../kit/types.js").Renderer}|null}
 */
export function gameModule(name, redraw) {
  if (!(name in fetched)) load(name, redraw);
  return fetched[name];
}
