/** One game as this page knows it: the server's last word, and the commands still on their way. */

/** @import {Answer, Command, Message, View} from "../types.js" */
/** @import {State} from "./prediction.js" */
import { gettext } from "../../site/js/gettext.js";
import { diagnose } from "../network/endings.js";
import { host } from "../network/host.js";
import { now } from "../network/time.js";
import { Outbox } from "./outbox.js";
import { predict } from "./prediction.js";

/**
 * @typedef {"player" | "redo" | "safe" | "solution" | "finish"} Source Who chose a command.
 * @typedef {"offline" | "blocked" | "busy"} Trouble Blocked: the site answers, but no socket opens.
 *
 * @typedef {object} Question
 * @property {string} type
 * @property {number} version
 * @property {boolean} out Whether it has been sent on this socket.
 * @property {(answer: Answer | null) => void} settle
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
 * @property {Trouble | null} trouble
 * @property {string} closed Why the game cannot go on here.
 * @property {Message} message Of a type that the table does not know.
 */

const OVERTAKEN = gettext(
  "The game moved on in another tab or on another device, so that move was not made.",
);

/** A casual game's clock stops while the device sleeps. @param {View} view */
const timeFor = (view) => (view.mode === "casual" ? performance.now() : now());

export class Session {
  /** What is on show. @type {State | null} */
  state = null;
  /** The version that the next command is made against. */
  version = 0;
  /** Whether a command is out whose result could not be predicted. */
  unsure = false;
  /** What keeps commands from being stored. @type {Trouble | null} */
  trouble = null;
  /** @type {{state: State, version: number, at: number} | null} */
  #confirmed = null;
  /** The id of the waiting command that the next one follows. @type {string | undefined} */
  #latest;
  #siteAnswered = false;
  /** @type {Map<string, Question>} */
  #questions = new Map();
  #tab = Math.random().toString(36).slice(2, 10);
  #ids = 0;
  #events = new EventTarget();
  #link;
  #outbox;

  /** @param {string} gameId */
  constructor(gameId) {
    this.#outbox = new Outbox(gameId, (sent) => this.#link.send(sent));
    this.#link = host.link(gameId, {
      heard: (message, first) => this.#hear(message, first),
      lost: async (code, failures) => {
        this.#emit("online", false);
        if (this.trouble !== "blocked") this.#setTrouble("offline");
        const { final, siteAnswers = false } = await diagnose(gameId, code, failures);
        // Once may be a server that has just come back. Twice, a socket has failed in between.
        this.#setTrouble(siteAnswers && this.#siteAnswered ? "blocked" : "offline");
        this.#siteAnswered = siteAnswers;
        if (final) this.#emit("closed", final);
        return !final;
      },
    });
  }

  /** Ask for the cards, which starts the clock of a game that has not begun. */
  open() {
    this.#link.open();
  }

  /** Show a state that came with the page, unless the socket has been quicker.
   * @param {Message} state */
  begin(state) {
    if (state.view && !this.#confirmed) this.#takeState(state, state.view, false);
  }

  get view() {
    return this.state?.view ?? null;
  }

  /** Whether the server has stored all that is on show. */
  get settled() {
    return this.#outbox.waiting.length === 0;
  }

  /** Whether commands are waiting that this device could not keep. */
  get atRisk() {
    return this.#outbox.atRisk;
  }

  /** The server's clock, run on since it was last heard. */
  get elapsedMs() {
    if (!this.#confirmed) return 0;
    const { status, paused, away, elapsed_ms } = this.#confirmed.state.view;
    const running = status === "playing" && !paused && !away;
    return elapsed_ms + (running ? timeFor(this.#confirmed.state.view) - this.#confirmed.at : 0);
  }

  /** @template {keyof Events} Type
   * @param {Type} type @param {(detail: Events[Type]) => void} heed */
  on(type, heed) {
    this.#events.addEventListener(type, (event) => heed(/** @type {CustomEvent} */ (event).detail));
  }

  /** @param {Command} command @param {Source} source */
  submit(command, source = "player") {
    this.#outbox.add({ ...command, id: this.#newId(), version: this.version, after: this.#latest });
    this.#refresh({ ...command, source }, false);
  }

  /** Say something that is no command. It is lost if the link is down. @param {object} message */
  tell(message) {
    this.#link.send({ ...message, id: this.#newId() });
  }

  /** The answer or the error, or null if the game has moved on meanwhile.
   * @param {string} type @returns {Promise<Answer | null>} */
  ask(type) {
    return new Promise((settle) => {
      this.#questions.set(this.#newId(), { type, version: this.version, out: false, settle });
      this.#sendQuestions();
    });
  }

  /** A question waits until the position that it is about has been stored. */
  #sendQuestions() {
    for (const [id, question] of this.#questions) {
      const { type, version, out, settle } = question;
      if (out) continue;
      if (version !== this.version) {
        this.#questions.delete(id);
        settle(null);
      } else if (this.settled) {
        question.out = true;
        this.#link.send({ type, id, version });
      }
    }
  }

  /** @param {Trouble | null} trouble */
  #setTrouble(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.#emit("trouble", trouble);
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
    this.#sendQuestions();
  }

  #greeted() {
    this.#siteAnswered = false;
    this.#outbox.resend();
    for (const question of this.#questions.values()) question.out = false;
    this.#emit("online", true);
  }

  /** @param {Message} reply @param {View} view @param {boolean} greeting */
  #takeState(reply, view, greeting) {
    if (greeting) this.#greeted();
    const { code, version = 0, message = "" } = reply;
    const { sent, refused = false } = this.#outbox.settle(reply) ?? {};
    const known = this.#confirmed;
    if (!known || version >= known.version || greeting) {
      let before = known?.version === version ? known.state.before : null;
      if (known && sent?.version === known.version && version === sent.version + 1 && !refused) {
        before = predict(known.state, sent)?.before ?? null;
      }
      this.#confirmed = { state: { view, before }, version, at: timeFor(view) };
    }
    this.#refresh(null, refused);
    this.#setTrouble(this.#outbox.setbacks ? "busy" : null);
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
    [this.unsure, this.#latest] = [false, undefined];
    for (const sent of this.#outbox.waiting) {
      // Of two closed tabs' commands, only one tab's can be stored.
      if (sent.version !== version || (this.#latest && sent.after !== this.#latest)) continue;
      this.#latest = sent.id;
      /** @type {State | null} */
      const next = this.unsure ? null : predict(state, sent);
      [state, version, this.unsure] = [next ?? state, sent.version + 1, !next];
    }
    [this.state, this.version] = [state, version];
    const jumped = previous !== null && !command && (refused || version !== expected);
    this.#emit("change", { view: state.view, previous, command, jumped });
  }
}
