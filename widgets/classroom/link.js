/** A socket to the rooms that mends itself, and the state that the server's changes add up to. */
import { LANGUAGE } from "../kit/words.js";
import { Socket } from "../network/socket.js";
import { serverUrl } from "./page.js";

/** @param {object} old @param {Record<string, ["set"|"add"|"patch", any]>} changes @returns {object} a new object */
function changed(old, changes) {
  const next = { ...old };
  for (const [name, [how, value]] of Object.entries(changes)) {
    if (how === "set") next[name] = value;
    else if (how === "patch") next[name] = changed(old[name], value);
    else next[name] = [...old[name].slice(-value[0]), ...value[1]]; // so many of the last, and these
  }
  return next;
}

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(state: any, first: boolean) => void} state `first` on this socket
 * @property {(message: any) => void} told anything that is not a state
 * @property {() => void} lost
 */

export class Link extends Socket {
  /** @param {"student"|"teacher"} role @param {Listener} listener */
  constructor(role, listener) {
    let state = null;
    const opened = () => {
      state = null;
      listener.opened();
    };
    const heard = (message) => {
      if (message.type === "state") {
        const first = !state;
        state = changed(state ?? {}, message.changes);
        this.welcome();
        listener.state(state, first);
      } else if (message.type === "dismissed" && message.reason !== "busy") {
        this.close();
        listener.told(message);
      } else if (message.type !== "dismissed") {
        listener.told(message);
      }
    };
    super(serverUrl(`cryptogames/classroom/${role}?lang=${LANGUAGE}`), { opened, heard, lost: () => listener.lost() });
  }
}
