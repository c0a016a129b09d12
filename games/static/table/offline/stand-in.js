/** Answers a table as the game's socket would, from a game that the device keeps. */

/** @import {Listener} from "../network/link.js" */
/** @import {Answer, Message, Sent} from "../types.js" */
/** @import {Game} from "./storage.js" */
import { gettext, ngettext } from "../../site/js/gettext.js";
import { toast } from "../../site/js/toast.js";
import { afterPaint } from "../drawing/frames.js";
import { Attempt } from "./attempt.js";
import { changeShelf, findGame, keepGame, otherDeals } from "./storage.js";

const COMMANDS = ["move", "undo", "restart", "resign", "pause", "resume"];

/** @param {string} code @param {string} message */
const refusal = (code, message) => ({ type: "error", code, message });

export class StandIn {
  /** When the clock was last read, or null while it stands. @type {number | null} */
  #readAt = null;
  #game;
  #attempt;
  #listener;

  /** @param {Game} game @param {Listener} listener */
  constructor(game, listener) {
    this.#game = game;
    this.#listener = listener;
    this.#attempt = new Attempt(game.deal, game.commands, game.hints);
  }

  open() {
    this.#readAt = performance.now();
    addEventListener("storage", () => this.#catchUp() && this.#reply(this.#state()));
    addEventListener("pagehide", () => this.#show(false));
    queueMicrotask(() => this.#listener.heard(this.#state(), true));
  }

  /** It is stored at once, and answered once its move is on the screen. @param {object} message */
  send(message) {
    const sent = /** @type {Sent & {in_view: boolean}} */ (message);
    this.#catchUp();
    this.#reply({ ...this.#answer(sent), id: sent.id });
  }

  /** @param {Message} message */
  #reply(message) {
    queueMicrotask(() => afterPaint(() => this.#listener.heard(message, false)));
  }

  /** @param {Omit<Sent, "type"> & {type: string, in_view: boolean}} sent @returns {Message} */
  #answer(sent) {
    const { type } = sent;
    if (type === "presence") return this.#show(sent.in_view);
    if (sent.version !== this.#attempt.version) return { ...this.#state(), ...refusal("stale", "") };
    if (COMMANDS.includes(type)) return this.#obey(/** @type {Sent} */ (sent));
    if (type === "hint") return { type, ...this.#hint() };
    if (type === "stuck") return { type, stuck: this.#attempt.hasNoMove };
    return refusal("offline", gettext("That needs the solver, and so a signal."));
  }

  /** @param {Sent} sent */
  #obey({ type: action, move, auto }) {
    const entry = { action, ms: this.#clock(), move, auto };
    if (!this.#attempt.allows(entry)) {
      return { ...this.#state(), ...refusal("illegal", gettext("That cannot be done now.")) };
    }
    this.#attempt.apply(entry);
    const game = this.#game;
    if (game.commands.push(entry) === 1) changeShelf({ deals: otherDeals(game.deal) });
    game.ended = this.#attempt.status !== "playing";
    this.#keep();
    if (game.ended) dispatchEvent(new Event("offline:ended"));
    return this.#state();
  }

  /** @returns {Answer} */
  #hint() {
    const move = this.#attempt.winningMove;
    if (!move) {
      const message = ngettext(
        "With no signal, hints follow one stored win. It is %(count)s undo back.",
        "With no signal, hints follow one stored win. It is %(count)s undos back.",
        this.#attempt.undosToTheLine,
      );
      return refusal("offline", message);
    }
    this.#attempt.payForHint();
    this.#game.hints = [...new Set([...this.#game.hints, this.#attempt.version])];
    this.#keep();
    return { outlook: "winnable", move, hints: this.#state().view.hints };
  }

  /** The clock runs only while the table is in view. @param {boolean} inView */
  #show(inView) {
    this.#catchUp();
    this.#clock();
    this.#readAt = inView ? performance.now() : null;
    if (findGame(this.#game.id)) this.#keep();
    return this.#state();
  }

  #clock() {
    if (this.#readAt !== null) {
      const now = performance.now();
      this.#game.clockMs += now - this.#readAt;
      this.#readAt = now;
    }
    return Math.floor(this.#game.clockMs);
  }

  #state() {
    const view = { ...this.#attempt.view(this.#clock()), away: this.#readAt === null };
    return { type: "state", version: this.#attempt.version, view: { ...view, offline: true } };
  }

  #keep() {
    if (!keepGame(this.#game)) toast(gettext("This device has no room to save the game."));
  }

  /** Take in what another tab has done. Whether it has played on. */
  #catchUp() {
    const [ours, theirs] = [this.#game, findGame(this.#game.id)];
    if (!theirs || theirs.commands.length < ours.commands.length) return false;
    this.#game = { ...theirs, clockMs: Math.max(ours.clockMs, theirs.clockMs) };
    const movedOn =
      theirs.commands.length > ours.commands.length || theirs.hints.length > ours.hints.length;
    if (movedOn) this.#attempt = new Attempt(theirs.deal, theirs.commands, theirs.hints);
    return movedOn;
  }
}
