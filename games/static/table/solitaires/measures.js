/** Sizes and fans, for the games' layouts. */

/** @import {CardSize, Place, Point, Room} from "../types.js" */

const CARD_ASPECT = 1.4;
const WIDEST_CARD = 136;
const NARROWEST_CLASSIC = 68; // Below this width, only large indices can be read.
const LOW_ROOM = 420; // A phone held sideways.

/** The share of a card's height that shows in a fan. The least is its index alone. */
export const STRIP = {
  classic: { least: 0.175, easy: 0.24, most: 0.26 },
  large: { least: 0.3, easy: 0.36, most: 0.54 },
};
export const DOWN_STRIP = { least: 0.035, most: 0.125 };

/**
 * The largest card that fits the room.
 * @param {Room} room
 * @param {number} columns
 * @param {(strip: {least: number, easy: number}) => number} rows The height needed, in cards.
 * @returns {CardSize}
 */
export function fitCards(room, columns, rows) {
  const gapShare = room.width < 760 ? 0.075 : 0.15;
  const across = Math.min(WIDEST_CARD, room.width / (columns + (columns + 1) * gapShare));
  /** @param {boolean} large */
  const widest = (large) => {
    const down = room.height / CARD_ASPECT / rows(large ? STRIP.large : STRIP.classic);
    return Math.max(1, Math.floor(Math.min(across, down)));
  };
  const large = room.largeIndex || room.height < LOW_ROOM || widest(false) < NARROWEST_CLASSIC;
  const width = widest(large);
  const gap = Math.min(width * 0.24, (room.width - columns * width) / (columns + 1));
  return { width, height: Math.round(width * CARD_ASPECT), gap, large };
}

/** The left edge of a column, in a centred row of them.
 * @param {Room} room @param {CardSize} size @param {number} columns */
export function grid(room, size, columns) {
  const pitch = size.width + size.gap;
  const left = (room.width - columns * pitch + size.gap) / 2;
  return (/** @type {number} */ column) => Math.round(left + column * pitch);
}

/** A pile fanned down to `bottom` at most. Face-down cards close up before any index does.
 * @param {Place} place @param {Point} origin @param {CardSize} size @param {number} bottom */
export function fanDown({ cards, down }, origin, size, bottom) {
  const strip = size.large ? STRIP.large : STRIP.classic;
  const room = bottom - origin.y - size.height;
  const steps = Math.max(1, cards.length - down - 1);
  const spare = (room - steps * strip.easy * size.height) / Math.max(1, down);
  const downStep = Math.max(
    DOWN_STRIP.least * size.height,
    Math.min(DOWN_STRIP.most * size.height, spare),
  );
  const upStep = Math.min(strip.most * size.height, (room - down * downStep) / steps);
  return cards.map((_, index) => {
    const drop = Math.min(index, down) * downStep + Math.max(0, index - down) * upStep;
    return { x: origin.x, y: Math.round(origin.y + drop) };
  });
}

/** A squared pile whose top `count` cards are fanned by `step`.
 * @param {Place} place @param {Point} origin @param {number} count @param {Point} step */
export function fanTop({ cards }, origin, count = 1, step = { x: 0, y: 0 }) {
  const first = Math.max(0, cards.length - count);
  return cards.map((_, index) => {
    const steps = Math.max(0, index - first);
    return { x: Math.round(origin.x + steps * step.x), y: Math.round(origin.y + steps * step.y) };
  });
}
