/** What the player wants, carried out in order as soon as enough has been shown to judge it. */

/** @import {Reason, View} from "../types.js" */
/** @import {Session, Source} from "./session.js" */
import { facesAwaited, passesUnseenCard } from "../solitaires/common.js";
import { rulesOf } from "../solitaires/index.js";

export const WAIT = Symbol("wait");

const GLANCE_MS = 350; // A card that was waited for lies face up for this long.
const LAPSE_MS = 2000; // A tap that has waited for this long may not be meant any more.

/** @typedef {(view: View) => typeof WAIT | void} Wish It returns WAIT until a card has a face. */

/** Whether moves can be made. @param {View} view */
export const inPlay = (view) => view.status === "playing" && !view.paused && view.cards_left > 0;

/** Fires "lapsed" when taps are dropped because the card that they waited for has not come. */
export class Turns extends EventTarget {
  /** @type {{wish: Wish, lapses: boolean}[]} */
  #queue = [];
  #granting = false;
  #glance = 0;
  #lapse = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    session.on("change", ({ view, previous, command, jumped }) => {
      if (jumped) this.#queue = []; // They were meant for another position.
      const turnedUp = previous && !command && facesAwaited(view) < facesAwaited(previous);
      if (turnedUp || jumped) this.#stopWaiting();
      if (this.idle) return;
      // A card that was seen before an undo comes with no penalty, and needs no second look.
      if (turnedUp && view.costs.restart >= previous.costs.restart) this.#allowGlance();
      else queueMicrotask(() => this.#grant()); // Once all have seen the change.
    });
    session.on("trouble", () => this.#grant());
  }

  get idle() {
    return this.#queue.length === 0;
  }

  /** @param {Wish} wish @param {{lapses?: boolean}} how Whether it is dropped if kept waiting. */
  take(wish, { lapses = false } = {}) {
    if (!this.#session.view) return;
    this.#queue.push({ wish, lapses });
    this.#grant();
  }

  /**
   * Make a move. It waits for a card still turning up that it would cover, or that it may need.
   * @param {string} move
   * @param {{source?: Source, auto?: boolean, refused?: (why: Reason) => void}} how
   */
  move(move, { source = "player", auto = false, refused } = {}) {
    /** @type {Wish} */
    const wish = (view) => {
      if (!inPlay(view)) return;
      if (passesUnseenCard(view, move)) return WAIT;
      const why = rulesOf(view).refusal(view, move);
      if (!why) return this.#session.submit({ type: "move", move, ...(auto && { auto }) }, source);
      return facesAwaited(view) ? WAIT : refused?.(why);
    };
    this.take(wish, { lapses: source === "player" });
  }

  #grant() {
    if (this.#granting || this.#glance) return;
    this.#granting = true;
    try {
      while (this.#queue.length && this.#session.view && !this.#session.unsure) {
        const [turn, ...later] = this.#queue.splice(0);
        const outcome = turn.wish(this.#session.view);
        this.#queue.push(...later); // Behind any that it has made itself.
        if (outcome !== WAIT) continue;
        this.#queue.unshift(turn);
        if (this.#session.trouble) this.#dropTaps();
        else this.#lapse ||= setTimeout(() => this.#dropTaps(), LAPSE_MS);
        break;
      }
    } finally {
      this.#granting = false;
    }
  }

  #allowGlance() {
    clearTimeout(this.#glance);
    this.#glance = setTimeout(() => {
      this.#glance = 0;
      this.#grant();
    }, GLANCE_MS);
  }

  #stopWaiting() {
    clearTimeout(this.#lapse);
    this.#lapse = 0;
  }

  #dropTaps() {
    this.#stopWaiting();
    if (!this.#queue.some(({ lapses }) => lapses)) return;
    this.#queue = this.#queue.filter(({ lapses }) => !lapses);
    this.dispatchEvent(new Event("lapsed"));
    queueMicrotask(() => this.#grant());
  }
}
