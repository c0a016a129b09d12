/** Klondike's table: stock and foundations above the piles, or beside them on a low screen. On an
 * upright phone, the stock is under the thumb. */

/** @import {CardSize, Layout, Place, Point, Room} from "../types.js" */
import { STOCK, WASTE } from "./common.js";
import { DOWN_STRIP, STRIP, fanDown, fanTop, fitCards, grid } from "./measures.js";

const WIDEST_PHONE = 600;

/** Six cards face down under a run from king to ace, in card heights.
 * @param {{least: number}} strip */
const tallestPile = (strip) => 6 * DOWN_STRIP.least + 12 * strip.least + 1;

/**
 * @typedef {object} Plan
 * @property {CardSize} size
 * @property {Point} stock
 * @property {Point} waste
 * @property {Point} fan
 * @property {(index: number) => Point} foundation
 * @property {(index: number) => Point} pile
 * @property {number} [foot] The height kept under the piles.
 */

/** @param {Room} room @param {number} fanned @returns {Plan} */
function above(room, fanned) {
  const size = fitCards(room, 7, (strip) => 1.2 + tallestPile(strip));
  const x = grid(room, size, 7);
  const y = Math.round(size.height * 0.05);
  const fan = { x: size.width * (size.large ? 0.48 : 0.3), y: 0 };
  const pilesY = y + size.height + Math.round(size.height * (size.large ? 0.25 : 0.15));
  return {
    size,
    stock: { x: x(room.leftHand ? 0 : 6), y },
    waste: { x: room.leftHand ? x(1) : x(5) - (fanned - 1) * fan.x, y },
    fan,
    foundation: (index) => ({ x: x(index + (room.leftHand ? 3 : 0)), y }),
    pile: (index) => ({ x: x(index), y: pilesY }),
  };
}

/** The usual plan with its stock and waste at the bottom. Where three rows would squeeze the
 * tallest pile, the foundations go down with them, so that no card is smaller for it.
 * @param {Room} room @param {Plan} usual @returns {Plan} */
function underThumb(room, usual) {
  const { size } = usual;
  const [top, row] = [usual.stock.y, usual.pile(0).y];
  const tallest = size.height * tallestPile(size.large ? STRIP.large : STRIP.classic);
  const spare = room.height - row - tallest;
  const threeRows = spare >= row;
  const lift = threeRows ? Math.min(0.6 * size.height, (spare - row) / 3) : 0; // Off the tools.
  const y = Math.round(room.height - size.height - top - lift);
  return {
    ...usual,
    stock: { ...usual.stock, y },
    waste: { ...usual.waste, y },
    foundation: (index) => ({ ...usual.foundation(index), y: threeRows ? top : y }),
    pile: (index) => ({ ...usual.pile(index), y: threeRows ? row : top }),
    foot: Math.round(row - top + lift),
  };
}

/** @param {Room} room @returns {Plan} */
function beside(room) {
  const size = fitCards(room, 9.6, (strip) => Math.max(4.3, 0.05 + tallestPile(strip)));
  const x = grid(room, size, 9.6);
  const [near, far] = room.leftHand ? [x(0), x(8.6)] : [x(8.6), x(0)];
  /** @param {number} row */
  const y = (row) => Math.round(size.height * (0.05 + row * 1.06));
  return {
    size,
    stock: { x: near, y: y(2) },
    waste: { x: near, y: y(0) },
    fan: { x: 0, y: size.height * 0.45 },
    foundation: (index) => ({ x: far, y: y(index) }),
    pile: (index) => ({ x: x(index + 1.3), y: y(0) }),
  };
}

/** @type {Layout} */
export function klondikeLayout(places, view, room) {
  const fanned = view.rules.draw ?? 1;
  const [usual, low] = [above(room, fanned), beside(room)];
  const upright = room.thumb && room.width <= WIDEST_PHONE ? underThumb(room, usual) : usual;
  const plan = usual.size.large && low.size.width > 1.1 * usual.size.width ? low : upright;
  const { foot = 0 } = plan;
  const turnsOver = view.waste.length > 0 && view.passes_left !== 0;
  /** @param {Place} place @param {number} at */
  const geometry = (place, at) => {
    if (place.id === STOCK) {
      const mark = turnsOver ? "again" : "spent";
      return { origin: plan.stock, points: fanTop(place, plan.stock), mark };
    }
    if (place.id === WASTE) {
      return { origin: plan.waste, points: fanTop(place, plan.waste, fanned, plan.fan) };
    }
    if (place.id.startsWith("home")) {
      const origin = plan.foundation(at - 2);
      return { origin, points: fanTop(place, origin), mark: place.id.slice(-1) };
    }
    const origin = plan.pile(at - 6);
    const points = fanDown(place, origin, plan.size, room.height - foot - 1);
    return { origin, points, mark: "king" };
  };
  return { size: plan.size, geometries: places.map(geometry), foot };
}
