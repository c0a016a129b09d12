/** What the player wants, carried out in order as soon as enough is known to judge it. */

/** @import {View} from "../types.js" */
/** @import {Session, Source} from "./session.js" */
import { facesAwaited } from "../solitaires/common.js";
import { rulesOf } from "../solitaires/index.js";

export const WAIT = Symbol("wait");

/** @typedef {(view: View) => typeof WAIT | void} Wish */

/** Whether moves can be made. @param {View} view */
export const inPlay = (view) => view.status === "playing" && !view.paused && view.cards_left > 0;

export class Turns {
  /** @type {Wish[]} */
  #queue = [];
  #granting = false;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.on("change", ({ jumped }) => {
      if (jumped) this.#queue = []; // They were meant for another position.
      if (this.#queue.length) queueMicrotask(() => this.#grant()); // Once all have seen the change.
    });
  }

  get idle() {
    return this.#queue.length === 0;
  }

  /** @param {Wish} wish */
  take(wish) {
    if (!this.#session.view) return;
    this.#queue.push(wish);
    this.#grant();
  }

  /**
   * Make a move. If it seems illegal while a card is still turning up, it waits for that card.
   * @param {string} move
   * @param {{source?: Source, auto?: boolean, refused?: (why: string) => void}} how
   */
  move(move, { source, auto = false, refused } = {}) {
    this.take((view) => {
      if (!inPlay(view)) return;
      const why = rulesOf(view).refusal(view, move);
      if (!why) return this.#session.submit({ type: "move", move, ...(auto && { auto }) }, source);
      return facesAwaited(view) ? WAIT : refused?.(why);
    });
  }

  #grant() {
    if (this.#granting) return;
    this.#granting = true;
    try {
      while (this.#queue.length && this.#session.view && !this.#session.unsure) {
        const [wish] = this.#queue.splice(0, 1);
        if (wish(this.#session.view) !== WAIT) continue;
        this.#queue.unshift(wish);
        break;
      }
    } finally {
      this.#granting = false;
    }
  }
}
