/** A whole game of a lent deal, as engine/_strokes.py and _attempt.py keep one. Moves are judged and
 * scored by the table's own rules; this adds the hidden cards, the penalties and the clock. */

/** @import {View} from "../types.js" */
/** @import {Deal, Entry} from "./storage.js" */
import { HIDDEN } from "../../cards/cards.js";
import { DRAW } from "../solitaires/common.js";
import { rulesOf } from "../solitaires/index.js";
import { PEEK_PENALTY } from "../state/prediction.js";

/** A position is a view whose stock has all its faces.
 * @typedef {{position: View, move: string, auto: boolean, revealed: boolean}} Step */

/** @param {Step[]} steps */
const costOfTakingBack = (steps) => PEEK_PENALTY * steps.filter((step) => step.revealed).length;

export class Attempt {
  version = 0;
  /** @type {View["status"]} */
  status = "playing";
  paused = false;
  /** @type {Step[]} */
  #steps = [];
  /** The keys of the positions that a hint has been paid for. @type {Set<string>} */
  #hinted = new Set();
  #strokes = 0;
  #undos = 0;
  #peekCost = 0;
  #lastMs = 0;
  #clockAtLast = 0;
  #deal;
  #rules;
  #start;
  #unseen;
  /** The stored win's next move, by the key of each position on it. @type {Map<string, string>} */
  #line = new Map();

  /** @param {Deal} deal @param {Entry[]} entries @param {number[]} hints Their versions. */
  constructor(deal, entries = [], hints = []) {
    this.#deal = deal;
    this.#rules = rulesOf(deal.view);
    this.#start = { ...deal.view, stock_seen: deal.stock };
    this.#unseen = this.#faceDown(this.#start);
    let position = this.#start;
    for (const move of deal.line) {
      this.#line.set(this.#rules.key(position), move);
      position = this.#after(position, move);
    }
    for (const entry of [...entries, null]) {
      if (hints.includes(this.version)) this.payForHint();
      if (entry) this.apply(entry);
    }
  }

  get #position() {
    return this.#positionAfter(this.#steps.length);
  }

  /** @param {Entry} entry */
  allows({ action, move = "" }) {
    if (this.status !== "playing") return false;
    if (action === "resign") return true;
    if (this.paused !== (action === "resume")) return false;
    if (action === "move") return !this.#rules.refusal(this.#position, move);
    return action !== "undo" || this.#steps.length > 0;
  }

  /** @param {Entry} entry One that is allowed. */
  apply({ action, ms, move = "", auto = false }) {
    this.#clockAtLast = this.#elapsed(ms);
    this.#lastMs = Math.max(this.#lastMs, ms);
    this.version += 1;
    this.paused = action === "pause";
    if (action === "move") this.#play(move, auto);
    if (action === "undo") this.#rewind(this.#undoStops()[0]);
    if (action === "restart" && this.#steps.length) this.#rewind(0);
    if (action === "resign") this.status = "resigned";
  }

  /** Once for each position. */
  payForHint() {
    this.#hinted.add(this.#rules.key(this.#position));
  }

  /** The stored win's next move, if the game is on that line. */
  get winningMove() {
    return this.#line.get(this.#rules.key(this.#position)) ?? null;
  }

  get undosToTheLine() {
    const keys = this.#undoStops().map((length) => this.#rules.key(this.#positionAfter(length)));
    return keys.findIndex((key) => this.#line.has(key)) + 1;
  }

  get hasNoMove() {
    const [rules, position] = [this.#rules, this.#position];
    const cards = rules.places(position).flatMap((place) => place.cards.slice(place.down));
    const movable = cards.some((card) => rules.movesOf(position, card).length);
    return !movable && rules.refusal(position, DRAW) !== null;
  }

  /** @param {number} ms Since the start, pauses included. @returns {View} */
  view(ms) {
    const position = this.#position;
    const undone = this.#steps.slice(this.#undoStops()[0]);
    const { hint } = position.costs;
    const bonus = this.status === "won" && this.#rules.winBonus?.(this.#clockAtLast);
    return {
      ...position,
      ...(bonus && { score: (position.score ?? 0) + bonus }),
      stock_seen: position.stock_seen.map((card) => (this.#unseen.includes(card) ? HIDDEN : card)),
      status: this.status,
      paused: this.paused,
      elapsed_ms: this.#elapsed(ms),
      moves: this.#steps.length,
      strokes: this.#strokes,
      hints: this.#hinted.size,
      undos: this.#undos,
      total: this.#strokes + hint * this.#hinted.size + this.#peekCost,
      undo_moves: undone.map((step) => step.move),
      costs: { hint, undo: costOfTakingBack(undone), restart: costOfTakingBack(this.#steps) },
    };
  }

  /** @param {number} ms */
  #elapsed(ms) {
    const runs = this.status === "playing" && !this.paused;
    return this.#clockAtLast + (runs ? Math.max(0, ms - this.#lastMs) : 0);
  }

  /** @param {string} move @param {boolean} auto */
  #play(move, auto) {
    const position = this.#after(this.#position, move);
    const faceDown = this.#faceDown(position);
    const unseen = this.#unseen.filter((card) => faceDown.includes(card));
    this.#steps.push({ position, move, auto, revealed: unseen.length < this.#unseen.length });
    this.#unseen = unseen;
    this.#strokes += 1;
    if (!position.cards_left) this.status = "won";
  }

  /** A hidden card still lies where it was dealt. @param {View} position @param {string} move */
  #after(position, move) {
    const played = this.#rules.play(position, move);
    const piles = played.piles.map((pile, at) =>
      pile.at(-1) === HIDDEN ? this.#turnUp(pile, this.#deal.piles[at]) : pile,
    );
    return { ...played, piles };
  }

  /** @param {string[]} pile @param {string[]} dealt */
  #turnUp(pile, dealt) {
    return [...pile.slice(0, -1), dealt[pile.length - 1]];
  }

  /** @param {View} position */
  #faceDown({ piles, stock_seen }) {
    const hidden = this.#deal.piles.map((dealt, at) =>
      dealt.filter((_, depth) => piles[at][depth] === HIDDEN),
    );
    return [...stock_seen, ...hidden.flat()];
  }

  /** @param {number} length */
  #positionAfter(length) {
    return this.#steps[length - 1]?.position ?? this.#start;
  }

  /** The length of the line after one undo, after two, and so on back to the deal. */
  #undoStops() {
    return this.#steps.flatMap(({ auto }, length) => (length && auto ? [] : [length])).reverse();
  }

  /** @param {number} length */
  #rewind(length) {
    this.#peekCost += costOfTakingBack(this.#steps.splice(length));
    this.#undos += 1;
  }
}
