/** A page of /play. Its Python is cryptogames/play/visit.py, which forgets the page when the socket is lost. */
import { t } from "../kit/words.js";
import { Socket } from "../network/socket.js";
import { startPage } from "./page.js";
import { Python, showStatus } from "./python.js";

class OnServer extends Python {
  /** @param {{socket: string, most_bytes: number}} server */
  constructor(server) {
    super();
    this.server = server;
    this.welcomed = this.full = false;
    this.socket = new Socket(new URL(server.socket, location.href), {
      opened: () => this.reopen(),
      heard: (news) => this.hear(news),
      lost: () => this.sayWhy(),
    });
  }

  /** What is sent with no connection is dropped, so that no move is played minutes later. */
  post(order) {
    const { most_bytes: most } = this.server;
    if (new Blob([JSON.stringify(order)]).size <= most) return this.socket.send(order);
    if (order.open) return showStatus("failed");
    const size = (0.75 * most) / 1e6; // of files, which travel in base 64
    this.deliver({ id: order.id, refused: t("That is too large: the limit here is {size} MB.", { size }) });
  }

  reopen() {
    for (const [id, { open, lasting }] of this.halves) {
      this.post({ id, open: open() });
      for (const message of lasting.values()) this.post({ id, message });
    }
  }

  hear(news) {
    if ("id" in news) return this.deliver(news);
    if (!("status" in news)) return;
    this.full = news.status === "full";
    showStatus(news.status);
    if (news.status === null) {
      this.welcomed = true;
      this.socket.welcome();
    } else if (!this.full) this.socket.close();
  }

  sayWhy() {
    if (this.full) return;
    if (this.welcomed) showStatus("lost");
    else if (this.socket.failures > 1) showStatus("blocked");
  }
}

startPage((server) => new OnServer(server));
