/** Draws racers, or a ghost, as lanes: a name, two numbers and a bar. */

/** @import {Racer, RaceState} from "./race.js" */
import { gettext, ngettext, nth } from "../site/js/gettext.js";
import { find, make, setText } from "../table/drawing/elements.js";
import { clock } from "../table/page/words.js";

const BUBBLE_MS = 3000;

/** @param {RaceState} race */
export const rematchLabel = (race) => (race.rematch_open ? gettext("Join the rematch") : gettext("Rematch"));

export class Lane {
  #mark = make("span", "lane-mark");
  #name = make("bdi", "lane-name");
  #state = make("span", "lane-state");
  #bar = make("span", "lane-bar");
  #bubble = make("span", "lane-bubble");
  #bubbleTimer = 0;
  action = make("span", "lane-action");
  element = make("li", "lane", this.#mark, this.#name, this.#state, this.action, this.#bar, this.#bubble);

  /** @param {{mark: string, name: string, state: (Node | string)[], done: number}} shown */
  show({ mark, name, state, done }) {
    setText(this.#mark, mark);
    setText(this.#name, name);
    this.#state.replaceChildren(...state);
    this.#bar.style.setProperty("--done", String(done));
  }

  /** @param {string} text */
  say(text) {
    this.#bubble.textContent = text;
    clearTimeout(this.#bubbleTimer);
    this.#bubbleTimer = setTimeout(() => this.#bubble.replaceChildren(), BUBBLE_MS);
  }
}

/** @param {number} count */
const leftInWords = (count) => ngettext("%(count)s left", "%(count)s left", count);

/** @param {number} count */
const strokesInWords = (count) => ngettext("%(count)s stroke", "%(count)s strokes", count);

/** The words around a number, on whichever side, get a class. @param {string} text @param {string} look */
const withUnit = (text, look) =>
  text.split(/(\d+)/).flatMap((part, at) => (part ? [at % 2 ? part : make("span", look, part)] : []));

/** Narrow lanes drop the units from sight. @param {number} cardsLeft @param {number} strokes */
export function progressInWords(cardsLeft, strokes) {
  return [...withUnit(leftInWords(cardsLeft), "first-unit"), " · ", ...withUnit(strokesInWords(strokes), "unit")];
}

/** @param {boolean} host @param {boolean} ready @param {boolean} away */
function readiness(host, ready, away) {
  if (host) return away ? gettext("Host, away") : gettext("Host");
  if (ready) return away ? gettext("Ready, away") : gettext("Ready");
  return away ? gettext("Not ready, away") : gettext("Not ready");
}

/** @param {Racer} racer @param {RaceState} race @param {boolean} compact */
function stateOf({ status, place, ms, cards_left, strokes, away, host, ready, struck, bot }, { phase }, compact) {
  if (phase === "lobby" || phase === "abandoned") return [readiness(host, ready, away)];
  if (struck) return [gettext("Struck by an admin")];
  if (bot) return [gettext("A bot’s run")];
  if (status === "won") {
    return [compact ? `${nth(place ?? 1)} · ${clock(ms ?? 0)}` : `${clock(ms ?? 0)} · ${strokesInWords(strokes)}`];
  }
  if (status === "resigned") return [ngettext("Out, %(count)s left", "Out, %(count)s left", cards_left)];
  if (away) return [ngettext("%(count)s left · away", "%(count)s left · away", cards_left)];
  return progressInWords(cards_left, strokes);
}

/** @param {Racer} racer Placed racers lead, then those nearest to a win. */
const standing = ({ place, status, cards_left }) => place ?? 10 + cards_left + (status === "playing" ? 0 : 100);

export class Lanes {
  /** @type {Map<number, Lane>} */
  #lanes = new Map();
  #list;
  #compact;

  /** Compact lanes are the rivals', and keep their order. @param {string} selector */
  constructor(selector) {
    this.#list = find(selector);
    this.#compact = this.#list.classList.contains("compact");
  }

  /** @param {Racer} racer */
  of({ lane }) {
    return this.#lanes.get(lane);
  }

  /** @param {RaceState} race @param {Racer} [me] */
  show(race, me) {
    const racers = this.#compact
      ? race.racers.filter((racer) => racer !== me)
      : race.racers.toSorted((one, other) => standing(one) - standing(other));
    const elements = racers.map((racer) => this.#draw(racer, race, racer === me));
    this.#list.classList.toggle("in-lobby", race.starts_at === null);
    const drawn = this.#list.children;
    if (elements.length !== drawn.length || elements.some((element, at) => element !== drawn[at])) {
      this.#list.replaceChildren(...elements);
    }
  }

  /** @param {Racer} racer @param {RaceState} race @param {boolean} isMe */
  #draw(racer, race, isMe) {
    const lane = this.#lanes.get(racer.lane) ?? new Lane();
    this.#lanes.set(racer.lane, lane);
    const ready = race.phase === "lobby" && (racer.ready || racer.host);
    lane.show({
      mark: String(racer.place ?? (ready ? "✓" : [...racer.player][0].toUpperCase())),
      name: racer.player,
      state: stateOf(racer, race, this.#compact),
      done: 1 - racer.cards_left / race.cards,
    });
    const { classList, dataset } = lane.element;
    classList.toggle("me", isMe);
    classList.toggle("ready", ready);
    classList.toggle("away", racer.away && racer.status === "playing");
    dataset.place = String(racer.place ?? "");
    return lane.element;
  }
}

/** For screen readers. @param {string} text */
export function announce(text) {
  const log = find("#race-log");
  log.append(make("p", "", text));
  if (log.children.length > 5) log.firstChild?.remove();
}
