/** A WebSocket that mends itself. The server answers each `ping`. */
import { learn } from "../kit/words.js";

const PING_EVERY = 4000;
const SILENCE = 9000;
const WAITS = [200, 500, 1000, 2000, 3000];

/**
 * @typedef {object} SocketListener
 * @property {() => void} opened
 * @property {(message: any) => void} heard
 * @property {() => void} lost
 */

export class Socket {
  /** @param {URL} url by HTTP @param {SocketListener} listener */
  constructor(url, listener) {
    this.listener = listener;
    this.url = url;
    this.failures = 0;
    this.online = false;
    this.url.protocol = this.url.protocol.replace("http", "ws");
    this.stop = new AbortController();
    const { signal } = this.stop;
    document.addEventListener("visibilitychange", () => document.hidden || this.wake(), { signal });
    addEventListener("online", () => this.wake(), { signal });
    this.pinger = setInterval(() => this.check(), PING_EVERY);
    this.connect();
  }

  connect() {
    clearTimeout(this.retry);
    const socket = (this.socket = new WebSocket(this.url));
    this.askedAt = Date.now();
    socket.onopen = () => this.listener.opened();
    socket.onclose = () => this.drop();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.askedAt = null;
      this.heardAt = Date.now();
      if (message.type === "phrases") learn(message.phrases);
      else this.listener.heard(message);
    };
  }

  /** The server has let this socket in. */
  welcome() {
    Object.assign(this, { online: true, failures: 0 });
  }

  /** After a sleep, a new socket is quicker than finding out whether the old one still works. */
  wake() {
    if (this.online && Date.now() - this.heardAt > SILENCE) this.hangUp();
    this.check();
  }

  /** A socket can die without a word. An unanswered ping shows it. */
  check() {
    if (!this.socket) return this.connect();
    if (this.askedAt && Date.now() - this.askedAt > SILENCE) return this.drop();
    this.askedAt ??= Date.now();
    this.send({ type: "ping" });
  }

  /** @param {object} message */
  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  drop() {
    this.hangUp();
    const wait = WAITS[Math.min(this.failures++, WAITS.length - 1)];
    this.retry = setTimeout(() => this.connect(), wait * (0.5 + Math.random()));
    this.listener.lost();
  }

  hangUp() {
    if (this.socket) Object.assign(this.socket, { onopen: null, onclose: null, onmessage: null }).close();
    Object.assign(this, { socket: null, online: false });
  }

  close() {
    this.hangUp();
    this.stop.abort();
    clearInterval(this.pinger);
    clearTimeout(this.retry);
  }
}
