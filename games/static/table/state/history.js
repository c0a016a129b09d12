/** Undo, and redo, which the server knows only as the same moves made again. */

/** @import {Session} from "./session.js" */
/** @import {Turns, Wish} from "./turns.js" */
import { facesAwaited } from "../solitaires/common.js";
import { WAIT, inPlay } from "./turns.js";

export class History {
  /** Each undo's moves: the player's, then the safe cards that followed it. @type {string[][]} */
  #undone = [];
  #session;
  #turns;

  /** @param {Session} session @param {Turns} turns */
  constructor(session, turns) {
    this.#session = session;
    this.#turns = turns;
    session.on("change", ({ command, previous, jumped }) => {
      const departed = command?.type === "move" && command.source !== "redo";
      if (jumped || departed || command?.type === "restart") this.#undone = [];
      if (command?.type === "undo" && previous) this.#undone.push(previous.undo_moves);
    });
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  undo() {
    /** @type {Wish} */
    const wish = (view) => {
      if (!inPlay(view) || !view.moves) return;
      // A card turning up is paid for as seen, so it is shown first.
      return facesAwaited(view) ? WAIT : this.#session.submit({ type: "undo" });
    };
    this.#turns.take(wish, { lapses: true });
  }

  redo() {
    /** @type {Wish} */
    const wish = (view) => {
      const moves = (inPlay(view) && this.#undone.pop()) || [];
      moves.forEach((move, at) => this.#turns.move(move, { source: "redo", auto: at > 0 }));
    };
    this.#turns.take(wish, { lapses: true });
  }
}
