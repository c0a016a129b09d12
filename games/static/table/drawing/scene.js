/** A view laid out in a room, and the boxes that its cards and places fill. */

/** @import {Box, Room, Scene, Spot, View} from "../types.js" */
import { layoutOf, rulesOf } from "../solitaires/index.js";

/** @param {View} view @param {Room} room @returns {Scene} */
export function sceneOf(view, room) {
  const places = rulesOf(view).places(view);
  const { size, geometries, foot = 0 } = layoutOf(view)(places, view, room);
  const laid = places.map((place, index) => ({ ...place, ...geometries[index] }));
  if (view.covered) for (const place of laid) place.down = place.cards.length;
  return { size, places: laid, foot };
}

/** The box around a card and those on it. Depth Infinity is the whole place.
 * @param {Scene} scene @param {Spot} spot @returns {Box} */
export function boxOf({ size, places }, { place, depth }) {
  const { origin, points } = places.find(({ id }) => id === place) ?? places[0];
  const corners = points.length ? points.slice(-1 - depth) : [origin];
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return {
    x,
    y,
    width: Math.max(...xs) - x + size.width,
    height: Math.max(...ys) - y + size.height,
  };
}

/** The area that two boxes share. @param {Box} one @param {Box} other */
export function overlap(one, other) {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(0, across) * Math.max(0, down);
}
