/** Undo, and redo, which the server knows only as the same moves made again. */

/** @import {Session} from "./session.js" */
/** @import {Turns} from "./turns.js" */
import { inPlay } from "./turns.js";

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
    this.#turns.take((view) => {
      if (inPlay(view) && view.moves) this.#session.submit({ type: "undo" });
    });
  }

  redo() {
    const { view } = this.#session;
    const moves = (view && inPlay(view) && this.#undone.pop()) || [];
    moves.forEach((move, at) => this.#turns.move(move, { source: "redo", auto: at > 0 }));
  }
}
