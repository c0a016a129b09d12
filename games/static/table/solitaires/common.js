/** What the games' rules have in common. */

/** @import {Place, Spot, View} from "../types.js" */
import { HIDDEN } from "../../cards/cards.js";

export const DRAW = "d";
export const STOCK = "stock";
export const WASTE = "waste";

/** @param {number} index From 0. */
export const pileId = (index) => `pile${index + 1}`;

/** The card that a move names, or null for a draw. @param {string} move */
export const movedCard = (move) => (move === DRAW ? null : move.slice(0, 2));

/** @param {View} view @param {string} name @returns {Place} */
export function stockPlace(view, name) {
  return { id: STOCK, name, cards: [...view.stock_seen].reverse(), down: view.stock, shown: 1 };
}

/** @param {View} view @param {number} count @returns {View} */
export function drawCards(view, count) {
  const rest = view.stock_seen.slice(count);
  const waste = [...view.waste, ...view.stock_seen.slice(0, count)];
  return { ...view, stock: rest.length, stock_seen: rest, waste };
}

/** How many cards are turned up but have no face until the server replies. @param {View} view */
export function facesAwaited(view) {
  const faceUp = [...view.waste, ...view.piles.map((pile) => pile.at(-1))];
  return faceUp.filter((card) => card === HIDDEN).length;
}

/** Whether a move would bury a drawn card that has no face yet.
 * @param {View} view @param {string} move */
export const passesUnseenCard = (view, move) => move === DRAW && view.waste.includes(HIDDEN);

/** @param {Place[]} places @param {string} card @returns {Spot | null} */
export function spotOf(places, card) {
  const place = places.find(({ cards }) => cards.includes(card));
  return place
    ? { place: place.id, depth: place.cards.length - 1 - place.cards.indexOf(card) }
    : null;
}

/** The card at a spot and those on top of it. @param {Place[]} places @param {Spot} spot */
export function runAt(places, spot) {
  return places.find(({ id }) => id === spot.place)?.cards.slice(-1 - spot.depth) ?? [];
}
