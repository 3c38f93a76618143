/** Games in progress, kept in the browser under their tables' tokens, so that a refresh brings them back. */
import { attempt } from "../notebook/storage.js";

const STEM = "cryptogames table ";
const KEPT_DAYS = 7;
const MOST_KEPT = 30;

/** @returns {string[]} the keys, the oldest game's first. Each value begins with its time. */
function keys() {
  const found = Object.keys(localStorage).filter((key) => key.startsWith(STEM));
  return found.sort((a, b) => timeOf(a) - timeOf(b));
}

const timeOf = (key) => parseInt(localStorage.getItem(key));
const saveAt = (key) => localStorage.getItem(key)?.replace(/^\d+ /, "") ?? null;

/** Old games are forgotten here. @param {string} token @returns {string|null} */
export function keptGame(token) {
  try {
    const stale = (key, place, all) => place < all.length - MOST_KEPT || Date.now() - timeOf(key) > KEPT_DAYS * 864e5;
    for (const key of keys().filter(stale)) localStorage.removeItem(key);
    return saveAt(STEM + token);
  } catch {
    return null;
  }
}

/** @param {string} token @param {string} save @returns {boolean} whether the browser took it */
export function keepGame(token, save) {
  try {
    localStorage.setItem(STEM + token, `${Date.now()} ${save}`);
    return true;
  } catch {
    return false;
  }
}

/** @param {string[]} tokens a reader's @returns {Record<string, string>} by token, the last game kept under it */
export function latestGames(tokens) {
  const found = attempt(keys) ?? [];
  const games = tokens.flatMap((token) =>
    found.filter((key) => key.startsWith(STEM + token)).map((key) => [token, saveAt(key)]),
  );
  return Object.fromEntries(games);
}

/** @param {string[]} tokens a reader's, each of which begins the tokens of their tables */
export function eraseGames(tokens) {
  try {
    for (const key of keys()) if (tokens.some((token) => key.startsWith(STEM + token))) localStorage.removeItem(key);
  } catch {
    // Where the browser stores nothing, there is nothing to erase.
  }
}
