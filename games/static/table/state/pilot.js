/** The moves that the page makes for the player: safe cards, a won game's end, and a solution. */

/** @import {View} from "../types.js" */
/** @import {Change, Session} from "./session.js" */
/** @import {Turns} from "./turns.js" */
import { preferences } from "../../site/js/preferences.js";
import { mayAnimate } from "../drawing/elements.js";
import { DRAW, facesAwaited } from "../solitaires/common.js";
import { rulesOf } from "../solitaires/index.js";
import { inPlay } from "./turns.js";

const SAFE_PAUSE_MS = 220;
const PACE_MS = { finish: 85, solution: 650 };
const HURRIED_MS = 25; // Within the socket's rate limit.

/** Fires "offer" with a line that would finish the game, "paced" when a solution sets off or is
 * held, and "stopped" when a line is left. */
export class Pilot extends EventTarget {
  /** @type {{moves: string[], source: keyof typeof PACE_MS} | null} */
  #line = null;
  /** The line waits, with the cards on show. */
  held = false;
  /** Safe cards follow the player's own move only: never an undo, a reload or another tab. */
  #armed = false;
  #timer = 0;
  #session;
  #turns;

  /** @param {Session} session @param {Turns} turns */
  constructor(session, turns) {
    super();
    this.#session = session;
    this.#turns = turns;
    session.on("change", (change) => this.#heed(change));
  }

  get flying() {
    return this.#line !== null;
  }

  /** @param {string[]} moves @param {keyof typeof PACE_MS} source */
  fly(moves, source) {
    this.#line = { moves: [...moves], source };
    this.hold(false);
  }

  get movesLeft() {
    return this.#line?.moves.length ?? 0;
  }

  /** @param {boolean} held */
  hold(held) {
    this.held = held;
    this.#schedule(0);
    if (this.#line?.source === "solution") this.dispatchEvent(new Event("paced"));
  }

  /** Leave the position as it is, so that advice about it is not overtaken by a safe card. */
  rest() {
    this.#armed = false;
    this.stop();
  }

  stop() {
    if (!this.#line) return;
    this.#line = null;
    this.dispatchEvent(new Event("stopped"));
  }

  /** @param {Change} change */
  #heed({ view, previous, command, jumped }) {
    if (this.#line && !jumped && (command?.type === "pause" || command?.type === "resume")) {
      return view.paused ? undefined : this.hold(this.held);
    }
    const source = command?.source;
    if (jumped || (command && source !== this.#line?.source)) this.stop();
    if (jumped || command) {
      this.#armed = command?.type === "move" && (source === "player" || source === "safe");
    }
    if (this.#line) {
      const hurried = this.#line.source === "finish" && !mayAnimate();
      if (command) this.#schedule(hurried ? HURRIED_MS : PACE_MS[this.#line.source]);
    } else if (!previous) {
      if (view.moves && inPlay(view)) this.#finish(view);
    } else if (this.#armed && (command || !this.#timer)) {
      this.#schedule(mayAnimate() ? SAFE_PAUSE_MS : 0);
    }
  }

  /** @param {number} ms */
  #schedule(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#step();
    }, ms);
  }

  #step() {
    const { view } = this.#session;
    if (this.#line && (this.held || view?.paused)) return;
    if (!view || !inPlay(view)) return this.stop();
    if (this.#line) return this.#follow(this.#line);
    if (!this.#armed || !this.#turns.idle) return;
    const safe = preferences.safe_home && rulesOf(view).safeMove(view);
    if (this.#finish(view)) this.#armed = false;
    else if (safe) this.#turns.move(safe, { source: "safe", auto: true });
    else this.#armed = facesAwaited(view) > 0;
  }

  /** @param {{moves: string[], source: keyof typeof PACE_MS}} line */
  #follow({ moves, source }) {
    const move = moves.shift();
    if (move) this.#turns.move(move, { source, refused: () => this.stop() });
    else this.stop();
  }

  /** Whether the game now finishes itself. @param {View} view */
  #finish(view) {
    const line = rulesOf(view).finish(view);
    if (!line) return false;
    // Draws are strokes that the player might save, and a new pass may cost points as well.
    const draws = line.filter((move) => move === DRAW).length;
    const onePass = Math.ceil(view.stock / (view.rules.draw ?? 1));
    const unasked = draws <= (view.mode === "casual" ? onePass : 0);
    if (unasked) this.fly(line, "finish");
    else this.dispatchEvent(new CustomEvent("offer", { detail: line }));
    return unasked;
  }
}
