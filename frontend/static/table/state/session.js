/** One game as this page knows it: the server's last word, and the commands still on their way. */

/** @import {Answer, Command, Message, View} from "../types.js" */
/** @import {State} from "./prediction.js" */
import { finalReason } from "../network/endings.js";
import { Link } from "../network/link.js";
import { predict } from "./prediction.js";

/**
 * @typedef {"player" | "redo" | "safe" | "solution" | "finish"} Source Who chose a command.
 * @typedef {Command & {id: string, version: number}} Sent
 * @typedef {{type: string, version: number, settle: (answer: Answer | null) => void}} Question
 *
 * @typedef {object} Change
 * @property {View} view
 * @property {View | null} previous Null for the page's first view.
 * @property {Command & {source: Source} | null} command If this page has just made one.
 * @property {boolean} jumped The server's game is not the one that was on show.
 *
 * @typedef {object} Events
 * @property {Change} change
 * @property {string} refused The server's sentence.
 * @property {boolean} online
 * @property {string} closed Why the game cannot go on here.
 * @property {Message} message Of a type that the table does not know.
 */

const OVERTAKEN =
  "The game moved on in another tab or on another device, so that move was not made.";

export class Session {
  /** What is on show. @type {State | null} */
  state = null;
  /** The version that the next command is made against. */
  version = 0;
  /** Whether a command is out whose result could not be predicted. */
  unsure = false;
  /** @type {{state: State, version: number, at: number} | null} */
  #confirmed = null;
  /** @type {Sent[]} */
  #pending = [];
  /** @type {Map<string, Question>} */
  #questions = new Map();
  #tab = Math.random().toString(36).slice(2, 10);
  #ids = 0;
  #events = new EventTarget();
  #link;

  /** @param {string} gameId */
  constructor(gameId) {
    this.#link = new Link(`/ws/games/${gameId}/`, {
      heard: (message, first) => this.#hear(message, first),
      lost: async (code, failures) => {
        this.#emit("online", false);
        const reason = await finalReason(gameId, code, failures);
        if (reason) this.#emit("closed", reason);
        return !reason;
      },
    });
  }

  /** Ask for the cards, which starts the clock of a game that has not begun. */
  open() {
    this.#link.open();
  }

  get view() {
    return this.state?.view ?? null;
  }

  /** Whether the server has stored all that is on show. */
  get settled() {
    return this.#pending.length === 0;
  }

  /** The server's clock, run on since it was last heard. */
  get elapsedMs() {
    if (!this.#confirmed) return 0;
    const { status, paused, elapsed_ms } = this.#confirmed.state.view;
    const running = status === "playing" && !paused;
    return elapsed_ms + (running ? performance.now() - this.#confirmed.at : 0);
  }

  /** @template {keyof Events} Type
   * @param {Type} type @param {(detail: Events[Type]) => void} heed */
  on(type, heed) {
    this.#events.addEventListener(type, (event) => heed(/** @type {CustomEvent} */ (event).detail));
  }

  /** @param {Command} command @param {Source} source */
  submit(command, source = "player") {
    const sent = { ...command, id: this.#newId(), version: this.version };
    this.#link.send({ ...sent, after: this.#pending.at(-1)?.id });
    this.#pending.push(sent);
    this.#refresh({ ...command, source }, false);
  }

  /** The answer or the error, or null if the game has moved on meanwhile.
   * @param {string} type @returns {Promise<Answer | null>} */
  ask(type) {
    const [id, { version }] = [this.#newId(), this];
    this.#link.send({ type, id, version, after: this.#pending.at(-1)?.id });
    return new Promise((settle) => this.#questions.set(id, { type, version, settle }));
  }

  #newId() {
    return `${this.#tab}-${++this.#ids}`;
  }

  /** @template {keyof Events} Type @param {Type} type @param {Events[Type]} detail */
  #emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {Message} message @param {boolean} greeting */
  #hear(message, greeting) {
    const question = this.#questions.get(message.id ?? "");
    if (message.view) this.#takeState(message, message.view, greeting);
    else if (message.hints) this.#payForHints(message.hints);
    else if (!question) this.#emit("message", message);
    this.#questions.delete(message.id ?? "");
    const overtaken = question?.version !== this.version || message.code === "stale";
    question?.settle(overtaken ? null : message);
  }

  /** The same ids and versions again: the server applies none of them twice. */
  #resend() {
    this.#pending.forEach((sent, at) =>
      this.#link.send({ ...sent, after: this.#pending[at - 1]?.id }),
    );
    for (const [id, { type, version }] of this.#questions) this.#link.send({ type, id, version });
    this.#emit("online", true);
  }

  /** @param {Message} message @param {View} view @param {boolean} greeting */
  #takeState({ type, id, code, version = 0, message = "" }, view, greeting) {
    if (greeting) this.#resend();
    const known = this.#confirmed;
    const own = this.#pending.find((sent) => sent.id === id);
    const refused = own && type === "error";
    if (own) this.#pending = refused ? [] : this.#pending.slice(this.#pending.indexOf(own) + 1);
    if (known && version < known.version && !greeting) return;
    let before = known?.version === version ? known.state.before : null;
    if (known && own?.version === known.version && version === own.version + 1 && !refused) {
      before = predict(known.state, own)?.before ?? null;
    }
    this.#confirmed = { state: { view, before }, version, at: performance.now() };
    this.#refresh(null, Boolean(refused));
    if (refused) this.#emit("refused", code === "stale" ? OVERTAKEN : message);
  }

  /** A hint is paid for even if the player has moved on. @param {number} hints */
  #payForHints(hints) {
    if (!this.#confirmed) return;
    const { view, before } = this.#confirmed.state;
    if (hints <= view.hints) return;
    const total = view.total + (hints - view.hints) * view.costs.hint;
    this.#confirmed.state = { view: { ...view, hints, total }, before };
    this.#refresh(null, false);
  }

  /** @param {Change["command"]} command @param {boolean} refused */
  #refresh(command, refused) {
    if (!this.#confirmed) return;
    const [previous, expected] = [this.view, this.version];
    let { state, version } = this.#confirmed;
    this.unsure = false;
    for (const sent of this.#pending.filter((each) => each.version >= version)) {
      /** @type {State | null} */
      const next = this.unsure ? null : predict(state, sent);
      [state, version, this.unsure] = [next ?? state, sent.version + 1, !next];
    }
    [this.state, this.version] = [state, version];
    const jumped = previous !== null && !command && (refused || version !== expected);
    this.#emit("change", { view: state.view, previous, command, jumped });
  }
}
