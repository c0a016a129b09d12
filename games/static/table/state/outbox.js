/** The commands on their way. Each is sent, unchanged, until the server stores or refuses it. */

/** @import {Message, Sent} from "../types.js" */
import { forget, keep, leftFor } from "./device.js";

// A long queue goes in batches, within the socket's rate limit.
const BATCH = 20;
const REST_MS = 500;
const LONGEST_REST_MS = 5000;

export class Outbox {
  /** Oldest first. @type {Sent[]} */
  waiting;
  /** How many times in a row the server has said `busy`. */
  setbacks = 0;
  /** Those whose reply is on its way. @type {WeakSet<Sent>} */
  #out = new WeakSet();
  /** @type {WeakSet<Sent>} */
  #onlyInMemory = new WeakSet();
  #rest = 0;
  #gameId;
  #send;

  /** @param {string} gameId @param {(sent: Sent) => void} send */
  constructor(gameId, send) {
    this.#gameId = gameId;
    this.#send = send;
    this.waiting = leftFor(gameId);
  }

  /** Whether closing the page would lose a command. */
  get atRisk() {
    return this.waiting.some((sent) => this.#onlyInMemory.has(sent));
  }

  /** @param {Sent} sent */
  add(sent) {
    this.waiting.push(sent);
    if (!keep(this.#gameId, sent)) this.#onlyInMemory.add(sent);
    if (!this.#rest) this.#sendBatch();
  }

  /** For a new socket. The ids and versions are the same, so none is applied twice. */
  resend() {
    this.#out = new WeakSet();
    this.#sendBatch();
  }

  /** The command that a message settles, if any. @param {Message} message */
  settle({ type, id, code }) {
    const sent = this.#find(id);
    if (!sent) return null;
    if (type !== "error") {
      // The server takes a command only after the one that it names, so those are stored too.
      /** @type {Sent | undefined} */
      let stored = sent;
      for (; stored; stored = this.#find(stored.after)) this.#remove(stored);
    } else if (this.#find(sent.after)) {
      return null; // It only came too soon, and goes again with the one before it.
    } else if (code === "busy") {
      this.#out = new WeakSet();
      this.#restFor(Math.min(LONGEST_REST_MS, REST_MS * 2 ** this.setbacks++));
      return null;
    } else {
      this.#removeWithFollowers(sent);
    }
    this.setbacks = 0;
    return { sent, refused: type === "error" };
  }

  /** @param {string | null | undefined} id */
  #find(id) {
    return this.waiting.find((sent) => sent.id === id);
  }

  /** @param {Sent} sent */
  #remove(sent) {
    this.waiting = this.waiting.filter((other) => other !== sent);
    forget(this.#gameId, sent);
  }

  /** @param {Sent} sent */
  #removeWithFollowers(sent) {
    this.#remove(sent);
    const followers = this.waiting.filter(({ after }) => after === sent.id);
    for (const follower of followers) this.#removeWithFollowers(follower);
  }

  #sendBatch() {
    clearTimeout(this.#rest);
    this.#rest = 0;
    const unsent = this.waiting.filter((sent) => !this.#out.has(sent));
    for (const sent of unsent.slice(0, BATCH)) {
      this.#out.add(sent);
      this.#send(sent);
    }
    if (unsent.length > BATCH) this.#restFor(REST_MS);
  }

  /** @param {number} ms */
  #restFor(ms) {
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#sendBatch(), ms);
  }
}
