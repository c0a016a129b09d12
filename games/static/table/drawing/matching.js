/** Which of the cards on the screen becomes which card of the next scene. */

/** @import {Point, Scene} from "../types.js" */
import { HIDDEN } from "../../cards/cards.js";

/**
 * @typedef {object} Seat Where one card lies, and how.
 * @property {string} card
 * @property {string} place
 * @property {number} index From the bottom of its place.
 * @property {boolean} up
 * @property {Point} point
 * @property {boolean} squared It lies exactly on the card below, and so casts no shadow.
 * @property {number} cover How many cards lie exactly on it.
 */

/** @param {Point} point @param {Point | undefined} other */
const coincide = (point, other) => other?.x === point.x && other.y === point.y;

/** @param {Scene} scene @returns {Seat[]} */
export function seatsOf(scene) {
  /** @type {Seat[]} */
  const seats = [];
  for (const { id, cards, down, points } of scene.places) {
    let heapEnd = 0; // The last of the cards that lie exactly on this one.
    cards.forEach((card, index) => {
      const point = points[index];
      const squared = index > 0 && heapEnd >= index;
      if (!squared) heapEnd = index;
      while (coincide(point, points[heapEnd + 1])) heapEnd++;
      const cover = heapEnd - index;
      seats.push({ card, place: id, index, up: index >= down, point, squared, cover });
    });
  }
  return seats;
}

/**
 * For each old seat, its card's new one. Known cards are followed by name and hidden ones by
 * where they lie. What is left has changed piles unseen, as in a draw, and goes top card first.
 * @param {Seat[]} before @param {Seat[]} after @returns {Seat[]}
 */
export function follow(before, after) {
  /** @type {(Seat | undefined)[]} */
  const next = before.map(() => undefined);
  const free = new Set(after);
  /** @param {(seat: Seat) => string | null} keyOf */
  const pairBy = (keyOf) => {
    const seats = new Map();
    for (const seat of free) seats.set(keyOf(seat), seat);
    seats.delete(null);
    before.forEach((old, at) => {
      const seat = !next[at] && seats.get(keyOf(old));
      if (seat && free.delete(seat)) next[at] = seat;
    });
  };
  pairBy(({ card }) => (card === HIDDEN ? null : card));
  pairBy(({ place, index }) => `${place}/${index}`);
  const rest = [...free];
  const topFirst = [...before.keys()]
    .filter((at) => !next[at])
    .sort((one, other) => before[other].index - before[one].index);
  for (const at of topFirst) next[at] = rest.shift();
  return /** @type {Seat[]} */ (next);
}
