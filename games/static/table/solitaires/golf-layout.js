/** Golf's table: deck and pile under the columns, or beside them on a low screen. */

/** @import {CardSize, Layout, Place, Point, Room} from "../types.js" */
import { STOCK, WASTE } from "./common.js";
import { STRIP, fanDown, fanTop, fitCards, grid } from "./measures.js";

const DECK_SIZE = 16;
const NOTE_PX = 145; // Kept clear under the deck where there is room, as notes appear there.

/**
 * @typedef {object} Plan
 * @property {CardSize} size
 * @property {Point} deck The bottom card. The rest are fanned towards the pile.
 * @property {Point} fan
 * @property {Point} pile
 * @property {(index: number) => Point} column
 * @property {number} bottom Of the columns.
 */

/** @param {Room} room @returns {Plan} */
function under(room) {
  const size = fitCards(room, 7, (strip) => 2.45 + 4 * strip.easy);
  const x = grid(room, size, 7);
  const strip = size.large ? STRIP.large : STRIP.classic;
  const free = room.height - 1.45 * size.height - NOTE_PX;
  const [least, most] = [strip.easy, strip.most].map((share) => size.height * (1 + 4 * share));
  const columns = Math.max(least, Math.min(most, free));
  const spare = Math.max(0, free - columns);
  const top = Math.round(size.height * 0.08 + spare * 0.35);
  const gap = 0.27 * size.height + spare * 0.4;
  const y = Math.min(top + columns + gap, room.height - 1.1 * size.height);
  const side = room.leftHand ? -1 : 1;
  const fan = { x: (-side * 1.5 * (size.width + size.gap)) / (DECK_SIZE - 1), y: 0 };
  return {
    size,
    deck: { x: x(3 + side * 2.8), y: Math.round(y) },
    fan,
    pile: { x: x(3), y: Math.round(y) },
    column: (index) => ({ x: x(index), y: top }),
    bottom: y - 0.2 * size.height,
  };
}

/** @param {Room} room @returns {Plan} */
function beside(room) {
  const size = fitCards(room, 8.4, () => 2.9);
  const x = grid(room, size, 8.4);
  const side = x(room.leftHand ? 0 : 7.4);
  const top = Math.round(0.1 * size.height);
  return {
    size,
    deck: { x: side, y: Math.round(top + 1.7 * size.height) },
    fan: { x: 0, y: (-0.55 * size.height) / (DECK_SIZE - 1) },
    pile: { x: side, y: top },
    column: (index) => ({ x: x(index + (room.leftHand ? 1.4 : 0)), y: top }),
    bottom: top + 2.7 * size.height,
  };
}

/** @type {Layout} */
export function golfLayout(places, _view, room) {
  const [usual, low] = [under(room), beside(room)];
  const plan = usual.size.large && low.size.width >= usual.size.width ? low : usual;
  /** @param {Place} place @param {number} at */
  const geometry = (place, at) => {
    if (place.id === STOCK) {
      // The top card keeps its place as the deck thins, so that it is always under the same thumb.
      const gone = DECK_SIZE - Math.max(1, place.cards.length);
      const [x, y] = [plan.deck.x + gone * plan.fan.x, plan.deck.y + gone * plan.fan.y];
      const origin = { x: Math.round(x), y: Math.round(y) };
      return { origin, points: fanTop(place, { x, y }, DECK_SIZE, plan.fan), mark: "spent" };
    }
    if (place.id === WASTE) return { origin: plan.pile, points: fanTop(place, plan.pile) };
    const origin = plan.column(at);
    return { origin, points: fanDown(place, origin, plan.size, plan.bottom) };
  };
  return { size: plan.size, geometries: places.map(geometry) };
}
