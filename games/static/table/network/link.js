/** A socket that keeps itself connected. */

/** @import {Message} from "../types.js" */
import { afterPaint } from "../drawing/frames.js";
import { onWaking } from "./time.js";

const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 15_000;
const QUIET_MS = 20_000; // After this long without a word, ask whether the server is there.
const PATIENCE_MS = 8_000; // A link that stays silent for this long when spoken to is dead.

/**
 * @typedef {object} Listener
 * @property {(message: Message, first: boolean) => void} heard
 * @property {(code: number, failures: number) => Promise<boolean>} lost Whether to try again.
 */

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #greeted = false;
  #failures = 0;
  #retry = 0;
  #quiet = 0;
  #deadline = 0;
  #path;
  #listener;

  /** @param {string} path @param {Listener} listener */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    const wake = () => (this.#retry ? this.open() : this.#ping());
    addEventListener("online", wake);
    addEventListener("offline", () => this.#ping());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    // A socket seldom outlives a sleep, and a new one's greeting brings the server's time.
    onWaking(() => (this.#socket || this.#retry) && this.open());
  }

  open() {
    this.close();
    const socket = new WebSocket(location.origin.replace("http", "ws") + this.#path);
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code }) => this.#drop(code);
    this.#socket = socket;
    this.#expectWord(2 * PATIENCE_MS);
  }

  close() {
    this.#hangUp();
    clearTimeout(this.#retry);
    this.#retry = 0;
  }

  /** While the link is down this does nothing: send it again after the next greeting.
   * @param {object} message */
  send(message) {
    if (!this.#greeted) return;
    const socket = this.#socket;
    // Sent any sooner, its reply would hold up the frame that shows the move.
    afterPaint(() => socket === this.#socket && socket?.send(JSON.stringify(message)));
    this.#expectWord(PATIENCE_MS);
  }

  #ping() {
    this.send({ type: "ping", id: "ping" });
  }

  /** @param {number} ms */
  #expectWord(ms) {
    // A long search is silent too, so the link is pinged half way before it is given up.
    this.#deadline ||= setTimeout(() => {
      this.#ping();
      this.#deadline = setTimeout(() => this.#drop(0), ms / 2);
    }, ms / 2);
  }

  #stopWatching() {
    clearTimeout(this.#quiet);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  /** @param {Message} message */
  #hear(message) {
    const first = !this.#greeted;
    this.#greeted = true;
    this.#failures = 0;
    this.#stopWatching();
    this.#quiet = setTimeout(() => this.#ping(), QUIET_MS);
    if (message.type !== "pong") this.#listener.heard(message, first);
  }

  #hangUp() {
    this.#stopWatching();
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = null;
    this.#greeted = false;
  }

  /** @param {number} code */
  async #drop(code) {
    this.#hangUp();
    if (!(await this.#listener.lost(code, ++this.#failures))) return;
    const wait = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** (this.#failures - 1));
    // Spread out, so that a restarted server is not met by all its players at once.
    this.#retry = setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2));
  }
}
