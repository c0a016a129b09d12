/** A race as this page knows it, kept current by its socket. */

import { gettext } from "../site/js/gettext.js";
import { toast } from "../site/js/toast.js";
import { Link } from "../table/network/link.js";
import { now } from "../table/network/time.js";
import { diagnoser, inWords } from "./trouble.js";

/**
 * @typedef {object} Racer
 * @property {number} lane
 * @property {string} player
 * @property {boolean} host
 * @property {boolean} ready
 * @property {boolean} away
 * @property {string | null} game
 * @property {"playing" | "won" | "resigned"} status
 * @property {number} cards_left
 * @property {number} strokes
 * @property {number | null} ms
 * @property {number | null} place
 * @property {boolean} struck
 * @property {boolean} bot
 *
 * @typedef {object} RaceState
 * @property {"lobby" | "racing" | "over" | "abandoned"} phase
 * @property {number} cards
 * @property {boolean} watchable
 * @property {number | null} starts_at
 * @property {number | null} ends_at
 * @property {string | null} rematch
 * @property {boolean} rematch_open
 * @property {Racer[]} racers
 *
 * @typedef {object} Listener
 * @property {(race: RaceState, me: Racer | undefined) => void} changed
 * @property {(racer: Racer, text: string) => void} reacted
 * @property {() => void} shutOut
 * @property {(words: string) => void} troubled Why there is no connection, or nothing once there is.
 */

export class Race {
  /** @type {RaceState | null} */
  state = null;
  /** @type {number | null} */
  #lane = null;
  #ahead = 0; // The server's clock less the page's own.
  #link;
  #listener;

  /** @param {string} id @param {Listener} listener */
  constructor(id, listener) {
    this.#listener = listener;
    const diagnose = diagnoser(`/api/races/${id}`);
    this.#link = new Link(`/ws/races/${id}/`, {
      heard: (message) => this.#hear(message),
      lost: async (code, failures) => {
        const trouble = await diagnose(code, failures);
        if (trouble === "refused") listener.shutOut();
        else listener.troubled(inWords(trouble));
        return trouble !== "refused";
      },
    });
    this.#link.open();
    document.addEventListener("click", ({ target }) => {
      const reaction = target instanceof HTMLElement && target.dataset.reaction;
      if (reaction) this.send({ type: "react", reaction });
    });
  }

  get me() {
    return this.state?.racers.find(({ lane }) => lane === this.#lane);
  }

  /** Negative once it has passed. @param {number | null | undefined} moment On the server's clock. */
  msUntil(moment) {
    return (moment ?? 0) - this.#ahead - now();
  }

  /** What the race's clock shows: it stands still until the start. */
  get msLeft() {
    const untilStart = Math.max(0, this.msUntil(this.state?.starts_at));
    return this.state?.phase === "racing" ? Math.max(0, this.msUntil(this.state.ends_at) - untilStart) : 0;
  }

  /** @param {object} command */
  send(command) {
    this.#link.send(command);
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "error") return toast(message.message);
    if (message.type === "race") {
      this.#listener.troubled("");
      this.state = message.race;
      this.#lane = message.you;
      this.#ahead = message.now - now();
    }
    if (!this.state) return;
    const racer = this.state.racers.find(({ game, lane }) => game === message.game || lane === message.lane);
    if (racer && message.type === "reaction") return this.#listener.reacted(racer, message.text);
    if (racer?.status === "playing" && message.type === "progress") {
      Object.assign(racer, { cards_left: message.cards_left, strokes: message.strokes });
    }
    this.#listener.changed(this.state, this.me);
  }
}

/** The result in a sentence, once there is one. @param {RaceState} race @param {Racer} [me] */
export function verdict({ racers, phase }, me) {
  const winner = racers.find(({ place, status }) => place === 1 && status === "won");
  if (winner && winner === me) return gettext("You won the race.");
  if (winner) return gettext("%(name)s won the race.", { name: winner.player });
  if (phase !== "over") return "";
  return racers.some(({ status }) => status === "won") ? gettext("The race is over.") : gettext("Nobody cleared the table.");
}
